package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Codec;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.SchedulerError;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Plugins, with a part of each kind that the library has. */
class PluginsTest extends Fixture {
    record Body(int mass) {}

    record Brain() {}

    record Gravity(int pull) {}

    enum Weather {
        DRY,
        WET
    }

    enum Mood {
        CALM
    }

    private static final StateMachine<Weather> WEATHER = StateMachine.of(Weather.class);

    private static final Codec<Integer> NUMBER = new Codec<>() {
        @Override
        public void write(Integer value, DataOutput out) throws IOException {
            out.writeInt(value);
        }

        @Override
        public Integer read(DataInput in) throws IOException {
            return in.readInt();
        }
    };

    record Physics(List<String> log) implements Plugin {
        @Override
        public void install(Schedule schedule) {
            World world = schedule.world();
            world.define(Component.of(Body.class).sparse(), Brain.class);
            world.resources().set(new Gravity(9));
            world.spawn(new Label(7), new Body(1));
            world.hooks().onAdd(Label.class, (_, _) -> log.add("hook"));
            schedule.services().provide(Runnable.class, () -> {});
            schedule.groups().configure("physics").in(Phase.RENDER).runIf(WEATHER.isActive());
            schedule.system("fall").group("physics").reads(Body.class).run(_ -> log.add("fall"));
            schedule.onFrameStart(_ -> log.add("start"));
            schedule.pauseWhile(WEATHER.is(Weather.DRY));
            schedule.plugins().keep("contacts", NUMBER, () -> 1, _ -> {});
            States.install(schedule, WEATHER);
            Pushdown.builder(Brain.class, Mood.class).install(schedule);
        }
    }

    record Ragdolls() implements Plugin {
        @Override
        public List<Class<? extends Plugin>> needs() {
            return List.of(Physics.class);
        }

        @Override
        public void install(Schedule schedule) {}
    }

    @Test
    void uninstallLeavesAWorldThatNeverHadThePlugin() {
        world.define(Disabled.class);
        Entity hero = world.spawn(new Label(1));
        List<Descriptor<?>> types = world.descriptors();
        schedule.install(new Physics(log));
        world.set(hero, new Body(2));
        world.set(hero, new Brain());
        frame();
        schedule.plugins().uninstall(Physics.class);
        assertLog("frame 1; start; fall");
        assertBare(types);
        assertThat(world.get(hero, Label.class)).isEqualTo(new Label(1));
    }

    @Test
    void failedInstallLeavesNothingBehind() {
        world.spawn(new Label(1));
        world.define(Disabled.class);
        world.resources().set(Mood.CALM);
        List<Descriptor<?>> types = world.descriptors();
        assertThatThrownBy(() -> schedule.install(s -> {
                    world.resources().remove(Mood.class);
                    s.install(new Physics(log));
                    world.spawn(Weather.WET);
                    s.system("fall");
                }))
                .hasMessageContainingAll("PLUGIN_FAILED", "already has a system 'fall'");
        assertThat(world.resources().remove(Mood.class)).isTrue();
        assertBare(types);
    }

    @Test
    void pluginInstallsOnceAndNamesWhatItNeeds() {
        assertRefused(
                SchedulerError.MISSING_PLUGIN, () -> schedule.install(new Ragdolls()), "Ragdolls' needs 'Physics'");
        schedule.install(new Physics(log));
        schedule.install(new Physics(log));
        schedule.install(new Ragdolls());
        assertRefused(
                SchedulerError.DUPLICATE_PLUGIN, () -> schedule.install(new Physics(List.of("other"))), "Physics");
        assertThat(schedule.plugins().installed()).containsExactly(new Physics(log), new Ragdolls());
    }

    @Test
    void uninstallNamesEveryUserAndChangesNothing() {
        schedule.install(new Physics(log));
        schedule.install(new Ragdolls());
        schedule.system("weigh").forEach(Body.class, (_, _, _) -> {});
        schedule.system("rain").runIf(WEATHER.is(Weather.WET)).run(_ -> {});
        schedule.system("call").needs(Runnable.class).run(_ -> {});
        assertRefused(
                SchedulerError.PLUGIN_IN_USE,
                () -> schedule.plugins().uninstall(Physics.class),
                "Ragdolls",
                "'weigh' (Body)",
                "'rain' (Weather",
                "'call' (Runnable)");
        frame();
        assertLog("frame 1; start; fall");
    }

    @Test
    void machineThatTheHostAlsoInstalledGoesOnMoving() {
        schedule.install(new Physics(log));
        States states = States.install(schedule, WEATHER);
        schedule.plugins().uninstall(Physics.class);
        states.request(WEATHER, Weather.WET);
        frame();
        assertThat(states.current(WEATHER)).isEqualTo(Weather.WET);
    }

    @Test
    void pluginsComeAndGoThroughCommands() {
        schedule.system("mods")
                .run(frame -> frame.commands().run(_ -> {
                    if (schedule.plugins().find(Physics.class).isEmpty()) {
                        schedule.install(new Physics(log));
                    } else {
                        schedule.plugins().uninstall(Physics.class);
                    }
                }));
        frame();
        frame();
        assertThat(world.stats().entities()).isZero();
        frame();
        assertLog("frame 1; frame 2; start; fall; frame 3");
    }

    @Test
    void uninstallSparesAnEntityThatARestoreGaveThePluginsHandle() {
        Snapshot foreign;
        try (World other = World.create()) {
            other.spawn(new Label(1));
            foreign = Snapshot.of(other);
        }
        for (boolean own : new boolean[] {false, true}) {
            schedule.install(new Physics(log));
            (own ? Snapshot.of(world) : foreign).restore(world);
            schedule.plugins().uninstall(Physics.class);
            assertThat(world.stats().entities()).isEqualTo(1);
        }
    }

    @Test
    void keptDataIsSavedRewoundAndHashed() {
        Snapshot without = Snapshot.of(world);
        AtomicInteger data = new AtomicInteger(1);
        schedule.install(s -> s.plugins().keep("n", NUMBER, data::get, data::set));
        long hash = Snapshot.hash(world);
        data.set(2);
        assertThat(Snapshot.hash(world)).isNotEqualTo(hash);
        Snapshot saved = Snapshot.of(world);
        data.set(3);
        try (Checkpoint checkpoint = Checkpoint.of(world)) {
            data.set(4);
            checkpoint.rewind();
        }
        assertThat(data).hasValue(3);
        saved.restore(world);
        assertThat(data).hasValue(2);
        without.restore(world);
        assertThat(data).hasValue(1);
        assertRefused(
                CoreError.ALREADY_DEFINED, () -> schedule.plugins().keep("n", NUMBER, data::get, data::set), "data n");
    }

    @Test
    void setterThatThrowsFailsTheNextFrameAndNotTheRestore() {
        schedule.plugins().keep("n", NUMBER, () -> 1, _ -> {
            throw new IllegalStateException("boom");
        });
        Snapshot.of(world).restore(world);
        assertThatThrownBy(this::frame).hasMessageContaining("'data n'").hasRootCauseMessage("boom");
    }

    private void assertBare(List<Descriptor<?>> types) {
        assertThat(world.descriptors()).isEqualTo(types);
        assertThat(world.stats().entities()).isEqualTo(1);
        assertThat(schedule.plugins().installed()).isEmpty();
        assertThat(schedule.explain()).isEqualTo("no systems\n");
        log.clear();
        world.spawn(new Label(2));
        schedule.step(1);
        assertThat(log).isEmpty();
        assertThat(schedule.clock().steps()).isEqualTo(1);
        try (World bare = World.create();
                Schedule _ = Schedule.builder(bare).threads(1).build()) {
            bare.define(Label.class);
            Snapshot.of(world).restore(bare);
        }
        assertThat(schedule.services().find(Runnable.class)).isEmpty();
        schedule.install(new Physics(log));
        schedule.step(1);
        assertLog("start; fall");
    }
}
