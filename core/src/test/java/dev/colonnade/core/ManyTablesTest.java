package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Worlds with many relations and sparse types, of which each entity has few. */
class ManyTablesTest {
    record Body(int id) {}

    record A(int n) {}

    record B(int n) {}

    record C(int n) {}

    private static final List<Relation> RELATIONS =
            IntStream.range(0, 40).mapToObj(i -> Relation.of("r" + i)).toList();

    @AutoClose
    private final World world = World.create();

    @Test
    void anAlmostEmptyRelationTakesKilobytes() {
        Entity source = world.spawn(new Body(0));
        Entity target = world.spawn(new Body(1));
        for (int i = 0; i < 200; i++) {
            world.edges(Relation.of("r" + i)).relate(source, target);
        }
        world.shrink();

        assertThat(world.stats().offHeapBytes()).isLessThan(200 * 8192);
    }

    @Test
    void anAlmostEmptySparseTypeTakesKilobytes() {
        Entity entity = world.spawn(new Body(0));
        world.define(Component.of(A.class).sparse());
        world.set(entity, new A(1));
        world.shrink();

        // The entity table's first page takes 64 KB of this.
        assertThat(world.stats().offHeapBytes()).isLessThan(72 << 10);
    }

    @Test
    void despawnLeavesNothingForTheNextUserOfTheSlotAlsoAfterARewind() {
        List.of(A.class, B.class, C.class)
                .forEach(type -> world.define(Component.of(type).sparse()));
        Entity hub = world.spawn(new Body(-1));
        List<Entity> first = populate(hub);
        try (Checkpoint checkpoint = Checkpoint.of(world)) {
            despawnAndCheck(first, hub);
            despawnAndCheck(populate(hub), hub);
            checkpoint.rewind();
            despawnAndCheck(first, hub);
        }
    }

    private List<Entity> populate(Entity hub) {
        List<Entity> entities = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            Entity entity = world.spawn(
                    new Body(i), List.of(new A(i), new B(i), new C(i)).get(i % 3));
            world.edges(RELATIONS.get(i % RELATIONS.size())).relate(entity, hub);
            entities.add(entity);
        }
        return entities;
    }

    private void despawnAndCheck(List<Entity> entities, Entity hub) {
        entities.forEach(world::despawn);
        entities.forEach(_ -> world.spawn(new Body(0)));

        assertThat(world.select(Query.all().anyOf(A.class, B.class, C.class)).count())
                .isZero();
        assertThat(RELATIONS)
                .allSatisfy(relation ->
                        assertThat(world.edges(relation).sources(hub)).isEmpty());
    }
}
