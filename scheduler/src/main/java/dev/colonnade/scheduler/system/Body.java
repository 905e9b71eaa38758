package dev.colonnade.scheduler.system;

import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Rows;
import dev.colonnade.core.pass.RunVisitor;
import dev.colonnade.scheduler.Frame;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** The forms that a system's work can take. */
public sealed interface Body {
    /** A function that is called for each row, and so may be lifted. */
    sealed interface PerRow extends Body {
        Class<?> functionalInterface();

        Object function();

        List<Class<?>> types();
    }

    record Updating(Class<?> functionalInterface, Object function, List<Class<?>> types) implements PerRow {
        public Updating {
            Objects.requireNonNull(function, "body");
        }
    }

    record Visiting(Class<?> functionalInterface, Object function, List<Class<?>> types) implements PerRow {
        public Visiting {
            Objects.requireNonNull(function, "body");
        }
    }

    /** A sibling module's {@code forEach}, which takes whole runs of rows. */
    record Walking(RunVisitor visitor) implements Body {}

    record Columns(Query query, BiConsumer<Rows, Frame> function) implements Body {}

    record Running(Consumer<Frame> function) implements Body {}

    record Propagating(
            Relation hierarchy, Class<?> global, Class<?> local, Function<?, ?> root, BiFunction<?, ?, ?> child)
            implements Body {}
}
