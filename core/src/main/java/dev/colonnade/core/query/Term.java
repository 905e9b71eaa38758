package dev.colonnade.core.query;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.Relation;
import java.util.List;
import java.util.Locale;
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

    record IncludingDisabled() implements Term {}
}
