package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.ModelTypes.Body;
import dev.colonnade.core.ModelTypes.Health;
import dev.colonnade.core.ModelTypes.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BundlesTest extends WorldFixture {
    record Seen(Entity self, Body body, Optional<Health> health) implements Bundle {}

    record Twice(Point point, Body body) implements Bundle {}

    @Test
    void bundleIsReadWithItsHandleNestedBundlesAndOptionalMembers() {
        Entity plain = world.spawn(Picker.body(1));
        Entity healthy = world.spawn(Picker.body(2), new Health(5));
        Entity partial = world.spawn(new Point(3, 3));
        List<Seen> visited = new ArrayList<>();
        with().forEach(Seen.class, (_, seen) -> visited.add(seen));

        assertThat(visited)
                .containsExactly(
                        new Seen(plain, Picker.body(1), Optional.empty()),
                        new Seen(healthy, Picker.body(2), Optional.of(new Health(5))))
                .containsExactly(world.get(plain, Seen.class), world.get(healthy, Seen.class));
        assertThat(world.find(partial, Seen.class)).isEmpty();
        assertRefused(CoreError.MISSING_COMPONENT, () -> world.get(partial, Seen.class), "has no Name");
    }

    @Test
    void writingABundleIgnoresItsHandleAndLeavesEmptyMembersAlone() {
        Entity entity = world.spawn(new Health(5));
        world.set(entity, new Seen(Entity.NONE, Picker.body(1), Optional.empty()));

        assertThat(world.get(entity, Seen.class))
                .isEqualTo(new Seen(entity, Picker.body(1), Optional.of(new Health(5))));
    }

    @Test
    void oneTypeGivenTwiceIsRefused() {
        Point point = new Point(0, 0);
        assertRefused(CoreError.INVALID_ARGUMENT, () -> world.spawn(point, point), "Point is given twice");
        assertRefused(CoreError.NOT_A_COMPONENT, () -> world.spawn(new Twice(point, Picker.body(0))), "twice");
        assertThat(alive()).isZero();
    }

    @Test
    void spawnManyRefusesOptionalMembersAndNegativeCounts() {
        assertRefused(
                CoreError.INVALID_ARGUMENT,
                () -> world.spawnMany(1, Seen.class, i -> new Seen(Entity.NONE, Picker.body(i), Optional.empty())));
        assertRefused(CoreError.INVALID_ARGUMENT, () -> world.spawnMany(-1, Body.class, Picker::body));
    }

    @Test
    void spawnManyWhoseFunctionThrowsSpawnsNothing() {
        RuntimeException failure = new IllegalStateException();
        assertThatThrownBy(() -> world.spawnMany(9000, Body.class, i -> {
                    if (i == 8999) {
                        throw failure;
                    }
                    return Picker.body(i);
                }))
                .isSameAs(failure);

        assertThat(alive()).isZero();
        assertThat(world.get(world.spawn(Picker.body(7)), Body.class)).isEqualTo(Picker.body(7));
    }
}
