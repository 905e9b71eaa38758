package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Query;
import dev.colonnade.core.Selection;
import org.junit.jupiter.api.Test;

class TransitionBatchesTest extends Fixture {
    enum Light {
        RED,
        AMBER,
        GREEN
    }

    @Test
    void selectionMovesAndCountsOnlyThoseInTheFirstState() {
        world.spawnMany(29, Light.class, i -> Light.values()[i % 3]);
        Selection all = world.select(Query.all());
        int moved = StateComponent.of(Light.class)
                .transition(Light.AMBER, Light.GREEN)
                .apply(all);

        assertThat(moved).isEqualTo(10);
        assertThat(all.entities())
                .allMatch(entity ->
                        world.get(entity, Light.class) == (entity.index() % 3 == 0 ? Light.RED : Light.GREEN));
    }

    @Test
    void negatedConditionHoldsInEveryOtherState() {
        StateMachine<Light> light = StateMachine.of(Light.class);
        States.install(schedule, light);

        assertThat(light.is(Light.RED).negate()).rejects(world);
        assertThat(light.is(Light.GREEN).negate()).accepts(world);
    }
}
