package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Linked;
import dev.colonnade.core.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Four wolves act one at a time on two sheep, and however they find one, none is eaten twice. */
class HiddenTest extends Scene {
    private static final Link<Void> SEES = Link.of("sees");

    private final List<Entity> wolves =
            IntStream.range(0, 4).mapToObj(_ -> world.spawn(new Mark())).toList();
    private final List<Entity> sheep = List.of(world.spawn(), world.spawn());

    @Test
    void aWalkOverLinksSkipsTheEaten() {
        wolves.forEach(wolf -> sheep.forEach(prey -> world.links(SEES).add(wolf, prey)));
        assertThat(meals((wolf, frame) -> all(frame.linked(wolf, SEES)))).isEqualTo(sheep);
    }

    @Test
    void aWalkOverSourcesSkipsTheEaten() {
        Entity flock = world.spawn();
        sheep.forEach(prey -> world.hierarchy().attach(prey, flock));
        assertThat(meals((_, frame) -> all(frame.sources(flock, Relation.PARENT))))
                .isEqualTo(sheep);
    }

    @Test
    void aSearchByValueSkipsTheEaten() {
        world.define(Component.of(Count.class).indexedBy("value"));
        sheep.forEach(prey -> world.set(prey, new Count(7)));
        List<Entity> unordered = new ArrayList<>();
        schedule.system("count").after("hunt").run(frame -> unordered.addAll(frame.entitiesWith(COUNT, 7)));
        assertThat(meals((_, frame) -> frame.entitiesWith(COUNT, 7))).isEqualTo(sheep);
        assertThat(unordered).isEqualTo(sheep);
    }

    private List<Entity> meals(BiFunction<Entity, Frame, List<Entity>> search) {
        List<Entity> meals = new ArrayList<>();
        schedule.system("hunt")
                .shuffled()
                .forEach(
                        Mark.class,
                        (wolf, _, frame) -> search.apply(wolf, frame).stream()
                                .findFirst()
                                .ifPresent(prey -> {
                                    frame.commands().despawn(prey);
                                    meals.add(prey);
                                }));
        schedule.step(1);
        return meals;
    }

    private static List<Entity> all(Linked<?> walk) {
        List<Entity> found = new ArrayList<>();
        while (walk.next()) {
            found.add(walk.entity());
        }
        return found;
    }
}
