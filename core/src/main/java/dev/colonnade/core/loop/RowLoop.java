package dev.colonnade.core.loop;

import dev.colonnade.memory.ClassCache;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Calls a function for each of some rows. Each lambda class has a generated subclass. */
public abstract class RowLoop {
    /** By all that a loop depends on. The key is a list because a record's own methods take long to link. */
    private static final ClassCache<Map<List<Object>, RowLoop>> CACHE =
            new ClassCache<>(_ -> new ConcurrentHashMap<>());

    protected RowLoop() {}

    /**
     * Returns the loop for a function's class.
     *
     * @param indirect the components that the cursor reads and writes
     * @param validated the components whose values the cursor checks
     */
    public static RowLoop of(Object body, Callback callback, List<Class<?>> types, BitSet indirect, BitSet validated) {
        return CACHE.get(ClassCache.shortestLived(body.getClass(), types))
                .computeIfAbsent(
                        List.of(
                                body.getClass(),
                                callback.functionalInterface(),
                                callback.style(),
                                types,
                                indirect,
                                validated),
                        _ -> LoopGenerator.generate(body, callback, types, indirect, validated));
    }

    /** Runs rows {@code from} up to {@code to}. The context is the function's last argument, if it takes one. */
    public abstract void run(Object body, @Nullable Object context, Cursor cursor, int from, int to);
}
