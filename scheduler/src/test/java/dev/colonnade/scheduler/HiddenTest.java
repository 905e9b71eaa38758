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

    @Test
    void theEatenAreNotAliveAndHaveNothing() {
        sheep.forEach(prey -> world.set(prey, new Count(7)));
        List<Entity> unordered = new ArrayList<>();
        schedule.system("count")
                .after("hunt")
                .run(frame -> sheep.stream().filter(frame::isAlive).forEach(unordered::add));
        assertThat(meals((_, frame) -> {
                    for (Entity prey : sheep) {
                        assertThat(frame.has(prey, Count.class)).isEqualTo(frame.isAlive(prey));
                        assertThat(frame.find(prey, Count.class).isPresent()).isEqualTo(frame.isAlive(prey));
                        assertThat(frame.get(prey, COUNT)).isEqualTo(7);
                    }
                    return sheep.stream().filter(frame::isAlive).toList();
                }))
                .isEqualTo(sheep);
        assertThat(unordered).isEqualTo(sheep);
    }

    @Test
    void theDescendantsThatADespawnTakesLoseTheirTurn() {
        Relation carrier = Relation.hierarchy("carrier");
        List<Entity> family =
                IntStream.range(0, 7).mapToObj(i -> world.spawn(new Count(i))).toList();
        Entity parent = family.getFirst();
        family.subList(1, 5).forEach(child -> world.hierarchy().attach(child, parent));
        world.hierarchy(carrier).attach(family.get(5), family.get(1));
        world.edges(Relation.of("likes")).relate(family.get(6), parent);
        List<Entity> turns = new ArrayList<>();
        schedule.system("live").sortedBy(COUNT).forEach(Count.class, (self, _, frame) -> {
            turns.add(self);
            if (self.equals(parent)) {
                frame.commands().unrelate(family.get(2), Relation.PARENT);
                frame.commands().relate(family.get(3), Relation.PARENT, family.get(6));
                frame.commands().unrelate(family.get(4), Relation.PARENT);
                frame.commands().relate(family.get(4), Relation.PARENT, parent);
                frame.commands().despawn(parent);
            }
        });
        schedule.step(1);
        List<Entity> survivors = List.of(family.get(2), family.get(3), family.get(6));
        assertThat(family.stream().filter(world::isAlive)).isEqualTo(survivors);
        assertThat(turns.subList(1, turns.size())).isEqualTo(survivors);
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
