package dev.colonnade.core.selection;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Field;
import dev.colonnade.core.PackLayout;
import dev.colonnade.memory.Varargs;
import java.util.Arrays;
import java.util.List;

/** The C struct of some fields. It is worked out once, since a renderer may ask for every instance that it writes. */
public record StructLayout(List<Field> fields, List<Integer> offsets, int stride) implements PackLayout {
    public static PackLayout of(Field[] given) {
        List<Field> fields = Varargs.copy(given, "fields");
        int[] widths = FieldColumns.widths(fields);
        int[] offsets = FieldColumns.structOffsets(widths, 0);
        return new StructLayout(fields, Arrays.stream(offsets).boxed().toList(), stride(widths, offsets));
    }

    static int stride(int[] widths, int[] offsets) {
        if (widths.length == 0) {
            throw CoreError.INVALID_ARGUMENT.because("No field was given to pack.", "Name one or more.");
        }
        int widest = 0;
        for (int width : widths) {
            widest = Math.max(widest, width);
        }
        return Math.ceilDiv(offsets[widths.length], widest) * widest;
    }

    @Override
    public int offset(Field field) {
        int position = fields.indexOf(field);
        if (position < 0) {
            throw CoreError.NO_SUCH_FIELD.because(field + " is not in this layout.", "Its fields are: " + fields + ".");
        }
        return offsets.get(position);
    }
}
