package dev.colonnade.bench.soak;

import dev.colonnade.core.Disabled;
import java.util.function.IntFunction;

/** The components that come and go, one of each kind of storage. */
@SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
enum Trait {
    LABEL(Label.class, 0.2, serial -> new Label(Integer.toHexString(serial))),
    MARK(Mark.class, 0.2, Mark::new),
    LISTED(Listed.class, 0.3, _ -> new Listed()),
    DISABLED(Disabled.class, 0.05, _ -> new Disabled()),
    BRAIN(Brain.class, 0.1, _ -> new Brain(0));

    /** Its text is at most eight letters, so that it takes the same heap whatever the serial. */
    record Label(String text) {}

    /** It is sparse. */
    record Mark(int serial) {}

    /** The tag of the entities in the grid. */
    record Listed() {}

    /** The key of a pushdown stack, in which the behaviours count its depth. */
    record Brain(int depth) {}

    final Class<?> type;

    /** The share of the entities that have it. */
    final double share;

    final IntFunction<Object> value;

    Trait(Class<?> type, double share, IntFunction<Object> value) {
        this.type = type;
        this.share = share;
        this.value = value;
    }

    @SuppressWarnings("EnumOrdinal") // The bits are never stored.
    int bit() {
        return 1 << ordinal();
    }
}
