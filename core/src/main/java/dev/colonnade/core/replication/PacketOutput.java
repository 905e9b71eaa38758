package dev.colonnade.core.replication;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.snapshot.format.StoredKind;
import dev.colonnade.core.snapshot.schema.FieldForm;
import dev.colonnade.core.snapshot.schema.HandleRewriter;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.type.RowCodec;
import dev.colonnade.memory.Mix;
import dev.colonnade.memory.Raw;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Writes the numbers and the values of one packet. */
final class PacketOutput {
    private static final int MAX_BYTES = 1 << 30;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final SelectedEntities members;
    private byte[] bytes;
    private int size;
    private @Nullable HandleRewriter rewriter;

    /** A hash of the handles written, whose generations the bytes do not show. */
    private long handles;

    PacketOutput(SelectedEntities members, int expectedBytes) {
        this.members = members;
        this.bytes = new byte[Math.min(expectedBytes, MAX_BYTES)];
    }

    void writeNumber(long number) {
        reserve();
        long rest = number;
        for (; rest >= 0x80; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
    }

    void writeBits(int width, long bits) {
        reserve();
        LONGS.set(bytes, size, bits);
        size += width;
    }

    void writeValue(Schema type, Chunk chunk, int row) {
        int first = type.column(chunk, 0);
        for (int leaf = 0; leaf < type.leaves().size(); leaf++) {
            LeafKind kind = type.leaves().get(leaf).kind();
            if (kind == LeafKind.REFERENCE) {
                writeReference(type, leaf, chunk, row);
            } else {
                writeCell(kind, Raw.getBits(chunk.data, chunk.offset(first + leaf, row), kind.width()));
            }
        }
    }

    void writeReference(Schema type, int leaf, Chunk chunk, int row) {
        writeField(type, type.forms().get(leaf), chunk.references[type.column(chunk, leaf)][row]);
    }

    /** Returns a hash of what was written, and starts again. */
    long takeDigest() {
        long hash = Mix.of(handles, size);
        writeBits(0, 0);
        for (int at = 0; at < size; at += Long.BYTES) {
            hash = Mix.of(hash ^ (long) LONGS.get(bytes, at));
        }
        size = 0;
        handles = 0;
        return hash;
    }

    byte[] finish() {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, size);
        writeBits(Integer.BYTES, checksum.getValue());
        checkLimit();
        return Arrays.copyOf(bytes, size);
    }

    void writeCell(LeafKind kind, long bits) {
        if (kind == LeafKind.ENTITY) {
            writeNumber(numberOf(bits));
        } else {
            writeBits(kind.width(), kind == LeafKind.BOOLEAN && bits != 0 ? 1 : bits);
        }
    }

    /** Returns one more than a member's slot, and 0 for any other handle. */
    private long numberOf(long handle) {
        if (!members.includes(handle)) {
            return 0;
        }
        handles = Mix.of(handles ^ handle);
        return (int) handle + 1L;
    }

    /** A reference starts with one more than its length, or with 0 if it is null. */
    private void writeField(Schema type, FieldForm form, @Nullable Object value) {
        if (form instanceof FieldForm.Plain plain && plain.kind() != StoredKind.STRING) {
            writeCell(
                    LeafKind.of(plain.type()),
                    plain.kind().bits(RowCodec.present(value, type.name() + "." + form.path())));
        } else if (value == null) {
            writeNumber(0);
        } else if (form instanceof FieldForm.Coded coded) {
            writeArray(StoredKind.BYTE, encode(type, coded, value));
        } else if (form instanceof FieldForm.Primitives array) {
            writeArray(array.element().kind(), value);
        } else if (form instanceof FieldForm.Sequence sequence) {
            writeElements(type, sequence, sequence.elements(value).toArray());
        } else {
            // Code units, which unlike UTF-8 can hold any Java string.
            String text = (String) value;
            writeNumber(text.length() + 1L);
            text.chars().forEach(this::writeNumber);
        }
    }

    private void writeArray(StoredKind kind, Object array) {
        int length = Array.getLength(array);
        writeNumber(length + 1L);
        for (int i = 0; i < length; i++) {
            writeBits(kind.width, kind.bits(Array.get(array, i)));
        }
    }

    private void writeElements(Schema type, FieldForm.Sequence sequence, @Nullable Object[] elements) {
        writeNumber(elements.length + 1L);
        for (Object element : elements) {
            writeNumber(element == null ? 0 : 1);
            if (element != null) {
                @Nullable Object[] fields = sequence.split(element);
                for (int i = 0; i < fields.length; i++) {
                    writeField(type, sequence.members().get(i), fields[i]);
                }
            }
        }
    }

    private byte[] encode(Schema type, FieldForm.Coded form, Object value) {
        if (rewriter == null) {
            rewriter = new HandleRewriter(entity -> Entity.fromLong(numberOf(entity.toLong())));
        }
        try {
            // A codec may rewrite in place, so it gets a copy.
            return form.encode(Objects.requireNonNull(rewriter.rewrite(type, form, form.decode(form.encode(value)))));
        } catch (ColonnadeException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw CoreError.INVALID_VALUE.because(
                    "The codec of " + type.name() + "." + form.path() + " threw " + e,
                    "Fix the codec; no packet was made.",
                    e);
        }
    }

    /** Makes room for a number or a cell. */
    private void reserve() {
        if (bytes.length - size < Long.BYTES) {
            checkLimit();
            bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, 2L * size) + Long.BYTES);
        }
    }

    private void checkLimit() {
        if (size > MAX_BYTES) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "A packet would take more than " + MAX_BYTES + " bytes.",
                    "Start with a narrower query, and widen it after each acknowledgement.");
        }
    }
}
