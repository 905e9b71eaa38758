package dev.colonnade.core.type;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Builds a hidden class whose constants (accessors, enum tables) are class data, which the JIT treats as literals. */
public final class HiddenClass {
    private final List<Object> constants = new ArrayList<>();
    private final IdentityHashMap<Object, Integer> indexes = new IdentityHashMap<>();

    public static ClassDesc describe(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }

    public static MethodTypeDesc signature(Class<?> result, Class<?>... parameters) {
        return MethodType.methodType(result, parameters).describeConstable().orElseThrow();
    }

    /** Pushes a constant. */
    public void load(CodeBuilder code, Object constant, Class<?> as) {
        // Each constant is linked by a call of its own, so one that is pushed often is listed once.
        if (indexes.putIfAbsent(constant, constants.size()) == null) {
            constants.add(constant);
        }
        code.ldc(DynamicConstantDesc.ofNamed(
                ConstantDescs.BSM_CLASS_DATA_AT, ConstantDescs.DEFAULT_NAME, describe(as), indexes.get(constant)));
    }

    /** Calls a handle with the arguments that {@code arguments} pushes. */
    public void call(CodeBuilder code, MethodHandle handle, Runnable arguments) {
        load(code, handle, MethodHandle.class);
        arguments.run();
        code.invokevirtual(
                ConstantDescs.CD_MethodHandle,
                "invokeExact",
                handle.type().describeConstable().orElseThrow());
    }

    /** Defines a subclass of {@code base} in the lookup's package, and returns an instance. */
    public <T> T instantiate(
            MethodHandles.Lookup lookup, Class<T> base, String purpose, Consumer<ClassBuilder> methods) {
        StringBuilder name = new StringBuilder(base.getSimpleName()).append('$');
        for (int i = 0; i < purpose.length(); i++) {
            char letter = purpose.charAt(i);
            name.append(letter < 128 && Character.isLetterOrDigit(letter) ? letter : '_');
        }
        byte[] bytes = ClassFile.of()
                .build(ClassDesc.of(lookup.lookupClass().getPackageName(), name.toString()), type -> {
                    type.withFlags(ClassFile.ACC_FINAL).withSuperclass(describe(base));
                    type.withMethodBody(
                            ConstantDescs.INIT_NAME,
                            ConstantDescs.MTD_void,
                            ClassFile.ACC_PUBLIC,
                            code -> code.aload(0)
                                    .invokespecial(describe(base), ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
                                    .return_());
                    methods.accept(type);
                });
        return define(lookup, base, bytes, List.copyOf(constants));
    }

    /** Defines a class with one static method, which has the access of the lookup's class, and returns that method. */
    static MethodHandle staticMethod(
            MethodHandles.Lookup lookup, String name, MethodType type, Consumer<CodeBuilder> body) {
        byte[] bytes = ClassFile.of()
                .build(
                        ClassDesc.of(lookup.lookupClass().getName() + "$" + name),
                        owner -> owner.withMethodBody(
                                name, type.describeConstable().orElseThrow(), ClassFile.ACC_STATIC, body));
        try {
            MethodHandles.Lookup defined =
                    lookup.defineHiddenClass(bytes, true, MethodHandles.Lookup.ClassOption.NESTMATE);
            return defined.findStatic(defined.lookupClass(), name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    /** Defines a copy of a class of the lookup's package, which the JIT profiles apart, and returns an instance. */
    public static <T> T copyOf(MethodHandles.Lookup lookup, Class<T> base, Class<? extends T> original) {
        String file = original.getSimpleName() + ".class";
        try (InputStream in = original.getResourceAsStream(file)) {
            return define(lookup, base, Objects.requireNonNull(in, file).readAllBytes(), List.of());
        } catch (IOException e) {
            throw new LinkageError("Could not read " + file, e);
        }
    }

    private static <T> T define(MethodHandles.Lookup lookup, Class<T> base, byte[] bytes, List<Object> constants) {
        try {
            Class<?> defined = lookup.defineHiddenClassWithClassData(bytes, constants, true)
                    .lookupClass();
            return base.cast(lookup.findConstructor(defined, MethodType.methodType(void.class))
                    .invoke());
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }
}
