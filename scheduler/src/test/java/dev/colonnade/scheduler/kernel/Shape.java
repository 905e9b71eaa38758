package dev.colonnade.scheduler.kernel;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Builds records and takes them apart by reflection, which is too slow to look up anew for every row. */
record Shape(Constructor<?> constructor, List<Method> accessors) {
    private static final Map<Class<?>, Shape> KNOWN = new ConcurrentHashMap<>();

    static Shape of(Class<?> record) {
        return KNOWN.computeIfAbsent(record, type -> {
            List<Method> accessors = Stream.of(type.getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .toList();
            Class<?>[] members = accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new);
            return new Shape(call(() -> type.getDeclaredConstructor(members)), accessors);
        });
    }

    Object build(Object[] members) {
        return call(() -> constructor.newInstance(members));
    }

    List<Object> members(Record record) {
        return accessors.stream()
                .map(accessor -> call(() -> accessor.invoke(record)))
                .toList();
    }

    static <T> T call(Callable<T> reflection) {
        try {
            return reflection.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
