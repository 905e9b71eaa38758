package dev.colonnade.core.snapshot.format;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** The constants of the file format. */
final class Format {
    static final byte[] MAGIC = {(byte) 0x89, 'C', 'O', 'L', 'O', 'N', 'N', '\n'};
    static final int VERSION = 2;
    static final int MAX_PAYLOAD = 1 << 18;

    /** The length that stands for a null string or reference. */
    static final int NULL = -1;

    private Format() {}

    /** Returns the little-endian layout of a cell. */
    static ValueLayout stored(int width) {
        return inMemory(width).withOrder(ByteOrder.LITTLE_ENDIAN);
    }

    static ValueLayout inMemory(int width) {
        return switch (width) {
            case 1 -> ValueLayout.JAVA_BYTE;
            case 2 -> ValueLayout.JAVA_SHORT_UNALIGNED;
            case 4 -> ValueLayout.JAVA_INT_UNALIGNED;
            default -> ValueLayout.JAVA_LONG_UNALIGNED;
        };
    }

    /** Returns the memory of an array of any primitive but {@code boolean}. */
    static MemorySegment segmentOf(Object array) {
        return switch (array) {
            case byte[] values -> MemorySegment.ofArray(values);
            case short[] values -> MemorySegment.ofArray(values);
            case char[] values -> MemorySegment.ofArray(values);
            case int[] values -> MemorySegment.ofArray(values);
            case long[] values -> MemorySegment.ofArray(values);
            case float[] values -> MemorySegment.ofArray(values);
            default -> MemorySegment.ofArray((double[]) array);
        };
    }

    static ColonnadeException failed(String action, IOException cause) {
        return CoreError.IO_FAILED.because(
                "Could not " + action + ": " + cause,
                "Check the path or the stream, the permissions and the free space.",
                cause);
    }
}
