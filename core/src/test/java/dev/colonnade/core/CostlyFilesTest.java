package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Valid files that would cost far more than their size. */
class CostlyFilesTest {
    private static final int EMPTY_LIMIT = 65_536;

    @AutoClose
    private final World world = World.create();

    @Test
    void relationsThatTheProgramNeverNamedTakeNoMemory() {
        int count = 20_000;
        HandMadeFile file = new HandMadeFile(2).flag(true).ints(0, 0, 2, 0, 0, count);
        IntStream.range(0, count).forEach(i -> file.name("r" + i).flag(false).ints(1));
        file.endPart().ints(2, 1, 1, 1, 0, 2, 0, 1, 0);
        IntStream.range(0, count).forEach(_ -> file.ints(0, 1));
        Snapshot snapshot = Snapshots.parse(file.finish());

        assertRefused(CoreError.SNAPSHOT_MISMATCH, () -> snapshot.restore(world), "Relation.of(\"r0\")");
        snapshot.migratedBy(Migrations.none().dropUnknown()).restore(world);

        assertThat(world.stats().entities()).isEqualTo(2);
        assertThat(world.stats().offHeapBytes()).isLessThan(4 << 20);
        assertThat(Snapshot.of(world).contents().relations()).isEmpty();
    }

    @Test
    void emptyArchetypesAreLimitedUnlessTheFileIsTrusted() {
        emptyTables(EMPTY_LIMIT).restore(world);
        Entity entity = world.spawn();
        Snapshot beyond = emptyTables(EMPTY_LIMIT + 1);

        assertRefused(CoreError.LIMIT_EXCEEDED, () -> beyond.restore(world), "65536", "keepEmptyArchetypes()");
        assertThat(world.isAlive(entity)).isTrue();

        beyond.migratedBy(Migrations.none().keepEmptyArchetypes()).restore(world);
        assertThat(world.isAlive(entity)).isFalse();
    }

    @Test
    void importCreatesNoEmptyArchetype() {
        assertThat(emptyTables(EMPTY_LIMIT + 1).importInto(world)).isEmpty();
        assertThat(world.stats().archetypes()).isZero();
    }

    @Test
    void listsNestedBeyondTheLimitAreDamage() {
        assertThat(Snapshots.parse(nested(16)).contents().components()).hasSize(1);
        assertRefused(CoreError.DAMAGED_SNAPSHOT, () -> Snapshots.parse(nested(17)), "nested too deep");
    }

    private static byte[] nested(int depth) {
        HandMadeFile file = new HandMadeFile(2)
                .flag(true)
                .ints(0, 0, 0, 1)
                .name("Deep")
                .ints(1)
                .flag(false)
                .ints(0);
        IntStream.range(0, depth)
                .forEach(level -> file.ints(1).name("a" + ".a".repeat(level)).bytes(13));
        return file.ints(0, 0, 0).endPart().ints(0, 0, 0).finish();
    }

    private static Snapshot emptyTables(int count) {
        HandMadeFile file =
                new HandMadeFile(2).flag(true).ints(0, 0, 0, 0, 0, 0).endPart().ints(0, count);
        IntStream.range(0, count).forEach(_ -> file.ints(0, 0));
        return Snapshots.parse(file.ints(0).finish());
    }
}
