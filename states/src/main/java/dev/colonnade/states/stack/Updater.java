package dev.colonnade.states.stack;

import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.colonnade.core.Entity;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.states.Behaviour;
import dev.colonnade.states.Move;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * Calls the update of a state. Each state gets a class of its own, and so a call site of its own, where the JIT can
 * inline the behaviour and keep the entity's handle off the heap. One shared call site would allocate it.
 */
abstract class Updater {
    private static final ClassDesc BASE = describe(Updater.class);

    /** The behaviour is the same in every call. */
    abstract @Nullable Move<?> update(Behaviour<?> behaviour, long handle, Frame frame, float time);

    static Updater create() {
        byte[] bytes = ClassFile.of()
                .build(
                        BASE.nested("OfState"),
                        type -> type.withSuperclass(BASE)
                                .withFlags(ClassFile.ACC_FINAL)
                                .withMethodBody(
                                        INIT_NAME,
                                        MTD_void,
                                        0,
                                        code -> code.aload(0)
                                                .invokespecial(BASE, INIT_NAME, MTD_void)
                                                .return_())
                                .withMethodBody(
                                        "update",
                                        signature(Move.class, Behaviour.class, long.class, Frame.class, float.class),
                                        0,
                                        Updater::emitCall));
        try {
            return (Updater) MethodHandles.lookup()
                    .defineHiddenClass(bytes, true)
                    .lookupClass()
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Could not define a state's updater", e);
        }
    }

    private static void emitCall(CodeBuilder code) {
        code.aload(code.parameterSlot(0))
                .lload(code.parameterSlot(1))
                .invokestatic(describe(Entity.class), "fromLong", signature(Entity.class, long.class))
                .aload(code.parameterSlot(2))
                .fload(code.parameterSlot(3))
                .invokeinterface(
                        describe(Behaviour.class),
                        "update",
                        signature(Move.class, Entity.class, Frame.class, float.class))
                .areturn();
    }

    private static ClassDesc describe(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }

    private static MethodTypeDesc signature(Class<?> result, Class<?>... parameters) {
        return MethodType.methodType(result, parameters).describeConstable().orElseThrow();
    }
}
