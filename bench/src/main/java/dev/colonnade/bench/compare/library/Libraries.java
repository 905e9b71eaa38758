package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.mason.Mason;
import dev.colonnade.bench.compare.measure.Library;
import java.util.List;

/** The columns of the comparison. */
public final class Libraries {
    private Libraries() {}

    /** Returns every library. Ratios are taken against the first. */
    public static List<Library> all() {
        var driver = new EnttDriver();
        return List.of(
                new Colonnade(),
                new Artemis(),
                new Dominion(),
                new Ashley(),
                new Entt(driver, "view"),
                new Entt(driver, "group"),
                new Entt(driver, "raw"),
                new PlainArrays(),
                new Mason());
    }
}
