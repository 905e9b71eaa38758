package dev.colonnade.core.selection;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Field;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Fields;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.view.RowCursor;
import java.util.List;

/** Where some off-heap fields are, in the rows of a query that have them all. */
public final class FieldColumns {
    public final Matcher matcher;
    final List<Class<?>> components;
    final int[] widths;

    /** Where {@code pack} puts each field, and last where they end. */
    final int[] structOffsets;

    private final ComponentType[] types;
    private final int[] leaves;

    /** The matcher must require the fields' components. */
    FieldColumns(Storage storage, Matcher matcher, List<Field> fields) {
        this.matcher = matcher;
        this.components = components(fields);
        this.widths = widths(fields);
        this.structOffsets = structOffsets(widths, 0);
        this.types = fields.stream()
                .map(field -> storage.types.component(field.component()))
                .toArray(ComponentType[]::new);
        this.leaves =
                fields.stream().mapToInt(field -> Fields.placeOf(field).leaf()).toArray();
        for (ComponentType type : types) {
            if (type.sparse) {
                throw CoreError.NO_COLUMN.because(
                        type.name() + " is sparse, so it has no columns.",
                        "Keep the field in a component that is not.");
            }
        }
    }

    public static String name(Field field) {
        return field.component().getSimpleName() + "." + field.path();
    }

    public static int[] widths(List<Field> fields) {
        return fields.stream().mapToInt(field -> kind(field).width()).toArray();
    }

    /** Returns where C would put fields of these widths in a struct, after a header, and last where they end. */
    public static int[] structOffsets(int[] widths, int header) {
        int[] offsets = new int[widths.length + 1];
        int end = header;
        for (int i = 0; i < widths.length; i++) {
            offsets[i] = Math.ceilDiv(end, widths[i]) * widths[i];
            end = offsets[i] + widths[i];
        }
        offsets[widths.length] = end;
        return offsets;
    }

    /** Returns how a field is stored, which must be off the heap. */
    static LeafKind kind(Field field) {
        Fields.Place place = Fields.placeOf(field);
        LeafKind kind = place.layout().leaves().get(place.leaf()).kind();
        if (kind == LeafKind.REFERENCE) {
            throw CoreError.NO_COLUMN.because(
                    name(field) + " is a reference, which lives on the heap.", "Use a number, an enum or an Entity.");
        }
        return kind;
    }

    static List<Class<?>> components(List<Field> fields) {
        return fields.stream().<Class<?>>map(Field::component).toList();
    }

    /** Returns the offset, in its chunk's data, of a field of a run's first row. */
    public long start(int field, RowCursor run) {
        return offset(field, run.chunk(), run.from);
    }

    public long offset(int field, Chunk chunk, int row) {
        return chunk.offset(chunk.format.firstColumn(types[field]) + leaves[field], row);
    }
}
