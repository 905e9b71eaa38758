package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.AttributeNotFoundException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class InspectorTest {
    record Position(float x) {}

    record Velocity(float x) {}

    record Stunned(int turns) {}

    record Shy(int secret) {
        @Override
        public String toString() {
            throw new UnsupportedOperationException("not telling");
        }
    }

    private static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

    private final World world = World.create();
    private final Schedule schedule = Schedule.builder(world).threads(2).build();
    private final Inspector inspector = schedule.inspector();

    @AfterEach
    void close() {
        schedule.close();
        world.close();
    }

    @Test
    void aReportCountsArchetypesAndSparseComponents() {
        world.define(Component.of(Stunned.class).sparse());
        world.spawnMany(5000, Position.class, Position::new);
        world.spawn(new Position(1), new Velocity(2), new Stunned(3));

        Report report = inspector.report();
        world.clear();

        assertThat(report.entities()).isEqualTo(5001);
        assertThat(report.archetypes())
                .filteredOn(table -> table.entities() > 0)
                .extracting(Report.Table::components, Report.Table::entities)
                .containsExactly(tuple(List.of("Position"), 5000), tuple(List.of("Position", "Velocity"), 1));
        assertThat(report.sparseComponents())
                .extracting(Report.Table::components, Report.Table::entities)
                .containsExactly(tuple(List.of("Stunned"), 1));
        assertThat(report.archetypes().stream().mapToLong(Report.Table::bytes).sum())
                .isBetween(5000L * Float.BYTES, report.offHeapBytes());
    }

    @Test
    void aReportListsSystemsInRunningOrderWithTheirGroups() {
        schedule.system("draw").in(Phase.RENDER).run(_ -> {});
        schedule.system("late").group("physics").run(_ -> {});
        schedule.system("early").priority(5).group("physics").group("debug").run(_ -> {});
        schedule.groups().disable("debug");

        Report report = inspector.report();

        assertThat(report.systems())
                .extracting(Report.SystemEntry::name, Report.SystemEntry::enabled)
                .containsExactly(tuple("early", false), tuple("late", true), tuple("draw", true));
        assertThat(report.groups())
                .extracting(Report.GroupEntry::name, Report.GroupEntry::enabled, Report.GroupEntry::systems)
                .containsExactly(
                        tuple("physics", true, List.of("late", "early")), tuple("debug", false, List.of("early")));
    }

    @Test
    void aReportDefinesNoType() {
        schedule.system("move").update(Position.class, (p, _) -> p);
        assertThat(inspector.report().systems()).hasSize(1);
        assertThat(world.descriptors()).extracting(Descriptor::name).doesNotContain("Position");
    }

    @Test
    void anEntityShowsEveryComponentAndADeadOneNone() {
        world.define(Component.of(Stunned.class).sparse());
        Entity dead = world.spawn(new Position(0));
        world.despawn(dead);
        Entity heir = world.spawn(new Position(1), new Stunned(3), new Shy(4));

        var entries = inspector.report(heir, dead, Entity.fromLong(-1)).inspected();

        assertThat(entries).extracting(Report.EntityEntry::alive).containsExactly(true, false, false);
        assertThat(entries.get(0).components())
                .extracting(Report.ComponentEntry::value)
                .containsExactly(
                        "Stunned[turns=3]",
                        "Position[x=1.0]",
                        "unreadable: java.lang.UnsupportedOperationException: not telling");
        assertThat(entries.get(1).components()).isEmpty();
    }

    @Test
    void onlyTheFramesThatSomebodyAskedAboutAreTimed() {
        world.spawnMany(10_000, Position.class, Position::new);
        schedule.system("move").update(Position.class, (p, _) -> new Position(p.x() + 1));
        schedule.system("never").runIf(_ -> false).run(_ -> {});
        schedule.step(2);
        assertThat(timedRuns(inspector.report())).containsExactly(0L, 0L);

        var request = inspector.request();
        schedule.step(3);
        assertThat(request.join().frames()).isEqualTo(3);
        assertThat(timedRuns(request.join())).containsExactly(1L, 0L);

        Subscription timing = inspector.timeSystems();
        schedule.step(4);
        timing.unsubscribe();
        timing.unsubscribe();
        schedule.step(1);
        inspector.timeSystems();
        schedule.step(1);

        Report report = inspector.report();
        assertThat(timedRuns(report)).containsExactly(6L, 0L);
        assertThat(report.frameTiming().count()).isEqualTo(6);
        Report.Timing move = report.systems().getFirst().timing();
        assertThat(move.meanNanos()).isBetween(1L, move.maxNanos());
    }

    @Test
    void anotherThreadNeverSeesHalfAFrame() {
        schedule.system("first")
                .in(Phase.PRE_UPDATE)
                .run(frame -> frame.commands().spawn(new Position(0)));
        schedule.system("second").in(Phase.RENDER).run(frame -> frame.commands().spawn(new Position(0)));

        List<Report> reports = whileFramesRun(() ->
                Stream.generate(() -> inspector.request().join()).limit(50).toList());

        assertThat(reports).hasSize(50).allMatch(report -> report.entities() == 2 * report.frames());
    }

    @Test
    void aFrameThatFailsStillAnswers() {
        schedule.system("peek").run(_ -> inspector.report());
        var request = inspector.request();
        assertThatThrownBy(() -> schedule.step(1))
                .cause()
                .isInstanceOfSatisfying(
                        ColonnadeException.class, e -> assertThat(e.code()).isEqualTo(SchedulerError.FRAME_RUNNING));
        assertThat(request.join().frames()).isEqualTo(1);
    }

    @Test
    void closingCancelsRequestsAndRefusesNewOnes() {
        var request = inspector.request();
        schedule.close();
        assertThat(request).isCancelled();
        assertThatThrownBy(inspector::request).hasMessageContaining("closed");
        assertThatThrownBy(() -> inspector.serveOverJmx("late")).hasMessageContaining("closed");
    }

    @Test
    void theBeanServesTheReportAndTakesNoWrite() throws Exception {
        String name = "a \"quoted\",*\nname";
        Entity ball = world.spawn(new Position(7));
        inspector.serveOverJmx(name);
        ObjectName bean = bean(name);

        var report = (CompositeData) whileFramesRun(
                () -> SERVER.invoke(bean, "inspect", new Object[] {ball.toLong()}, new String[] {"long"}));

        assertThat(report.get("entities")).isEqualTo(1);
        var components = (CompositeData[]) ((CompositeData[]) report.get("inspected"))[0].get("components");
        assertThat(components[0].get("value")).isEqualTo("Position[x=7.0]");
        assertThat(SERVER.getMBeanInfo(bean).getAttributes()).isNotEmpty().noneMatch(each -> each.isWritable());
        assertThatThrownBy(() -> SERVER.setAttribute(bean, new Attribute("Report", report)))
                .isInstanceOf(AttributeNotFoundException.class);
    }

    @Test
    void aBeanHoldsItsNameUntilItsOwnSubscriptionOrItsScheduleEnds() throws Exception {
        Subscription first = inspector.serveOverJmx("game");
        assertThatThrownBy(() -> inspector.serveOverJmx("game")).hasMessageContaining("already serves");
        first.unsubscribe();
        assertThat(SERVER.isRegistered(bean("game"))).isFalse();

        inspector.serveOverJmx("game");
        first.unsubscribe();
        assertThat(SERVER.isRegistered(bean("game"))).isTrue();
        schedule.close();
        assertThat(SERVER.isRegistered(bean("game"))).isFalse();
    }

    private static ObjectName bean(String name) throws Exception {
        return new ObjectName("dev.colonnade:type=Schedule,name=" + ObjectName.quote(name));
    }

    private static List<Long> timedRuns(Report report) {
        return report.systems().stream().map(system -> system.timing().count()).toList();
    }

    private <T> T whileFramesRun(Callable<T> otherThread) {
        var task = new FutureTask<>(otherThread);
        Thread.ofPlatform().daemon().start(task);
        while (!task.isDone()) {
            schedule.step(1);
            LockSupport.parkNanos(10_000);
        }
        return task.resultNow();
    }
}
