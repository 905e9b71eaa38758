package dev.colonnade.core.mutation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.RecordHandles;
import dev.colonnade.core.type.RowCodec;
import dev.colonnade.core.type.Shape;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.TypeRegistry;
import dev.colonnade.memory.Bits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The components in some values, with bundles taken apart. Each has passed its validator and can be stored. */
public final class ComponentValues {
    public final List<ComponentType> types = new ArrayList<>();
    public final List<Object> values = new ArrayList<>();

    ComponentValues(TypeRegistry registry, Object... given) {
        this(registry::component, given);
    }

    /** {@code typeOf} returns each component's type, or throws if the caller may not write it. */
    public ComponentValues(Function<Layout, ComponentType> typeOf, Object... given) {
        for (Object value : given) {
            Shape shape = Shapes.of(Shapes.classOf(RowCodec.present(value, "A component")));
            if (shape instanceof Shape.Own) {
                throw CoreError.NOT_A_COMPONENT.because(
                        value + " is an entity, not a component.", "Wrap it in a record.");
            }
            add(typeOf, shape, value);
        }
    }

    public int size() {
        return types.size();
    }

    /** Returns a signature with the parts that are not sparse added. */
    Bits addTo(Bits signature) {
        Bits result = signature;
        for (ComponentType type : types) {
            result = type.sparse ? result : result.with(type.id);
        }
        return result;
    }

    /** Stores one part in a row of a chunk that has its columns. */
    void write(int part, Chunk chunk, int row) {
        ComponentType type = types.get(part);
        type.layout.codec().write(chunk, chunk.format.firstColumn(type), row, values.get(part));
    }

    private void add(Function<Layout, ComponentType> typeOf, Shape shape, Object value) {
        switch (shape) {
            case Shape.Own _ -> {}
            case Shape.Maybe(Layout layout) -> ((Optional<?>) value).ifPresent(present -> add(typeOf, layout, present));
            case Shape.Group(RecordHandles handles, List<Shape> members) -> {
                for (int i = 0; i < members.size(); i++) {
                    add(typeOf, members.get(i), RowCodec.present(handles.member(value, i), "A bundle's member"));
                }
            }
            case Layout layout -> {
                ComponentType type = typeOf.apply(layout);
                if (types.contains(type)) {
                    throw CoreError.INVALID_ARGUMENT.because(
                            type.name() + " is given twice.", "An entity has at most one of each type.");
                }
                layout.codec().check(value);
                type.validate(value);
                types.add(type);
                values.add(value);
            }
        }
    }
}
