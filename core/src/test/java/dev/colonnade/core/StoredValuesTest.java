package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of single values on their way through a snapshot. */
class StoredValuesTest {
    record Whole(int value) {}

    record Bytes(byte value) {}

    record Shorts(short value) {}

    record Chars(char value) {}

    record Longs(long value) {}

    record Floats(float value) {}

    record Doubles(double value) {}

    record Flags(boolean value, boolean other) {}

    record Flag(boolean value) {}

    private static final BooleanField FLAG = Component.of(Flag.class).booleanField("value");

    private static final List<Record> NUMBERS = List.of(
            new Bytes((byte) 100),
            new Shorts((short) 100),
            new Chars((char) 100),
            new Whole(100),
            new Longs(100),
            new Floats(100),
            new Doubles(100));

    private static final Map<Class<?>, List<Class<?>>> WIDER = Map.of(
            Bytes.class, List.of(Shorts.class, Whole.class, Longs.class, Floats.class, Doubles.class),
            Shorts.class, List.of(Whole.class, Longs.class, Floats.class, Doubles.class),
            Chars.class, List.of(Whole.class, Longs.class, Doubles.class),
            Whole.class, List.of(Longs.class, Doubles.class),
            Floats.class, List.of(Doubles.class));

    @Test
    void numberWidensExactlyWhereNothingCanBeLost() {
        for (Record old : NUMBERS) {
            for (Record now : NUMBERS) {
                if (old == now || WIDER.getOrDefault(old.getClass(), List.of()).contains(now.getClass())) {
                    assertThat(migrated(old, now.getClass(), Migrations.none())).isEqualTo(now);
                } else {
                    assertRefused(
                            CoreError.SNAPSHOT_MISMATCH,
                            () -> migrated(old, now.getClass(), Migrations.none()),
                            "does not fit");
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void booleanIsADefaultAndAnInputOfAConversion(boolean value) {
        assertThat(migrated(new Flag(true), Flags.class, Migrations.none().defaultValue("Flags", "other", value)))
                .isEqualTo(new Flags(true, value));
        Migrations converting = Migrations.none().convert("Flag", Flags.class, fields -> {
            assertThat(fields.has("value")).isTrue();
            assertThat(fields.has("other")).isFalse();
            return new Flags(true, fields.get("value", boolean.class));
        });
        assertThat(migrated(new Flag(value), Flags.class, converting)).isEqualTo(new Flags(true, value));
    }

    @Test
    void hashSeesTheNeighboursOfANanButNotItsBits() {
        float oddFloat = Float.intBitsToFloat(0xFFC0_0123);
        double oddDouble = Double.longBitsToDouble(0xFFF8_0000_0000_0123L);
        assertThat(hash(new Floats(1), new Floats(2), new Floats(oddFloat)))
                .isEqualTo(hash(new Floats(1), new Floats(2), new Floats(Float.NaN)))
                .isNotEqualTo(hash(new Floats(1), new Floats(3), new Floats(Float.NaN)));
        assertThat(hash(new Doubles(1), new Doubles(2), new Doubles(oddDouble)))
                .isEqualTo(hash(new Doubles(1), new Doubles(2), new Doubles(Double.NaN)))
                .isNotEqualTo(hash(new Doubles(1), new Doubles(3), new Doubles(Double.NaN)));
    }

    @Test
    void anyByteButZeroInABooleanColumnIsSavedAsTrue() {
        try (var world = World.create()) {
            world.spawnMany(3, Flag.class, _ -> new Flag(false));
            world.select(Query.all().write(Flag.class))
                    .columns(rows -> rows.write(FLAG).segment().set(ValueLayout.JAVA_BYTE, 1, (byte) 7));
            assertThat(Snapshot.hash(world)).isEqualTo(hash(new Flag(false), new Flag(true), new Flag(false)));
        }
    }

    private static long hash(Record... components) {
        try (var world = World.create()) {
            Stream.of(components).forEach(world::spawn);
            return Snapshot.hash(world);
        }
    }

    private static Object migrated(Record old, Class<?> now, Migrations migrations) {
        try (var source = World.create();
                var target = World.create()) {
            Entity entity = source.spawn(old);
            target.define(Component.of(now));
            Snapshots.detached(source)
                    .migratedBy(migrations.renameType(old.getClass().getSimpleName(), now.getSimpleName()))
                    .restore(target);
            return target.get(entity, now);
        }
    }
}
