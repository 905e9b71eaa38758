package dev.colonnade.core.loop;

import dev.colonnade.memory.ClassCache;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Calls a function for each of some rows. Each lambda class has a generated subclass. */
public abstract class RowLoop {
    private record Key(Class<?> function, Callback callback, List<Class<?>> types, BitSet indirect, BitSet validated) {}

    private static final ClassCache<Map<Key, RowLoop>> CACHE = new ClassCache<>(_ -> new ConcurrentHashMap<>());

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
                        new Key(body.getClass(), callback, types, indirect, validated),
                        _ -> LoopGenerator.generate(body, callback, types, indirect, validated));
    }

    /** Runs rows {@code from} up to {@code to}. The context is the function's last argument, if it takes one. */
    public abstract void run(Object body, @Nullable Object context, Cursor cursor, int from, int to);
}
