package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.colonnade.core.Component;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.RandomNumbers;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Update;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;

class RandomNumbersTest {
    private static final int SAMPLES = 200_000;

    record Sample(double value) {}

    record Drawn(int i, long l, float f, double d, boolean z) {}

    private static final DoubleField VALUE = Component.of(Sample.class).doubleField("value");

    @Test
    void everyKindOfNumberLiftsWithTheSameBits() {
        List<Update.Of1<Drawn>> bodies = List.of(
                (_, tick) -> new Drawn(
                        tick.randomInt(), tick.randomLong(), tick.randomFloat(), tick.randomDouble(), tick.chance(0.3)),
                (_, tick) -> new Drawn(
                        tick.randomInt(-5, 9),
                        tick.randomLong(-7, 1L << 40) + tick.randomLong(10),
                        tick.randomFloat(2, 3),
                        tick.randomDouble(-1, 1) + tick.randomGaussian(1, 2) + tick.randomExponential(),
                        tick.random().nextBoolean()),
                (old, tick) -> new Drawn(
                        tick.randomInt(old.i(), 1000), 0, 0, tick.randomDouble(0, old.d()), tick.chance(old.f())));
        bodies.forEach(body -> Twins.of(body, Drawn.class).assertLifts());
    }

    @Test
    void numbersFollowTheirDistributions() {
        assertFollows(RandomNumbers::randomDouble, x -> x);
        assertFollows(numbers -> numbers.randomFloat(-2, 6), x -> (x + 2) / 8);
        assertFollows(numbers -> numbers.randomInt(Integer.MIN_VALUE, 1 << 30), x -> (x + 0x1p31) / 0x3p30);
        assertFollows(numbers -> (double) numbers.randomLong(Long.MIN_VALUE, 1L << 62), x -> (x + 0x1p63) / 0x3p62);
        assertFollows(RandomNumbers::randomExponential, x -> 1 - Math.exp(-x));
        assertFollows(RandomNumbers::randomGaussian, RandomNumbersTest::normalBelow);
    }

    /** A float's draw is 0 once in 2²⁴, so comparing one with 1e-9 would give 60 times too many. */
    @Test
    void aChanceOfOneInABillionIsNotRoundedUpToAFloatsStep() {
        try (var world = World.create();
                var schedule = Schedule.of(world)) {
            int[] hits = new int[2];
            schedule.system("draw").run(frame -> {
                for (int i = 0; i < 25_000_000; i++) {
                    hits[0] += frame.chance(1e-9) ? 1 : 0;
                    hits[1] += frame.chance(1e-5) ? 1 : 0;
                }
            });
            schedule.step(1);
            assertThat(hits[0]).isZero();
            assertThat(hits[1]).isBetween(190, 310);
        }
        assertFollows(numbers -> numbers.randomDouble() * 0x1p32 % 1, x -> x);
    }

    @Test
    void aCallOptionCostsWhatBlackAndScholesSay() {
        double[] payoffs = samples(numbers -> {
            double price = 100;
            for (int quarter = 0; quarter < 4; quarter++) {
                price *= Math.exp((0.05 - 0.2 * 0.2 / 2) / 4 + 0.2 / 2 * numbers.randomGaussian());
            }
            return Math.exp(-0.05) * Math.max(price - 100, 0);
        });
        double mean = Arrays.stream(payoffs).sum() / SAMPLES;
        double squares =
                Arrays.stream(payoffs).map(x -> (x - mean) * (x - mean)).sum();
        double error = Math.sqrt(squares) / SAMPLES;
        assertThat(error).isLessThan(0.04);
        assertThat(mean).isCloseTo(10.4506, within(3 * error));
    }

    @Test
    void aBadRangeOrProbabilityIsRefused() {
        List<Consumer<RandomNumbers>> draws = List.of(
                numbers -> numbers.randomInt(3, 3),
                numbers -> numbers.randomLong(0),
                numbers -> numbers.randomFloat(-Float.MAX_VALUE, Float.MAX_VALUE),
                numbers -> numbers.randomDouble(0, Double.NaN),
                numbers -> numbers.chance(Double.NaN));
        for (Consumer<RandomNumbers> draw : draws) {
            try (var world = World.create();
                    var schedule = Schedule.of(world)) {
                schedule.system("draw").run(draw::accept);
                assertThatThrownBy(() -> schedule.step(1)).hasStackTraceContaining("INVALID_ARGUMENT");
            }
        }
    }

    @Test
    void replicatesOfOneSnapshotDifferByTheirSeedAlone() {
        try (var world = World.create();
                var schedule = Schedule.of(world)) {
            var random = world.newRandom("start");
            world.spawnMany(10, Sample.class, _ -> new Sample(random.nextDouble()));
            schedule.system("walk").update(Sample.class, (s, tick) -> new Sample(s.value() + tick.randomGaussian()));
            schedule.step(2);
            Snapshot warm = Snapshot.of(world);
            DoubleUnaryOperator replicate = seed -> {
                warm.restore(world);
                world.reseed((long) seed);
                schedule.step(2);
                return world.select(Query.all()).sum(VALUE);
            };
            assertThat(replicate.applyAsDouble(1))
                    .isNotEqualTo(replicate.applyAsDouble(2))
                    .isEqualTo(replicate.applyAsDouble(1));
            long first = world.newRandom("a").nextLong();
            assertThat(first)
                    .isEqualTo(world.newRandom("a").nextLong())
                    .isNotEqualTo(world.newRandom("b").nextLong());
            world.reseed(9);
            assertThat(world.newRandom("a").nextLong()).isNotEqualTo(first);
        }
    }

    /** Kolmogorov and Smirnov's test, at one false alarm in a thousand. */
    private static void assertFollows(ToDoubleFunction<RandomNumbers> draw, DoubleUnaryOperator shareBelow) {
        double[] values = samples(draw);
        Arrays.sort(values);
        double distance = 0;
        for (int i = 0; i < SAMPLES; i++) {
            distance = Math.max(distance, Math.abs(shareBelow.applyAsDouble(values[i]) - (i + 0.5) / SAMPLES));
        }
        assertThat(distance).isLessThan(1.95 / Math.sqrt(SAMPLES));
    }

    private static double normalBelow(double x) {
        double sum = 0;
        double term = x;
        for (int n = 3; n < 200; n += 2) {
            sum += term;
            term *= x * x / n;
        }
        return 0.5 + sum * Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
    }

    /** Returns one draw of each of many entities. */
    private static double[] samples(ToDoubleFunction<RandomNumbers> draw) {
        try (var world = World.builder().seed(18).build();
                var schedule = Schedule.of(world)) {
            world.spawnMany(SAMPLES, Sample.class, _ -> new Sample(0));
            double[] values = new double[SAMPLES];
            schedule.system("draw")
                    .forEach(Sample.class, (entity, _, frame) -> values[entity.index()] = draw.applyAsDouble(frame));
            schedule.step(1);
            return values;
        }
    }
}
