package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ConstraintsProperties {
    private static final int SYSTEMS = 9;
    private static final int GROUPS = 3;
    private static final int STEPS = 6;

    record Cell(int value) {}

    /** Random settings, and a model that compares every pair of systems. System i is in group i % 3 if i is under 6. */
    private static final class Model {
        record Constraint(String subject, boolean before, String object) {}

        final List<Constraint> constraints = new ArrayList<>();
        final int[] priorities;
        final int[] periods;
        final int[] kinds;
        final boolean[] afterCommands = new boolean[SYSTEMS];
        final boolean[][] precedes = new boolean[SYSTEMS][SYSTEMS];
        final boolean[][] asksToPrecede = new boolean[SYSTEMS][SYSTEMS];

        Model(Random random) {
            priorities = random.ints(SYSTEMS, 0, 3).toArray();
            periods = random.ints(SYSTEMS, -2, 4).map(n -> Math.max(1, n)).toArray();
            kinds = random.ints(SYSTEMS, 0, 4).toArray();
            for (int i = 0; i < SYSTEMS; i++) {
                afterCommands[i] = random.nextInt(4) == 0;
            }
            for (int left = random.nextInt(7); left > 0; left--) {
                Constraint constraint = new Constraint(name(random), random.nextBoolean(), name(random));
                constraints.add(constraint);
                members(constraint.subject())
                        .forEach(a -> members(constraint.object()).forEach(b -> {
                            precedes[constraint.before() ? a : b][constraint.before() ? b : a] = true;
                            asksToPrecede[a][b] |= constraint.before();
                        }));
            }
        }

        /** Returns the order, which is short of some systems if there is a cycle. */
        List<Integer> order() {
            List<Integer> plain = IntStream.range(0, SYSTEMS)
                    .boxed()
                    .sorted(Comparator.comparingInt(i -> -priorities[i]))
                    .toList();
            int[] ranks = IntStream.range(0, SYSTEMS).map(plain::indexOf).toArray();
            for (int round = 0; round < SYSTEMS; round++) {
                for (int a = 0; a < SYSTEMS; a++) {
                    for (int b = 0; b < SYSTEMS; b++) {
                        ranks[a] = asksToPrecede[a][b] ? Math.min(ranks[a], ranks[b]) : ranks[a];
                    }
                }
            }
            List<Integer> order = new ArrayList<>();
            for (int round = 0; round < SYSTEMS; round++) {
                plain.stream()
                        .filter(b -> !order.contains(b)
                                && plain.stream().allMatch(a -> !precedes[a][b] || order.contains(a)))
                        .sorted(Comparator.comparingInt(i -> ranks[i]))
                        .findFirst()
                        .ifPresent(order::add);
            }
            return order;
        }

        /** Returns the cells' values after the steps, in ascending order. */
        int[] run(int cells) {
            List<Integer> values =
                    new ArrayList<>(IntStream.range(0, cells).boxed().toList());
            List<Integer> spawned = new ArrayList<>();
            for (int step = 0; step < STEPS; step++) {
                for (int i : order()) {
                    if (afterCommands[i]) {
                        values.addAll(spawned);
                        spawned.clear();
                    }
                    if ((step + 1) % periods[i] != 0 || (i < 6 && i % GROUPS == 0 && step % 3 == 0)) {
                        continue;
                    }
                    if (kinds[i] == 0) {
                        values.stream().filter(value -> value % 1_000 == 0).forEach(value -> spawned.add(value + 1));
                    } else {
                        values.replaceAll(value -> value * 31 + i + periods[i]);
                    }
                }
                values.addAll(spawned);
                spawned.clear();
            }
            return values.stream().mapToInt(Integer::intValue).sorted().toArray();
        }

        List<SystemBuilder> describe(Schedule schedule) {
            List<SystemBuilder> systems = new ArrayList<>();
            for (int i = 0; i < SYSTEMS; i++) {
                SystemBuilder system = schedule.system("s" + i).priority(priorities[i]);
                systems.add(i < 6 ? system.group("g" + i % GROUPS) : system.in(Phase.FIXED_UPDATE));
            }
            IntStream.range(0, GROUPS)
                    .forEach(i -> schedule.groups().configure("g" + i).in(Phase.FIXED_UPDATE));
            for (Constraint each : constraints) {
                String[] object = {each.object()};
                String[] before = each.before() ? object : new String[0];
                String[] after = each.before() ? new String[0] : object;
                if (each.subject().startsWith("g")) {
                    schedule.groups().configure(each.subject()).before(before).after(after);
                } else {
                    systems.get(members(each.subject()).sum()).before(before).after(after);
                }
            }
            return systems;
        }

        private static String name(Random random) {
            return random.nextInt(3) == 0 ? "g" + random.nextInt(GROUPS) : "s" + random.nextInt(SYSTEMS);
        }

        private static IntStream members(String name) {
            int number = name.charAt(1) - '0';
            return name.startsWith("g") ? IntStream.of(number, number + GROUPS) : IntStream.of(number);
        }
    }

    @Property(seed = "1", tries = 300)
    void orderAndCyclesAreThoseOfTheModel(@ForAll long seed) {
        Model model = new Model(new Random(seed));
        try (World world = World.create();
                Schedule schedule = Schedule.builder(world).threads(1).build()) {
            List<SystemBuilder> systems = model.describe(schedule);
            List<Integer> ran = new ArrayList<>();
            IntStream.range(0, SYSTEMS).forEach(i -> systems.get(i).run(_ -> ran.add(i)));
            if (model.order().size() < SYSTEMS) {
                assertThat(catchThrowableOfType(ColonnadeException.class, () -> schedule.step(1))
                                .code())
                        .isEqualTo(SchedulerError.INVALID_ORDER);
            } else {
                schedule.step(1);
                assertThat(ran).isEqualTo(model.order());
            }
        }
    }

    @Property(seed = "1", tries = 6)
    void randomOrdersGiveTheModelsWorldAtOneTwoAndEightThreads(@ForAll long seed) {
        Random random = new Random(seed);
        Model model = new Model(random);
        while (model.order().size() < SYSTEMS || model.constraints.size() < 3) {
            model = new Model(random);
        }
        int[] expected = model.run(Scene.CROWD);
        List<Long> hashes = new ArrayList<>();
        for (int threads : new int[] {1, 2, 8}) {
            try (World world = World.create();
                    Schedule schedule = Schedule.builder(world)
                            .threads(threads)
                            .fixedStep(1)
                            .build()) {
                world.spawnMany(Scene.CROWD, Cell.class, Cell::new);
                addBodies(model, schedule);
                schedule.stepFixed(STEPS);
                IntStream.Builder values = IntStream.builder();
                world.select(Query.all()).forEach(Cell.class, (_, cell) -> values.add(cell.value()));
                assertThat(Arrays.mismatch(values.build().sorted().toArray(), expected))
                        .isEqualTo(-1);
                hashes.add(Snapshot.hash(world));
            }
        }
        assertThat(hashes).containsOnly(hashes.getFirst());
    }

    private static void addBodies(Model model, Schedule schedule) {
        List<SystemBuilder> systems = model.describe(schedule);
        schedule.groups().configure("g0").runIf(_ -> schedule.clock().steps() % 3 != 0);
        IntStream.range(0, SYSTEMS).forEach(i -> {
            SystemBuilder system = systems.get(i).every(model.periods[i]);
            if (model.afterCommands[i]) {
                system.afterCommands();
            }
            switch (model.kinds[i]) {
                case 0 ->
                    system.concurrent().forEach(Cell.class, (_, cell, frame) -> {
                        if (cell.value() % 1_000 == 0) {
                            frame.commands().spawnLater(new Cell(cell.value() + 1));
                        }
                    });
                case 1 ->
                    system.forEach(
                            Cell.class,
                            (entity, cell, frame) ->
                                    frame.set(entity, new Cell(cell.value() * 31 + i + (int) frame.dt())));
                default -> system.update(Cell.class, (cell, tick) -> new Cell(cell.value() * 31 + i + (int) tick.dt()));
            }
        });
    }
}
