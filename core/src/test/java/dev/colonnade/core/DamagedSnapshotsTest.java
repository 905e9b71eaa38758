package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DamagedSnapshotsTest {
    record Pair(byte a, byte b) {}

    enum Side {
        LEFT
    }

    @AutoClose
    private final World world = World.create();

    private byte[] sound;

    @BeforeEach
    void save() {
        world.define(Component.of(Side.class).sparse());
        Entity first = world.spawn(new Pair((byte) 1, (byte) 2), Side.LEFT);
        Entity second = world.spawn(new Pair((byte) 3, (byte) 4), new Disabled(), Side.LEFT);
        world.despawn(world.spawn());
        world.edges(Relation.of("x")).relate(first, second);
        world.edges(Relation.of("y")).relate(second, first);
        Entity third = world.spawn();
        world.links(Link.of("trusts", Pair.class)).set(first, second, new Pair((byte) 5, (byte) 6));
        world.links(Link.of("trusts", Pair.class)).set(first, third, new Pair((byte) 7, (byte) 8));
        world.links(Link.of("meets").undirected()).add(first, third);
        world.links(Link.of("meets").undirected()).add(second, third);
        sound = Snapshots.bytes(world);
    }

    @Test
    void checksumCatchesAChangeToAnyByte() {
        for (int at = Snapshots.HEADER_BYTES; at < sound.length; at++) {
            byte[] damaged = changed(at, 1);
            assertRefused(CoreError.DAMAGED_SNAPSHOT, () -> Snapshots.parse(damaged));
        }
    }

    @Test
    void fileThatIsCutAnywhereSaysWhere() {
        for (int length = Snapshots.HEADER_BYTES; length < sound.length; length += 7) {
            byte[] cut = Arrays.copyOf(sound, length);
            assertRefused(
                    CoreError.DAMAGED_SNAPSHOT, () -> Snapshots.parse(cut), "first " + length + " bytes", "cut short");
        }
    }

    @Test
    void damageUnderARightChecksumIsNamedAndKeepsNoMemory() {
        Snapshot start = Snapshot.of(world);
        start.restore(world);
        world.shrink();
        long before = world.stats().offHeapBytes();
        Set<String> refusals = new HashSet<>();
        for (int at = 0; at < sound.length; at++) {
            for (int difference : new int[] {1, -1, -2}) {
                byte[] damaged = changed(at, difference);
                Snapshots.repairChecksums(damaged);
                try {
                    Snapshots.parse(damaged).restore(world);
                    start.restore(world);
                } catch (ColonnadeException e) {
                    refusals.add(e.detail());
                }
            }
        }
        world.shrink();

        assertThat(String.join("\n", refusals))
                .contains(
                        "its version is 0",
                        "a block has an impossible length",
                        "a flag is neither 0 nor 1",
                        "a length is negative",
                        "a part is longer than its contents",
                        "a part is shorter than its contents",
                        "it lists one relation twice",
                        "a type lists one field twice",
                        "has no constant number 1",
                        "a table's list of types is invalid",
                        "as many entities as it says",
                        "as many components as it says",
                        "an entity has one component twice",
                        "a slot is out of range, retired or used twice",
                        "it refers to an entity that it does not hold",
                        "is its second, or closes a cycle");
        assertThat(world.stats().offHeapBytes()).isLessThan(2 * before);
    }

    @Test
    void twoRelationsCannotBeRenamedIntoOne() {
        Snapshot merging = Snapshot.of(world).migratedBy(Migrations.none().renameRelation("x", "y"));
        assertRefused(CoreError.SNAPSHOT_MISMATCH, () -> merging.restore(world), "would become 'y'");
    }

    private byte[] changed(int at, int difference) {
        byte[] bytes = sound.clone();
        bytes[at] = (byte) (bytes[at] + difference);
        return bytes;
    }
}
