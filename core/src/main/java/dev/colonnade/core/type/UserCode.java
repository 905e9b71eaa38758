package dev.colonnade.core.type;

import java.io.IOException;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;

/** Looks into users' classes for the lifter. It lives here because users open their packages to this module alone. */
public final class UserCode {
    private UserCode() {}

    /** Returns the method behind a serializable lambda or method reference, and the values that it captured. */
    public static SerializedLambda describe(Object lambda) throws ReflectiveOperationException {
        Method writeReplace = lambda.getClass().getDeclaredMethod("writeReplace");
        open(writeReplace, lambda.getClass());
        return (SerializedLambda) writeReplace.invoke(lambda);
    }

    /** Makes a field readable by the caller. */
    public static Field readable(Field field) throws IllegalAccessException {
        open(field, field.getDeclaringClass());
        return field;
    }

    /**
     * Has the JVM resolve a member of a class, and initialises nothing. A field's descriptor is that of a getter.
     *
     * @param kind one of the constants of {@link MethodHandleInfo}
     */
    public static MethodHandleInfo resolve(int kind, Class<?> owner, String name, String descriptor)
            throws ReflectiveOperationException {
        Module self = UserCode.class.getModule();
        self.addReads(owner.getModule());
        boolean isOpen = !owner.isArray() && owner.getModule().isOpen(owner.getPackageName(), self);
        MethodHandles.Lookup lookup =
                isOpen ? MethodHandles.privateLookupIn(owner, MethodHandles.lookup()) : MethodHandles.lookup();
        MethodType type = MethodType.fromMethodDescriptorString(descriptor, owner.getClassLoader());
        return lookup.revealDirect(
                switch (kind) {
                    case MethodHandleInfo.REF_getStatic -> lookup.findStaticGetter(owner, name, type.returnType());
                    case MethodHandleInfo.REF_getField -> lookup.findGetter(owner, name, type.returnType());
                    case MethodHandleInfo.REF_invokeStatic -> lookup.findStatic(owner, name, type);
                    case MethodHandleInfo.REF_invokeSpecial ->
                        isOpen ? lookup.findSpecial(owner, name, type, owner) : lookup.findVirtual(owner, name, type);
                    default -> lookup.findVirtual(owner, name, type);
                });
    }

    /** Returns the class file that a class was loaded from. */
    public static byte[] classFile(Class<?> type) throws IOException {
        return ClassFiles.of(type);
    }

    private static void open(AccessibleObject member, Class<?> owner) throws IllegalAccessException {
        try {
            member.setAccessible(true);
        } catch (InaccessibleObjectException _) {
            throw new IllegalAccessException(
                    "%s lacks 'opens %s to dev.colonnade.core;'".formatted(owner.getModule(), owner.getPackageName()));
        }
    }
}
