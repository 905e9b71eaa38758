package dev.colonnade.core.type;

import dev.colonnade.core.CoreError;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record's canonical constructor and accessors, with erased types so that generated code names no user class. */
public record RecordHandles(Class<?> type, MethodHandle constructor, List<MethodHandle> accessors) {
    static RecordHandles of(Class<?> type) {
        RecordComponent[] fields = type.getRecordComponents();
        Class<?>[] parameters = new Class<?>[fields.length];
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        try {
            List<MethodHandle> accessors = new ArrayList<>();
            for (int i = 0; i < fields.length; i++) {
                parameters[i] = fields[i].getType();
                accessors.add(erase(lookup.unreflect(open(fields[i].getAccessor(), type))));
            }
            MethodHandle constructor = lookup.unreflectConstructor(open(type.getDeclaredConstructor(parameters), type));
            return new RecordHandles(type, erase(constructor), List.copyOf(accessors));
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            throw CoreError.NOT_A_COMPONENT.because(
                    type.getName() + " cannot be taken apart.", "Group its fields into nested records.", e);
        }
    }

    /** Calls the constructor. */
    public Object build(List<?> arguments) {
        try {
            return constructor.invokeWithArguments(arguments.toArray());
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /** Calls the accessor of a field that is not a primitive. */
    public @Nullable Object member(Object value, int field) {
        try {
            return (Object) accessors.get(field).invokeExact(value);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /** Calls the accessor of any field. */
    public @Nullable Object boxedMember(Object value, int field) {
        try {
            return (Object) accessors.get(field).invoke(value);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    private static MethodHandle erase(MethodHandle handle) {
        return handle.asFixedArity().asType(handle.type().erase());
    }

    private static <M extends AccessibleObject> M open(M member, Class<?> type) {
        if (!member.trySetAccessible()) {
            throw CoreError.NOT_OPEN.because(
                    "Colonnade cannot reach " + type.getName() + " in " + type.getModule() + ".",
                    "Add this line to its module-info.java: opens " + type.getPackageName()
                            + " to dev.colonnade.core;");
        }
        return member;
    }
}
