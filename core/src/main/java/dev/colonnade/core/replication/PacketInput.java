package dev.colonnade.core.replication;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.snapshot.format.StoredKind;
import dev.colonnade.core.snapshot.schema.FieldForm;
import dev.colonnade.core.storage.EntityTable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32C;

/** Reads the numbers and the values of one packet. It believes no length that the remaining bytes could not fill. */
final class PacketInput {
    private static final int SHORTEST = 17;

    final int session;
    final int sequence;
    final int base;

    private final byte[] bytes;
    private final int end;
    private final Map<Class<?>, Object[]> constants = new HashMap<>();
    private int at;

    /** Verifies the checksum and reads the header. */
    PacketInput(byte[] packet, int fingerprint) {
        check(packet.length >= SHORTEST, "it is cut short");
        bytes = packet;
        end = packet.length - Integer.BYTES;
        CRC32C checksum = new CRC32C();
        checksum.update(packet, 0, end);
        check(
                ByteBuffer.wrap(packet).order(ByteOrder.LITTLE_ENDIAN).getInt(end) == (int) checksum.getValue(),
                "its checksum does not match");
        if (readBits(1) != Protocol.VERSION) {
            throw CoreError.PACKET_MISMATCH.because(
                    "The packet is from another version of Colonnade.", "Use the same version on both sides.");
        }
        if ((int) readBits(Integer.BYTES) != fingerprint) {
            throw CoreError.PACKET_MISMATCH.because(
                    "The packet is from another replication.",
                    "List the same components, relations and links on both sides, with the same names, versions,"
                            + " fields and enum constants.");
        }
        session = (int) readBits(Integer.BYTES);
        sequence = readCount(Integer.MAX_VALUE);
        base = readCount(sequence - 1);
    }

    static void check(boolean sound, String problem) {
        if (!sound) {
            throw CoreError.DAMAGED_PACKET.because(
                    "The packet is damaged: " + problem + ".",
                    "Drop it; nothing was changed. The next packet makes up for it.");
        }
    }

    long readNumber(long most) {
        long number = 0;
        long next = 0x80;
        for (int shift = 0; next >= 0x80; shift += 7) {
            check(shift < 35, "a number is too long");
            next = readBits(1);
            number |= (next & 0x7F) << shift;
        }
        check(number <= most, "a number is out of range");
        return number;
    }

    int readCount(int most) {
        return (int) readNumber(most);
    }

    /** Returns the next of some ascending slots, or -1 after the last. The first comes after -1. */
    int readSlotAfter(int previous) {
        int gap = readCount(EntityTable.MAX_ENTITIES - 1 - previous);
        return gap == 0 ? -1 : previous + gap;
    }

    /** Reads the bits of a primitive or an enum constant. */
    long readCell(FieldForm.Plain form) {
        long bits = readBits(form.kind().width);
        check(form.kind() != StoredKind.BOOLEAN || bits <= 1, "a boolean is neither true nor false");
        check(form.kind() != StoredKind.ENUM || bits < constantsOf(form).length, "an enum has no such constant");
        return bits;
    }

    Object readBoxed(FieldForm.Plain form) {
        long bits = readCell(form);
        return form.kind() == StoredKind.ENUM
                ? constantsOf(form)[(int) bits]
                : Objects.requireNonNull(form.kind().box(bits));
    }

    /** Reads the length of a reference whose elements take at least so many bytes each, or -1 for null. */
    int readLength(int width) {
        int length = readCount(Integer.MAX_VALUE) - 1;
        check((long) length * width <= end - at, "a value is longer than the packet");
        return length;
    }

    byte[] readBytes(int length) {
        at += length;
        return Arrays.copyOfRange(bytes, at - length, at);
    }

    void checkEnd() {
        check(at == end, "it is longer than its contents");
    }

    private Object[] constantsOf(FieldForm.Plain form) {
        return constants.computeIfAbsent(form.type(), Class::getEnumConstants);
    }

    private long readBits(int width) {
        check(width <= end - at, "it is shorter than its contents");
        long bits = 0;
        for (int i = 0; i < width; i++) {
            bits |= (bytes[at++] & 0xFFL) << (Byte.SIZE * i);
        }
        return bits;
    }
}
