package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.CommandBuffer;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Lookup;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Indexes and terms on boolean fields, after every way of writing, against a map that is searched by scanning. */
class FieldQueryProperties {
    record Unit(int id, boolean awake, String name) {}

    record Tag() {}

    record Probe(int id, long found) {}

    private static final Component<Unit> UNIT =
            Component.of(Unit.class).indexedBy("id").indexedBy("name");
    private static final IntField ID = UNIT.intField("id");
    private static final BooleanField AWAKE = UNIT.booleanField("awake");
    private static final Query UNITS = Query.all().with(Unit.class);

    @Property(tries = 8, seed = "19", shrinking = ShrinkingMode.OFF)
    void searchesAndTermsAgreeWithAScan(@ForAll long seed) {
        Random random = new Random(seed);
        try (World world = World.create();
                Schedule schedule = Schedule.builder(world)
                        .simd(Simd.EAGER)
                        .threads(List.of(1, 2, 8).get(random.nextInt(3)))
                        .build()) {
            Run run = new Run(world, schedule, random);
            for (int step = 0; step < 60; step++) {
                run.change();
                if (random.nextInt(3) > 0) {
                    run.check();
                }
            }
            run.checkFromWorkers();
        }
    }

    private static final class Run {
        private final World world;
        private final Schedule schedule;
        private final Random random;
        private final int ids;
        private final boolean sparse;
        private final Checkpoint checkpoint;
        private Map<Entity, Unit> model = new HashMap<>();
        private Map<Entity, Unit> captured;
        private int systems;

        Run(World world, Schedule schedule, Random random) {
            this.world = world;
            this.schedule = schedule;
            this.random = random;
            this.ids = random.nextBoolean() ? 30 : 20_000;
            this.sparse = random.nextInt(3) == 0;
            world.define(sparse ? UNIT.sparse() : UNIT, Tag.class, Probe.class);
            spawnMany(random.nextInt(3) == 0 ? 9000 : 100);
            checkpoint = Checkpoint.of(world);
            captured = Map.copyOf(model);
        }

        void change() {
            boolean awake = random.nextBoolean();
            Query some = Query.all().is(AWAKE, awake);
            int shift = 1 + random.nextInt(5);
            UnaryOperator<Unit> shifted =
                    unit -> unit.awake() == awake ? new Unit(unit.id() + shift, awake, unit.name()) : unit;
            Entity entity = any();
            Unit value = unit();
            switch (random.nextInt(17)) {
                case 0 -> model.put(world.spawn(value), value);
                case 1 -> spawnMany(random.nextInt(300));
                case 2 -> {
                    world.set(entity, value);
                    model.put(entity, value);
                }
                case 3 -> {
                    var _ = awake ? world.despawn(entity) : world.remove(entity, Unit.class);
                    model.remove(entity);
                }
                case 4 -> {
                    // The row moves before any search has read it.
                    world.set(entity, value);
                    model.put(entity, value);
                    world.set(entity, new Tag());
                }
                case 5 -> world.select(some).set(new Tag());
                case 6 -> world.select(awake ? UNITS : some).remove(Tag.class);
                case 7 -> commands();
                case 8 -> {
                    step(system -> system.where(some)
                            .update(Unit.class, (unit, _) -> new Unit(unit.id() + shift, unit.awake(), unit.name())));
                    model.replaceAll((_, unit) -> shifted.apply(unit));
                }
                case 9 -> {
                    if (sparse) {
                        step(system -> system.where(some)
                                .concurrent()
                                .writes(Unit.class)
                                .forEach(Unit.class, (own, unit, frame) -> frame.set(own, shifted.apply(unit))));
                    } else {
                        step(system -> system.columns(some.write(Unit.class), (rows, _) -> {
                            var column = rows.write(ID);
                            IntStream.range(0, rows.size()).forEach(row -> column.set(row, column.get(row) + shift));
                        }));
                    }
                    model.replaceAll((_, unit) -> shifted.apply(unit));
                }
                case 10 ->
                    Scene.refused(
                            SchedulerError.SYSTEM_FAILED,
                            () -> step(system -> system.run(frame -> {
                                frame.set(entity, value);
                                Scene.failIf(frame.entitiesWith(ID, value.id()).contains(entity));
                            })));
                case 11 -> {
                    checkpoint.capture();
                    captured = Map.copyOf(model);
                }
                case 12 -> {
                    checkpoint.rewind();
                    model = new HashMap<>(captured);
                }
                case 13 -> {
                    Snapshot saved = Snapshot.of(world);
                    world.select(some).set(value);
                    var _ = world.entityWith(ID, 0);
                    saved.restore(world);
                }
                case 14 ->
                    model.put(
                            Snapshot.of(world, List.of(entity))
                                    .importInto(world)
                                    .getFirst(),
                            model.get(entity));
                case 15 -> {
                    world.select(some.with(Tag.class)).entities().forEach(model::remove);
                    world.select(some.with(Tag.class)).despawn();
                }
                default -> {
                    world.select(some).set(value);
                    model.replaceAll((_, unit) -> unit.awake() == awake ? value : unit);
                }
            }
        }

        void check() {
            for (int i = 0; i < 4; i++) {
                Unit wanted = i == 0 ? unit() : model.get(any());
                List<Entity> holders = scan(unit -> unit.id() == wanted.id());
                assertThat(world.entitiesWith(ID, wanted.id()).equals(holders)).isTrue();
                assertThat(world.entityWith(ID, wanted.id()))
                        .isEqualTo(holders.stream().findFirst());
                assertThat(world.entitiesWith(UNIT.field("name"), wanted.name())
                                .equals(scan(unit -> unit.name().equals(wanted.name()))))
                        .isTrue();
            }
            boolean awake = random.nextBoolean();
            List<Entity> selected = world.select(Query.all().is(AWAKE, awake)).entities();
            selected.sort(Comparator.comparingInt(Entity::index));
            assertThat(selected.equals(scan(unit -> unit.awake() == awake))).isTrue();
            if (model.size() < 1000 || random.nextInt(8) == 0) {
                // Each entity must be found under its own id, and not only those that were drawn above.
                Map<Integer, Integer> counts = new HashMap<>();
                model.values().forEach(unit -> counts.merge(unit.id(), 1, Integer::sum));
                counts.forEach((id, count) ->
                        assertThat(world.entitiesWith(ID, id).size()).isEqualTo(count));
            }
        }

        void checkFromWorkers() {
            world.spawnMany(9000, Probe.class, number -> new Probe(number % 20 == 0 ? number / 20 : -number, 1));
            world.select(UNITS.with(Tag.class)).entities().forEach(model::remove);
            world.select(UNITS.with(Tag.class)).despawn();
            step(system -> system.looksUp(Unit.class)
                    .update(Probe.class, (probe, tick) -> new Probe(probe.id(), first(tick, probe.id()))));
            Map<Integer, Entity> lowest = new HashMap<>();
            scan(_ -> true)
                    .forEach(entity -> lowest.putIfAbsent(model.get(entity).id(), entity));
            world.select(Query.all())
                    .forEach(
                            Probe.class,
                            (_, probe) -> assertThat(probe.found())
                                    .isEqualTo(lowest.getOrDefault(probe.id(), Entity.NONE)
                                            .toLong()));
        }

        private static long first(Lookup lookup, int id) {
            return lookup.entityWith(ID, id).orElse(Entity.NONE).toLong();
        }

        /** Long runs of like commands are played in batches. */
        private void commands() {
            CommandBuffer commands = world.newCommandBuffer();
            List<Entity> known = scan(_ -> true);
            int kind = random.nextInt(4);
            for (int left = 30; left > 0 && !known.isEmpty(); left--) {
                Entity entity = known.remove(random.nextInt(known.size()));
                Unit value = unit();
                switch (kind) {
                    case 0 -> model.put(commands.spawn(value), value);
                    case 1 -> {
                        commands.set(entity, value);
                        model.put(entity, value);
                    }
                    case 2 -> commands.set(entity, new Tag());
                    default -> {
                        commands.despawn(entity);
                        model.remove(entity);
                    }
                }
            }
            commands.apply();
        }

        private void spawnMany(int count) {
            List<Unit> units = IntStream.range(0, count).mapToObj(_ -> unit()).toList();
            List<Entity> spawned = world.spawnColumns(
                    List.of(Unit.class),
                    spawner -> units.forEach(unit -> spawner.add(
                            1,
                            List.of(new int[] {unit.id()}, new boolean[] {unit.awake()}, new String[] {unit.name()}))));
            IntStream.range(0, count).forEach(row -> model.put(spawned.get(row), units.get(row)));
        }

        private void step(Consumer<SystemBuilder> body) {
            String name = "system " + systems++;
            body.accept(schedule.system(name));
            try {
                schedule.advance(0);
            } finally {
                schedule.remove(name);
            }
        }

        private Entity any() {
            if (model.isEmpty()) {
                spawnMany(20);
            }
            return new ArrayList<>(model.keySet()).get(random.nextInt(model.size()));
        }

        private Unit unit() {
            return new Unit(random.nextInt(ids), random.nextBoolean(), "unit " + random.nextInt(ids));
        }

        private List<Entity> scan(Predicate<Unit> test) {
            List<Entity> found = new ArrayList<>();
            model.forEach((entity, unit) -> {
                if (test.test(unit)) {
                    found.add(entity);
                }
            });
            found.sort(Comparator.comparingInt(Entity::index));
            return found;
        }
    }
}
