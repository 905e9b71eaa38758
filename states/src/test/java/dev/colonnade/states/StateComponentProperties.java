package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.SystemBuilder;
import dev.colonnade.states.Trial.Serial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class StateComponentProperties {
    enum Hue {
        RED,
        GREEN,
        BLUE,
        GREY
    }

    /** Being sparse, it filters rows within a chunk. */
    record Exempt() {}

    private static final List<Hue> HUES = List.of(Hue.values());
    private static final StateComponent<Hue> HUE = StateComponent.of(Hue.class);
    private static final Query CHOSEN = Query.all().without(Exempt.class);

    @Property(seed = "1")
    void transitionsMatchAPlainModel(@ForAll boolean parallel, @ForAll boolean sparse, @ForAll boolean byHandle) {
        try (Trial trial = new Trial(Objects.hash(parallel, sparse, byHandle), parallel)) {
            World world = trial.world;
            world.define(Component.of(Exempt.class).sparse());
            world.define(sparse ? Component.of(Hue.class).sparse() : Component.of(Hue.class));
            Map<Entity, Hue> model = new HashMap<>();
            Set<Entity> chosen = new HashSet<>();
            for (int i = 0; i < Trial.ENTITIES; i++) {
                Hue hue = trial.pick(HUES);
                Entity entity = i < 77 ? world.spawn(hue) : world.spawn(hue, new Serial(i));
                model.put(entity, hue);
                if (trial.random.nextInt(5) == 0) {
                    world.set(entity, new Exempt());
                } else {
                    chosen.add(entity);
                }
            }
            List<Transition<Hue>> moves = new ArrayList<>();
            AtomicInteger moved = new AtomicInteger();
            Set<Entity> changed = new HashSet<>();
            trial.schedule
                    .system("watch")
                    .priority(-1)
                    .where(Query.all().changed(Hue.class))
                    .forEach((entity, _) -> changed.add(entity));
            trial.schedule.advance(0);
            SystemBuilder mover = trial.schedule.system("move").concurrent().writes(Hue.class);
            if (byHandle) {
                mover.where(CHOSEN).forEach((entity, frame) -> {
                    moved.addAndGet(moves.getLast().apply(frame, entity).moved() ? 1 : 0);
                    if (entity.index() % 500 == 0) {
                        trial.failIfAsked();
                    }
                });
            } else {
                mover.query(CHOSEN).run(frame -> {
                    moved.set(moves.getLast().apply(frame.select(CHOSEN)));
                    trial.failIfAsked();
                });
            }
            for (int step = 0; step < 10; step++) {
                Transition<Hue> move = HUE.transition(trial.pick(HUES), trial.pick(HUES));
                moves.add(move);
                moved.set(0);
                changed.clear();
                Set<Entity> expected = new HashSet<>();
                if (trial.frame(0)) {
                    chosen.stream()
                            .filter(entity -> model.get(entity) == move.from())
                            .forEach(expected::add);
                    expected.forEach(entity -> model.put(entity, move.to()));
                    assertThat(moved).hasValue(expected.size());
                }
                assertThat(changed).isEqualTo(expected);
                assertThat(model.keySet()).allMatch(entity -> world.get(entity, Hue.class) == model.get(entity));
                assertThat(HUE.count(world.select(CHOSEN)))
                        .hasSameSizeAs(HUES)
                        .allSatisfy((hue, count) -> assertThat(chosen.stream()
                                        .filter(entity -> model.get(entity) == hue)
                                        .count())
                                .isEqualTo((long) count));
            }
        }
    }
}
