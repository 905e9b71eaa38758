package dev.colonnade.core;

import dev.colonnade.core.type.Fields;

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
}
