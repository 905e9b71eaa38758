package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.Subscription;
import org.junit.jupiter.api.Test;

/** Machines that depend on others, and what depends on a machine. */
class SubStatesTest extends Fixture {
    enum Screen {
        MENU,
        LOADING,
        LEVEL
    }

    enum Play {
        RUNNING,
        PAUSED
    }

    enum Music {
        OFF,
        ON
    }

    private static final StateMachine<Screen> SCREEN = StateMachine.of(Screen.class);
    private static final StateMachine<Play> PLAY = StateMachine.of(Play.class).within(SCREEN, Screen.LEVEL);

    private final States states = States.install(schedule, PLAY, SCREEN);

    @Test
    void subStateComesAfterItsParentAndGoesBeforeIt() {
        logAll(SCREEN);
        logAll(PLAY);
        states.onTransition(SCREEN, Screen.LEVEL, Screen.MENU, _ -> log.add("quit"));
        states.request(SCREEN, Screen.LEVEL);
        frame();
        Entity shot = world.spawn(new Label(0));
        states.despawnOnExit(shot, PLAY, Play.RUNNING);
        states.request(SCREEN, Screen.MENU);
        frame();
        assertLog("frame 1; -MENU; +LEVEL; +RUNNING; frame 2; -RUNNING; -LEVEL; quit; +MENU");
        assertThat(world.isAlive(shot)).isFalse();
        assertThat(PLAY.is(Play.RUNNING).or(PLAY.isActive())).rejects(world);
        assertRefused(StateError.INACTIVE, () -> states.current(PLAY), "'Play'", "Screen.MENU");
    }

    @Test
    void requestOfAnInactiveMachineWaitsForItsParentsRequest() {
        states.onEnter(SCREEN, Screen.LOADING, _ -> {
            states.request(SCREEN, Screen.LEVEL);
            states.request(PLAY, Play.PAUSED);
        });
        states.request(SCREEN, Screen.LOADING);
        schedule.step(2);
        assertThat(states.current(PLAY)).isEqualTo(Play.PAUSED);
    }

    @Test
    void subStateOfADefaultIsEnteredWithIt() {
        StateMachine<Play> outer = StateMachine.of(Play.class).named("Outer").enteringDefault();
        StateMachine<Music> inner = StateMachine.of(Music.class).within(outer, Play.RUNNING);
        States.install(schedule, inner);
        logAll(outer);
        logAll(inner);
        frame();
        assertLog("frame 1; +RUNNING; +OFF");
    }

    @Test
    void machineThatASnapshotLacksFollowsTheRestoredSource() {
        states.request(SCREEN, Screen.LEVEL);
        frame();
        Snapshot saved = Snapshot.of(world);
        states.request(SCREEN, Screen.MENU);
        frame();
        StateMachine<Music> music = music();
        States.install(schedule, music);
        saved.restore(world);
        assertThat(states.find(music)).contains(Music.ON);
        assertRefused(StateError.FORBIDDEN_MOVE, () -> states.request(music, Music.OFF), "computed", "Play");
    }

    @Test
    void contradictorySettingsAreRefused() {
        assertRefused(CoreError.INVALID_ARGUMENT, () -> PLAY.within(music(), Music.ON), "already within");
        assertRefused(CoreError.INVALID_ARGUMENT, () -> music().allowing(Music.ON, Music.OFF), "table");
        assertRefused(CoreError.INVALID_ARGUMENT, () -> music().computedFrom(SCREEN, _ -> Music.ON), "already");
    }

    @Test
    void machineKnowsItsDefaultAndItsIndices() {
        assertThat(SCREEN.defaultVariant()).isEqualTo(Screen.MENU);
        assertThat(SCREEN.indexOf(Screen.LEVEL)).isEqualTo(2);
    }

    @Test
    void uninstallNamesAllThatDependsOnTheMachineAndChangesNothing() {
        schedule.system("march")
                .group("g")
                .runIf(SCREEN.is(Screen.MENU).negate().and(_ -> true))
                .run(_ -> {});
        schedule.groups().configure("g").runIf(PLAY.isActive().or(SCREEN.is(Screen.LEVEL)));
        Subscription pause = schedule.pauseWhile(SCREEN.is(Screen.LOADING));
        assertRefused(
                StateError.MACHINE_IN_USE,
                () -> states.uninstall(SCREEN),
                "machine 'Play'",
                "system 'march'",
                "group 'g'",
                "pauseWhile");
        assertThat(states.machines()).containsExactly(SCREEN, PLAY);
        schedule.groups().reset("g");
        schedule.remove("march");
        pause.unsubscribe();
        states.uninstall(PLAY);
        states.uninstall(SCREEN);
        assertThat(states.machines()).isEmpty();
    }

    private static StateMachine<Music> music() {
        return StateMachine.of(Music.class).computedFrom(PLAY, play -> play == Play.RUNNING ? Music.ON : Music.OFF);
    }

    private <S> void logAll(StateMachine<S> machine) {
        for (S variant : machine.variants()) {
            states.onEnter(machine, variant, _ -> log.add("+" + variant));
            states.onExit(machine, variant, _ -> log.add("-" + variant));
        }
    }
}
