package dev.colonnade.core.loop;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Shape;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.TypeRegistry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function over rows, with its parameters resolved to one world's component types. */
public final class BoundFunction {
    /** The parameters' components, depth-first. */
    public final ComponentType[] components;

    /** The number of components that belong to the first parameter. */
    public final int firstParameterComponents;

    private final BitSet optional = new BitSet();
    private final RowLoop loop;

    public BoundFunction(TypeRegistry registry, Object body, Callback callback, List<Class<?>> types) {
        List<Shape> shapes = new ArrayList<>();
        List<ComponentType> expanded = new ArrayList<>();
        for (Class<?> type : types) {
            shapes.addAll(Shapes.of(type).components());
            expanded.addAll(registry.expand(type));
        }
        this.components = expanded.toArray(new ComponentType[0]);
        this.firstParameterComponents =
                types.isEmpty() ? 0 : Shapes.of(types.getFirst()).components().size();
        BitSet indirect = new BitSet();
        BitSet validated = new BitSet();
        for (int component = 0; component < components.length; component++) {
            optional.set(component, shapes.get(component) instanceof Shape.Maybe);
            indirect.set(component, optional.get(component) || components[component].sparse);
            validated.set(component, components[component].validated);
        }
        this.loop = RowLoop.of(body, callback, types, indirect, validated);
    }

    public boolean isOptional(int component) {
        return optional.get(component);
    }

    /** Returns the classes of the components that a row must have. */
    public Class<?>[] required() {
        List<Class<?>> required = new ArrayList<>();
        for (int component = 0; component < components.length; component++) {
            if (!isOptional(component)) {
                required.add(components[component].layout.type());
            }
        }
        return required.toArray(new Class<?>[0]);
    }

    /** Runs a function of the bound class on rows of a chunk. */
    public void run(Object body, @Nullable Object context, Cursor cursor, Chunk chunk, int from, int to) {
        bind(cursor, chunk);
        loop.run(body, context, cursor, from, to);
    }

    /** Runs a function of the style {@code VISIT_IN_ORDER}. The cursor must {@link #bind} each chunk that it comes to. */
    public void runInOrder(Object body, Object context, Cursor cursor) {
        loop.run(body, context, cursor, 0, 0);
    }

    /** Points a cursor at the function's columns in a chunk. */
    public void bind(Cursor cursor, Chunk chunk) {
        if (cursor.firstColumns.length < components.length) {
            cursor.firstColumns = new int[components.length];
        }
        for (int component = 0; component < components.length; component++) {
            cursor.firstColumns[component] = chunk.format.firstColumn(components[component]);
        }
        cursor.cells = chunk;
    }
}
