package dev.colonnade.scheduler.graph;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations on references. None throws or runs user code. Generated code calls them by name. */
public final class ObjectReads {
    private static final Class<?> SHORT_LIST = List.of(0).getClass();
    private static final Class<?> LONG_LIST = List.of(0, 0, 0).getClass();
    private static final Class<?> ARRAY_VIEW = Arrays.asList(0, 0).getClass();

    private ObjectReads() {}

    public static int length(@Nullable Object object) {
        if (object == null) {
            return -1;
        }
        return object.getClass().isArray() ? Array.getLength(object) : isPlainList(object) ? size(object) : -1;
    }

    @SuppressWarnings("EnumOrdinal") // Columns hold enums as ordinals.
    public static int ordinal(@Nullable Object object) {
        return object instanceof Enum<?> constant ? constant.ordinal() : -1;
    }

    public static boolean isInstance(@Nullable Object object, @Nullable Object type) {
        return type instanceof Class<?> known && known.isInstance(object);
    }

    public static @Nullable Object classOf(@Nullable Object object) {
        return object == null ? null : object.getClass();
    }

    public static boolean areSame(@Nullable Object a, @Nullable Object b) {
        return a == b;
    }

    public static @Nullable Object select(boolean mask, @Nullable Object then, @Nullable Object otherwise) {
        return mask ? then : otherwise;
    }

    public static @Nullable Object referenceAt(@Nullable Object object, int index) {
        if (object instanceof Object[] array) {
            return has(array.length, index) ? array[index] : null;
        }
        return object != null && isPlainList(object) && has(size(object), index) ? ((List<?>) object).get(index) : null;
    }

    public static int intAt(@Nullable Object object, int index) {
        if (object instanceof int[] array) {
            return has(array.length, index) ? array[index] : 0;
        }
        if (object instanceof byte[] array) {
            return has(array.length, index) ? array[index] : 0;
        }
        if (object instanceof boolean[] array) {
            return has(array.length, index) && array[index] ? 1 : 0;
        }
        if (object instanceof short[] array) {
            return has(array.length, index) ? array[index] : 0;
        }
        return object instanceof char[] array && has(array.length, index) ? array[index] : 0;
    }

    public static long longAt(@Nullable Object object, int index) {
        return object instanceof long[] array && has(array.length, index) ? array[index] : 0;
    }

    public static float floatAt(@Nullable Object object, int index) {
        return object instanceof float[] array && has(array.length, index) ? array[index] : 0;
    }

    public static double doubleAt(@Nullable Object object, int index) {
        return object instanceof double[] array && has(array.length, index) ? array[index] : 0;
    }

    private static boolean has(int length, int index) {
        return index >= 0 && index < length;
    }

    private static int size(Object list) {
        return ((List<?>) list).size();
    }

    /** Returns whether an object is one of the JDK's lists whose reads do nothing else. */
    private static boolean isPlainList(Object object) {
        Class<?> type = object.getClass();
        return type == ArrayList.class || type == LONG_LIST || type == SHORT_LIST || type == ARRAY_VIEW;
    }
}
