package dev.colonnade.core.lattice;

import dev.colonnade.core.Coordinates;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.IntField;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Fields;
import dev.colonnade.core.type.TypeRegistry;
import dev.colonnade.memory.Bits;
import dev.colonnade.memory.Raw;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a lattice finds an agent's position and kind. */
final class AgentFields {
    private static final int NO_LEAF = -1;

    /** The components that an agent has. */
    final Bits types;

    private final ComponentType position;
    private final int leafX;
    private final int leafY;
    private final int leafZ;
    private final ComponentType kindHolder;
    private final int kindLeaf;
    private final Enum<?>[] kinds;

    AgentFields(TypeRegistry registry, List<IntField> axes, @Nullable EnumField<?> kind) {
        this.position = registry.component(axes.getFirst().component());
        this.leafX = Fields.placeOf(axes.get(0)).leaf();
        this.leafY = Fields.placeOf(axes.get(1)).leaf();
        this.leafZ = axes.size() == 2 ? NO_LEAF : Fields.placeOf(axes.get(2)).leaf();
        this.kindHolder = kind == null ? position : registry.component(kind.component());
        this.kindLeaf = kind == null ? NO_LEAF : Fields.placeOf(kind).leaf();
        this.kinds = kind == null
                ? new Enum<?>[0]
                : ((Fields.OfEnum<?>) kind).constants().toArray(new Enum<?>[0]);
        this.types = Bits.EMPTY.with(position.id).with(kindHolder.id);
    }

    int kinds() {
        return kinds.length;
    }

    @SuppressWarnings("EnumOrdinal") // Columns hold enums as ordinals.
    int planeOf(Enum<?> kind) {
        int ordinal = Objects.requireNonNull(kind, "kind").ordinal();
        if (ordinal >= kinds.length || kinds[ordinal] != kind) {
            throw CoreError.INVALID_ARGUMENT.because(
                    kind.getDeclaringClass().getSimpleName() + "." + kind + " is not one of the lattice's kinds.",
                    "Give the builder's kinds(...) a field of that enum.");
        }
        return ordinal + 1;
    }

    /** Returns the number of a row's cell, or -1 if it is out of bounds. */
    int cell(LatticeShape shape, Chunk chunk, int row) {
        int first = chunk.format.firstColumn(position);
        return shape.find(
                read(chunk, first, leafX, row), read(chunk, first, leafY, row), read(chunk, first, leafZ, row));
    }

    Coordinates coordinates(Chunk chunk, int row) {
        int first = chunk.format.firstColumn(position);
        return new Coordinates(
                read(chunk, first, leafX, row), read(chunk, first, leafY, row), read(chunk, first, leafZ, row));
    }

    /** Returns the plane of a row's kind. */
    int plane(Chunk chunk, int row) {
        if (kindLeaf == NO_LEAF) {
            return CellBits.ANY;
        }
        long at = chunk.offsets[chunk.format.firstColumn(kindHolder) + kindLeaf] + (long) row;
        return Byte.toUnsignedInt(Raw.getByte(chunk.data, at)) + 1;
    }

    private static int read(Chunk chunk, int first, int leaf, int row) {
        return leaf == NO_LEAF ? 0 : Raw.getInt(chunk.data, chunk.offsets[first + leaf] + ((long) row << 2));
    }
}
