package dev.colonnade.core;

import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/** One random step of a {@link ModelRun}. The seed picks its arguments from what the world then holds. */
record Operation(Kind kind, long seed) {
    enum Kind {
        SPAWN(10),
        SPAWN_MANY(3),
        SET(10),
        SET_INVALID(1),
        REMOVE(6),
        DESPAWN(4),
        RELATE(10),
        UNRELATE(2),
        REORDER(2),
        QUERY(3),
        WRITE_COLUMNS(1),
        BATCH_SET(5),
        BATCH_REMOVE(4),
        BATCH_DESPAWN(2),
        COMMANDS(3),
        TOGGLE_HOOKS(2),
        TRACK_CHANGES(1),
        CLEAR(1),
        SHRINK(2);

        final int weight;

        Kind(int weight) {
            this.weight = weight;
        }
    }

    static Arbitrary<List<Operation>> sequences(int maxLength) {
        Arbitrary<Kind> kinds = Arbitraries.frequency(Stream.of(Kind.values())
                .map(kind -> Tuple.of(kind.weight, kind))
                .toList());
        Arbitrary<Long> seeds = Arbitraries.randomValue(random -> random.nextLong());
        return Combinators.combine(kinds, seeds)
                .as(Operation::new)
                .list()
                .ofMaxSize(maxLength)
                .withSizeDistribution(net.jqwik.api.RandomDistribution.uniform());
    }
}
