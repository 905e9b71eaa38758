package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bundle means the same to {@code frame.set} on a worker as on the calling thread. */
class BundleWritesTest extends Scene {
    record Extra(Optional<Other> other) implements Bundle {}

    record Whole(Entity self, Count count, Extra extra) implements Bundle {}

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nestedOptionalAndSparseMembersAreWrittenWhereverTheSystemRuns(boolean onWorkers) {
        restart(World.builder(), 3);
        world.define(Component.of(Other.class).sparse());
        Entity first = world.spawn(new Count(0), new Other(0));
        Entity second = world.spawn(new Count(0), new Other(0));
        SystemBuilder system = schedule.system("set").writes(Whole.class);
        (onWorkers ? system.concurrent() : system)
                .forEach((entity, frame) -> frame.set(
                        entity,
                        new Whole(
                                first,
                                new Count(1),
                                new Extra(Optional.of(new Other(2)).filter(_ -> entity.equals(first))))));
        frame();

        assertThat(counts()).containsExactly(1, 1);
        assertThat(world.get(first, Other.class)).isEqualTo(new Other(2));
        assertThat(world.get(second, Other.class)).isEqualTo(new Other(0));
    }

    @Test
    void bundleWithAnUndeclaredMemberWritesNothing() {
        world.spawn(new Count(0), new Other(0));
        setBoth().writes(Count.class);
        frameFailsWith(CoreError.UNDECLARED_ACCESS, ".writes(Other.class)");
        assertThat(counts()).containsExactly(0);
    }

    @Test
    void bundleWithAMemberThatTheEntityLacksWritesNothing() {
        world.spawn(new Count(0));
        setBoth().writes(Whole.class);
        frameFailsWith(CoreError.STRUCTURAL_CHANGE, "Other", "lacks it");
        assertThat(counts()).containsExactly(0);
    }

    private SystemBuilder setBoth() {
        return schedule.system("set")
                .concurrent()
                .rollback(false)
                .forEach((entity, frame) ->
                        frame.set(entity, new Whole(entity, new Count(1), new Extra(Optional.of(new Other(2))))));
    }
}
