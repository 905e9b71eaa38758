package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class AggregateProperties {
    enum Health {
        WELL,
        ILL,
        IMMUNE
    }

    record Person(boolean z, byte b, short s, char c, int i, long l, float f, double d, Health health) {}

    record Away() {}

    private static final Component<Person> PERSON = Component.of(Person.class);
    private static final Map<Field, ToDoubleFunction<Person>> NUMBERS = Map.of(
            PERSON.booleanField("z"), p -> p.z() ? 1 : 0,
            PERSON.byteField("b"), Person::b,
            PERSON.shortField("s"), Person::s,
            PERSON.charField("c"), Person::c,
            PERSON.intField("i"), Person::i,
            PERSON.longField("l"), p -> (double) p.l(),
            PERSON.floatField("f"), Person::f,
            PERSON.doubleField("d"), Person::d);

    @Property(tries = 25, seed = "18")
    void aggregatesEqualThoseOfAList(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 9000) int size, @ForAll boolean sparse) {
        var random = new SplittableRandom(seed);
        try (var world = World.create()) {
            world.define(sparse ? PERSON.sparse() : PERSON);
            List<Person> ill = new ArrayList<>();
            for (int n = 0; n < size; n++) {
                Person person = person(random);
                Health health = n == 0 ? Health.ILL : Health.values()[random.nextInt(2)];
                Entity entity = world.spawn(person, health);
                if (random.nextBoolean()) {
                    world.set(entity, new Away());
                }
                if (health == Health.ILL) {
                    ill.add(person);
                }
            }
            world.spawn(Health.ILL);
            Selection selection = world.select(Query.all().is(Health.ILL));
            NUMBERS.forEach((field, value) -> {
                var expected = ill.stream().mapToDouble(value).summaryStatistics();
                double error =
                        1e-12 * ill.stream().mapToDouble(value).map(Math::abs).sum();
                assertThat(selection.sum(field)).isCloseTo(expected.getSum(), within(error));
                assertThat(selection.mean(field)).isCloseTo(expected.getAverage(), within(error / ill.size()));
                assertThat(selection.min(field)).isEqualTo(expected.getMin());
                assertThat(selection.max(field)).isEqualTo(expected.getMax());
                assertThat(selection.shuffled(seed).sum(field)).isEqualTo(selection.sum(field));
            });
            assertThat(selection.sum(PERSON.intField("i")))
                    .isEqualTo(ill.stream().mapToLong(Person::i).sum());
            assertThat(selection.sum(PERSON.longField("l")))
                    .isEqualTo(ill.stream().mapToLong(Person::l).sum());
            assertThat(selection.countBy(PERSON.enumField("health", Health.class)))
                    .hasSize(3)
                    .allSatisfy((health, count) -> assertThat(ill.stream().filter(p -> p.health() == health))
                            .hasSize(count));
            assertThat(world.select(Query.all()).countBy(Health.class))
                    .hasToString("{WELL=" + (size - ill.size()) + ", ILL=" + (ill.size() + 1) + ", IMMUNE=0}");
        }
    }

    @Example
    void noEntitiesHaveASumButNoMeanOrExtreme() {
        try (var world = World.create()) {
            Selection none = world.select(Query.all());
            Field f = PERSON.floatField("f");
            assertThat(none.sum(f)).isZero();
            assertThat(List.of(none.mean(f), none.min(f), none.max(f))).containsOnly(Double.NaN);
        }
    }

    @Example
    void aWholeSumIsExactOrRefused() {
        record Coins(long count) {}
        LongField coins = Component.of(Coins.class).longField("count");
        try (var world = World.create()) {
            world.spawnMany(2, Coins.class, _ -> new Coins(Long.MAX_VALUE));
            Selection all = world.select(Query.all());
            assertThatThrownBy(() -> all.sum(coins)).hasMessageContaining("too large for a long");
            assertThat(all.mean(coins)).isEqualTo(0x1p63);
            world.spawn(new Coins(Long.MIN_VALUE));
            assertThat(all.sum(coins)).isEqualTo(Long.MAX_VALUE - 1);
            assertThatThrownBy(() -> all.sum(PERSON.enumField("health", Health.class)))
                    .hasMessageContaining("use countBy");
        }
    }

    private static Person person(SplittableRandom random) {
        return new Person(
                random.nextBoolean(),
                (byte) random.nextInt(),
                (short) random.nextInt(),
                (char) random.nextInt(),
                random.nextInt(),
                random.nextLong() >> 14,
                random.nextFloat(-1, 3),
                random.nextGaussian(),
                Health.values()[random.nextInt(3)]);
    }
}
