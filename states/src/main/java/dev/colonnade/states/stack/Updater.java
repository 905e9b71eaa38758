package dev.colonnade.states.stack;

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
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.instruction.SwitchCase;

/**
 * Calls the update of a state. Each machine gets a class of its own, with a call site per state, so that the JIT can
 * inline every behaviour and keep the entity's handle off the heap. One shared call site would allocate it.
 */
abstract class Updater {
    private static final ClassDesc BASE = describe(Updater.class);

    /** Calls {@code behaviour}, which is that of {@code state}. */
    abstract @Nullable Move<?> update(int state, Behaviour<?> behaviour, long handle, Frame frame, float time);

    static Updater forStates(int count) {
        byte[] bytes = ClassFile.of().build(BASE.nested("Switch"), type -> type.withSuperclass(BASE)
                .withFlags(ClassFile.ACC_FINAL)
                .withMethodBody(INIT_NAME, MTD_void, 0, code -> code.aload(0).invokespecial(BASE, INIT_NAME, MTD_void).return_())
                .withMethodBody("update", signature(Move.class, int.class, Behaviour.class, long.class, Frame.class, float.class), 0, code -> emitSwitch(code, count)));
        try {
            return (Updater) MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass().getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Could not define a machine's updater", e);
        }
    }

    private static void emitSwitch(CodeBuilder code, int count) {
        List<SwitchCase> cases = IntStream.range(0, count).mapToObj(state -> SwitchCase.of(state, code.newLabel())).toList();
        code.iload(code.parameterSlot(0)).tableswitch(cases.getFirst().target(), cases);
        for (SwitchCase state : cases) {
            code.labelBinding(state.target())
                    .aload(code.parameterSlot(1))
                    .lload(code.parameterSlot(2))
                    .invokestatic(describe(Entity.class), "fromLong", signature(Entity.class, long.class))
                    .aload(code.parameterSlot(3))
                    .fload(code.parameterSlot(4))
                    .invokeinterface(describe(Behaviour.class), "update", signature(Move.class, Entity.class, Frame.class, float.class))
                    .areturn();
        }
    }

    private static ClassDesc describe(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }

    private static MethodTypeDesc signature(Class<?> result, Class<?>... parameters) {
        return MethodType.methodType(result, parameters).describeConstable().orElseThrow();
    }
}
