package dev.colonnade.core.type;

import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;

/** What a class means where a value is read from or written to an entity. */
public sealed interface Shape permits Layout, Shape.Own, Shape.Maybe, Shape.Group {
    /** The row's own handle. */
    record Own() implements Shape {}

    /** A bundle's {@code Optional} member. */
    record Maybe(Layout layout) implements Shape {}

    /**
     * A bundle.
     *
     * @param packer adds a bundle's members to {@link PackedValues}
     */
    record Group(RecordHandles handles, List<Shape> members, MethodHandle packer) implements Shape {}

    /** Returns the components, each a {@link Layout} or a {@link Maybe}, depth-first. */
    default List<Shape> components() {
        if (!(this instanceof Group group)) {
            return this instanceof Own ? List.of() : List.of(this);
        }
        return group.members().stream()
                .flatMap(member -> member.components().stream())
                .toList();
    }

    /** Returns the layouts of all the components, optional or not, depth-first. */
    default List<Layout> layouts() {
        List<Layout> layouts = new ArrayList<>();
        for (Shape shape : components()) {
            layouts.add(shape instanceof Maybe(Layout layout) ? layout : (Layout) shape);
        }
        return layouts;
    }
}
