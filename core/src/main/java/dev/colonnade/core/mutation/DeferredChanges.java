package dev.colonnade.core.mutation;

import dev.colonnade.core.type.ComponentType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The structural changes that hooks have asked for, in order, and what they are about. */
final class DeferredChanges {
    /** Stands for the entities of a selection, which are not known until its turn. */
    static final long ANY_ENTITY = 0;

    /** An entity's component or, without a type, its coming alive. */
    private record Subject(long handle, @Nullable ComponentType type) {}

    private record Change(List<Subject> subjects, Runnable action) {}

    private final Deque<Change> changes = new ArrayDeque<>();
    private final Map<Subject, Integer> waiting = new HashMap<>();

    boolean isEmpty() {
        return changes.isEmpty();
    }

    void add(Runnable action) {
        add(List.of(), action);
    }

    void addSpawn(long handle, Runnable action) {
        add(List.of(new Subject(handle, null)), action);
    }

    void addEdit(long handle, List<ComponentType> types, Runnable action) {
        add(types.stream().map(type -> new Subject(handle, type)).toList(), action);
    }

    boolean willSpawn(long handle) {
        return waiting.containsKey(new Subject(handle, null));
    }

    boolean mayEdit(long handle, List<ComponentType> types) {
        for (int i = 0; i < types.size() && !waiting.isEmpty(); i++) {
            if (waiting.containsKey(new Subject(handle, types.get(i)))
                    || waiting.containsKey(new Subject(ANY_ENTITY, types.get(i)))) {
                return true;
            }
        }
        return false;
    }

    /** Takes off the oldest change. */
    Runnable next() {
        Change change = changes.remove();
        for (Subject subject : change.subjects()) {
            waiting.computeIfPresent(subject, (_, count) -> count == 1 ? null : count - 1);
        }
        return change.action();
    }

    private void add(List<Subject> subjects, Runnable action) {
        subjects.forEach(subject -> waiting.merge(subject, 1, Integer::sum));
        changes.add(new Change(subjects, action));
    }
}
