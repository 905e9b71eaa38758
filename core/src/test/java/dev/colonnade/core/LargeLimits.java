package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.SampleWorld.Point;
import dev.colonnade.core.SampleWorld.Tag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The limits that take gigabytes and minutes to reach. The class's name keeps it out of {@code mvn verify}; see
 * docs/limits.md for how to run it.
 */
@org.junit.jupiter.api.Tag("large")
class LargeLimits {
    record Ballast(long a, long b, long c, long d, long e, long f, long g, long h) {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Cargo(long[] bulk, byte[] rest) {}

    private static final int BILLION = 1 << 30;

    private final World world = World.create();

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void worldHoldsTwoToTheThirtyEntities() {
        Tag tag = new Tag();
        world.spawnMany(BILLION - 1, Tag.class, _ -> tag);
        Entity last = world.spawn(new Point(1, 2));

        assertThat(world.stats().entities()).isEqualTo(BILLION);
        assertThat(world.get(last, Point.class)).isEqualTo(new Point(1, 2));
        assertRefused(CoreError.LIMIT_EXCEEDED, () -> world.spawn(tag), BILLION + " entities");
        world.despawn(last);
        assertThat(world.spawn(tag).index()).isEqualTo(BILLION - 1);
        assertThat(world.select(Query.all().with(Tag.class)).count()).isEqualTo(BILLION);
    }

    @Test
    void packetHoldsTwoToTheThirtyBytes() {
        Replication shared = Replication.of(Cargo.class);
        long[] megabyte = new long[1 << 17];
        world.spawnMany(1023, Cargo.class, _ -> new Cargo(megabyte, new byte[0]));
        // Both lengths of the filler take three bytes to state.
        Entity filler = world.spawn(new Cargo(new long[0], new byte[1 << 19]));
        int filling = (1 << 19) + BILLION - shared.sender(world).packet(Query.all()).length;

        Replication.Sender sender = shared.sender(world);
        world.set(filler, new Cargo(new long[0], new byte[filling + 1]));
        assertRefused(CoreError.LIMIT_EXCEEDED, () -> sender.packet(Query.all()), BILLION + " bytes");
        world.set(filler, new Cargo(new long[0], new byte[filling]));
        assertThat(sender.packet(Query.all()).length).isEqualTo(BILLION);
    }

    @Test
    void worldHoldsTwoToTheThirtyEventsOfAType() {
        Tag event = new Tag();
        for (int i = 0; i < BILLION; i++) {
            world.emit(event);
        }
        assertRefused(CoreError.LIMIT_EXCEEDED, () -> world.emit(event), BILLION + 1 + " rows");
    }

    @Test
    void worldHolds524287ChunksAndSoThatManyArchetypes() {
        List<Object> tags =
                GeneratedTypes.tags(19).stream().map(GeneratedTypes::zero).toList();
        Entity last = Entity.NONE;
        for (int set = 1; set < 1 << tags.size(); set++) {
            last = world.spawn(BitSet.valueOf(new long[] {set}).stream()
                    .mapToObj(tags::get)
                    .toArray());
        }

        assertThat(world.stats().archetypes()).isEqualTo(524_287);
        assertThat(world.has(last, tags.getLast().getClass())).isTrue();
        assertRefused(CoreError.LIMIT_EXCEEDED, () -> world.spawn(new Point(1, 2)), "524287 chunks");
        assertThat(world.stats().entities()).isEqualTo(524_287);
        world.despawn(last);
        world.shrink();
        assertThat(world.get(world.spawn(new Point(1, 2)), Point.class)).isEqualTo(new Point(1, 2));
    }

    @Test
    void gridOfTwoToTheTwentyEightCellsFindsAnEntityInItsLast() {
        Entity entity = world.spawn(new Point(16_383.5f, 16_383.5f));
        Grid grid = LimitsTest.grid(world, 1 << 14, 1 << 14).build();
        grid.rebuild(world.select(Query.all()));
        Neighbours near = grid.cursor().within(16_383, 16_383, 1);

        assertThat(near.next()).isTrue();
        assertThat(near.entity()).isEqualTo(entity);
    }

    @Test
    void worldHoldsTwoToTheTwentyEightLinksOfAKind() {
        int size = 1 << 21;
        int each = 128;
        int batch = 1 << 16;
        world.spawnMany(size, Tag.class, _ -> new Tag());
        List<Entity> all = world.select(Query.all()).entities();
        Links<Void> links = world.links(Link.of("knows"));
        for (int start = 0; start < size; start += batch) {
            int from = start;
            links.addAll(
                    batch * each, i -> all.get(from + i / each), i -> all.get((from + i / each + 1 + i % each) % size));
        }
        Entity first = all.getFirst();
        Entity last = all.getLast();

        assertThat(links.size()).isEqualTo(1 << 28);
        assertThat(links.targets(last)).isEqualTo(all.subList(0, each));
        assertRefused(CoreError.LIMIT_EXCEEDED, () -> links.add(first, last), "268435456 links");
        assertThat(links.remove(last, first)).isTrue();
        assertRefused(
                CoreError.LIMIT_EXCEEDED,
                () -> links.addAll(2, _ -> first, i -> all.get(size - 1 - i)),
                "268435456 links");
        assertThat(links.countTargets(first)).isEqualTo(each);
        assertThat(links.add(first, last)).isTrue();
    }

    @Test
    void latticeOfTwoToTheTwentyEightCellsFindsAnAgentInItsLast() {
        record Pawn(int x, int y) {}
        Component<Pawn> pawn = Component.of(Pawn.class);
        Lattice lattice = Lattice.builder(world)
                .axis(1 << 14)
                .axis(1 << 14)
                .agents(pawn.intField("x"), pawn.intField("y"))
                .build();
        Entity agent = world.spawn(new Pawn(16_383, 16_383));

        assertThat(lattice.moore(16_382, 16_382, 1).agents()).containsExactly(agent);
        assertThat(lattice.countEmpty()).isEqualTo((1 << 28) - 1);
    }

    @Test
    void latticeHoldsTwoToTheThirtyOneBytesOfRecords() {
        // With the 4 bytes of its entity, a cell takes 128.
        record Rest(long a, long b, long c, long d, long e, long f, long g, int h) {}
        record Soil(Ballast ballast, Rest rest) {}
        Lattice lattice = Lattice.builder(world)
                .axis(1 << 12)
                .axis(1 << 12)
                .cells(Soil.class)
                .build();
        Function<Coordinates, Soil> soil =
                at -> new Soil(new Ballast(at.x(), 1, 2, 3, 4, 5, 6, 7), new Rest(1, 2, 3, 4, 5, 6, 7, at.y()));
        lattice.fill(soil);

        assertThat(lattice.get(4095, 4095, Soil.class))
                .isEqualTo(soil.apply(world.get(lattice.cell(4095, 4095), Coordinates.class)))
                .extracting(last -> last.rest().h())
                .isEqualTo(4095);
    }

    @Test
    void snapshotHolds4096ComponentTypes() {
        Entity entity = world.spawn(
                GeneratedTypes.tags(4095).stream().map(GeneratedTypes::zero).toArray());
        world.set(entity, new Disabled());
        long hash = Snapshot.hash(world);
        Snapshot saved = Snapshots.detached(world);
        world.clear();
        saved.restore(world);

        assertThat(saved.contents().components()).hasSize(4096);
        assertThat(Snapshot.hash(world)).isEqualTo(hash);
    }

    @Test
    void worldOfMoreThanTwoGigabytesIsSavedAndLoaded(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("world");
        world.spawnMany(36_000_000, Ballast.class, i -> new Ballast(i, 1, 2, 3, 4, 5, 6, ~i));
        Entity last = world.spawn(new Ballast(1, 2, 3, 4, 5, 6, 7, 8));
        long hash = Snapshot.hash(world);
        Snapshot.save(world, file);
        assertThat(Files.size(file)).isGreaterThan(1L << 31);

        for (Snapshot saved : List.of(Snapshot.at(file), Snapshot.of(world))) {
            world.clear();
            world.shrink();
            saved.restore(world);
            assertThat(world.get(last, Ballast.class).h()).isEqualTo(8);
            assertThat(Snapshot.hash(world)).isEqualTo(hash);
        }
    }
}
