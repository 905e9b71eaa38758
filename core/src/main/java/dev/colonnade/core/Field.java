package dev.colonnade.core;

import dev.colonnade.core.type.Fields;
import org.jspecify.annotations.Nullable;

/** One field of a component, made by {@link Component}. It belongs to no world: keep it in a {@code static final}. */
public sealed interface Field
        permits FloatField,
                DoubleField,
                IntField,
                LongField,
                ShortField,
                ByteField,
                CharField,
                BooleanField,
                EntityField,
                EnumField,
                ReferenceField,
                Fields.Located {
    /** Returns the component's class. */
    Class<?> component();

    /** Returns the field's name, after those of the records that it is nested in. */
    String path();

    /** Returns the field's Java type, such as {@code float.class} or {@code String.class}. */
    Class<?> type();

    /** Returns this field of a value of its component, boxed. */
    @Nullable
    Object valueIn(Object component);

    /**
     * Returns a copy of a value of its component with this field replaced, as {@link Component#create} builds it.
     */
    Object withValue(Object component, @Nullable Object value);
}
