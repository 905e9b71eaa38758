package dev.colonnade.core.type;

import dev.colonnade.core.CoreError;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What comes with a component, and when it goes.
 *
 * @param required the defaults of the types that it requires
 * @param expiry the leaf that counts its seconds down, {@link #NEVER} or {@link #AFTER_FRAME}
 * @param identifies whether it is the identity, which comes with whatever a system spawns
 */
public record Lifecycle(List<Object> required, int expiry, boolean identifies) {
    public static final int NEVER = -1;
    public static final int AFTER_FRAME = -2;

    static final Lifecycle PLAIN = new Lifecycle(List.of(), NEVER, false);

    Lifecycle requiring(Class<?> owner, List<Object> defaults) {
        Map<Class<?>, Object> byType = new LinkedHashMap<>();
        required.forEach(value -> byType.put(Shapes.classOf(value), value));
        for (Object given : defaults) {
            PackedValues packed = PackedValues.of(given);
            for (int at = 0; at < packed.size(); at += packed.layoutAt(at).words()) {
                byType.put(
                        packed.layoutAt(at).type(), packed.layoutAt(at).codec().unpack(packed, at));
            }
            for (Object reference : packed.references) {
                if (isModifiable(reference)) {
                    throw CoreError.INVALID_ARGUMENT.because(
                            "The default " + given + " holds an array or a collection that could be modified, and all"
                                    + " entities would share it.",
                            "Use List.of(...), or spawn from a Prefab, which gives each entity a copy.");
                }
            }
        }
        if (byType.containsKey(owner)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    owner.getSimpleName() + " cannot require itself.", "Give the defaults of other types.");
        }
        return new Lifecycle(List.copyOf(byType.values()), expiry, identifies);
    }

    Lifecycle countingDown(Class<?> owner, String path) {
        Objects.requireNonNull(path, "path");
        List<Leaf> leaves = Shapes.layout(owner).leaves();
        for (int leaf = 0; leaf < leaves.size(); leaf++) {
            LeafKind kind = leaves.get(leaf).kind();
            if (leaves.get(leaf).path().equals(path) && (kind == LeafKind.FLOAT || kind == LeafKind.DOUBLE)) {
                return new Lifecycle(required, leaf, identifies);
            }
        }
        throw CoreError.NO_SUCH_FIELD.because(
                owner.getSimpleName() + " has no float or double field '" + path + "'.",
                "Name the field that holds the seconds left.");
    }

    Lifecycle forOneFrame() {
        return new Lifecycle(required, AFTER_FRAME, identifies);
    }

    Lifecycle identifying(Class<?> owner) {
        List<Leaf> leaves = Shapes.layout(owner).leaves();
        if (leaves.size() != 1 || leaves.getFirst().kind() != LeafKind.LONG) {
            throw CoreError.INVALID_ARGUMENT.because(
                    owner.getSimpleName() + " cannot be an identity.",
                    "Use a record of one long, such as Id(long value).");
        }
        return new Lifecycle(required, expiry, true);
    }

    /** The JDK's {@code copyOf} returns a collection that cannot be modified as it is. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isModifiable(@Nullable Object reference) {
        return switch (reference) {
            case null -> false;
            case Set<?> set -> Set.copyOf(set) != set;
            case Collection<?> collection -> List.copyOf(collection) != collection;
            case Map<?, ?> map -> Map.copyOf(map) != map;
            default -> reference.getClass().isArray() && Array.getLength(reference) > 0;
        };
    }
}
