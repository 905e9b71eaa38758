package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Selection;
import dev.colonnade.core.World;
import dev.colonnade.states.Trial.Serial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class WorldStateProperties {
    private static final List<String> VARIANTS = List.of("a", "b", "c");
    private static final StateMachine<String> MODE = StateMachine.of("Mode", VARIANTS);

    private record Request(String variant, boolean forced) {}

    private record Mark(boolean onExit, String variant) {}

    /** What one entity does in one frame. */
    private record Deed(Optional<Request> request, Optional<Mark> mark) {
        static Deed of(long step, int id) {
            int roll = Trial.roll(step, id, 3_000);
            String variant = VARIANTS.get(roll % 3);
            return new Deed(
                    roll < 6 ? Optional.of(new Request(variant, roll < 3)) : Optional.empty(),
                    roll >= 2_700 ? Optional.of(new Mark(roll % 2 == 0, variant)) : Optional.empty());
        }
    }

    private static final class Model {
        final Set<Entity> alive = new HashSet<>();
        final Map<Entity, Mark> marks = new HashMap<>();
        final List<String> log = new ArrayList<>();
        String current = "a";
        String previous = "a";
        Optional<Request> request = Optional.empty();

        void startFrame() {
            request.filter(due -> due.forced() || !due.variant().equals(current))
                    .ifPresent(due -> {
                        previous = current;
                        current = due.variant();
                        cross(new Mark(true, previous));
                        cross(new Mark(false, current));
                    });
            request = Optional.empty();
        }

        private void cross(Mark boundary) {
            alive.removeIf(entity -> boundary.equals(marks.get(entity)));
            log.add(boundary + " with " + alive.size());
        }
    }

    @Property(seed = "1")
    void requestsAndMarksFromWorkersMatchAPlainModel(
            @ForAll boolean parallel, @ForAll @IntRange(min = 1, max = 2) int seed) {
        try (Trial trial = new Trial(seed, parallel)) {
            World world = trial.world;
            Selection all = world.select(Query.all());
            States states = States.install(trial.schedule, MODE);
            Model model = new Model();
            List<String> log = new ArrayList<>();
            Map<Entity, Integer> visited = new LinkedHashMap<>();
            for (String variant : VARIANTS) {
                states.onExit(MODE, variant, _ -> log.add(new Mark(true, variant) + " with " + all.count()));
                states.onEnter(MODE, variant, _ -> log.add(new Mark(false, variant) + " with " + all.count()));
            }
            trial.schedule.onFrameStart(
                    _ -> all.forEach(Serial.class, (entity, id) -> visited.put(entity, id.number())));
            trial.schedule.system("act").concurrent().forEach(Serial.class, (entity, id, frame) -> {
                Deed deed = Deed.of(seed + frame.step(), id.number());
                deed.request().ifPresent(request -> request(states, request));
                deed.mark().filter(_ -> !model.marks.containsKey(entity)).ifPresent(mark -> mark(states, entity, mark));
                if (id.number() % 1_000 == 0) {
                    trial.failIfAsked();
                }
            });
            for (int step = 0; step < 12; step++) {
                all.entities().stream()
                        .filter(_ -> trial.random.nextInt(10) == 0)
                        .peek(model.alive::remove)
                        .forEach(world::despawn);
                while (model.alive.size() < Trial.ENTITIES) {
                    model.alive.add(
                            world.spawn(new Serial(model.alive.size() % 10 == 0 ? 0 : trial.random.nextInt(1 << 20))));
                }
                model.startFrame();
                visited.clear();
                long salt = (long) seed + step;
                if (trial.frame(0)) {
                    visited.forEach((entity, id) -> {
                        Deed deed = Deed.of(salt, id);
                        model.request = deed.request().or(() -> model.request);
                        deed.mark().ifPresent(mark -> model.marks.putIfAbsent(entity, mark));
                    });
                }
                assertThat(List.of(states.current(MODE), states.previous(MODE)))
                        .containsExactly(model.current, model.previous);
                assertThat(states.requested(MODE)).isEqualTo(model.request.map(Request::variant));
                assertThat(new HashSet<>(all.entities())).isEqualTo(model.alive);
                assertThat(log).isEqualTo(model.log);
            }
        }
    }

    private static void request(States states, Request request) {
        if (request.forced()) {
            states.requestForced(MODE, request.variant());
        } else {
            states.request(MODE, request.variant());
        }
    }

    private static void mark(States states, Entity entity, Mark mark) {
        if (mark.onExit()) {
            states.despawnOnExit(entity, MODE, mark.variant());
        } else {
            states.despawnOnEnter(entity, MODE, mark.variant());
        }
    }
}
