package dev.colonnade.core.type;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Prefab;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * How a record or an enum flattens into columns, the same in every world. It is a record because the JIT folds the
 * fields of a constant record.
 *
 * @param id a small number that is unique in the process, to index tables with
 * @param words the size of a value in {@link PackedValues}, where even a tag takes a word
 */
public record Layout(
        Class<?> type, int id, List<Leaf> leaves, Part root, RowCodec codec, int words, boolean hasReferences)
        implements Shape {
    public static final int MAX_LEAVES = 256;
    public static final int MAX_CONSTANTS = 256;

    private static final AtomicInteger IDS = new AtomicInteger();

    /** A holder, so that a program without removal logs does not generate this codec. */
    public static final class OfHandle {
        /** A bare handle, as removal logs store it. */
        public static final Layout LAYOUT = build(Entity.class);

        private OfHandle() {}
    }

    static Layout of(Class<?> type) {
        if (Prefab.class.isAssignableFrom(type)) {
            throw CoreError.NOT_A_COMPONENT.because(
                    "A prefab was given where a component is needed.",
                    "Pass it as the first argument of spawn, or to another prefab's child or beside.");
        }
        if (!type.isRecord() && !type.isEnum()) {
            throw CoreError.NOT_A_COMPONENT.because(
                    type.getName() + " is neither a record nor an enum.",
                    "Wrap it in a record of your own. A Kotlin data class needs @JvmRecord. If a shrinker such as R8 or ProGuard"
                            + " turned a record into a class, add the rule '-keep class " + type.getName()
                            + " { *; }' and '-keepattributes Record'.");
        }
        return build(type);
    }

    private static Layout build(Class<?> type) {
        List<Leaf> leaves = new ArrayList<>();
        Part root = flatten(type, type.isRecord() ? "" : "value", new ArrayList<>(), leaves);
        if (leaves.size() > MAX_LEAVES) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    type.getName() + " has more than " + MAX_LEAVES + " fields.", "Split it into several components.");
        }
        List<Leaf> flat = List.copyOf(leaves);
        RowCodec codec = CodecGenerator.generate(type, flat, root);
        int words = 0;
        boolean hasReferences = false;
        for (Leaf leaf : flat) {
            words += leaf.kind().words();
            hasReferences |= leaf.kind() == LeafKind.REFERENCE;
        }
        return new Layout(type, IDS.getAndIncrement(), flat, root, codec, Math.max(words, 1), hasReferences);
    }

    private static Part flatten(Class<?> type, String path, List<Class<?>> enclosing, List<Leaf> leaves) {
        if (!type.isRecord()) {
            if (type.isEnum() && type.getEnumConstants().length > MAX_CONSTANTS) {
                throw CoreError.LIMIT_EXCEEDED.because(
                        type.getName() + " has more than " + MAX_CONSTANTS + " constants.", "Store an int instead.");
            }
            leaves.add(new Leaf(path, LeafKind.of(type), type));
            return new Part.Cell(leaves.size() - 1);
        }
        if (enclosing.contains(type)) {
            throw CoreError.NOT_A_COMPONENT.because(
                    type.getName() + " contains itself, at " + path + ".",
                    "Refer to another entity with an Entity field.");
        }
        enclosing.add(type);
        List<Part> fields = new ArrayList<>();
        for (RecordComponent field : type.getRecordComponents()) {
            String inner = path.isEmpty() ? field.getName() : path + "." + field.getName();
            fields.add(flatten(field.getType(), inner, enclosing, leaves));
        }
        enclosing.removeLast();
        return new Part.Nested(path, RecordHandles.of(type), List.copyOf(fields));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Layout layout && layout.id == id;
    }

    @Override
    public int hashCode() {
        return id;
    }
}
