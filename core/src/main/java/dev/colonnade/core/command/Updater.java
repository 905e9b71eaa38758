package dev.colonnade.core.command;

import static dev.colonnade.core.type.HiddenClass.describe;
import static dev.colonnade.core.type.HiddenClass.signature;

import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import dev.colonnade.core.type.HiddenClass;
import dev.colonnade.memory.ClassCache;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.invoke.MethodHandles;
import java.util.function.UnaryOperator;

/**
 * Plays an update command as {@code world.set(entity, function.apply(world.get(entity, type)))}. Each type and class of
 * function has a generated subclass, in which the JIT sees a constant type and one callee, so no record is allocated.
 */
abstract class Updater {
    private static final ClassCache<ClassCache<Updater>> BY_TYPE =
            new ClassCache<>(type -> new ClassCache<>(_ -> generate(type)));

    static Updater of(Class<?> type, UnaryOperator<?> function) {
        return BY_TYPE.get(type).get(function.getClass());
    }

    abstract void run(World world, long handle, UnaryOperator<?> function);

    private static Updater generate(Class<?> type) {
        HiddenClass hidden = new HiddenClass();
        return hidden.instantiate(
                MethodHandles.lookup(),
                Updater.class,
                type.getSimpleName(),
                updater -> updater.withMethodBody(
                        "run",
                        signature(void.class, World.class, long.class, UnaryOperator.class),
                        ClassFile.ACC_PUBLIC,
                        code -> {
                            pushWorldAndEntity(code);
                            code.aload(code.parameterSlot(2));
                            pushWorldAndEntity(code);
                            hidden.load(code, type, Class.class);
                            call(code, World.class, "get", Object.class, Entity.class, Class.class);
                            call(code, UnaryOperator.class, "apply", Object.class, Object.class);
                            call(code, World.class, "set", void.class, Entity.class, Object.class);
                            code.return_();
                        }));
    }

    private static void pushWorldAndEntity(CodeBuilder code) {
        code.aload(code.parameterSlot(0))
                .lload(code.parameterSlot(1))
                .invokestatic(describe(Entity.class), "fromLong", signature(Entity.class, long.class));
    }

    private static void call(CodeBuilder code, Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        code.invokeinterface(describe(owner), name, signature(result, parameters));
    }
}
