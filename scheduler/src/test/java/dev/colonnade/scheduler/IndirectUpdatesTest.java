package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Updates of values that are not in a chunk's own off-heap columns. */
class IndirectUpdatesTest extends Scene {
    record Name(String text) {}

    @Test
    void failedUpdateOfASparseComponentIsUndone() {
        world.define(Component.of(Count.class).sparse());
        Entity first = world.spawn(new Count(1));
        world.spawn(new Count(0));
        schedule.system("divide").update(Count.class, (count, _) -> new Count(10 / count.value()));

        assertThatThrownBy(() -> schedule.step(1)).hasRootCauseInstanceOf(ArithmeticException.class);

        assertThat(world.get(first, Count.class)).isEqualTo(new Count(1));
    }

    @Test
    void updateOfASparseComponentIsAChangeOnlyWhereItDiffers() {
        world.define(Component.of(Count.class).sparse());
        world.spawn(new Count(0));
        world.spawn(new Count(1));
        schedule.system("double").update(Count.class, (count, _) -> new Count(2 * count.value()));
        schedule.system("watch")
                .where(ALL.changed(Count.class))
                .forEach(Count.class, (_, count, _) -> log.add("" + count.value()));

        schedule.step(2);

        assertThat(log).containsExactly("0", "2", "4");
    }

    @Test
    void failedUpdatePutsEveryReferenceBack() {
        List<Entity> entities = Stream.of("ab", "cd", "ef", "")
                .map(text -> world.spawn(new Name(text)))
                .toList();
        schedule.system("cut")
                .update(Name.class, (name, _) -> new Name(name.text().substring(1)));

        assertThatThrownBy(() -> schedule.step(1)).hasRootCauseInstanceOf(StringIndexOutOfBoundsException.class);

        assertThat(entities).map(entity -> world.get(entity, Name.class).text()).containsExactly("ab", "cd", "ef", "");
    }
}
