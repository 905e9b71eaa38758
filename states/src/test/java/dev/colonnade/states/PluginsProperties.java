package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Schedule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PluginsProperties {
    private static final StateMachine<String> SHARED = StateMachine.of("shared", List.of("on"));

    /** It installs others in the middle of its own parts, and may then fail. */
    private abstract static class Part implements Plugin {
        final String name = getClass().getSimpleName();
        final List<Part> inner = new ArrayList<>();
        List<String> log = new ArrayList<>();
        boolean fails;

        @Override
        public void install(Schedule schedule) {
            schedule.system(name).run(_ -> log.add(name));
            schedule.world().spawn();
            inner.forEach(schedule::install);
            schedule.onFrameStart(_ -> log.add(name));
            States.install(
                    schedule, SHARED, StateMachine.of(name, List.of("on")).within(SHARED, "on"));
            if (fails) {
                throw new IllegalStateException(name);
            }
        }
    }

    private static final class A extends Part {}

    private static final class B extends Part {}

    private static final class C extends Part {}

    private static final class D extends Part {}

    @Property(seed = "1", tries = 30)
    void whatRunsIsWhatTheHostWantsAndAllThatThoseInstall(@ForAll long seed) {
        Random random = new Random(seed);
        List<Part> parts = List.of(new A(), new B(), new C(), new D());
        List<String> log = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).log = log;
            parts.subList(0, i).stream().filter(_ -> random.nextBoolean()).forEach(parts.get(i).inner::add);
        }
        try (World world = World.create();
                Schedule schedule = Schedule.builder(world).threads(1).build()) {
            States states = States.install(schedule);
            Set<Part> wanted = new HashSet<>();
            for (int turn = 0; turn < 25; turn++) {
                parts.forEach(part -> part.fails = random.nextInt(5) == 0);
                Part part = parts.get(random.nextInt(parts.size()));
                Set<Part> before = withInner(wanted);
                if (random.nextBoolean()) {
                    boolean works =
                            withInner(Set.of(part)).stream().noneMatch(each -> each.fails && !before.contains(each));
                    assertThat(catchThrowable(() -> schedule.install(part)) == null)
                            .isEqualTo(works);
                    if (works) {
                        wanted.add(part);
                    }
                } else {
                    boolean works =
                            before.contains(part) && before.stream().noneMatch(each -> each.inner.contains(part));
                    assertThat(catchThrowable(() -> schedule.plugins().uninstall(part.getClass())) == null)
                            .isEqualTo(works);
                    if (works) {
                        wanted.remove(part);
                    }
                }
                if (turn % 5 == 0) {
                    Snapshot.of(world).restore(world);
                }
                Set<Part> now = withInner(wanted);
                log.clear();
                schedule.step(1);
                assertThat(schedule.plugins().installed()).containsExactlyInAnyOrderElementsOf(now);
                assertThat(log)
                        .containsExactlyInAnyOrderElementsOf(now.stream()
                                .flatMap(each -> List.of(each.name, each.name).stream())
                                .toList());
                assertThat(world.stats().entities()).isEqualTo(now.size());
                assertThat(states.machines()).hasSize(now.isEmpty() ? 0 : now.size() + 1);
            }
        }
    }

    private static Set<Part> withInner(Set<Part> parts) {
        Set<Part> all = new HashSet<>(parts);
        parts.forEach(part -> all.addAll(withInner(Set.copyOf(part.inner))));
        return all;
    }
}
