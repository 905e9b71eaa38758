package dev.colonnade.scheduler.lift;

import dev.colonnade.core.Entity;
import dev.colonnade.core.pass.StagedLookups;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Leaf;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.type.Part;
import dev.colonnade.core.type.Shape;
import dev.colonnade.scheduler.graph.Column;
import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Initialisation;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Probe;
import java.lang.classfile.TypeKind;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Builds components from cells, the row's own or those of an entity that it looks up. It goes through constructors, as
 * the lambda's own loop does, so that those that do more than store keep their meaning.
 */
final class Records {
    private final Reading reading;
    private final Graph graph;

    /** An entity that has been looked up. The handle is 0 for the rows that did not ask. */
    record Found(Node handle, Node row, boolean isOwn) {
        /** Returns whether it is at the other end of a link, and so alive and known by its slot. */
        boolean isOtherEnd() {
            return handle.op() == Op.HANDLE && handle.input(0).op() == Op.ITEM;
        }
    }

    Records(Reading reading) {
        this.reading = reading;
        this.graph = reading.graph;
    }

    static Value entity(Node handle) {
        return Value.Instance.of(Entity.class, "bits", new Value.Primitive(handle));
    }

    Node ownSlot() {
        return graph.node(Op.LOAD, TypeKind.INT, Column.SLOTS);
    }

    Node ownHandle() {
        return graph.node(Op.HANDLE, TypeKind.LONG, Op.HANDLE, ownSlot());
    }

    /** Returns the key of an entity's random numbers. */
    Node keyOf(Node handle) {
        Node keys = graph.node(Op.COMPONENT, TypeKind.REFERENCE, true, graph.reference(StagedLookups.KEYS));
        return handle == ownHandle()
                ? cell(keys, graph.integer(StagedLookups.KEY_BY_SLOT), ownSlot(), TypeKind.LONG)
                : cell(keys, graph.integer(StagedLookups.KEY_BY_ROW), find(handle).row, TypeKind.LONG);
    }

    Found find(Node handle) {
        boolean isOwn = handle == ownHandle();
        Node none = graph.constant(TypeKind.LONG, 0);
        Node asked = handle.op() == Op.HANDLE || !handle.varies()
                ? handle
                : reading.forCurrentRows(List.of(handle), where -> graph.select(where, handle, none));
        return new Found(asked, graph.node(Op.ROW, TypeKind.INT, Op.ROW, asked), isOwn);
    }

    /** Returns where an entity is alive and has all that a shape requires. */
    Node has(Found entity, Shape shape) {
        Node all = null;
        for (Shape component : shape.components()) {
            if (component instanceof Layout layout) {
                Node present = graph.not(graph.isNegative(locate(entity, type(entity, layout))));
                all = all == null ? present : graph.and(all, present);
            }
        }
        return all != null ? all : graph.not(graph.isNegative(entity.row));
    }

    /** Returns the value of a shape, which an entity is known to have. */
    Value get(Found entity, Shape shape) {
        return assemble(shape, entity, layout -> cells(entity, layout));
    }

    /** Returns the record of a lattice's cell or of a link, given all the records and its number among them. */
    Value numbered(Layout layout, Node records, Node number) {
        return build(
                layout,
                layout.root(),
                leaf -> cell(
                        records,
                        graph.integer(leaf),
                        number,
                        Heap.kindOf(layout.leaves().get(leaf).kind().carrier())));
    }

    /** Returns one field of an entity, given as a node for its {@code Field}. */
    Node field(Found entity, Node field, TypeKind kind) {
        Node type = bySlot(entity, component(entity, field, "a field"));
        Node location = locate(entity, type);
        reading.exits.failWhere(graph.isNegative(location), "gets a field of an entity that is dead or lacks it");
        return cell(type, graph.node(Op.LEAF, TypeKind.INT, Op.LEAF, field), location, kind);
    }

    /** Returns the handle of the target of an entity's edge, or 0. */
    Node target(Found entity, Node relation) {
        // Whether the relation clashes with another shows for any entity, so it is asked once, of none.
        Node none = graph.constant(TypeKind.LONG, 0);
        Node probe = graph.node(Op.TARGET, TypeKind.LONG, Op.TARGET, relation, none, graph.integer(-1));
        reading.exits.failWhere(graph.not(graph.isZero(probe)), "names a relation that clashes with another");
        return graph.node(Op.TARGET, TypeKind.LONG, Op.TARGET, relation, entity.handle, entity.row);
    }

    /** Returns the value of a shape, given the source of each component's cells. */
    Value assemble(Shape shape, Found entity, Function<Layout, IntFunction<Node>> cells) {
        if (shape instanceof Layout layout) {
            return build(layout, layout.root(), cells.apply(layout));
        }
        if (shape instanceof Shape.Maybe maybe) {
            return JdkMethods.optional(reading.either(
                    has(entity, maybe.layout()),
                    () -> assemble(maybe.layout(), entity, cells),
                    () -> Value.Reference.constant(graph, null)));
        }
        if (!(shape instanceof Shape.Group group)) {
            return entity(entity.handle);
        }
        List<Value> members = new ArrayList<>();
        for (Shape member : group.members()) {
            members.add(assemble(member, entity, cells));
        }
        return construct(group.handles().type(), members);
    }

    /** Returns the cells of an entity's component, by leaf. */
    IntFunction<Node> cells(Found entity, Layout layout) {
        Node type = type(entity, layout);
        Node location = locate(entity, type);
        return leaf -> cell(
                type,
                graph.integer(leaf),
                location,
                Heap.kindOf(layout.leaves().get(leaf).kind().carrier()));
    }

    /** Returns a cell as the number or the reference that a field holds. */
    Node normalise(Leaf leaf, Node cell) {
        return switch (leaf.kind()) {
            case BOOLEAN -> graph.flag(graph.not(graph.isZero(cell)));
            case CHAR -> graph.convert(cell, TypeKind.CHAR);
            case ENUM -> {
                // The world has listed the constants, and so initialised their class.
                Initialisation.noteDone(leaf.type());
                int constants = Objects.requireNonNull(leaf.type().getEnumConstants()).length;
                yield graph.assume(graph.apply(Op.AND, cell, 0xFF), 0, constants - 1);
            }
            default -> cell;
        };
    }

    private Value build(Layout layout, Part part, IntFunction<Node> cells) {
        if (part instanceof Part.Nested nested) {
            List<Value> fields = new ArrayList<>();
            for (Part field : nested.fields()) {
                fields.add(build(layout, field, cells));
            }
            return construct(nested.handles().type(), fields);
        }
        int index = ((Part.Cell) part).leaf();
        Leaf leaf = layout.leaves().get(index);
        Node value = normalise(leaf, cells.apply(index));
        return switch (leaf.kind()) {
            case ENUM -> new Value.EnumValue(leaf.type(), value);
            case ENTITY -> entity(value);
            default -> reading.heap.valueOf(value, leaf.type());
        };
    }

    private Value construct(Class<?> record, List<Value> fields) {
        RecordComponent[] components = record.getRecordComponents();
        Class<?>[] parameters = new Class<?>[components.length];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = components[i].getType();
        }
        return reading.calls.invoke(Call.constructor(record, parameters), fields);
    }

    private Node type(Found entity, Layout layout) {
        Node type =
                component(entity, graph.reference(layout.type()), layout.type().getSimpleName());
        for (Leaf leaf : layout.leaves()) {
            if (leaf.kind() == LeafKind.REFERENCE) {
                return type;
            }
        }
        return bySlot(entity, type);
    }

    /** For the other end of a link, returns a type or its copy by slot. */
    private Node bySlot(Found entity, Node type) {
        return entity.isOtherEnd()
                ? graph.node(
                        Op.PROBE,
                        TypeKind.REFERENCE,
                        Probe.BY_SLOT,
                        type,
                        entity.handle.input(0).input(0))
                : type;
    }

    private Node component(Found entity, Node classOrField, String name) {
        Node type = graph.node(Op.COMPONENT, TypeKind.REFERENCE, entity.isOwn, classOrField);
        reading.exits.failWhere(
                graph.compare(Op.EQ, type, graph.reference(null)),
                "looks up " + name + ", which no entity has had or the system does not declare");
        return type;
    }

    private Node locate(Found entity, Node type) {
        return entity.isOtherEnd()
                ? graph.node(Op.LOCATE_SLOT, TypeKind.INT, Op.LOCATE_SLOT, type, entity.handle.input(0))
                : graph.node(Op.LOCATE, TypeKind.INT, Op.LOCATE, type, entity.handle, entity.row);
    }

    private Node cell(Node type, Node leaf, Node location, TypeKind kind) {
        TypeKind bits = kind == TypeKind.FLOAT ? TypeKind.INT : kind == TypeKind.DOUBLE ? TypeKind.LONG : kind;
        Node holder = type.detail() == Probe.BY_SLOT
                ? graph.node(Op.PROBE, TypeKind.REFERENCE, Probe.WITH_LEAF, type, leaf)
                : type;
        return graph.reinterpret(graph.node(Op.CELL, bits, Op.CELL, holder, leaf, location), kind);
    }
}
