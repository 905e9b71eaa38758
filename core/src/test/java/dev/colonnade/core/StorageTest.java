package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Ash;
import dev.colonnade.core.ModelTypes.Mood;
import dev.colonnade.core.ModelTypes.Name;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Stunned;
import dev.colonnade.core.ModelTypes.Tag;
import dev.colonnade.core.facade.WorldFacade;
import dev.colonnade.memory.Bits;
import dev.colonnade.memory.SlabPool;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StorageTest {
    private final World world = World.create();

    @AfterEach
    void closeWorld() {
        world.close();
    }

    @Test
    void reusedRowNeverShowsAnEarlierOccupant() {
        world.despawn(world.spawn(new Point(111, 222), new Name("first")));
        Entity second = world.spawn(new Point(0, 0), new Name(null));
        assertBlank(second);
        world.set(second, new Point(333, 444));
        world.despawn(second);
        Entity third = world.spawn();
        world.set(third, new Point(0, 0));
        world.set(third, new Name(null));
        assertBlank(third);
    }

    @Test
    void chunksThatChangeTablesWholeShareTheirNewTablesOffsets() {
        Runnable checkTagged = () -> {
            var archetypes = ((WorldFacade) world).engine.storage.archetypes.all();
            var tagged = archetypes.getLast();
            assertThat(tagged.chunk(0).offsets).isSameAs(tagged.chunkOf(tagged.size() - 1).offsets);
        };
        world.spawnMany(7500, Point.class, i -> new Point(i, 0));

        world.select(Query.all()).set(new Tag());
        checkTagged.run();

        Snapshot.of(world).restore(world);
        IntStream.range(0, 1000).forEach(i -> world.spawn(new Point(i, 1), new Tag()));
        checkTagged.run();
    }

    @Test
    void readsFindEveryFieldInChunksOfEverySizeWhereverTheyMove() {
        record Mixed(String name, byte small, long large, int last) {}
        IntField last = Component.of(Mixed.class).intField("last");
        IntFunction<Mixed> valueOf = i -> new Mixed("n" + i, (byte) i, (long) i << 33, -i);
        List<Entity> all = new ArrayList<>();
        IntConsumer check = i -> {
            assertThat(world.get(all.get(i), Mixed.class)).isEqualTo(valueOf.apply(i));
            assertThat(world.get(all.get(i), last)).isEqualTo(-i);
        };
        for (int i = 0; i < 4200; i++) {
            all.add(world.spawn(new Point(i, 0), valueOf.apply(i)));
            check.accept(i);
        }
        Selection everything = world.select(Query.all());
        List<Runnable> moves = List.of(
                () -> everything.set(new Tag()),
                world::shrink,
                () -> everything.remove(Point.class),
                () -> Snapshot.of(world).restore(world),
                () -> everything.remove(Tag.class));
        for (Runnable move : moves) {
            move.run();
            IntStream.of(0, 1, 4095, 4096, 4199).forEach(check);
        }

        assertThat(all).noneMatch(entity -> world.has(entity, Tag.class) || world.has(entity, Point.class));
    }

    @Test
    void smallChunkAsLargeAsOneFullColumnIsReadRight() {
        record Level(byte value) {}
        // With the slots, that is 65 columns of a cache line each: as much as 4,096 bytes and their padding.
        spawn(List.of(GeneratedTypes.ints(63)), IntStream.of(0));
        Entity entity = world.select(Query.all()).entities().getFirst();
        world.set(entity, new Level((byte) 77));

        assertThat(world.get(entity, Level.class).value()).isEqualTo((byte) 77);
    }

    @Test
    void visitKeepsItsHandlesWhileClaimsMoveTheEntityTable() {
        world.spawnMany(100, Point.class, i -> new Point(i, 0));
        world.clear();
        world.spawnMany(100, Point.class, i -> new Point(i, 0));
        Selection points = world.select(Query.all().with(Point.class));
        CommandBuffer commands = world.newCommandBuffer();
        SlabPool pool = ((WorldFacade) world).engine.storage.pool;
        List<Entity> seen = new ArrayList<>();

        points.forEach(Point.class, (entity, _) -> {
            if (seen.isEmpty()) {
                IntStream.range(0, 9000).forEach(_ -> commands.spawn());
                // Whoever gets the table's old memory writes over it.
                IntStream.range(0, 100)
                        .forEach(_ -> pool.allocate(4096).segment().fill((byte) -1));
            }
            seen.add(entity);
        });

        assertThat(seen).isEqualTo(points.entities());
    }

    @Test
    void worldLetsGoOfAReferenceWithItsRow() {
        record Held(Object value) {}
        record Loose(Object value) {}
        world.define(Component.of(Loose.class).sparse());
        Selection held = world.select(Query.all().with(Held.class));
        List<Consumer<Entity>> ways = List.of(
                world::despawn,
                entity -> Stream.of(Held.class, Loose.class).forEach(type -> world.remove(entity, type)),
                _ -> held.despawn(),
                _ -> Stream.of(Loose.class, Held.class).forEach(held::remove),
                _ -> world.clear());
        for (Consumer<Entity> way : ways) {
            WeakReference<Object> reference = watch(value -> {
                Entity entity = world.spawn(new Held(value), new Loose(value));
                world.set(entity, new Tag());
                way.accept(entity);
            });
            System.gc();
            assertThat(reference.get()).as("way %d", ways.indexOf(way)).isNull();
        }
    }

    @Test
    void typeIdsAtTheEdgeOfAWordAreToldApart() {
        List<Class<?>> types = define(130);
        List<Integer> ids = List.of(31, 32, 63, 64, 96, 127, 128);
        List<Entity> entities =
                ids.stream().map(id -> spawn(types, IntStream.of(0, id))).toList();

        assertThat(world.stats().archetypes()).isEqualTo(7);
        assertThat(ids.stream()
                        .map(id -> world.select(Query.all().with(types.get(id))).entities()))
                .isEqualTo(entities.stream().map(List::of).toList());
        assertThat(world.select(Query.all().with(types.getFirst())).entities()).isEqualTo(entities);
    }

    @Test
    void componentSetsWithOneHashHaveTheirOwnArchetypes() {
        List<Class<?>> types = define(64);
        // A word's hash is its two halves xored, so bits 32 apart stand in for each other.
        List<Bits> sets = List.of(bits(1, 2), bits(33, 2), bits(1, 34), bits(33, 34));
        assertThat(sets.stream().map(Bits::hashCode).distinct()).hasSize(1);

        assertOwnArchetypes(types, sets);
    }

    @Test
    void everySubsetOfTwelveTypesHasItsOwnArchetype() {
        assertOwnArchetypes(define(12), subsets(4095));
    }

    @Test
    void tenThousandArchetypesOfOneEntityTakeUnder32Megabytes() {
        List<Class<?>> types = Stream.<Class<?>>generate(() -> GeneratedTypes.ints(2))
                .limit(14)
                .toList();
        List<Bits> sets = subsets(10_000);
        spawn(types, IntStream.range(0, 14));
        long before = heapInUse();
        sets.forEach(set -> spawn(types, set.stream()));
        long bytes = heapInUse() - before + world.stats().offHeapBytes();

        assertThat(world.stats().archetypes()).isEqualTo(10_001);
        assertThat(bytes).isLessThan(32_000_000);
    }

    @Test
    void tagTakesNoBytesPerRow() {
        record Tagged(Point point, Tag tag, Ash ash) implements Bundle {}
        world.spawnMany(100_000, Point.class, i -> new Point(i, 0));
        world.shrink();
        try (var tagged = World.create()) {
            tagged.spawnMany(100_000, Tagged.class, i -> new Tagged(new Point(i, 0), new Tag(), new Ash()));
            tagged.shrink();
            assertThat(tagged.stats().offHeapBytes()).isEqualTo(world.stats().offHeapBytes());
        }
    }

    @Test
    void sparseComponentMovesNoRow() {
        world.define(Component.of(Stunned.class).sparse());
        world.spawnMany(3, Point.class, i -> new Point(i, 0));
        List<Entity> order = world.select(Query.all()).entities();
        world.set(order.getFirst(), new Stunned());

        assertThat(world.select(Query.all()).entities()).isEqualTo(order);
        assertThat(world.stats().archetypes()).isOne();
    }

    @Test
    void shrinkGivesBackTheColumnsOfTenMillionEntities() {
        int count = 10_000_000;
        world.spawnMany(count, Point.class, i -> new Point(i, 0));
        Entity survivor = world.spawn(new Name("kept"), Mood.ANGRY);
        assertThat(world.stats().offHeapBytes()).isGreaterThan(20L * count);
        world.select(Query.all().with(Point.class)).despawn();
        world.shrink();

        // Each slot keeps its eight bytes, whose generation is what keeps old handles dead.
        assertThat(world.stats().offHeapBytes()).isLessThan(9L * count);
        assertThat(world.get(survivor, Mood.class)).isEqualTo(Mood.ANGRY);
    }

    private void assertBlank(Entity entity) {
        assertThat(world.get(entity, Point.class)).isEqualTo(new Point(0, 0));
        assertThat(world.get(entity, Name.class).text()).isNull();
    }

    private void assertOwnArchetypes(List<Class<?>> types, List<Bits> sets) {
        List<Entity> entities =
                sets.stream().map(set -> spawn(types, set.stream())).toList();

        assertThat(world.stats().archetypes()).isEqualTo(sets.size());
        assertThat(entities.stream()
                        .map(entity -> bits(IntStream.range(0, types.size())
                                .filter(id -> world.has(entity, types.get(id)))
                                .toArray())))
                .isEqualTo(sets);
    }

    private List<Class<?>> define(int count) {
        List<Class<?>> types = GeneratedTypes.tags(count);
        types.forEach(type -> world.define(Component.of(type)));
        return types;
    }

    private Entity spawn(List<Class<?>> types, IntStream ids) {
        return world.spawn(
                ids.mapToObj(id -> GeneratedTypes.zero(types.get(id))).toArray());
    }

    private static List<Bits> subsets(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(
                        mask -> bits(BitSet.valueOf(new long[] {mask}).stream().toArray()))
                .toList();
    }

    private static Bits bits(int... ids) {
        return IntStream.of(ids).mapToObj(Bits.EMPTY::with).reduce(Bits.EMPTY, Bits::union);
    }

    private static WeakReference<Object> watch(Consumer<Object> use) {
        Object value = new Object();
        use.accept(value);
        return new WeakReference<>(value);
    }

    private static long heapInUse() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
