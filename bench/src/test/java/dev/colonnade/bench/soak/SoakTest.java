package dev.colonnade.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.bench.Main;
import dev.colonnade.bench.soak.Ledger.Line;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class SoakTest {
    private final StringWriter out = new StringWriter();

    @Test
    void smallSoakFindsNothing() {
        int code = Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(out))
                .execute("soak", "--entities", "300", "--seconds", "1", "--worlds", "12");

        assertThat(code).as(out::toString).isZero();
        assertThat(out.toString()).containsSubsequence("300 entities", "no growth in", "12 worlds", "no growth");
    }

    static Stream<Arguments> tamperings() {
        return Stream.of(
                tampering("population", (colony, _) -> colony.world.spawn()),
                tampering("serial", (colony, entity) -> colony.world.set(entity, new Being.Serial(-1))),
                tampering(
                        "receipt",
                        (colony, _) -> colony.world
                                .select(Query.all().with(Caravan.Load.class))
                                .set(new Caravan.Receipt(-1))),
                tampering(
                        "burden",
                        (colony, _) -> colony.world
                                .select(Query.all().with(Caravan.Load.class))
                                .set(new Caravan.Burden(-1))),
                tampering("age", (colony, _) -> colony.ledger.runs++),
                tampering("echo", (colony, entity) -> colony.world.set(entity, new Being.Echo(-1))),
                tampering("trait", (colony, entity) -> colony.world.set(entity, new Trait.Mark(-1))),
                tampering("trait", (colony, entity) -> colony.world.set(entity, new Trait.Brain(9))),
                tampering(
                        "parent",
                        (colony, entity) -> colony.world.hierarchy().attach(entity, colony.world.spawn(Being.of(1)))),
                tampering(
                        "season",
                        (colony, entity) -> colony.world.set(
                                entity,
                                new Colony.Seasonal(
                                        colony.states.current(Colony.SEASON) == Colony.Season.WINTER
                                                ? Colony.Season.SPRING
                                                : Colony.Season.WINTER))));
    }

    @ParameterizedTest
    @MethodSource("tamperings")
    void auditNoticesAChangeBehindTheLedgersBack(String words, BiConsumer<Colony, Entity> tampering) {
        try (var colony = new Colony(100, 1, 1)) {
            new Churn(colony, 1).round();
            Audit.of(colony);

            tampering.accept(
                    colony, colony.ledger.lines().map(Line::entity).findFirst().orElseThrow());

            assertThatThrownBy(() -> Audit.of(colony))
                    .isInstanceOf(Broken.class)
                    .hasMessageContaining(words);
        }
    }

    @Test
    void replayNoticesASystemThatDependsOnSomethingOutsideTheWorld() {
        try (var colony = new Colony(100, 1, 1)) {
            var outside = new AtomicLong();
            colony.schedule
                    .system("stray")
                    .run(frame -> frame.setResource(new Systems.Reaped((int) outside.incrementAndGet())));

            assertThatThrownBy(new Cycle(colony, 1)::run)
                    .isInstanceOf(Broken.class)
                    .hasMessageContaining("replay");
        }
    }

    @Test
    void swarmNoticesShardsThatDifferFromTheWhole() {
        try (var swarm = new Swarm(100, 1)) {
            swarm.whole.spawn(new Swarm.Id(-1), new Swarm.Bee(1, 1));

            assertThatThrownBy(swarm::run).isInstanceOf(Broken.class).hasMessageContaining("shards");
        }
    }

    @Test
    void gaugesSeeMemoryAndThreadsThatAreKept() throws IOException, InterruptedException {
        Map<Gauge, Long> before = Gauge.readAll(0);
        try (var colony = new Colony(50_000, 8, 1)) {
            Map<Gauge, Long> after = Gauge.readAll(colony.world.stats().offHeapBytes());

            assertThatThrownBy(() -> judge(reading -> reading < 6 ? before : after))
                    .hasMessageContainingAll("heap grew", "off-heap grew", "threads grew");
        }
    }

    @ParameterizedTest
    @EnumSource(Gauge.class)
    void steadyRiseIsGrowthAndWarmUpOrASpikeIsNot(Gauge rising) {
        Function<Long, Map<Gauge, Long>> level = steps -> Stream.of(Gauge.values())
                .collect(Collectors.toMap(gauge -> gauge, gauge -> gauge == rising ? steps * gauge.tolerance : 0));

        assertThatThrownBy(() -> judge(reading -> level.apply((long) reading)))
                .hasMessageStartingWith(rising.title + " grew");
        judge(reading -> level.apply(reading == 10 ? 100 : 9L * Math.min(reading, 3)));
    }

    private void judge(IntFunction<Map<Gauge, Long>> readings) {
        var trend = new Trend(new PrintWriter(out), "reading");
        IntStream.range(0, Trend.READINGS).forEach(reading -> trend.add(reading, readings.apply(reading)));
        trend.requireLevel();
    }

    private static Arguments tampering(String words, BiConsumer<Colony, Entity> change) {
        return Arguments.of(words, change);
    }
}
