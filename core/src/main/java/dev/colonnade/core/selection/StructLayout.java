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
        return new StructLayout(
                fields,
                Arrays.stream(FieldColumns.structOffsets(widths, 0)).boxed().toList(),
                stride(widths));
    }

    static int stride(int[] widths) {
        int widest = Arrays.stream(widths)
                .max()
                .orElseThrow(
                        () -> CoreError.INVALID_ARGUMENT.because("No field was given to pack.", "Name one or more."));
        return Math.ceilDiv(FieldColumns.structOffsets(widths, 0)[widths.length], widest) * widest;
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
