package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OrderProperties {
    enum Layer {
        BACK,
        MIDDLE,
        FRONT
    }

    record Keys(float f, double d, int i, long l, short s, byte b, char c, boolean flag, Layer layer) {}

    record Other() {}

    private record Sorting(Field field, Comparator<Keys> reference) {}

    private static final Component<Keys> KEYS = Component.of(Keys.class);
    private static final List<Sorting> SORTINGS = List.of(
            new Sorting(KEYS.floatField("f"), Comparator.comparingDouble(Keys::f)),
            new Sorting(KEYS.doubleField("d"), Comparator.comparingDouble(Keys::d)),
            new Sorting(KEYS.intField("i"), Comparator.comparingInt(Keys::i)),
            new Sorting(KEYS.longField("l"), Comparator.comparingLong(Keys::l)),
            new Sorting(KEYS.shortField("s"), Comparator.comparingInt(Keys::s)),
            new Sorting(KEYS.byteField("b"), Comparator.comparingInt(Keys::b)),
            new Sorting(KEYS.charField("c"), Comparator.comparingInt(Keys::c)),
            new Sorting(KEYS.booleanField("flag"), Comparator.comparing(Keys::flag)),
            new Sorting(KEYS.enumField("layer", Layer.class), Comparator.comparing(Keys::layer)));
    private static final double[] SPECIAL = {0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};

    @Property(tries = 25, seed = "1")
    void sortingAgreesWithAStableSortOfAList(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        try (var world = World.create()) {
            world.spawnMany(random.nextInt(random.nextInt(8) == 0 ? 5000 : 100), Keys.class, _ -> keys(random));
            world.spawn(Layer.FRONT);
            for (var entity : world.select(Query.all()).entities()) {
                world.set(entity, random.nextInt(4) == 0 ? Layer.BACK : Layer.FRONT);
                if (random.nextInt(4) == 0) {
                    world.set(entity, new Other());
                }
            }
            var front = Query.all().is(Layer.FRONT);
            for (var sorting : SORTINGS) {
                var rising =
                        Comparator.comparing((Entity entity) -> world.get(entity, Keys.class), sorting.reference());
                var unsorted = world.select(front.with(Keys.class)).entities();
                assertThat(world.select(front).sortedBy(sorting.field()).entities())
                        .isEqualTo(unsorted.stream().sorted(rising).toList());
                var visited = new ArrayList<Entity>();
                world.select(front)
                        .sortedByDescending(sorting.field())
                        .forEach(Keys.class, (entity, _) -> visited.add(entity));
                assertThat(visited)
                        .isEqualTo(unsorted.stream().sorted(rising.reversed()).toList());
            }
        }
    }

    @Test
    void aShuffleFollowsItsSeedAndMakesEveryOrderAsLikely() {
        try (var world = World.create()) {
            var all = List.of(world.spawn(new Other()), world.spawn(Layer.BACK), world.spawn(Layer.FRONT));
            var selection = world.select(Query.all());
            var counts = new HashMap<List<Entity>, Integer>();
            for (int seed = 0; seed < 6000; seed++) {
                var order = selection.shuffled(seed).entities();
                assertThat(selection.shuffled(seed).entities()).isEqualTo(order);
                counts.merge(order, 1, Integer::sum);
            }
            assertThat(counts).hasSize(6).allSatisfy((order, count) -> {
                assertThat(order).containsExactlyInAnyOrderElementsOf(all);
                assertThat(count).isBetween(880, 1120);
            });
        }
    }

    private static Keys keys(SplittableRandom random) {
        long bits = random.nextLong() >> random.nextInt(64);
        double real = random.nextInt(4) == 0 ? SPECIAL[random.nextInt(SPECIAL.length)] : bits / 7.0;
        return new Keys(
                (float) real,
                real,
                (int) bits,
                bits,
                (short) bits,
                (byte) bits,
                (char) bits,
                bits > 0,
                Layer.values()[random.nextInt(3)]);
    }
}
