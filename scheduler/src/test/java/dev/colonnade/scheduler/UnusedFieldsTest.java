package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.colonnade.core.Bundle;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A {@code forEach} loop skips what its body does not use, and no body can tell. */
class UnusedFieldsTest {
    record Point(float x, float y) {}

    record Ship(Point at, Point heading, long cargo, double fuel, String name, boolean docked) {}

    record Crew(int hands) {}

    record Flag(int colour) {}

    record Vessel(Entity self, Ship ship, Optional<Crew> crew, Flag flag) implements Bundle {}

    record Span(int from, int length) {
        @Override
        public int length() {
            return length + from / 100;
        }
    }

    record Logged(int value) {
        static final List<Integer> BUILT = new ArrayList<>();

        Logged {
            BUILT.add(value);
        }
    }

    record Journey(int legs, Logged last) {}

    record Crossed(int left, int right) {
        Crossed(int left, int right) {
            this.left = right;
            this.right = left;
        }
    }

    private static final Ship SHIP = new Ship(new Point(1, 2), new Point(3, 4), 5, 6, "Argo", true);

    private final World world = World.create();
    private final List<Object> seen = new ArrayList<>();

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void aBodySeesTheFieldsThatItReadsWhateverItCaptures() {
        world.spawn(SHIP);
        long wide = seen.size() + 10L;
        double wider = seen.size() + 0.5;
        visit(Ship.class, (_, ship, _) -> seen.addAll(List.of(ship.at().y(), ship.cargo + wide, ship.fuel() + wider)));
        assertThat(seen).containsExactly(2f, 15L, 6.5);
    }

    @Test
    void aValueThatIsHandedOnIsWhole() {
        Entity entity = world.spawn(SHIP);
        visit(Ship.class, (_, ship, _) -> seen.add(ship.heading()));
        visit(Ship.class, (e, ship, _) -> seen.addAll(List.of(e, ship)));
        visit(Ship.class, (_, ship, frame) -> seen.add((frame.step() >= 0 ? ship : SHIP).name()));
        visit(Ship.class, (_, ship, frame) -> frame.commands().run(_ -> seen.add(ship.docked())));
        assertThat(seen).containsExactly(SHIP.heading(), entity, SHIP, "Argo", true);
    }

    @Test
    void membersOfABundleKeepTheirPlacesWhenOthersAreSkipped() {
        world.define(Component.of(Flag.class).sparse());
        Entity entity = world.spawn(SHIP, new Crew(7), new Flag(8));
        visit(Vessel.class, (_, vessel, _) -> seen.add(vessel.flag().colour()));
        visit(Vessel.class, (_, vessel, _) -> seen.add(vessel.crew()));
        visit(
                Vessel.class,
                (_, vessel, _) ->
                        seen.addAll(List.of(vessel.self(), vessel.ship().cargo())));
        assertThat(seen).containsExactly(8, Optional.of(new Crew(7)), entity, 5L);
    }

    @Test
    void aRecordWithCodeOfItsOwnIsBuiltFromAllItsFields() {
        Entity entity = world.spawn(new Span(300, 1), new Journey(2, new Logged(9)), new Crossed(1, 2));
        List<Object> expected = List.of(
                world.get(entity, Span.class).length(),
                world.get(entity, Crossed.class).left(),
                2);
        Logged.BUILT.clear();
        visit(Span.class, (_, span, _) -> seen.add(span.length()));
        visit(Crossed.class, (_, crossed, _) -> seen.add(crossed.left()));
        visit(Journey.class, (_, journey, _) -> seen.add(journey.legs()));
        assertThat(seen).isEqualTo(expected);
        assertThat(Logged.BUILT).containsOnly(9);
    }

    static class Watcher {
        void watch(Entity entity, Ship ship, Frame frame) {}
    }

    @Test
    void anOverridingMethodSeesWhatTheOverriddenOneIgnores() {
        world.spawn(SHIP);
        Watcher watcher = new Watcher() {
            @Override
            void watch(Entity entity, Ship ship, Frame frame) {
                seen.add(ship);
            }
        };
        visit(Ship.class, watcher::watch);
        assertThat(seen).containsExactly(SHIP);
    }

    @Test
    void whatABodyIgnoresIsNotBuiltEvenBeforeTheJitHasRun() {
        int rows = 1000;
        world.spawnMany(rows, Ship.class, _ -> SHIP);
        int[] visits = {0};
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (var schedule = Schedule.builder(world).simd(Simd.OFF).build()) {
            schedule.system("count").forEach(Ship.class, (_, _, _) -> visits[0]++);
            schedule.step(2);
            long before = threads.getCurrentThreadAllocatedBytes();
            schedule.step(1);
            // A ship with its two points and its handle takes over a hundred bytes.
            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(rows * 24L);
        }
        assertThat(visits[0]).isEqualTo(3 * rows);
    }

    private <T> void visit(Class<T> type, ForEach.Of1<T> body) {
        try (var schedule = Schedule.builder(world).threads(1).build()) {
            schedule.system("visit").forEach(type, body);
            schedule.step(1);
        }
    }
}
