package dev.colonnade.core.snapshot.format;

import dev.colonnade.core.Entity;
import dev.colonnade.core.type.Layout;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A field as a snapshot describes it. Only an enum has constants. Only an array or a list has members: the fields of
 * one element, whose paths continue its own.
 */
public record StoredField(String path, StoredKind kind, List<String> constants, List<StoredField> members) {
    /** How deep lists and arrays may be nested. */
    public static final int MAX_DEPTH = 16;

    /** Reads the fields of a type, at depth 0, or those of an element. */
    static List<StoredField> readAll(BlockReader in, int depth) {
        List<StoredField> fields = Catalog.readList(in, Layout.MAX_LEAVES, _ -> read(in, depth));
        in.check(
                fields.stream().map(StoredField::path).distinct().count() == fields.size(),
                "a type lists one field twice");
        return fields;
    }

    private static StoredField read(BlockReader in, int depth) {
        String path = in.readName();
        StoredKind kind = StoredKind.read(in);
        if (kind == StoredKind.ENUM) {
            return new StoredField(
                    path, kind, Catalog.readList(in, Layout.MAX_CONSTANTS, BlockReader::readName), List.of());
        }
        if (kind != StoredKind.ARRAY && kind != StoredKind.LIST) {
            return new StoredField(path, kind, List.of(), List.of());
        }
        in.check(depth < MAX_DEPTH, "lists are nested too deep");
        List<StoredField> members = readAll(in, depth + 1);
        in.check(
                members.stream().allMatch(member -> member.path.startsWith(path + ".")),
                "a field is not part of its list");
        in.check(
                kind == StoredKind.LIST
                        || (members.size() == 1 && members.getFirst().kind.primitive() != null),
                "an array holds no primitives");
        return new StoredField(path, kind, List.of(), members);
    }

    /** Says what the field holds, for people. */
    public String describe() {
        return switch (kind) {
            case ENUM -> kind + constants.toString();
            case ARRAY -> members.getFirst().kind + "[]";
            case LIST ->
                kind
                        + members.stream()
                                .map(member -> nameOf(member) + "=" + member.describe())
                                .toList()
                                .toString();
            default -> kind.toString();
        };
    }

    /** Returns the class of the field's values, for a reader that has none of the user's classes. */
    Class<?> valueType() {
        return switch (kind) {
            case ENUM, STRING -> String.class;
            case ENTITY -> Entity.class;
            case BYTES -> byte[].class;
            case ARRAY -> members.getFirst().valueType().arrayType();
            case LIST -> List.class;
            default -> Objects.requireNonNull(kind.primitive());
        };
    }

    /** Returns a member's path within an element. */
    String nameOf(StoredField member) {
        return member.path.substring(path.length() + 1);
    }

    void write(BlockWriter out) {
        out.writeString(path);
        out.writeByte(kind.code);
        if (kind == StoredKind.ENUM) {
            out.writeInt(constants.size());
            constants.forEach(out::writeString);
        } else if (kind == StoredKind.ARRAY || kind == StoredKind.LIST) {
            out.writeInt(members.size());
            members.forEach(member -> member.write(out));
        }
    }

    /** Reads one value: a boxed primitive, an entity, a string, a constant's name, an array or a {@link StoredList}. */
    public @Nullable Object readValue(BlockReader in) {
        long bits = kind.width == 0 ? 0 : in.readBits(kind.width);
        return switch (kind) {
            case ENUM -> constant(in, (int) bits & 0xFF);
            case STRING -> in.readString();
            case BYTES -> in.readArray(StoredKind.BYTE);
            case ARRAY -> in.readArray(members.getFirst().kind);
            case LIST -> StoredList.read(this, in);
            default -> kind.box(bits);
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
