package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Issue;
import dev.colonnade.core.Query;
import java.lang.classfile.Label;
import java.util.List;
import org.junit.jupiter.api.Test;

class StateComponentTest extends Fixture {
    enum Attack {
        READY,
        WIND_UP,
        ACTIVE
    }

    private static final StateComponent<Attack> ATTACK = StateComponent.of(Attack.class)
            .allowing(Attack.READY, Attack.WIND_UP)
            .allowing(Attack.WIND_UP, Attack.ACTIVE);
    private static final Transition<Attack> BEGIN = ATTACK.transition(Attack.READY, Attack.WIND_UP);
    private static final Query ALL = Query.all();

    @Test
    void transitionMovesOnceAndThenReportsTheActualValue() {
        Entity entity = world.spawn(Attack.READY);
        assertThat(BEGIN.apply(world, entity)).isEqualTo(new Transition.Outcome<>(true, Attack.READY));
        world.set(entity, Attack.ACTIVE);
        assertThat(BEGIN.apply(world, entity)).isEqualTo(new Transition.Outcome<>(false, Attack.ACTIVE));
        assertThat(world.get(entity, Attack.class)).isEqualTo(Attack.ACTIVE);
    }

    @Test
    void pairOutsideTheTableIsRefusedWhenItIsMade() {
        assertThat(ATTACK.allows(Attack.READY, Attack.ACTIVE)).isFalse();
        assertRefused(
                StateError.FORBIDDEN_MOVE,
                () -> ATTACK.transition(Attack.READY, Attack.ACTIVE),
                "'Attack'",
                "from READY to ACTIVE, only to [WIND_UP]");
    }

    @Test
    void entityWithoutTheComponentIsAnErrorByHandleAndSkippedInASelection() {
        Entity bare = world.spawn(new Label(0));
        world.spawn(Attack.READY);
        world.spawn(Attack.READY, new Disabled());
        assertRefused(CoreError.MISSING_COMPONENT, () -> BEGIN.apply(world, bare), "Attack");
        assertThat(BEGIN.apply(world.select(ALL))).isOne();
        assertThat(ATTACK.count(world.select(ALL.includingDisabled())))
                .containsExactly(entry(Attack.READY, 1), entry(Attack.WIND_UP, 1), entry(Attack.ACTIVE, 0));
    }

    @Test
    void validatorRefusesAWholeSelection() {
        world.define(Component.of(Attack.class)
                .validatedBy(value -> value == Attack.WIND_UP ? List.of(new Issue("value", "disarmed")) : List.of()));
        Entity entity = world.spawn(Attack.READY);
        assertRefused(CoreError.INVALID_VALUE, () -> BEGIN.apply(world.select(ALL)), "disarmed");
        assertThat(world.get(entity, Attack.class)).isEqualTo(Attack.READY);
    }

    @Test
    void workerMustDeclareTheComponentThatItMovesOrCounts() {
        world.spawn(Attack.READY);
        schedule.system("move").concurrent().query(ALL).run(frame -> BEGIN.apply(frame.select(ALL)));
        assertRefused(CoreError.UNDECLARED_ACCESS, this::frame, ".writes(Attack.class)");
        schedule.remove("move");
        schedule.system("count").concurrent().query(ALL).run(frame -> ATTACK.count(frame.select(ALL)));
        assertRefused(CoreError.UNDECLARED_ACCESS, this::frame, "read Attack");
    }

    @Test
    void systemThatIsSplitByChunkCannotMoveASelection() {
        world.spawn(Attack.READY);
        schedule.system("split")
                .concurrent()
                .query(ALL)
                .writes(Attack.class)
                .forEach((_, frame) -> BEGIN.apply(frame.select(ALL)));
        assertRefused(CoreError.UNDECLARED_ACCESS, this::frame, "split by chunk");
    }
}
