package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Selection;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.Subscription;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Taking a type out of a live world. */
class UndefineTest extends Scene {
    @Test
    void eachUseIsNamedAndKeepsEveryTypeDefined() {
        world.define(Hit.class);
        Entity holder = world.spawn(new Mark());
        assertInUse("entities that have it (1");
        world.despawn(holder);

        Subscription hook = world.hooks().onAdd(Mark.class, (_, _) -> {});
        assertInUse("hooks");
        hook.unsubscribe();

        world.resources().set(new Mark());
        assertInUse("resource");
        world.resources().remove(Mark.class);

        schedule.system("avoid").where(ALL.without(Mark.class)).forEach((_, _) -> {});
        schedule.initialize();
        assertInUse("'avoid'");
        schedule.remove("avoid");

        try (var _ = Checkpoint.of(world)) {
            assertInUse("checkpoints");
        }
        world.undefine(Hit.class, Mark.class);
        assertThat(defined()).doesNotContain(Hit.class, Mark.class);
    }

    @Test
    void typeThatTakesAnUndefinedOnesPlaceSharesNothingWithIt() {
        Entity entity = world.spawn(new Count(1), new Mark());
        Selection marked = world.select(ALL.with(Mark.class));
        Selection all = world.select(ALL);
        all.forEach(Mark.class, (_, _) -> {});
        world.remove(entity, Mark.class);
        world.undefine(Mark.class);

        world.set(entity, new Other(2));
        refused(CoreError.EXPIRED, marked::count);
        all.forEach(Mark.class, (_, _) -> log.add("marked"));
        Snapshot.of(world).restore(world);

        assertThat(log).isEmpty();
        assertThat(world.get(entity, Other.class)).isEqualTo(new Other(2));
        assertThat(world.has(world.spawn(new Count(3), new Mark()), Other.class))
                .isFalse();
    }

    @Test
    void typeCanBeDefinedAgainMoreOftenThanAWorldHasRoomForTypes() {
        for (int round = 0; round < 4200; round++) {
            world.define(round % 2 == 0 ? Component.of(Other.class).sparse() : Component.of(Other.class));
            Entity entity = world.spawn(new Other(round));
            assertThat(world.get(entity, Other.class).value()).isEqualTo(round);
            world.despawn(entity);
            world.undefine(Other.class);
        }
        assertThat(world.stats().archetypes()).isEqualTo(1);
    }

    @Test
    void eventThatIsDefinedAgainReachesItsReaders() {
        for (int round = 0; round < 2; round++) {
            schedule.system("ring").emits(Hit.class).run(frame -> frame.emit(new Hit(7)));
            schedule.system("hear")
                    .readsEvents(Hit.class)
                    .run(frame -> log.add("" + frame.events(Hit.class).size()));
            assertThat(frame()).containsExactly("1");
            schedule.remove("ring");
            schedule.remove("hear");
            world.undefine(Hit.class);
        }
    }

    private void assertInUse(String use) {
        assertThat(refused(CoreError.INVALID_ARGUMENT, () -> world.undefine(Hit.class, Mark.class)))
                .hasMessageContaining(use);
        assertThat(defined()).contains(Hit.class, Mark.class);
    }

    private List<Class<?>> defined() {
        return world.descriptors().stream().<Class<?>>map(Descriptor::type).toList();
    }

    @Test
    void aRequiredTypeGoesOnlyWithTheTypeThatRequiresIt() {
        world.define(Component.of(Mark.class).requires(new Count(1)), Count.class);
        assertThatThrownBy(() -> world.undefine(Count.class)).hasMessageContaining("Undefine Mark too");
        world.undefine(Count.class, Mark.class);
        assertThat(world.component("Count")).isEmpty();
    }
}
