package dev.colonnade.core.selection;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Field;
import dev.colonnade.core.PackLayout;
import dev.colonnade.memory.Varargs;
import java.util.Arrays;
import java.util.List;

/** The C struct of some fields. */
public record StructLayout(List<Field> fields) implements PackLayout {
    public static PackLayout of(Field[] fields) {
        StructLayout layout = new StructLayout(Varargs.copy(fields, "fields"));
        // Refuses what pack refuses.
        var _ = layout.stride();
        return layout;
    }

    static int stride(int[] widths) {
        int widest = Arrays.stream(widths)
                .max()
                .orElseThrow(
                        () -> CoreError.INVALID_ARGUMENT.because("No field was given to pack.", "Name one or more."));
        return Math.ceilDiv(FieldColumns.structOffsets(widths, 0)[widths.length], widest) * widest;
    }

    @Override
    public int stride() {
        return stride(FieldColumns.widths(fields));
    }

    @Override
    public int offset(Field field) {
        int position = fields.indexOf(field);
        if (position < 0) {
            throw CoreError.NO_SUCH_FIELD.because(field + " is not in this layout.", "Its fields are: " + fields + ".");
        }
        return FieldColumns.structOffsets(FieldColumns.widths(fields), 0)[position];
    }
}
