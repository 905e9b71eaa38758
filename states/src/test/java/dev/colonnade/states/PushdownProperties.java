package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PushdownProperties {
    enum Act {
        IDLE,
        WALK,
        ATTACK
    }

    /** The key, which also holds a digest of the callbacks that its entity has had. */
    record Diary(int digest) {}

    private static final List<Act> ACTS = List.of(Act.values());
    private static final int DEPTH = 3;
    private static final float DT = 0.25f;

    private record Level(Act act, float time) {}

    /** One entity's stack on the heap. */
    private static final class Model {
        final List<Level> stack = new ArrayList<>();
        boolean started;
        int digest;

        void tick(long step, Entity entity) {
            start();
            if (!stack.isEmpty()) {
                Level top = stack.removeLast();
                stack.add(new Level(top.act(), top.time() + DT));
                note("update", top.act(), top.time() + DT);
                int roll = Trial.roll(step, entity.index(), 12);
                if (roll < 3 && stack.size() < DEPTH) {
                    push(ACTS.get(roll));
                } else if (roll >= 3 && roll <= 6) {
                    note("leave", stack.removeLast().act(), 0);
                    if (roll < 6) {
                        enter(ACTS.get(roll - 3));
                    } else if (!stack.isEmpty()) {
                        note("resume", stack.getLast().act(), stack.getLast().time());
                    }
                }
            }
        }

        void push(Act act) {
            start();
            if (!stack.isEmpty()) {
                note("suspend", stack.getLast().act(), 0);
            }
            enter(act);
        }

        private void start() {
            if (!started) {
                started = true;
                enter(Act.IDLE);
            }
        }

        private void enter(Act act) {
            stack.add(new Level(act, 0));
            note("enter", act, 0);
        }

        private void note(String callback, Act act, float time) {
            digest = Objects.hash(digest, callback, act.name(), time);
        }

        List<Act> acts() {
            return started ? stack.stream().map(Level::act).toList() : List.of(Act.IDLE);
        }
    }

    private record Writer(Act act, long seed, Trial trial, List<Pushdown<Act>> machine) implements Behaviour<Act> {
        @Override
        public Move<Act> update(Entity entity, Frame frame, float time) {
            note("update", entity, frame, time);
            if (entity.index() % 1_000 == 999) {
                trial.failIfAsked();
            }
            int roll = Trial.roll(seed + frame.step(), entity.index(), 12);
            return switch (roll) {
                case 0, 1, 2 ->
                    machine.getFirst().stack(entity).size() < DEPTH ? Move.push(ACTS.get(roll)) : Move.stay();
                case 3, 4, 5 -> Move.replace(ACTS.get(roll - 3));
                case 6 -> Move.pop();
                default -> Move.stay();
            };
        }

        @Override
        public void enter(Entity entity, Frame frame, boolean resumed, float time) {
            note(resumed ? "resume" : "enter", entity, frame, time);
        }

        @Override
        public void suspend(Entity entity, Frame frame) {
            note("suspend", entity, frame, 0);
        }

        @Override
        public void leave(Entity entity, Frame frame) {
            note("leave", entity, frame, 0);
        }

        private void note(String callback, Entity entity, Frame frame, float time) {
            frame.set(
                    entity,
                    new Diary(Objects.hash(frame.get(entity, Diary.class).digest(), callback, act.name(), time)));
        }
    }

    @Property(seed = "1")
    void stacksTimersAndCallbacksMatchAPlainModel(
            @ForAll boolean parallel, @ForAll @IntRange(min = 1, max = 2) int seed) {
        try (Trial trial = new Trial(seed, parallel)) {
            World world = trial.world;
            List<Pushdown<Act>> holder = new ArrayList<>();
            var builder = Pushdown.builder(Diary.class, Act.class)
                    .startingIn(Act.IDLE)
                    .depth(DEPTH);
            ACTS.forEach(act -> builder.state(act, new Writer(act, seed, trial, holder)));
            Pushdown<Act> machine = builder.install(trial.schedule);
            holder.add(machine);
            if (parallel) {
                machine.system().concurrent();
            }
            Map<Entity, Model> models = new HashMap<>();
            for (int step = 0; step < 8; step++) {
                for (Entity entity : world.select(Query.all()).entities()) {
                    Model model = Objects.requireNonNull(models.get(entity));
                    int roll = trial.random.nextInt(20);
                    if (roll == 3) {
                        world.despawn(entity);
                        models.remove(entity);
                    } else if (roll < 3 && model.acts().size() < DEPTH) {
                        machine.push(entity, ACTS.get(roll));
                        model.push(ACTS.get(roll));
                    }
                }
                while (models.size() < Trial.ENTITIES) {
                    models.put(world.spawn(new Diary(0)), new Model());
                }
                long salt = (long) seed + step;
                if (trial.frame(DT)) {
                    models.forEach((entity, model) -> model.tick(salt, entity));
                }
                assertThat(models.entrySet()).allMatch(each -> agrees(world, machine, each.getKey(), each.getValue()));
            }
        }
    }

    private static boolean agrees(World world, Pushdown<Act> machine, Entity entity, Model model) {
        return machine.stack(entity).equals(model.acts())
                && machine.time(entity)
                        == (model.stack.isEmpty() ? 0 : model.stack.getLast().time())
                && world.get(entity, Diary.class).digest() == model.digest;
    }
}
