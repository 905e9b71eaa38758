package dev.colonnade.examples.epidemic;

import dev.colonnade.core.Rows;
import dev.colonnade.scheduler.Reduction;

/** How many agents are at each stage. It is the resource that the day's last system reduces into. */
record Census(int susceptible, int exposed, int infectious, int recovered) {
    static final Reduction.OfValue<Census> TOTAL =
            Reduction.OfValue.of(Census.class, new Census(0, 0, 0, 0), Census::plus);

    @SuppressWarnings("EnumOrdinal") // The counts are in the order of the stages.
    static Census of(Rows rows) {
        var health = rows.read(Health.FIELD);
        int[] counts = new int[4];
        for (int row = 0, size = rows.size(); row < size; row++) {
            counts[health.get(row).ordinal()]++;
        }
        return new Census(counts[0], counts[1], counts[2], counts[3]);
    }

    boolean isOver() {
        return exposed + infectious == 0;
    }

    double share(int count) {
        return (double) count / (susceptible + exposed + infectious + recovered);
    }

    double everInfected() {
        return share(exposed + infectious + recovered);
    }

    private Census plus(Census other) {
        return new Census(
                susceptible + other.susceptible,
                exposed + other.exposed,
                infectious + other.infectious,
                recovered + other.recovered);
    }
}
