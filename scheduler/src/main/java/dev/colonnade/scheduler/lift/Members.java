package dev.colonnade.scheduler.lift;

import dev.colonnade.core.Entity;
import dev.colonnade.core.type.UserCode;
import dev.colonnade.scheduler.graph.Initialisation;
import dev.colonnade.scheduler.graph.Node;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes, fields and methods that bytecode names, without initialising any class. A member that the named
 * class declares itself is the one meant. For any other, the JVM is asked.
 */
final class Members {
    /** Their methods are plain Java, which means the same inlined, or known to {@link JdkMethods}, or refused. */
    private static final Set<Class<?>> READABLE_JDK_CLASSES = Set.of(
            Math.class,
            StrictMath.class,
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            Objects.class,
            Optional.class);

    // Not a ClassValue, which on a class of the JDK would keep this library's own loader alive.
    private static final Map<Class<?>, ClassModel> PARSED = Collections.synchronizedMap(new WeakHashMap<>());

    private Members() {}

    /** A method with the class that declares it. */
    record Code(Class<?> owner, MethodModel model) {
        String name() {
            return model.methodName().stringValue();
        }
    }

    /** The method that a call resolves to. */
    record Resolved(Class<?> owner, int modifiers) {
        boolean cannotBeOverridden() {
            return Modifier.isPrivate(modifiers) || Modifier.isFinal(modifiers);
        }

        Code code(Call call) {
            Code code = isReadable(owner) ? declared(owner, call.name(), call.type()) : null;
            if (code == null || code.model.code().isEmpty() || Modifier.isSynchronized(modifiers)) {
                throw call.cannotFollow();
            }
            return code;
        }
    }

    static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    /** Returns whether a class is part of the JDK or of this library, rather than of the user's program. */
    static boolean isLibrary(Class<?> type) {
        return isJdk(type)
                || type == Entity.class
                || (type.getName().startsWith("dev.colonnade.scheduler.")
                        && type.getProtectionDomain() == Members.class.getProtectionDomain());
    }

    /** Returns the class that a name means inside another class. */
    static Class<?> resolve(ClassDesc type, Class<?> from) {
        String descriptor = type.descriptorString();
        if (type.isPrimitive()) {
            return MethodType.fromMethodDescriptorString("()".concat(descriptor), null)
                    .returnType();
        }
        String name = type.isArray() ? descriptor : descriptor.substring(1, descriptor.length() - 1);
        try {
            return Class.forName(name.replace('/', '.'), false, from.getClassLoader());
        } catch (ClassNotFoundException | LinkageError _) {
            throw new Refusal("names " + type.displayName() + ", which cannot be loaded");
        }
    }

    static Resolved resolve(Call call) {
        Code own = isReadable(call.owner()) ? declared(call.owner(), call.name(), call.type()) : null;
        if (own != null) {
            return new Resolved(own.owner, own.model.flags().flagsMask());
        }
        if (isJdk(call.owner()) && call.kind() != Call.Kind.VIRTUAL) {
            throw call.cannotFollow();
        }
        int kind = switch (call.kind()) {
            case STATIC -> MethodHandleInfo.REF_invokeStatic;
            case VIRTUAL -> MethodHandleInfo.REF_invokeVirtual;
            default -> MethodHandleInfo.REF_invokeSpecial;
        };
        try {
            MethodHandleInfo found = UserCode.resolve(
                    kind, call.owner(), call.name(), call.type().descriptorString());
            return new Resolved(found.getDeclaringClass(), found.getModifiers());
        } catch (ReflectiveOperationException | TypeNotPresentException | IllegalArgumentException e) {
            throw new Refusal("calls " + call.owner().getSimpleName() + "." + call.name() + ", but " + e.getMessage());
        }
    }

    /** Returns the method that a virtual call runs, given as a call on the receiver's exact class. */
    static Resolved select(Resolved named, Call call) {
        Resolved found = resolve(new Call(Call.Kind.DIRECT, call.owner(), call.name(), call.type()));
        // Resolving also finds methods that do not override, such as a private one, which a virtual call passes over.
        boolean visible = Modifier.isPublic(named.modifiers)
                || Modifier.isProtected(named.modifiers)
                || (found.owner.getClassLoader() == named.owner.getClassLoader()
                        && found.owner.getPackageName().equals(named.owner.getPackageName()));
        if (!visible || Modifier.isPrivate(found.modifiers) || Modifier.isStatic(found.modifiers)) {
            throw new Refusal("calls " + call.name() + ", and " + found.owner.getSimpleName()
                    + " has an unrelated method of that name; rename one of them");
        }
        return found;
    }

    static Field field(Class<?> owner, String name, ClassDesc type, boolean isStatic) {
        try {
            for (Field own : owner.getDeclaredFields()) {
                if (own.getName().equals(name)
                        && own.getType().descriptorString().equals(type.descriptorString())) {
                    return own;
                }
            }
            int kind = isStatic ? MethodHandleInfo.REF_getStatic : MethodHandleInfo.REF_getField;
            return UserCode.resolve(kind, owner, name, "()".concat(type.descriptorString()))
                    .getDeclaringClass()
                    .getDeclaredField(name);
        } catch (ReflectiveOperationException | TypeNotPresentException | LinkageError e) {
            throw new Refusal("reads " + owner.getSimpleName() + "." + name + ", but " + e.getMessage());
        }
    }

    static Field readable(Field field) {
        try {
            return UserCode.readable(field);
        } catch (IllegalAccessException e) {
            throw new Refusal("reads the field " + field.getName() + ", but " + e.getMessage());
        }
    }

    /** Returns a public static method that takes numbers of these kinds. */
    static Method function(Class<?> owner, String name, List<Node> arguments) {
        for (Method method : owner.getMethods()) {
            Class<?>[] parameters = method.getParameterTypes();
            boolean fits = method.getName().equals(name) && parameters.length == arguments.size();
            for (int i = 0; fits && i < parameters.length; i++) {
                fits = Heap.kindOf(parameters[i]) == arguments.get(i).kind();
            }
            if (fits) {
                return method;
            }
        }
        throw new IllegalStateException(name);
    }

    /** Returns the fields of an enum's constants, in no particular order. */
    static List<Field> constantsOf(Class<?> type) {
        List<Field> constants = new ArrayList<>(List.of(type.getDeclaredFields()));
        constants.removeIf(field -> !field.isEnumConstant());
        return constants;
    }

    /** Returns the fields of a record or an {@code Entity}, and none for any other class. */
    static List<Field> fieldsOfImmutable(Class<?> type) {
        List<Field> fields = new ArrayList<>(List.of(type.getDeclaredFields()));
        fields.removeIf(field -> Modifier.isStatic(field.getModifiers()) || !(type.isRecord() || type == Entity.class));
        return fields;
    }

    /** Returns whether using a class might still run a static initialiser. */
    static boolean mayRunInitialiser(Class<?> type) {
        if (Initialisation.isDone(type)) {
            return false;
        }
        boolean may = !isLibrary(type) && declared(type, ConstantDescs.CLASS_INIT_NAME, ConstantDescs.MTD_void) != null;
        may |= type.getSuperclass() != null && mayRunInitialiser(type.getSuperclass());
        for (Class<?> implemented : type.getInterfaces()) {
            may |= mayRunInitialiser(implemented);
        }
        if (!may) {
            Initialisation.noteDone(type);
        }
        return may;
    }

    static @Nullable Code declared(Class<?> owner, String name, MethodTypeDesc type) {
        for (MethodModel method : parse(owner).methods()) {
            if (method.methodName().equalsString(name) && method.methodType().equalsString(type.descriptorString())) {
                return new Code(owner, method);
            }
        }
        return null;
    }

    private static boolean isReadable(Class<?> type) {
        return !type.isArray() && (!isJdk(type) || READABLE_JDK_CLASSES.contains(type));
    }

    private static ClassModel parse(Class<?> type) {
        ClassModel model = PARSED.get(type);
        if (model == null) {
            try {
                model = ClassFile.of().parse(UserCode.classFile(type));
            } catch (IOException | IllegalArgumentException e) {
                throw new Refusal("needs the code of " + type.getName() + ", but " + e.getMessage());
            }
            PARSED.put(type, model);
        }
        return model;
    }
}
