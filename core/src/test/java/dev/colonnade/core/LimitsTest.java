package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Mood;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Tag;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private final World world = World.create();

    @AfterEach
    void closeWorld() {
        world.close();
    }

    @Test
    void worldHolds4096ComponentTypes() {
        List<Class<?>> types = GeneratedTypes.tags(4096);
        types.subList(0, 4095).forEach(type -> world.define(Component.of(type)));
        Entity entity = world.spawn(new Disabled());

        assertThat(world.select(Query.all().with(Disabled.class)).entities()).containsExactly(entity);
        assertRefused(CoreError.LIMIT_EXCEEDED, () -> world.define(Component.of(types.getLast())), "4097");
    }

    @Test
    void componentHolds256Fields() {
        Class<?> half = GeneratedTypes.ints(128);
        Class<?> widest = GeneratedTypes.record(List.of(half, half));
        Entity entity = world.spawn(GeneratedTypes.zero(widest));
        IntField last = Component.of(widest).intField("f1.f127");
        world.select(Query.all().write(widest)).columns(rows -> rows.write(last).set(0, 7));

        assertThat(world.get(entity, last)).isEqualTo(7);
        assertThat(world.get(entity, widest)).isInstanceOf(widest);
        assertRefused(
                CoreError.LIMIT_EXCEEDED,
                () -> Component.of(GeneratedTypes.record(List.of(half, half, int.class))),
                "more than 256 fields");
        assertSurvivesASnapshot();
    }

    @Test
    void snapshotHoldsArrays16Deep() {
        Object deepest = nestedArrays(16);
        Entity entity = world.spawn(deepest);
        Snapshots.detached(world).restore(world);

        assertThat((Object) world.get(entity, deepest.getClass()))
                .usingRecursiveComparison()
                .isEqualTo(deepest);
        world.spawn(nestedArrays(17));
        assertRefused(CoreError.NO_CODEC, () -> Snapshot.of(world), "f0");
    }

    @Test
    void checkpointCopiesObjects256Deep() {
        record Chain(Object first) {}
        Object chain = "end";
        for (int depth = 0; depth < 256; depth++) {
            chain = new Object[] {chain};
        }
        Entity entity = world.spawn(new Chain(chain));
        try (Checkpoint checkpoint = Checkpoint.of(world)) {
            world.set(entity, new Chain(new Object[] {chain}));
            assertRefused(CoreError.NO_CODEC, checkpoint::capture, "more than 256 deep");
            checkpoint.rewind();
        }

        assertThat(world.get(entity, Chain.class).first()).isNotSameAs(chain).isEqualTo(chain);
    }

    @Test
    void eventHolds256Fields() {
        Class<?> half = GeneratedTypes.ints(128);
        world.emit(GeneratedTypes.zero(GeneratedTypes.record(List.of(half, half))));

        assertThat(world.descriptors()).singleElement().isInstanceOf(Event.class);
        assertRefused(
                CoreError.LIMIT_EXCEEDED,
                () -> Event.of(GeneratedTypes.record(List.of(half, half, int.class))),
                "more than 256 fields");
    }

    @Test
    void longCountsAsTwoParameters() {
        List<Class<?>> fields = new ArrayList<>(Collections.nCopies(126, long.class));
        fields.add(int.class);
        Class<?> widest = GeneratedTypes.record(fields);

        assertThat(world.get(world.spawn(GeneratedTypes.zero(widest)), widest)).isInstanceOf(widest);
        fields.set(126, long.class);
        assertRefused(CoreError.NOT_A_COMPONENT, () -> Component.of(GeneratedTypes.record(fields)), "nested records");
    }

    @Test
    void gridHasAtMostTwoToTheTwentyEightCells() {
        assertRefused(
                CoreError.LIMIT_EXCEEDED, () -> grid(world, (1 << 28) + 1, 1).build(), "more than 268435456");
        assertThat(grid(world, 1 << 28, 1).build().size()).isZero();
    }

    @Test
    void oneRecordHolds253Parameters() {
        Class<?> widest = GeneratedTypes.ints(253);

        assertThat(world.get(world.spawn(GeneratedTypes.zero(widest)), widest)).isInstanceOf(widest);
        assertRefused(CoreError.NOT_A_COMPONENT, () -> Component.of(GeneratedTypes.ints(254)), "nested records");
    }

    @Test
    void entityHolds8192Fields() {
        List<Class<?>> quarters = Collections.nCopies(16, GeneratedTypes.ints(16));
        Entity entity = world.spawn(Stream.generate(() -> GeneratedTypes.zero(GeneratedTypes.record(quarters)))
                .limit(32)
                .toArray());

        assertRefused(CoreError.LIMIT_EXCEEDED, () -> world.set(entity, Mood.CALM), "more than 8192 fields");
        world.set(entity, new Tag());
        assertThat(world.has(entity, Tag.class)).isTrue();
        assertSurvivesASnapshot();
    }

    @Test
    void enumHolds256Constants() {
        Class<?> widest = GeneratedTypes.enumOf(256);
        Enum<?> last = (Enum<?>) widest.getEnumConstants()[255];
        Entity entity = world.spawn(last);

        assertThat(world.get(entity, widest)).isSameAs(last);
        assertThat(world.select(Query.all().is(last)).entities()).containsExactly(entity);
        assertRefused(CoreError.LIMIT_EXCEEDED, () -> Component.of(GeneratedTypes.enumOf(257)), "256 constants");
        assertSurvivesASnapshot();
    }

    @Test
    void spawningPastTheEntityLimitIsRefusedBeforeAnyMemoryIsTaken() {
        try (var small = World.builder().memoryBudget(1 << 20).build()) {
            small.spawn(new Point(0, 0));
            long bytes = small.stats().offHeapBytes();

            for (int count : new int[] {1 << 30, Integer.MAX_VALUE}) {
                assertRefused(CoreError.LIMIT_EXCEEDED, () -> small.spawnMany(count, Tag.class, _ -> new Tag()));
            }
            assertThat(small.stats().offHeapBytes()).isEqualTo(bytes);
            assertRefused(CoreError.OUT_OF_MEMORY, () -> small.spawnMany((1 << 30) - 1, Tag.class, _ -> new Tag()));
        }
    }

    static Grid.Builder grid(World world, int columns, int rows) {
        Component<SampleWorld.Point> point = Component.of(SampleWorld.Point.class);
        return Grid.builder(world)
                .axis(point.floatField("x"), 0, columns)
                .axis(point.floatField("y"), 0, rows)
                .cellSize(1);
    }

    private void assertSurvivesASnapshot() {
        long hash = Snapshot.hash(world);
        Snapshot saved = Snapshots.detached(world);
        world.clear();
        saved.restore(world);
        assertThat(Snapshot.hash(world)).isEqualTo(hash);
    }

    /** Returns a record whose field is so many arrays within each other, of one element each. */
    private static Object nestedArrays(int depth) {
        int[] lengths = new int[depth];
        Arrays.fill(lengths, 1);
        Object arrays = Array.newInstance(int.class, lengths);
        return Component.of(GeneratedTypes.record(List.of(arrays.getClass()))).create(List.of(arrays));
    }
}
