package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.Codec;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.snapshot.format.StoredField;
import dev.colonnade.core.snapshot.format.StoredKind;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.type.Cells;
import dev.colonnade.memory.Raw;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the step that fills one field of some rows, from a stored field or from its default. */
record FieldReader(Schema type, int leaf, StoredField now, MigrationSpec migrations, Stage stage) {
    private static final int UNKNOWN = -1;

    Consumer<RowList> from(StoredField stored) {
        if (stored.kind() != now.kind() && !stored.kind().widensTo(now.kind())) {
            throw Destination.mismatch(
                    type.name(leaf) + " is stored as " + stored.kind() + ", which does not fit into " + now.kind()
                            + ".",
                    "Give migrations that convert " + type.name() + ", or drop the field.");
        }
        if (now.kind() == StoredKind.ENUM) {
            return translating(stored);
        }
        if (stored.kind() == now.kind() && now.kind().width > 0) {
            return this::copy;
        }
        return rows -> rows.forEach((cells, row) -> {
            Object value = stored.readValue(stage.in);
            store(cells, row, value instanceof byte[] bytes ? decode(bytes, cells, row) : value);
        });
    }

    Consumer<RowList> fromDefault() {
        Object value = declaredDefault();
        return rows -> rows.forEach((cells, row) -> store(cells, row, value));
    }

    private @Nullable Object declaredDefault() {
        Object value = migrations.defaultOf(type.name(), now.path()).orElse(null);
        Class<?> expected =
                MethodType.methodType(type.leaves().get(leaf).type()).wrap().returnType();
        if (value != null && !expected.isInstance(value)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The default of " + type.name(leaf) + " is the "
                            + value.getClass().getSimpleName() + " " + value + ".",
                    "Give a value of the field's own type, " + expected.getSimpleName() + ".");
        }
        return value;
    }

    private void copy(RowList rows) {
        for (RowList.Stretch stretch : rows.stretches()) {
            stage.in.readCells(
                    stretch.cells().data,
                    type.offset(stretch.cells(), leaf, stretch.from()),
                    now.kind().width,
                    stretch.size());
        }
    }

    /** A constant that no longer exists is a fault only where a value has it. */
    private Consumer<RowList> translating(StoredField stored) {
        int fallback =
                migrations.dropsUnknown() && !now.constants().isEmpty() ? (int) bits(declaredDefault()) : UNKNOWN;
        int[] ordinals = stored.constants().stream()
                .mapToInt(name -> now.constants().indexOf(migrations.constantName(type.name(), now.path(), name)))
                .map(ordinal -> ordinal == UNKNOWN ? fallback : ordinal)
                .toArray();
        return rows -> {
            copy(rows);
            for (RowList.Stretch stretch : rows.stretches()) {
                MemorySegment data = stretch.cells().data;
                long column = type.offset(stretch.cells(), leaf, 0);
                for (int row = stretch.from(); row < stretch.to(); row++) {
                    int position = Byte.toUnsignedInt(Raw.getByte(data, column + row));
                    if (position >= ordinals.length || ordinals[position] == UNKNOWN) {
                        throw Destination.mismatch(
                                type.name(leaf) + stage.owner(stretch.cells(), row) + " is "
                                        + stored.constant(stage.in, position) + ", which is not one of "
                                        + now.constants() + ".",
                                "Give migrations that rename the constant.");
                    }
                    Raw.setByte(data, column + row, (byte) ordinals[position]);
                }
            }
        };
    }

    private @Nullable Object decode(byte[] bytes, Cells cells, int row) {
        Codec<Object> codec = type.codec(leaf).orElseThrow(() -> type.noCodec(leaf));
        try {
            return type.leaves()
                    .get(leaf)
                    .type()
                    .cast(codec.read(new DataInputStream(new ByteArrayInputStream(bytes))));
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            // A codec that trusts a damaged length asks for an array that no heap holds.
            throw stage.refused(type.name(leaf), cells, row, "its codec threw " + e, e);
        }
    }

    private void store(Cells cells, int row, @Nullable Object value) {
        if (now.kind().width == 0) {
            cells.references[type.column(cells, leaf)][row] = value;
        } else {
            Raw.setBits(cells.data, type.offset(cells, leaf, row), now.kind().width, bits(value));
        }
    }

    @SuppressWarnings("EnumOrdinal") // The ordinal is what a column stores.
    private long bits(@Nullable Object value) {
        return switch (value) {
            case Boolean flag -> flag ? 1 : 0;
            case Character character -> bits((int) character);
            case Enum<?> constant -> constant.ordinal();
            case Entity entity -> entity.toLong();
            case Number number when now.kind() == StoredKind.FLOAT -> Float.floatToRawIntBits(number.floatValue());
            case Number number when now.kind() == StoredKind.DOUBLE -> Double.doubleToRawLongBits(number.doubleValue());
            case Number number -> number.longValue();
            case null, default -> 0;
        };
    }
}
