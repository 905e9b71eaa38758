package dev.colonnade.core;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A view of one off-heap field for a run of {@link Rows}. Its methods throw once the callback has returned.
 */
public sealed interface Column
        permits FloatColumn,
                DoubleColumn,
                IntColumn,
                LongColumn,
                ShortColumn,
                ByteColumn,
                CharColumn,
                BooleanColumn,
                EntityColumn,
                EnumColumn {
    /**
     * Returns the rows' memory, in native byte order: read-only unless the view came from {@code write}, and always
     * for enums. It is unchecked once the callback returns: it then shows other rows or throws, but cannot crash the JVM.
     */
    MemorySegment segment();

    /** Returns {@link #segment} as a direct buffer in native byte order, valid for just as long. */
    default ByteBuffer buffer() {
        return segment().asByteBuffer().order(ByteOrder.nativeOrder());
    }
}
