package dev.colonnade.memory;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value for each class, which keeps no class loader alive. A {@link ClassValue} alone would: a value that it puts on a
 * class of the JDK or of a host holds this library's loader for as long as that class lives.
 */
public final class ClassCache<V> {
    private final Function<Class<?>, V> compute;
    private final Map<Class<?>, V> ofLasting = new ConcurrentHashMap<>();
    private final ClassValue<V> ofOthers = new ClassValue<>() {
        @Override
        protected V computeValue(Class<?> type) {
            return compute.apply(type);
        }
    };

    /** The function may use this cache. If threads race, all get the same one of their results. */
    public ClassCache(Function<Class<?>, V> compute) {
        this.compute = compute;
    }

    public V get(Class<?> type) {
        if (!outlivesLibrary(type)) {
            return ofOthers.get(type);
        }
        V known = ofLasting.get(type);
        if (known != null) {
            return known;
        }
        V computed = compute.apply(type);
        V earlier = ofLasting.putIfAbsent(type, computed);
        return earlier != null ? earlier : computed;
    }

    /** Returns whether a class stays loaded for at least as long as this library, which may therefore hold it. */
    public static boolean outlivesLibrary(Class<?> type) {
        return isSelfOrAncestor(type.getClassLoader(), ClassCache.class.getClassLoader())
                || isSelfOrAncestor(type.getClassLoader(), ClassLoader.getSystemClassLoader());
    }

    /** Returns the class under which to keep a value that refers to all of these: the one that can be unloaded first. */
    public static Class<?> shortestLived(Class<?> first, List<Class<?>> others) {
        Class<?> best = first;
        for (Class<?> next : others) {
            if (!outlivesLibrary(next) && !isSelfOrAncestor(next.getClassLoader(), best.getClassLoader())) {
                best = next;
            }
        }
        return best;
    }

    private static boolean isSelfOrAncestor(@Nullable ClassLoader candidate, @Nullable ClassLoader loader) {
        for (ClassLoader each = loader; each != null; each = each.getParent()) {
            if (each.equals(candidate)) {
                return true;
            }
        }
        return candidate == null;
    }
}
