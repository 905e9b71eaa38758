package dev.colonnade.scheduler.lift;

import dev.colonnade.core.Grid;
import dev.colonnade.core.Linked;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Item;
import dev.colonnade.scheduler.graph.Loop;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Probe;
import dev.colonnade.scheduler.graph.Walk;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the cursors over neighbours and links mean to lifted code. {@link WalkReader} reads the loops over them. */
final class Cursors {
    /** Each cursor's search, until a loop has used it up. It is replaced and never changed, so it can be put back. */
    Map<Value.Cursor, Search> searches = Map.of();

    private final Reading reading;
    private final Graph graph;

    /** The cursor whose {@code next} is about to be read as the test of its loop. */
    private Value.@Nullable Cursor advancing;

    /**
     * What a cursor has been asked to find.
     *
     * @param rows those that asked
     * @param scope the loop in which they did, or the walk itself while its body is read
     */
    record Search(
            Walk.Kind kind,
            Node source,
            List<Node> arguments,
            Reach rows,
            @Nullable Loop scope,
            boolean atItem) {}

    Cursors(Reading reading) {
        this.reading = reading;
        this.graph = reading.graph;
    }

    /** Returns the result of a call on an object, or null if it has nothing to do with cursors. */
    @Nullable
    Value call(Call call, List<Value> arguments) {
        Value receiver = arguments.getFirst();
        if (receiver instanceof Value.Cursor cursor) {
            if (call.name().equals("next")) {
                return next(cursor);
            }
            List<Value> rest = arguments.subList(1, arguments.size());
            return call.owner() == Linked.class ? onLinks(cursor, call, rest) : onNeighbours(cursor, call, rest);
        }
        if (!(receiver instanceof Value.Reference reference)) {
            return null;
        }
        if (call.owner() == Neighbours.class || call.owner() == Linked.class) {
            throw new Refusal("uses a cursor that was made outside the lambda; make one for each loop");
        }
        if (call.owner() != Grid.class) {
            return null;
        }
        if (!call.name().equals("cursor") && !call.name().equals("newCursor")) {
            throw new Refusal("calls Grid." + call.name() + "; call it in a system of its own");
        }
        return new Value.Cursor(uniform(reference, "a grid"));
    }

    /** Returns a cursor over an entity's links, or over the edges that point at it. */
    Value overLinks(Node handle, Node kind, boolean backwards) {
        if (reading.isInWalk()) {
            throw nested();
        }
        Node lists = graph.node(Op.PROBE, TypeKind.REFERENCE, Probe.LISTS, kind, graph.integer(backwards ? 1 : 0));
        reading.exits.failWhere(
                graph.compare(Op.EQ, lists, graph.reference(null)),
                "names a link or a relation that clashes with another");
        Records.Found entity = reading.records.find(handle);
        Node slot = graph.convert(handle, TypeKind.INT);
        Node start = entity.isOwn() ? slot : graph.select(graph.isNegative(entity.row()), graph.integer(-1), slot);
        Value.Cursor cursor = new Value.Cursor(kind);
        set(cursor, new Search(Walk.Kind.LINKS, lists, List.of(start), reading.reach, reading.loop, false));
        return cursor;
    }

    /** Returns a link's record as an object of a class. */
    Value asRecord(Value.LinkRecord record, Class<?> type) {
        if ((!type.isRecord() && !type.isEnum()) || !(Shapes.of(type) instanceof Layout layout)) {
            throw Value.unusable(record);
        }
        return reading.records.numbered(layout, recordsOf(record.link(), type), record.row());
    }

    /** Returns the search that all of some rows have begun on a cursor and not yet walked, if there is one. */
    @Nullable
    Search unwalked(Value.Cursor cursor, Reach rows) {
        Search search = searches.get(cursor);
        return search != null && !search.atItem && search.scope == reading.loop && search.rows.covers(rows)
                ? search
                : null;
    }

    /** Puts a cursor at an item of a walk, and lets its next call of {@code next} succeed. */
    void enter(Value.Cursor cursor, Search search, Loop walk) {
        set(cursor, new Search(search.kind, search.source, search.arguments, search.rows, walk, true));
        advancing = cursor;
    }

    /** Gives a cursor a search, or none. */
    void set(Value.Cursor cursor, @Nullable Search search) {
        searches = new HashMap<>(searches);
        searches.compute(cursor, (_, _) -> search);
    }

    /** Returns a field's value, given the source of cells of each kind. */
    Value valueOf(Call call, Node field, Function<TypeKind, Node> cells) {
        TypeKind kind = TypeKind.from(call.type().returnType());
        return switch (kind) {
            case BOOLEAN -> new Value.Primitive(graph.flag(graph.not(graph.isZero(cells.apply(TypeKind.BYTE)))));
            case CHAR -> new Value.Primitive(graph.convert(cells.apply(TypeKind.SHORT), kind));
            case REFERENCE ->
                switch (call.type().returnType().displayName()) {
                    case "Entity" -> Records.entity(cells.apply(TypeKind.LONG));
                    case "Enum" -> new Value.EnumCell(field, graph.apply(Op.AND, cells.apply(TypeKind.BYTE), 0xFF));
                    default -> throw call.cannotFollow();
                };
            default -> new Value.Primitive(cells.apply(kind));
        };
    }

    private Value onLinks(Value.Cursor cursor, Call call, List<Value> arguments) {
        Search search = current(cursor);
        Node slot = item(search, Item.Part.OTHER_END, TypeKind.INT, search.source);
        Node handle = graph.node(Op.HANDLE, TypeKind.LONG, Op.HANDLE, slot);
        return switch (call.name()) {
            case "entity" -> Records.entity(handle);
            case "has", "get" -> reading.calls.frame.lookUp(call, handle, arguments.getFirst());
            case "value" -> {
                var _ = recordsOf(cursor.subject, null);
                yield new Value.LinkRecord(cursor.subject, item(search, Item.Part.RECORD, TypeKind.INT, search.source));
            }
            default -> throw call.cannotFollow();
        };
    }

    private Node recordsOf(Node link, @Nullable Class<?> type) {
        Node records = graph.node(Op.PROBE, TypeKind.REFERENCE, Probe.RECORDS, link, graph.reference(type));
        reading.exits.failWhere(
                graph.compare(Op.EQ, records, graph.reference(null)), "reads a record that the links do not carry");
        return records;
    }

    private Value onNeighbours(Value.Cursor cursor, Call call, List<Value> arguments) {
        return switch (call.name()) {
            case "within" -> search(cursor, arguments.size() == 3 ? Walk.Kind.CIRCLE : Walk.Kind.SPHERE, arguments);
            case "inBox" -> search(cursor, arguments.size() == 4 ? Walk.Kind.RECTANGLE : Walk.Kind.BOX, arguments);
            case "dx" -> new Value.Primitive(offset(current(cursor), 0));
            case "dy" -> new Value.Primitive(offset(current(cursor), 1));
            case "dz" -> new Value.Primitive(offset(current(cursor), 2));
            case "distanceSquared" -> new Value.Primitive(distanceSquared(current(cursor)));
            case "entity" -> Records.entity(item(current(cursor), Item.Part.CELL, TypeKind.LONG, graph.integer(0)));
            case "get" -> carriedField(current(cursor), call, uniform(arguments.getFirst(), "a field"));
            default ->
                throw new Refusal("calls " + call.name() + " on a cursor; only searches by within and inBox lift");
        };
    }

    private Value next(Value.Cursor cursor) {
        if (advancing != cursor) {
            throw new Refusal("calls next() elsewhere than as the first test of a loop that follows its one search;"
                    + " write for (var each = ...; each.next(); ), and leave it with break");
        }
        advancing = null;
        return new Value.Primitive(graph.integer(1));
    }

    private Value search(Value.Cursor cursor, Walk.Kind kind, List<Value> values) {
        if (reading.isInWalk()) {
            throw nested();
        }
        List<Node> arguments = new ArrayList<>();
        values.forEach(value -> arguments.add(Value.node(value)));
        Node cells =
                graph.node(Op.PROBE, TypeKind.REFERENCE, Probe.SORTED_CELLS, cursor.subject, graph.integer(kind.axes));
        // A search that does not throw goes on in the code that is read here, so it has no unknown effect either.
        reading.exits.failWhere(
                graph.compare(Op.EQ, cells, graph.reference(null)),
                "searches a grid that has expired, has another number of axes, or has followed single entities");
        for (Node reach : arguments.subList(kind.axes, arguments.size())) {
            reading.exits.failWhere(
                    graph.not(graph.compare(Op.LE, graph.constant(TypeKind.DOUBLE, 0), reach)),
                    "searches with a size that is negative or NaN");
        }
        set(cursor, new Search(kind, cells, arguments, reading.reach, reading.loop, false));
        return cursor;
    }

    private static Refusal nested() {
        return new Refusal("nests loops over neighbours or links; store the inner one's result in an earlier system");
    }

    private Search current(Value.Cursor cursor) {
        Search search = searches.get(cursor);
        if (search == null || !search.atItem) {
            throw new Refusal("reads a cursor outside its loop; keep the value in a variable before the break");
        }
        return search;
    }

    private Node offset(Search search, int axis) {
        return axis < search.kind.axes
                ? item(search, Item.Part.OFFSET, TypeKind.DOUBLE, graph.integer(axis))
                : graph.constant(TypeKind.DOUBLE, 0);
    }

    private Node distanceSquared(Search search) {
        Node sum = graph.apply(Op.MUL, offset(search, 0), offset(search, 0));
        for (int axis = 1; axis < search.kind.axes; axis++) {
            sum = graph.apply(Op.ADD, sum, graph.apply(Op.MUL, offset(search, axis), offset(search, axis)));
        }
        return sum;
    }

    private Value carriedField(Search search, Call call, Node field) {
        Node offset = graph.node(Op.PROBE, TypeKind.INT, Probe.ENTRY_OFFSET, search.source, field);
        reading.exits.failWhere(graph.isNegative(offset), "reads a field that the grid does not carry");
        return valueOf(call, field, cell -> item(search, Item.Part.CELL, cell, graph.apply(Op.MAX, offset, 0)));
    }

    private Node item(Search search, Item.Part part, TypeKind cell, Node input) {
        Item item = new Item(Objects.requireNonNull(search.scope), part, cell);
        return graph.node(Op.ITEM, cell.asLoadable(), item, input);
    }

    private Node uniform(Value value, String what) {
        if (!(value instanceof Value.Reference reference) || reference.node().varies()) {
            throw new Refusal("chooses " + what + " by row; use each in a branch of its own");
        }
        reading.heap.requireNonNull(value);
        return reference.node();
    }
}
