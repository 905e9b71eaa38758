package dev.colonnade.core.attachment;

import dev.colonnade.core.Selection;
import dev.colonnade.core.selection.LiveSelection;

/** Batch operations on an enum component, over the entities of a selection that have it. */
public final class EnumValues {
    private EnumValues() {}

    /** Returns how many entities hold a value. */
    public static int count(Selection selection, Enum<?> value) {
        return ((LiveSelection) selection).enumColumns().count(value);
    }

    /** Compares and sets: writes, marks and journals just the entities that hold {@code from}, and counts them. */
    public static <E extends Enum<E>> int replace(Selection selection, E from, E to) {
        return ((LiveSelection) selection).enumColumns().replace(from, to);
    }
}
