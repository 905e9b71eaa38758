package dev.colonnade.bench.soak;

import static dev.colonnade.bench.soak.Broken.requireEqual;

import dev.colonnade.core.Entity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the world should hold, kept on the heap by slot. Births and deaths come from hooks, the rest from the churn. */
final class Ledger {
    /**
     * One entity. Its edges are bits, since the objects of dead rivals would slowly add up and look like a leak.
     *
     * @param born the count of {@link #runs} at its birth
     * @param traits a bit for each, or {@link #BARE}
     */
    record Line(Entity entity, int serial, int born, int score, int traits, long parentBits, long rivalBits) {
        Entity parent() {
            return Entity.fromLong(parentBits);
        }

        Entity rival() {
            return Entity.fromLong(rivalBits);
        }

        boolean has(Trait trait) {
            return traits != BARE && (traits & trait.bit()) != 0;
        }
    }

    /** The traits of an entity that the churn has yet to dress. */
    static final int BARE = -1;

    /** How often the system that counts ages has succeeded. */
    int runs;

    private final ArrayList<@Nullable Line> lines = new ArrayList<>();
    private int size;

    /** Takes room for a population at once, so that growing the list does not look like a leak. */
    Ledger(int population) {
        lines.ensureCapacity(population + population / 4);
    }

    int size() {
        return size;
    }

    Stream<Line> lines() {
        return lines.stream().flatMap(Stream::ofNullable);
    }

    Optional<Line> find(Entity entity) {
        return Optional.ofNullable(entity.index() < lines.size() ? lines.get(entity.index()) : null)
                .filter(line -> line.entity().equals(entity));
    }

    Line pick(SplittableRandom random) {
        while (true) {
            Line line = lines.get(random.nextInt(lines.size()));
            if (line != null) {
                return line;
            }
        }
    }

    boolean isWithin(Entity ancestor, Entity entity) {
        return entity.equals(ancestor)
                || find(entity)
                        .filter(line -> isWithin(ancestor, line.parent()))
                        .isPresent();
    }

    void born(Entity entity, int serial) {
        while (lines.size() <= entity.index()) {
            lines.add(null);
        }
        requireEqual(lines.get(entity.index()), null, "slot's holder at the birth", entity);
        put(new Line(entity, serial, runs, 0, BARE, 0, 0));
        size++;
    }

    void died(Entity entity, int serial) {
        requireEqual(serial, find(entity).map(Line::serial).orElse(null), "serial at the death", entity);
        lines.set(entity.index(), null);
        size--;
    }

    void put(Line line) {
        lines.set(line.entity().index(), line);
    }

    /** Returns what puts the ledger back as it is now. */
    Runnable save() {
        List<@Nullable Line> saved = new ArrayList<>(lines);
        int savedSize = size;
        int savedRuns = runs;
        return () -> {
            lines.clear();
            lines.addAll(saved);
            size = savedSize;
            runs = savedRuns;
        };
    }
}
