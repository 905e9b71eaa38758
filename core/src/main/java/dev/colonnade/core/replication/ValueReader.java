package dev.colonnade.core.replication;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Decoder;
import dev.colonnade.core.Entity;
import dev.colonnade.core.snapshot.format.StoredKind;
import dev.colonnade.core.snapshot.schema.FieldForm;
import dev.colonnade.core.snapshot.schema.HandleRewriter;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.FieldValues;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.memory.Raw;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Builds the values in a packet, with this world's handles, through their constructors, decoders and validators. */
final class ValueReader {
    private final PacketInput in;
    private final IntToLongFunction handleOfSlot;
    private final Cells cells = new Cells();
    private @Nullable HandleRewriter rewriter;

    ValueReader(PacketInput in, IntToLongFunction handleOfSlot, Arena arena) {
        this.in = in;
        this.handleOfSlot = handleOfSlot;
        cells.data = arena.allocate((long) Long.BYTES * Layout.MAX_LEAVES, Long.BYTES);
        cells.offsets = new int[Layout.MAX_LEAVES];
        Arrays.setAll(cells.offsets, leaf -> leaf * Long.BYTES);
        cells.references = new Object[Layout.MAX_LEAVES][];
    }

    Object read(Schema type) {
        try {
            for (int leaf = 0; leaf < type.leaves().size(); leaf++) {
                readLeaf(type, leaf);
            }
            Object value = decode(type, type.read(cells, 0));
            type.rules().validate(value);
            return value;
        } catch (IOException | RuntimeException | AssertionError | OutOfMemoryError e) {
            // A codec that trusts a false length asks for an array that no heap holds.
            if (e instanceof ColonnadeException known && known.code() == CoreError.DAMAGED_PACKET) {
                throw known;
            }
            throw CoreError.INVALID_VALUE.because(
                    "A packet's " + type.name() + " was refused: " + FieldValues.reason(e),
                    "Give both sides the same constructors, codecs and validators. Nothing was changed.",
                    e);
        }
    }

    private void readLeaf(Schema type, int leaf) throws IOException {
        LeafKind kind = type.leaves().get(leaf).kind();
        FieldForm form = type.forms().get(leaf);
        if (kind == LeafKind.REFERENCE) {
            cells.references[leaf] = new @Nullable Object[] {readField(type, form)};
        } else {
            long bits = kind == LeafKind.ENTITY ? readHandle() : in.readCell((FieldForm.Plain) form);
            Raw.setBits(cells.data, cells.offsets[leaf], kind.width(), bits);
        }
    }

    @SuppressWarnings("unchecked") // The value is of the described class.
    private static Object decode(Schema type, Object value) {
        Optional<? extends Decoder<?>> decoder = type.descriptor().decoder();
        if (decoder.isEmpty()) {
            return value;
        }
        return switch (((Decoder<Object>) decoder.get()).decode(value)) {
            case Decoder.Accepted<Object>(Object accepted) -> accepted;
            case Decoder.Refused<Object> refused ->
                throw CoreError.INVALID_VALUE.because(refused.issues().toString(), "Correct the value.");
        };
    }

    private long readHandle() {
        return handleOf(in.readCount(EntityTable.MAX_ENTITIES));
    }

    private long handleOf(long number) {
        return number == 0 ? Entity.NONE.toLong() : handleOfSlot.applyAsLong((int) number - 1);
    }

    private @Nullable Object readField(Schema type, FieldForm form) throws IOException {
        if (form instanceof FieldForm.Plain plain && plain.kind() != StoredKind.STRING) {
            return plain.kind() == StoredKind.ENTITY ? Entity.fromLong(readHandle()) : in.readBoxed(plain);
        }
        int length = in.readLength(
                form instanceof FieldForm.Primitives array ? array.element().kind().width : 1);
        if (length < 0) {
            return null;
        }
        return switch (form) {
            case FieldForm.Coded coded -> rewriter().rewrite(type, form, coded.decode(in.readBytes(length)));
            case FieldForm.Primitives array -> readArray(array.element(), length);
            case FieldForm.Sequence sequence -> readElements(type, sequence, length);
            default -> readText(length);
        };
    }

    private HandleRewriter rewriter() {
        if (rewriter == null) {
            rewriter = new HandleRewriter(entity -> Entity.fromLong(handleOf(entity.toLong())));
        }
        return rewriter;
    }

    private Object readArray(FieldForm.Plain element, int length) {
        Object array = Array.newInstance(element.type(), length);
        for (int i = 0; i < length; i++) {
            Array.set(array, i, in.readBoxed(element));
        }
        return array;
    }

    private Object readElements(Schema type, FieldForm.Sequence sequence, int length) throws IOException {
        List<@Nullable Object> elements = new ArrayList<>();
        while (elements.size() < length) {
            if (in.readCount(1) == 0) {
                elements.add(null);
                continue;
            }
            @Nullable Object[] fields = new Object[sequence.members().size()];
            for (int i = 0; i < fields.length; i++) {
                fields[i] = readField(type, sequence.members().get(i));
            }
            elements.add(sequence.join(fields));
        }
        return sequence.collect(elements);
    }

    private String readText(int length) {
        char[] text = new char[length];
        for (int i = 0; i < length; i++) {
            text[i] = (char) in.readCount(Character.MAX_VALUE);
        }
        return new String(text);
    }
}
