package dev.colonnade.core.loop;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Shape;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.TypeRegistry;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A function over rows, with its parameters resolved to one world's component types. */
public final class BoundFunction {
    /** The component type of each slot: the parameters' components, depth-first. */
    public final ComponentType[] slots;

    /** The number of slots that belong to the first parameter. */
    public final int firstParameterSlots;

    private final BitSet optional = new BitSet();
    private final RowLoop loop;

    public BoundFunction(TypeRegistry registry, Object body, Callback callback, List<Class<?>> types) {
        List<Shape> components = types.stream()
                .flatMap(type -> Shapes.of(type).components().stream())
                .toList();
        this.slots =
                types.stream().flatMap(type -> registry.expand(type).stream()).toArray(ComponentType[]::new);
        this.firstParameterSlots =
                types.isEmpty() ? 0 : Shapes.of(types.getFirst()).components().size();
        BitSet indirect = new BitSet();
        BitSet validated = new BitSet();
        for (int slot = 0; slot < slots.length; slot++) {
            optional.set(slot, components.get(slot) instanceof Shape.Maybe);
            indirect.set(slot, optional.get(slot) || slots[slot].sparse);
            validated.set(slot, slots[slot].validated);
        }
        this.loop = RowLoop.of(body, callback, types, indirect, validated);
    }

    public boolean isOptional(int slot) {
        return optional.get(slot);
    }

    /** Returns the classes of the components that a row must have. */
    public Class<?>[] required() {
        return IntStream.range(0, slots.length)
                .filter(slot -> !isOptional(slot))
                .mapToObj(slot -> slots[slot].layout.type())
                .toArray(Class<?>[]::new);
    }

    /** Runs a function of the bound class on rows of a chunk. */
    public void run(Object body, @Nullable Object context, Cursor cursor, Chunk chunk, int from, int to) {
        if (cursor.firstColumns.length < slots.length) {
            cursor.firstColumns = new int[slots.length];
        }
        for (int slot = 0; slot < slots.length; slot++) {
            cursor.firstColumns[slot] = chunk.format.firstColumn(slots[slot]);
        }
        cursor.cells = chunk;
        loop.run(body, context, cursor, from, to);
    }
}
