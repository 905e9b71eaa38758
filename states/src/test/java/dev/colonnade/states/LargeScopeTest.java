package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import java.lang.classfile.Label;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeScopeTest extends Fixture {
    enum Stage {
        FIRST,
        SECOND
    }

    private static final StateMachine<Stage> STAGE = StateMachine.of(Stage.class);

    @ParameterizedTest
    @ValueSource(ints = {100, 5_000, 20_000})
    void leavingSparesTheEntitiesThatReuseTheSlotsOfMarkedOnes(int marked) {
        States states = States.install(schedule, STAGE);
        world.spawnMany(30_000, Label.class, Label::new);
        List<Entity> entities = new ArrayList<>(world.select(Query.all()).entities());
        Collections.shuffle(entities, new Random(1));
        Map<Entity, Label> expected = new HashMap<>();
        entities.subList(marked, entities.size()).forEach(each -> expected.put(each, world.get(each, Label.class)));
        entities.subList(0, marked).forEach(each -> states.despawnOnExit(each, STAGE, Stage.FIRST));
        entities.subList(0, 60).forEach(world::despawn);
        for (int i = -40; i < 0; i++) {
            Entity successor = world.spawn(new Label(i));
            expected.put(successor, new Label(i));
            if (i % 2 == 0) {
                states.despawnOnExit(successor, STAGE, Stage.SECOND);
            }
        }

        states.request(STAGE, Stage.SECOND);
        frame();

        assertThat(world.stats().entities()).isEqualTo(expected.size());
        assertThat(expected.keySet())
                .allMatch(each -> world.get(each, Label.class).equals(expected.get(each)));
        assertThat(entities.subList(0, marked)).noneMatch(world::isAlive);
    }
}
