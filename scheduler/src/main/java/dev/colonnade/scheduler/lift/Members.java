package dev.colonnade.scheduler.lift;

import dev.colonnade.core.spi.UserCode;
import dev.colonnade.memory.ClassCache;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.MethodModel;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the classes, fields and methods that bytecode names, without initialising any class. */
final class Members {
    // Kept for the process, since a program's systems mostly share a few classes and their components.
    private static final ClassCache<Map<String, List<Code>>> DECLARED = new ClassCache<>(type -> {
        try {
            return ClassFile.of().parse(UserCode.classFile(type)).methods().stream()
                    .map(model -> new Code(type, model))
                    .collect(Collectors.groupingBy(Code::name));
        } catch (IOException | IllegalArgumentException e) {
            throw new Refusal("needs the code of " + type.getName() + ", but " + e.getMessage());
        }
    });

    private Members() {}

    /** A method with the class that declares it. */
    record Code(Class<?> owner, MethodModel model) {
        String name() {
            return model.methodName().stringValue();
        }

        boolean is(AccessFlag flag) {
            return model.flags().has(flag);
        }
    }

    static boolean isFinal(Class<?> type) {
        return Modifier.isFinal(type.getModifiers());
    }

    static boolean isJdk(Class<?> type) {
        return type.getName().startsWith("java.");
    }

    /** Returns the class that an internal name means inside another class. */
    static Class<?> resolve(String internalName, Class<?> from) {
        try {
            return Class.forName(internalName.replace('/', '.'), false, from.getClassLoader());
        } catch (ClassNotFoundException _) {
            throw new Refusal("names " + internalName + ", which is missing");
        }
    }

    /** Returns the field that a class declares or inherits. */
    static Field field(Class<?> owner, String name) {
        for (Field own : owner.getDeclaredFields()) {
            if (own.getName().equals(name)) {
                return own;
            }
        }
        return lineage(owner)
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> field.getName().equals(name))
                .findFirst()
                .orElseThrow(() -> new Refusal("reads " + owner.getSimpleName() + "." + name + ", which is missing"));
    }

    static Field readable(Field field) {
        try {
            return UserCode.readable(field);
        } catch (IllegalAccessException e) {
            throw new Refusal("reads the field " + field.getName() + ", but " + e.getMessage());
        }
    }

    /** Returns the method that a class declares or inherits. */
    static Code method(Class<?> owner, String name, MethodTypeDesc type) {
        Code own = declared(owner, name, type);
        if (own != null) {
            return own;
        }
        List<Code> found = lineage(owner)
                .distinct()
                .filter(ancestor -> !isJdk(ancestor))
                .flatMap(ancestor -> Stream.ofNullable(declared(ancestor, name, type)))
                .toList();
        // Choosing among default methods takes the JVM's whole rule, so only a lone one is followed.
        if (found.isEmpty() || (found.size() > 1 && found.getFirst().owner.isInterface())) {
            throw cannotFollow(owner, name);
        }
        return found.getFirst();
    }

    static Refusal cannotFollow(Class<?> owner, String name) {
        return new Refusal("calls " + owner.getSimpleName() + "." + name + ", which cannot be inlined");
    }

    /** Returns a class and its superclasses, then their interfaces. */
    private static Stream<Class<?>> lineage(Class<?> type) {
        List<Class<?>> classes = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .toList();
        return Stream.concat(
                classes.stream(),
                classes.stream()
                        .flatMap(each -> Stream.of(each.getInterfaces()))
                        .flatMap(Members::lineage));
    }

    private static @Nullable Code declared(Class<?> owner, String name, MethodTypeDesc type) {
        for (Code code : DECLARED.get(owner).getOrDefault(name, List.of())) {
            if (code.model.methodType().equalsString(type.descriptorString())) {
                return code;
            }
        }
        return null;
    }
}
