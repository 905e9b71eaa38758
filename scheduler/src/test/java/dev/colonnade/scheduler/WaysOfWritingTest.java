package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way of giving an entity a component, as change filters and hooks see it. */
class WaysOfWritingTest extends Scene {
    record Both(Count count, Other other) implements Bundle {}

    private final List<Entity> added = new ArrayList<>();
    private final List<Entity> changed = new ArrayList<>();
    private final List<Entity> hooked = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void gainingCountsAsAddedAndChangedAndReplacingOnlyAsChanged(boolean sparse) {
        world.define(sparse ? Component.of(Count.class).sparse() : Component.of(Count.class));
        schedule.system("added").where(ALL.added(Count.class)).forEach((entity, _) -> added.add(entity));
        schedule.system("changed").where(ALL.changed(Count.class)).forEach((entity, _) -> changed.add(entity));
        world.hooks().onAdd(Count.class, (entity, _) -> hooked.add(entity));
        Both both = new Both(new Count(1), new Other(1));
        Entity bystander = world.spawn(both);
        assertSeen(List.of(bystander), List.of());

        Entity spawned = world.spawn(new Count(0), new Mark());
        assertSeen(List.of(spawned), List.of());

        Entity bare = world.spawn();
        world.set(bare, both);
        world.set(spawned, both);
        assertSeen(List.of(bare), List.of(spawned));

        Entity marked = world.spawn(new Mark());
        world.select(ALL.with(Mark.class)).set(new Count(2));
        assertSeen(List.of(marked), List.of(spawned));

        world.spawnMany(2, Both.class, _ -> both);
        assertSeen(
                world.select(ALL).entities().stream()
                        .filter(entity -> entity.index() > marked.index())
                        .toList(),
                List.of());

        assertSeen(Snapshot.of(world, List.of(bare, bystander)).importInto(world), List.of());
    }

    @Test
    void undeclaredAccessListsWhatIsDeclared() {
        world.spawn(new Count(0), new Other(0));
        schedule.system("sly").concurrent().forEach(Count.class, (entity, _, frame) -> frame.set(entity, new Other(1)));
        frameFailsWith(CoreError.UNDECLARED_ACCESS, "wrote Other", "reads [Count]");
    }

    private void assertSeen(List<Entity> gained, List<Entity> replaced) {
        schedule.step(2);
        assertThat(gained)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(added)
                .containsExactlyInAnyOrderElementsOf(hooked);
        assertThat(Stream.concat(gained.stream(), replaced.stream())).containsExactlyInAnyOrderElementsOf(changed);
        Stream.of(added, changed, hooked).forEach(List::clear);
    }
}
