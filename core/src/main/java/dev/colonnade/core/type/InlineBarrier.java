package dev.colonnade.core.type;

import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.List;

/**
 * The one way to steer the JIT's inlining: a call that it inlines never, or only where a type is a constant, as it is at
 * a user's call with a known class.
 *
 * <p>The JIT never inlines a method that it has already compiled, on its own, to more than 2,500 bytes, and a few
 * checked accesses reach that size. A record passed to such a method, or returned by it, has to be allocated. Behind
 * an inline barrier, a step adds little to its caller's own size, so all the steps end up inlined in the user's loop.
 *
 * @param copies the same handle several times, in a list whose elements the JIT folds for a constant index
 */
public record InlineBarrier(List<MethodHandle> copies) {
    private static final int COPIES = 4;

    /** The JIT inlines no method with more bytes of bytecode than this, its {@code FreqInlineSize}. */
    private static final int LONGEST_INLINED = 325;

    /** Returns an inline barrier to the only method of a name in the lookup's own class. */
    public static InlineBarrier to(MethodHandles.Lookup lookup, String name) {
        return to(Handles.method(lookup, name));
    }

    static InlineBarrier to(MethodHandle target) {
        return new InlineBarrier(List.copyOf(Collections.nCopies(COPIES, target)));
    }

    /**
     * Returns a handle that calls the only method of a name in the lookup's own class, and is never inlined: for a large
     * step that has no use for the caller's objects. Kept in a constant, it costs one direct call.
     */
    public static MethodHandle neverInlined(MethodHandles.Lookup lookup, String name) {
        Method target = Handles.declared(lookup, name);
        boolean isStatic = Modifier.isStatic(target.getModifiers());
        MethodType declared = MethodType.methodType(target.getReturnType(), target.getParameterTypes());
        MethodType type = isStatic ? declared : declared.insertParameterTypes(0, lookup.lookupClass());
        return HiddenClass.staticMethod(lookup, name, type, code -> {
            for (int i = 0; i < LONGEST_INLINED; i++) {
                code.nop();
            }
            for (int i = 0; i < type.parameterCount(); i++) {
                code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
            }
            code.invoke(
                    isStatic ? Opcode.INVOKESTATIC : Opcode.INVOKEVIRTUAL,
                    HiddenClass.describe(lookup.lookupClass()),
                    name,
                    declared.describeConstable().orElseThrow(),
                    false);
            code.return_(TypeKind.from(type.returnType()));
        });
    }

    /** Returns the handle so that it is inlined only where a class is a constant. */
    public MethodHandle at(Class<?> type) {
        return copies.get(type.getModifiers() & (COPIES - 1));
    }

    /** Returns the handle so that it is inlined only where a layout is a constant. */
    public MethodHandle at(Layout layout) {
        return copies.get(layout.id() & (COPIES - 1));
    }
}
