package dev.colonnade.core.mutation;

import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.core.type.Shape;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.TypeRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Extends the writes of one plan by the components that its types require. */
final class Requirements {
    /** A longer plan, whose values are the caller's and then some defaults. */
    static final class Completion {
        final WritePlan plan;

        private final int given;
        private final PackedValues whole = new PackedValues(0);

        private Completion(WritePlan shorter, List<Object> defaults) {
            given = shorter.words;
            shorter.layouts().forEach(whole::push);
            WritePlan longer = shorter;
            for (Object value : defaults) {
                Layout layout = layoutOf(value);
                layout.codec().pack(whole, layout, value);
                longer = longer.then((Shape) layout);
            }
            plan = longer;
        }

        /** Returns the longer plan's values, at position 0. They are valid until the user's code next runs. */
        PackedValues values(PackedValues own, int at) {
            plan.prepare();
            PackedValues values = whole;
            int references = Math.min(Math.min(given, whole.references.length), own.references.length - at);
            if (references > 0) {
                // The caller's references must not stay reachable from the plan.
                values = new PackedValues(plan.words);
                values.append(whole, 0);
                System.arraycopy(own.references, at, values.references, 0, references);
            }
            System.arraycopy(own.words, at, values.words, 0, given);
            return values;
        }
    }

    private final Storage storage;
    private final WritePlan plan;
    private final List<Layout> layouts;
    private final Map<List<Object>, Completion> completions = new HashMap<>();
    private @Nullable Completion ofNew;

    private Requirements(Storage storage, WritePlan plan) {
        this.storage = storage;
        this.plan = plan;
        this.layouts = plan.layouts();
    }

    /** Returns null unless one of a plan's types requires another. */
    static @Nullable Requirements of(Storage storage, WritePlan plan) {
        for (ComponentType type : plan.types) {
            if (!type.descriptor.required().isEmpty()) {
                return new Requirements(storage, plan);
            }
        }
        return null;
    }

    /**
     * Returns the defaults of all that some gained types require, directly or not, and that is not present. The search
     * is breadth-first, so that the nearest requirement gives the value.
     */
    static List<Object> lacking(TypeRegistry types, List<Layout> gained, Predicate<Layout> present) {
        List<Object> defaults = new ArrayList<>();
        List<Layout> found = new ArrayList<>(gained);
        for (int i = 0; i < found.size(); i++) {
            for (Object value : types.component(found.get(i)).descriptor.required()) {
                Layout layout = layoutOf(value);
                if (!found.contains(layout) && !present.test(layout)) {
                    found.add(layout);
                    defaults.add(value);
                }
            }
        }
        return defaults;
    }

    static Layout layoutOf(Object value) {
        return Shapes.layout(Shapes.classOf(value));
    }

    /** Completes the plan for an entity that has nothing yet. */
    Completion ofNew() {
        if (ofNew == null) {
            ofNew = with(lacking(storage.types, layouts, _ -> false));
        }
        return ofNew;
    }

    /** Completes the plan for a living entity. */
    Completion of(int slot) {
        Predicate<Layout> held = layout -> storage.locate(storage.types.component(layout), slot) >= 0;
        List<Layout> gained = new ArrayList<>(layouts);
        gained.removeIf(held);
        return with(lacking(storage.types, gained, held));
    }

    private Completion with(List<Object> defaults) {
        Completion completion = completions.get(defaults);
        if (completion == null) {
            storage.guard.enterIteration();
            try {
                defaults.forEach(
                        value -> storage.types.component(layoutOf(value)).validate(value));
            } finally {
                storage.guard.leaveIteration();
            }
            completion = new Completion(plan, defaults);
            completions.put(defaults, completion);
        }
        return completion;
    }
}
