package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import java.lang.classfile.Label;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Stacks that share runs of rows, which the machine's system takes one state at a time. */
class ManyStacksTest extends Fixture {
    enum Act {
        IDLE,
        WALK,
        STUNNED
    }

    record Brain() {}

    @Test
    void stackChangedByAnEarlierUpdateIsUpdatedOnceInItsNewState() {
        Entity victim = world.spawn(new Brain());
        Entity bully = world.spawn(new Brain());
        List<Pushdown<Act>> machine = new ArrayList<>();
        machine.add(Pushdown.builder(Brain.class, Act.class)
                .state(Act.IDLE, (_, _, _) -> {
                    machine.getFirst().push(victim, Act.STUNNED);
                    return Move.pop();
                })
                .state(Act.WALK, (_, _, time) -> logged("walk", time))
                .state(Act.STUNNED, (_, _, time) -> logged("stunned", time))
                .install(schedule));
        machine.getFirst().push(victim, Act.WALK);
        machine.getFirst().push(bully, Act.IDLE);

        frame();
        machine.getFirst().pop(victim);
        frame();

        assertLog("frame 1; stunned 1; frame 2; walk 1");
    }

    @Test
    void everyStackIsUpdatedOnceWhateverOrderItsSlotHasAmongTheRows() {
        world.spawnMany(20_000, Label.class, Label::new);
        List<Entity> entities = new ArrayList<>(world.select(Query.all()).entities());
        Collections.shuffle(entities.subList(10_000, 20_000), new Random(1));
        List<Entity> updated = new ArrayList<>();
        Pushdown<Act> acts = Pushdown.builder(Brain.class, Act.class)
                .state(Act.IDLE, (entity, _, _) -> updated.add(entity) ? Move.stay() : Move.pop())
                .state(Act.WALK, (entity, _, _) -> updated.add(entity) ? Move.replace(Act.IDLE) : Move.pop())
                .install(schedule);
        for (Entity entity : entities) {
            world.set(entity, new Brain());
            acts.push(entity, entity.index() % 7 == 0 ? Act.WALK : Act.IDLE);
        }

        frame();

        assertThat(updated).hasSameSizeAs(entities).doesNotHaveDuplicates();
        assertThat(entities).allMatch(entity -> acts.time(entity) == (entity.index() % 7 == 0 ? 0 : DT));
        assertThat(entities).allMatch(entity -> acts.stack(entity).equals(List.of(Act.IDLE)));
    }

    @Test
    void sortedSystemUpdatesInItsOwnOrderWhateverTheStates() {
        record Rank(int value) {}
        List<Integer> updated = new ArrayList<>();
        Behaviour<Act> noting = (entity, frame, _) -> {
            updated.add(frame.get(entity, Rank.class).value());
            return Move.stay();
        };
        Pushdown<Act> acts = Pushdown.builder(Brain.class, Act.class)
                .state(Act.IDLE, noting)
                .state(Act.WALK, noting)
                .install(schedule);
        acts.system().sortedBy(Component.of(Rank.class).intField("value"));
        for (int rank : List.of(2, 3, 0, 1)) {
            acts.push(world.spawn(new Brain(), new Rank(rank)), rank % 2 == 0 ? Act.WALK : Act.IDLE);
        }

        frame();

        assertThat(updated).containsExactly(0, 1, 2, 3);
    }

    @Test
    void failedTickPutsBackEveryTimerAndStack() {
        List<Entity> entities =
                Stream.generate(() -> world.spawn(new Brain())).limit(3).toList();
        Pushdown<Act> acts = Pushdown.builder(Brain.class, Act.class)
                .startingIn(Act.IDLE)
                .state(Act.IDLE, (entity, _, time) -> {
                    if (time > DT && entity.equals(entities.getLast())) {
                        throw new IllegalStateException("The last one fails");
                    }
                    return time > DT && entity.equals(entities.getFirst()) ? Move.push(Act.WALK) : Move.stay();
                })
                .install(schedule);
        frame();

        assertThatThrownBy(this::frame).hasRootCauseMessage("The last one fails");

        assertThat(entities).map(acts::stack).containsOnly(List.of(Act.IDLE));
        assertThat(entities).map(acts::time).containsOnly(DT);
    }

    private Move<Act> logged(String state, float time) {
        log.add(state + " " + (int) (time / DT));
        return Move.stay();
    }
}
