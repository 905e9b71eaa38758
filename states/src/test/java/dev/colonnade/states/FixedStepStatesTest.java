package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Schedule;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** States keep to the fixed step, whatever the frame rate and however long they run. */
class FixedStepStatesTest {
    enum Light {
        RED,
        GREEN,
        AMBER
    }

    record Lamp() {}

    private static final StateMachine<Light> LIGHT = StateMachine.of(Light.class);

    private final World world = World.create();
    private final Schedule schedule =
            Schedule.builder(world).threads(1).fixedStep(1).build();
    private final States states = States.install(schedule, LIGHT);
    private final List<Light> seen = new ArrayList<>();

    @AfterEach
    void close() {
        schedule.close();
        world.close();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.25, 1, 1.5, 2, 3, 6})
    void requestOfAFixedStepTakesEffectBeforeTheNext(double stepsPerFrame) {
        requestGreenInStep(1);
        runSixSteps(stepsPerFrame);
        assertThat(seen).containsExactly(Light.RED, Light.RED, Light.GREEN, Light.GREEN, Light.GREEN, Light.GREEN);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.125, 0.25, 0.75, 1, 1.5, 2, 3, 6})
    void requestOfAStateCallbackTakesEffectAStepLater(double stepsPerFrame) {
        requestGreenInStep(1);
        states.onEnter(LIGHT, Light.GREEN, _ -> states.request(LIGHT, Light.AMBER));
        runSixSteps(stepsPerFrame);
        assertThat(seen).containsExactly(Light.RED, Light.RED, Light.GREEN, Light.AMBER, Light.AMBER, Light.AMBER);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.25, 1, 3})
    void chainOfCallbacksShowsEachStateToAStepAcrossARestore(double stepsPerFrame) {
        requestGreenInStep(-1);
        states.onEnter(LIGHT, Light.GREEN, _ -> states.request(LIGHT, Light.AMBER));
        states.onEnter(LIGHT, Light.AMBER, _ -> states.request(LIGHT, Light.RED));
        states.request(LIGHT, Light.GREEN);
        schedule.advance(0);
        Snapshot.of(world).restore(world);
        runSixSteps(stepsPerFrame);
        assertThat(seen).startsWith(Light.GREEN, Light.AMBER, Light.RED);
    }

    @Test
    void loneStepsSeeWhatThoseOfFramesDo() {
        requestGreenInStep(1);
        states.onEnter(LIGHT, Light.GREEN, _ -> states.request(LIGHT, Light.AMBER));
        schedule.stepFixed(4);
        states.request(LIGHT, Light.RED);
        schedule.stepFixed(1);
        assertThat(seen).containsExactly(Light.RED, Light.RED, Light.GREEN, Light.AMBER, Light.RED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void requestOfACallbackDoesNotWaitOutAPause(boolean byTimeScale) {
        requestGreenInStep(-1);
        schedule.clock().setTimeScale(byTimeScale ? 0 : 1);
        schedule.pauseWhile(_ -> !byTimeScale);
        states.onEnter(LIGHT, Light.GREEN, _ -> states.request(LIGHT, Light.AMBER));
        states.request(LIGHT, Light.GREEN);
        schedule.advance(1);
        schedule.advance(1);
        assertThat(states.current(LIGHT)).isEqualTo(Light.AMBER);
    }

    @Test
    void requestOfAnotherPhaseWaitsForTheNextFrame() {
        requestGreenInStep(-1);
        schedule.system("input").in(Phase.PRE_UPDATE).run(_ -> states.request(LIGHT, Light.AMBER));
        runSixSteps(3);
        assertThat(seen).containsExactly(Light.RED, Light.RED, Light.RED, Light.AMBER, Light.AMBER, Light.AMBER);
    }

    @Test
    void callbackThatThrowsBetweenStepsLeavesThemOwed() {
        requestGreenInStep(0);
        states.onEnter(LIGHT, Light.GREEN, _ -> {
            throw new IllegalStateException("boom");
        });
        assertThatThrownBy(() -> schedule.advance(3)).hasRootCauseMessage("boom");
        schedule.advance(0);
        assertThat(seen).containsExactly(Light.RED, Light.GREEN, Light.GREEN);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void timerThatHasRunForAWeekStillKeepsTime(int everyNthFrame) {
        Pushdown.Builder<Light> builder =
                Pushdown.builder(Lamp.class, Light.class).startingIn(Light.RED);
        for (Light light : Light.values()) {
            builder.state(light, (_, _, _) -> Move.stay());
        }
        Pushdown<Light> lamps = builder.install(schedule);
        lamps.system().runIf(_ -> schedule.clock().frames() % everyNthFrame == 0);
        Entity lamp = world.spawn(new Lamp());
        int week = 7 * 24 * 3600;
        schedule.advance(week);
        for (int i = 0; i < 3600 * 60 * everyNthFrame; i++) {
            schedule.advance(1 / 60.0);
        }
        assertThat(lamps.time(lamp)).isCloseTo(week + 3600, within(0.07f));
    }

    private void requestGreenInStep(int step) {
        schedule.system("watch").in(Phase.FIXED_UPDATE).run(frame -> {
            seen.add(states.current(LIGHT));
            if (frame.step() == step) {
                states.request(LIGHT, Light.GREEN);
            }
        });
    }

    private void runSixSteps(double stepsPerFrame) {
        while (schedule.clock().steps() < 6) {
            schedule.advance(stepsPerFrame);
        }
    }
}
