package dev.colonnade.core.snapshot.save;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.snapshot.format.BlockWriter;
import dev.colonnade.core.snapshot.format.StoredKind;
import dev.colonnade.core.snapshot.schema.FieldForm;
import dev.colonnade.core.snapshot.schema.HandleRewriter;
import dev.colonnade.core.snapshot.schema.Schema;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes the values of reference fields. For the hash, values that are alike are written alike. */
final class ReferenceWriter {
    private final BlockWriter out;
    private final boolean forHash;

    /** What handles are written as, or null if they stay as they are. */
    private final @Nullable LongUnaryOperator handles;

    private final HandleRewriter renumbering;

    ReferenceWriter(BlockWriter out, SavedEntities scope, boolean forHash) {
        this(out, scope.isWholeWorld ? null : scope::renumber, forHash);
    }

    ReferenceWriter(BlockWriter out, @Nullable LongUnaryOperator handles, boolean forHash) {
        this.out = out;
        this.handles = handles;
        this.forHash = forHash;
        this.renumbering = new HandleRewriter(
                entity -> handles == null ? entity : Entity.fromLong(handles.applyAsLong(entity.toLong())));
    }

    void write(Schema type, FieldForm form, @Nullable Object value) {
        if (form instanceof FieldForm.Plain plain) {
            writePlain(type, plain, value);
        } else if (form instanceof FieldForm.Unstorable unstorable) {
            if (!forHash) {
                throw type.noCodec(unstorable);
            }
        } else if (value == null) {
            out.writeNull();
        } else if (form instanceof FieldForm.Coded coded) {
            out.writeArray(encode(type, coded, value), Byte.BYTES);
        } else if (form instanceof FieldForm.Sequence sequence) {
            writeElements(type, sequence, value);
        } else {
            writeArray(type, (FieldForm.Primitives) form, value);
        }
    }

    private void writePlain(Schema type, FieldForm.Plain form, @Nullable Object value) {
        if (form.kind() == StoredKind.STRING) {
            out.writeString((String) value);
            return;
        }
        if (value == null) {
            throw CoreError.INVALID_VALUE.because(
                    type.name() + "." + form.path() + " is null.",
                    "As in a component, only a reference field can hold null. For no entity, use Entity.NONE.");
        }
        long bits = switch (value) {
            case Entity entity when handles != null -> handles.applyAsLong(entity.toLong());
            case Float number when forHash -> Float.floatToIntBits(number);
            case Double number when forHash -> Double.doubleToLongBits(number);
            default -> form.kind().bits(value);
        };
        out.writeBits(form.kind().width, bits);
    }

    private void writeArray(Schema type, FieldForm.Primitives form, Object array) {
        if (forHash && (array instanceof float[] || array instanceof double[])) {
            out.writeInt(Array.getLength(array));
            for (int i = 0; i < Array.getLength(array); i++) {
                writePlain(type, form.element(), Array.get(array, i));
            }
        } else {
            out.writeArray(array, form.element().kind().width);
        }
    }

    private void writeElements(Schema type, FieldForm.Sequence sequence, Object value) {
        // A copy, so that the length and the elements agree whatever a codec does to the list.
        Object[] elements = sequence.elements(value).toArray();
        out.writeInt(elements.length);
        for (Object element : elements) {
            out.writeByte(element == null ? 0 : 1);
            if (element != null) {
                @Nullable Object[] parts = sequence.split(element);
                for (int i = 0; i < parts.length; i++) {
                    write(type, sequence.members().get(i), parts[i]);
                }
            }
        }
    }

    private byte[] encode(Schema type, FieldForm.Coded form, Object value) {
        try {
            byte[] bytes = form.encode(value);
            // A codec may rewrite in place, so it gets a copy.
            return handles == null
                    ? bytes
                    : form.encode(Objects.requireNonNull(renumbering.rewrite(type, form, form.decode(bytes))));
        } catch (IOException | RuntimeException e) {
            if (e instanceof ColonnadeException known && known.code() == CoreError.SNAPSHOT_MISMATCH) {
                throw known;
            }
            throw CoreError.INVALID_VALUE.because(
                    "The codec of " + type.name() + "." + form.path() + " threw " + e,
                    "Fix the codec; nothing was saved.",
                    e);
        }
    }
}
