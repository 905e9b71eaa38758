package dev.colonnade.core.snapshot.format;

import dev.colonnade.core.Entity;
import dev.colonnade.core.type.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field as a snapshot describes it. Only an enum has constants. */
public record StoredField(String path, StoredKind kind, List<String> constants) {
    static StoredField read(BlockReader in) {
        String path = in.readName();
        StoredKind kind = StoredKind.read(in);
        return new StoredField(
                path,
                kind,
                kind == StoredKind.ENUM
                        ? Catalog.readList(in, Layout.MAX_CONSTANTS, BlockReader::readName)
                        : List.of());
    }

    void write(BlockWriter out) {
        out.writeString(path);
        out.writeByte(kind.code);
        if (kind == StoredKind.ENUM) {
            out.writeInt(constants.size());
            constants.forEach(out::writeString);
        }
    }

    /** Reads one value: a boxed primitive, an entity, a string, a constant's name or a codec's bytes. */
    public @Nullable Object readValue(BlockReader in) {
        long bits = kind.width == 0 ? 0 : in.readBits(kind.width);
        return switch (kind) {
            case BOOLEAN -> bits != 0;
            case BYTE -> (byte) bits;
            case SHORT -> (short) bits;
            case CHAR -> (char) bits;
            case INT -> (int) bits;
            case LONG -> bits;
            case FLOAT -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
            case ENUM -> constant(in, (int) bits & 0xFF);
            case ENTITY -> Entity.fromLong(bits);
            case STRING -> in.readString();
            case BYTES -> in.readBytes();
        };
    }

    /** Returns the name of the constant that a stored byte stands for. */
    public String constant(BlockReader in, int position) {
        if (position >= constants.size()) {
            throw in.damaged("the field " + path + " has no constant number " + position);
        }
        return constants.get(position);
    }
}
