package dev.colonnade.core.selection;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.view.RowCursor;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.Consumer;

/** Copies runs of rows into an array of C structs. */
final class Packer implements Consumer<RowCursor> {
    private final FieldColumns columns;
    private final MemorySegment target;
    private final int[] offsets;
    private final long stride;
    private int packed;

    /** Throws unless the target can take this many rows. */
    Packer(FieldColumns columns, MemorySegment target, int rows) {
        this.columns = columns;
        this.target = target;
        this.offsets = columns.structOffsets;
        this.stride = StructLayout.stride(columns.widths, offsets);
        if (target.isReadOnly() || target.byteSize() < rows * stride) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "Packing " + rows + " entities of " + stride + " bytes needs " + rows * stride
                            + ", but the segment "
                            + (target.isReadOnly() ? "is read-only." : "has " + target.byteSize() + "."),
                    "Give a writable segment of at least that size. Nothing was written.");
        }
    }

    @Override
    public void accept(RowCursor run) {
        int count = run.to - run.from;
        for (int field = 0; field < columns.widths.length; field++) {
            copy(
                    run.chunk().data,
                    columns.start(field, run),
                    packed * stride + offsets[field],
                    columns.widths[field],
                    count);
        }
        packed += count;
    }

    // The target may be on the heap, so it cannot go through Raw.
    private void copy(MemorySegment data, long from, long to, int width, int count) {
        for (int i = 0; i < count; i++) {
            long read = from + (long) i * width;
            long write = to + i * stride;
            switch (width) {
                case Integer.BYTES -> target.set(ValueLayout.JAVA_INT_UNALIGNED, write, Raw.getInt(data, read));
                case Long.BYTES -> target.set(ValueLayout.JAVA_LONG_UNALIGNED, write, Raw.getLong(data, read));
                case Short.BYTES -> target.set(ValueLayout.JAVA_SHORT_UNALIGNED, write, Raw.getShort(data, read));
                default -> target.set(ValueLayout.JAVA_BYTE, write, Raw.getByte(data, read));
            }
        }
    }
}
