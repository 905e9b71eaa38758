package dev.colonnade.scheduler;

import static dev.colonnade.scheduler.EdgeModel.KNOWS;
import static dev.colonnade.scheduler.EdgeModel.LIKES;
import static dev.colonnade.scheduler.EdgeModel.OWES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Commands;
import dev.colonnade.core.Component;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Linked;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.EdgeModel.Debt;
import dev.colonnade.scheduler.EdgeModel.Edge;
import dev.colonnade.scheduler.EdgeModel.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Links and relations, with their walks, queries and hooks, against an {@link EdgeModel}. */
class EdgeProperties {
    /** Its entity's index, so that the model knows it. */
    record Id(int number) {}

    record Sum(int hash) {}

    record Doomed() {}

    record Agent(Id id, Sum sum) implements Bundle {}

    private static final IntField NUMBER = Component.of(Id.class).intField("number");

    @Property(seed = "1", tries = 2, shrinking = ShrinkingMode.OFF)
    void edgesAgreeWithTheModelAcrossRewindsAtAnyThreadCount(@ForAll long seed) {
        assertThat(run(seed, 4)).isEqualTo(run(seed, 1));
    }

    private static long run(long seed, int threads) {
        try (World world = World.create();
                Schedule schedule = Schedule.builder(world).threads(threads).build()) {
            new Run(world, schedule, new Random(seed)).play();
            return Snapshot.hash(world);
        }
    }

    private static final class Run {
        /** The entities that get edges: every eighth, so that they are in several chunks. */
        private static final int SPACING = 8;

        private final World world;
        private final Schedule schedule;
        private final Random random;
        private final Set<Edge> hooked = new HashSet<>();
        private final Map<Kind, Set<Entity>> seenChanged = new HashMap<>();
        private final Map<Entity, Consumer<Commands>> planned = new HashMap<>();
        private EdgeModel model = new EdgeModel();
        private Entity hub = Entity.NONE;
        private boolean failing;

        Run(World world, Schedule schedule, Random random) {
            this.world = world;
            this.schedule = schedule;
            this.random = random;
        }

        void play() {
            world.spawnMany(600 * SPACING, Agent.class, i -> new Agent(new Id(i), new Sum(0)));
            world.select(Query.all()).entities().stream()
                    .filter(entity -> entity.index() % SPACING == 0)
                    .forEach(model.alive::add);
            hub = pick();
            addHooks();
            addSystems();
            addInBulk();
            frame();
            try (Checkpoint checkpoint = Checkpoint.of(world)) {
                EdgeModel saved = model.copy();
                for (int round = 1; round <= 14; round++) {
                    for (int edits = 0; edits < 60; edits++) {
                        edit();
                    }
                    switch (round % 7) {
                        case 1 -> addInBulk();
                        case 2 -> {
                            checkpoint.capture();
                            saved = model.copy();
                        }
                        case 3 -> {
                            world.despawn(hub);
                            model.despawn(hub);
                            world.shrink();
                        }
                        case 4 -> {
                            checkpoint.rewind();
                            replaced(saved.copy());
                        }
                        case 5 -> restore();
                        default -> despawnInBatch();
                    }
                    hub = model.alive.contains(hub) ? hub : pick();
                    frame();
                }
            }
        }

        private void addHooks() {
            for (Kind kind : Kind.values()) {
                BiConsumer<Entity, Entity> made = (source, target) ->
                        assertThat(hooked.add(kind.edge(source, target))).isTrue();
                BiConsumer<Entity, Entity> cut = (source, target) -> assertThat(world.isAlive(source)
                                && world.isAlive(target)
                                && hooked.remove(kind.edge(source, target)))
                        .isTrue();
                if (kind.isLink()) {
                    world.hooks().onLink(kind.link(), made);
                    world.hooks().onUnlink(kind.link(), cut);
                } else {
                    world.hooks().onRelate(kind.relation(), made);
                    world.hooks().onUnrelate(kind.relation(), cut);
                }
            }
        }

        private void addSystems() {
            schedule.system("walk").looksUp(Id.class).update(Sum.class, Entity.class, (_, self, tick) -> {
                int hash = 0;
                for (Linked<Debt> other = tick.linked(self, OWES); other.next(); ) {
                    hash = 31 * hash + other.get(NUMBER) + other.value().amount();
                }
                for (Linked<Debt> other = tick.sources(self, OWES); other.next(); ) {
                    hash = 31 * hash + other.entity().index() + other.value().amount();
                }
                for (Linked<Void> other = tick.linked(self, KNOWS); other.next(); ) {
                    hash = 31 * hash + other.get(Id.class).number();
                }
                for (Linked<Void> other = tick.sources(self, LIKES); other.next(); ) {
                    hash = 31 * hash + other.get(NUMBER);
                }
                for (Linked<Void> other = tick.children(self); other.next(); ) {
                    hash = 31 * hash + other.get(NUMBER);
                }
                return new Sum(hash);
            });
            for (Kind kind : Kind.values()) {
                Set<Entity> seen = ConcurrentHashMap.newKeySet();
                seenChanged.put(kind, seen);
                schedule.system("watch " + kind)
                        .concurrent()
                        .where(
                                kind.isLink()
                                        ? Query.all().changed(kind.link())
                                        : Query.all().changed(kind.relation()))
                        .forEach((entity, _) -> seen.add(entity));
            }
            schedule.system("edit")
                    .concurrent()
                    .forEach((entity, frame) ->
                            planned.getOrDefault(entity, _ -> {}).accept(frame.commands()));
            schedule.system("fail").runIf(_ -> failing).run(frame -> {
                model.alive.stream()
                        .filter(other -> !other.equals(hub))
                        .forEach(other -> frame.commands().link(hub, OWES, other, new Debt(-1)));
                throw new IllegalStateException("undone");
            });
        }

        private void edit() {
            Entity source = pick();
            Entity target = random.nextInt(3) == 0 && model.alive.contains(hub) ? hub : pick();
            Kind kind = List.of(Kind.values()).get(random.nextInt(4));
            switch (random.nextInt(16)) {
                case 0 -> {
                    world.despawn(source);
                    model.despawn(source);
                }
                case 1, 2 -> {
                    Entity born = world.spawn(new Sum(0));
                    world.set(born, new Id(born.index()));
                    model.alive.add(born);
                }
                case 3 -> {
                    model.disabled.forEach(entity -> world.remove(entity, Disabled.class));
                    model.disabled.clear();
                }
                case 4, 5 -> {
                    world.set(source, new Disabled());
                    model.disabled.add(source);
                    put(kind, source, target);
                }
                case 6 -> {
                    world.links(kind.link()).removeAll(source);
                    model.cut(model.touching(source).stream()
                            .filter(edge ->
                                    edge.kind().isLink() && edge.kind().link().equals(kind.link()))
                            .toList());
                }
                case 7, 8, 9 ->
                    model.touching(source).stream().findAny().ifPresent(edge -> {
                        assertThat(
                                        edge.kind().isLink()
                                                ? world.links(edge.kind().link())
                                                        .remove(edge.source(), edge.target())
                                                : world.edges(edge.kind().relation())
                                                        .unrelate(edge.source()))
                                .isTrue();
                        model.cut(List.of(edge));
                    });
                default -> put(kind, source, target);
            }
        }

        private void put(Kind kind, Entity source, Entity target) {
            if (isAllowed(kind, source, target)) {
                int amount = random.nextInt(100);
                boolean isNew = !model.edges.containsKey(kind.edge(source, target));
                switch (kind) {
                    case KNOWS -> assertEquals(isNew, world.links(KNOWS).add(source, target));
                    case OWES -> assertEquals(isNew, world.links(OWES).set(source, target, new Debt(amount)));
                    default -> world.edges(kind.relation()).relate(source, target);
                }
                model.put(kind, source, target, amount);
            }
        }

        /** A parent has a lower index than its child, so there is no cycle. */
        private static boolean isAllowed(Kind kind, Entity source, Entity target) {
            return kind == Kind.PARENT ? source.index() > target.index() : !source.equals(target);
        }

        private void addInBulk() {
            List<Edge> pairs = Stream.generate(() ->
                            new Edge(Kind.OWES, pick(), random.nextInt(4) > 0 && world.isAlive(hub) ? hub : pick()))
                    .filter(edge -> !edge.source().equals(edge.target()))
                    .limit(600)
                    .toList();
            world.links(KNOWS)
                    .addAll(
                            pairs.size(),
                            i -> pairs.get(i).source(),
                            i -> pairs.get(i).target());
            world.links(OWES)
                    .setAll(
                            pairs.size(),
                            i -> pairs.get(i).source(),
                            i -> pairs.get(i).target(),
                            Debt::new);
            for (int i = 0; i < pairs.size(); i++) {
                model.put(Kind.KNOWS, pairs.get(i).source(), pairs.get(i).target(), 0);
                model.put(Kind.OWES, pairs.get(i).source(), pairs.get(i).target(), i);
            }
        }

        private void despawnInBatch() {
            List<Entity> doomed = Stream.generate(this::pick).limit(20).toList();
            doomed.forEach(entity -> world.set(entity, new Doomed()));
            world.select(Query.all().includingDisabled().with(Doomed.class)).despawn();
            doomed.forEach(model::despawn);
        }

        private void restore() {
            long hash = Snapshot.hash(world);
            Snapshot snapshot = Snapshot.of(world);
            world.links(OWES).clear();
            world.clear();
            assertThat(hooked).isEmpty();
            snapshot.restore(world);
            assertThat(Snapshot.hash(world)).isEqualTo(hash);
            for (Kind kind : Kind.values()) {
                model.changed.put(kind, new HashSet<>(model.lists(kind, false).keySet()));
            }
            replaced(model);
        }

        /** No hook fires for a rewind or a restore. */
        private void replaced(EdgeModel now) {
            model = now;
            hooked.clear();
            hooked.addAll(now.edges.keySet());
        }

        /** Runs the systems, which see the world as the model has it, and whose commands then change both. */
        private void frame() {
            checkReads();
            EdgeModel before = model.copy();
            model.changed.values().forEach(sources -> sources.retainAll(model.disabled));
            planCommands();
            seenChanged.values().forEach(Set::clear);
            EdgeModel after = model;
            model = before;
            failing = random.nextInt(3) == 0;
            if (failing) {
                assertThrows(ColonnadeException.class, () -> schedule.step(1));
            } else {
                schedule.step(1);
            }
            for (Kind kind : Kind.values()) {
                before.changed(kind).retainAll(new HashSet<>(before.alive));
                before.changed(kind).removeAll(before.disabled);
                assertEquals(before.changed(kind), seenChanged.get(kind), "changed " + kind);
            }
            checkSums(before);
            model = after;
            assertEquals(model.edges.keySet(), hooked);
        }

        private void planCommands() {
            planned.clear();
            for (Entity source : world.select(Query.all()).entities()) {
                if (source.index() % SPACING != 0 || random.nextInt(10) > 0 || !model.alive.contains(source)) {
                    continue;
                }
                Kind kind = List.of(Kind.values()).get(random.nextInt(4));
                Entity target = random.nextBoolean() ? hub : pick();
                int amount = random.nextInt(100);
                if (random.nextBoolean()) {
                    planned.put(
                            source,
                            kind.isLink()
                                    ? commands -> commands.unlink(source, kind.link(), target)
                                    : commands -> commands.unrelate(source, kind.relation()));
                    model.remove(kind, source, target);
                } else if (isAllowed(kind, source, target)) {
                    planned.put(
                            source,
                            switch (kind) {
                                case KNOWS -> commands -> commands.link(source, KNOWS, target);
                                case OWES -> commands -> commands.link(source, OWES, target, new Debt(amount));
                                default -> commands -> commands.relate(source, kind.relation(), target);
                            });
                    model.put(kind, source, target, amount);
                }
            }
        }

        private void checkSums(EdgeModel seen) {
            Map<Entity, Integer> sums = new HashMap<>();
            for (Kind kind : List.of(Kind.OWES, Kind.KNOWS, Kind.LIKES, Kind.PARENT)) {
                for (boolean sources : kind == Kind.OWES ? List.of(false, true) : List.of(true)) {
                    seen.lists(kind, sources)
                            .forEach((self, others) -> others.forEach(other -> {
                                Edge edge = sources ? kind.edge(other, self) : kind.edge(self, other);
                                int amount = kind == Kind.OWES ? seen.edges.getOrDefault(edge, 0) : 0;
                                sums.put(self, 31 * sums.getOrDefault(self, 0) + other.index() + amount);
                            }));
                }
            }
            seen.alive.stream()
                    .filter(entity -> !seen.disabled.contains(entity))
                    .forEach(entity -> assertEquals(
                            sums.getOrDefault(entity, 0),
                            world.get(entity, Sum.class).hash()));
        }

        private void checkReads() {
            List<Entity> stored = world.select(Query.all()).entities();
            for (Kind kind : Kind.values()) {
                Map<Entity, List<Entity>> targets = model.lists(kind, false);
                Map<Entity, List<Entity>> sources = model.lists(kind, true);
                Query all = Query.all();
                boolean link = kind.isLink();
                check(stored, link ? all.hasTarget(kind.link()) : all.hasTarget(kind.relation()), targets::containsKey);
                check(
                        stored,
                        link ? all.hasNoTarget(kind.link()) : all.hasNoTarget(kind.relation()),
                        entity -> !targets.containsKey(entity));
                check(
                        stored,
                        link ? all.hasSources(kind.link()) : all.hasSources(kind.relation()),
                        sources::containsKey);
                for (Entity target : List.of(hub, pick(), Entity.NONE)) {
                    check(
                            stored,
                            link ? all.related(kind.link(), target) : all.related(kind.relation(), target),
                            new HashSet<>(sources.getOrDefault(target, List.of()))::contains);
                }
                List<Edge> streamed = new ArrayList<>();
                BiConsumer<Entity, Entity> visitor = (source, target) -> streamed.add(new Edge(kind, source, target));
                if (link) {
                    world.links(kind.link()).forEach(visitor);
                    assertEquals(streamed.size(), world.links(kind.link()).size());
                    assertEquals(
                            sources.getOrDefault(hub, List.of()),
                            world.links(kind.link()).sources(hub));
                } else {
                    world.edges(kind.relation()).forEach(visitor);
                }
                assertEquals(
                        model.edges.keySet().stream()
                                .filter(edge -> edge.kind() == kind)
                                .count(),
                        streamed.size());
                assertThat(model.edges.keySet().containsAll(streamed)).isTrue();
            }
        }

        private void check(List<Entity> stored, Query query, Predicate<Entity> matches) {
            assertEquals(
                    stored.stream().filter(matches).toList(),
                    world.select(query).entities(),
                    query::toString);
        }

        private Entity pick() {
            return model.alive.get(random.nextInt(model.alive.size()));
        }
    }
}
