package dev.colonnade.core.query;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Relation;
import dev.colonnade.core.relation.EdgeSet;
import dev.colonnade.core.relation.Relations;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One condition of a query. */
public sealed interface Term {
    /** How a query uses some types. */
    enum Use {
        READ,
        WRITE,
        OPTIONAL,
        WITH,
        WITHOUT,
        ANY_OF,
        ADDED,
        CHANGED
    }

    record Types(Use use, List<Class<?>> types) implements Term {
        // A record's own methods take long to link, which would slow a program's start.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Types term && term.use == use && term.types.equals(types);
        }

        @Override
        public int hashCode() {
            return 31 * use.hashCode() + types.hashCode();
        }

        @Override
        public String toString() {
            return use.name().toLowerCase(Locale.ROOT)
                    + types.stream().map(Class::getSimpleName).toList();
        }
    }

    record Is(Enum<?> value) implements Term {}

    record Flag(BooleanField field, boolean value) implements Term {}

    record ParentHas(Relation relation, Class<?> type) implements Term {}

    /** What a query asks about an entity's edges. */
    enum EdgeTest {
        TO,
        HAS_TARGET,
        HAS_NO_TARGET,
        HAS_SOURCES,
        CHANGED
    }

    /** The kind is a {@code Relation} or a {@code Link}. Only {@link EdgeTest#TO} has a target. */
    record Edge(EdgeTest test, Object kind, Entity target) implements Term {
        public Edge {
            Objects.requireNonNull(kind, "the relation or link");
            Objects.requireNonNull(target, "target");
        }

        public EdgeSet edges(Relations relations) {
            return kind instanceof Link<?> link ? relations.of(link) : relations.of((Relation) kind);
        }

        @Override
        public String toString() {
            return test.name().toLowerCase(Locale.ROOT) + "[" + kind + (test == EdgeTest.TO ? ", " + target : "") + "]";
        }
    }

    record IncludingDisabled() implements Term {}
}
