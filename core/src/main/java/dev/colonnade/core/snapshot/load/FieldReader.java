package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.snapshot.format.StoredField;
import dev.colonnade.core.snapshot.format.StoredKind;
import dev.colonnade.core.snapshot.schema.FieldForm;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.type.Cells;
import dev.colonnade.memory.Raw;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the step that fills one field of some rows, from a stored field or from its default. */
record FieldReader(Schema type, int leaf, FieldMatcher matcher, PendingLoad pending) {
    Consumer<RowList> from(StoredField stored) {
        FieldMatcher.Translation translation = matcher.translation(stored, form());
        if (stored.kind() == StoredKind.ENUM) {
            return translating(stored);
        }
        if (stored.kind() == form().stored().kind() && stored.kind().width > 0) {
            return this::copy;
        }
        return rows -> rows.forEach((cells, row) -> {
            Object value = stored.readValue(pending.in);
            try {
                store(cells, row, translation.apply(value));
            } catch (IOException | RuntimeException | AssertionError | OutOfMemoryError e) {
                // A codec that trusts a damaged length asks for an array that no heap holds.
                throw pending.failed(
                        type.name(leaf),
                        cells,
                        row,
                        form() instanceof FieldForm.Coded ? "its codec" : "building it",
                        e);
            }
        });
    }

    Consumer<RowList> fromDefault() {
        Supplier<@Nullable Object> defaults = matcher.defaults(form());
        return rows -> rows.forEach((cells, row) -> store(cells, row, defaults.get()));
    }

    private FieldForm form() {
        return type.forms().get(leaf);
    }

    private void copy(RowList rows) {
        for (RowList.Stretch stretch : rows.stretches()) {
            pending.in.readCells(
                    stretch.cells().data,
                    type.offset(stretch.cells(), leaf, stretch.from()),
                    type.leaves().get(leaf).kind().width(),
                    stretch.size());
        }
    }

    private Consumer<RowList> translating(StoredField stored) {
        int[] ordinals = matcher.ordinals(stored, form());
        return rows -> {
            copy(rows);
            for (RowList.Stretch stretch : rows.stretches()) {
                MemorySegment data = stretch.cells().data;
                long column = type.offset(stretch.cells(), leaf, 0);
                for (int row = stretch.from(); row < stretch.to(); row++) {
                    int position = Byte.toUnsignedInt(Raw.getByte(data, column + row));
                    if (position >= ordinals.length || ordinals[position] == FieldMatcher.NOWHERE) {
                        throw matcher.unknownConstant(
                                form(), pending.owner(stretch.cells(), row), stored.constant(pending.in, position));
                    }
                    Raw.setByte(data, column + row, (byte) ordinals[position]);
                }
            }
        };
    }

    private void store(Cells cells, int row, @Nullable Object value) {
        if (form() instanceof FieldForm.Plain plain && plain.kind().width > 0) {
            Raw.setBits(
                    cells.data,
                    type.offset(cells, leaf, row),
                    plain.kind().width,
                    plain.kind().bits(value));
        } else {
            cells.references[type.column(cells, leaf)][row] = value;
        }
    }
}
