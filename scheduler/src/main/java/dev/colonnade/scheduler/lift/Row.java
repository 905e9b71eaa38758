package dev.colonnade.scheduler.lift;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Validator;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Leaf;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.type.Part;
import dev.colonnade.core.type.Shape;
import dev.colonnade.scheduler.graph.Column;
import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import java.lang.classfile.TypeKind;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/** The row that a lambda is called for: its arguments come from the columns, and an update's result goes back there. */
final class Row {
    final List<Node> stores = new ArrayList<>();
    final List<Node> guardedStores = new ArrayList<>();

    /** Where any guarded store changes its cell. */
    Node guard;

    private final Reading reading;
    private final Graph graph;
    private final Records records;
    private final Records.Found self;
    private final Map<Class<?>, List<Column>> columns = new HashMap<>();
    private final Map<Class<?>, Value> validators;

    /** Numbers the columns as {@code ChunkRows} does. A type that two parameters share keeps its first ones. */
    Row(Reading reading, List<Shape> parameters, Set<Class<?>> sparse, Map<Class<?>, Value> validators) {
        this.reading = reading;
        this.graph = reading.graph;
        this.records = reading.records;
        this.self = records.find(records.ownHandle());
        this.guard = graph.mask(false);
        this.validators = validators;
        int index = Column.SLOTS.index();
        for (Shape parameter : parameters) {
            for (Shape component : parameter.components()) {
                Layout layout = component.layouts().getFirst();
                boolean indirect = component instanceof Shape.Maybe || sparse.contains(layout.type());
                List<Column> own = new ArrayList<>();
                for (Leaf leaf : layout.leaves()) {
                    Class<?> carrier = leaf.kind() == LeafKind.CHAR
                            ? short.class
                            : leaf.kind().carrier();
                    own.add(new Column(++index, TypeKind.from(carrier), indirect));
                }
                columns.putIfAbsent(layout.type(), own);
            }
        }
    }

    Value load(Shape shape) {
        return records.assemble(shape, self, this::cells);
    }

    /** Takes a result apart, through its accessors, and stores the fields that it does not return unchanged. */
    void store(Shape shape, Value value) {
        if (shape instanceof Shape.Group group) {
            List<Value> members = members(group.handles().type(), value);
            for (int i = 0; i < members.size(); i++) {
                store(group.members().get(i), members.get(i));
            }
        } else if (shape instanceof Shape.Maybe maybe) {
            storeIfPresent(maybe.layout(), reading.heap.cast(value, Optional.class));
        } else if (shape instanceof Layout layout) {
            reading.heap.requireNonNull(value);
            validate(layout.type(), value);
            store(layout, layout.root(), value);
        }
    }

    private IntFunction<Node> cells(Layout layout) {
        List<Column> own = columnsOf(layout);
        if (!own.isEmpty() && own.getFirst().indirect()) {
            return records.cells(self, layout);
        }
        return leaf -> graph.node(Op.LOAD, own.get(leaf).cell().asLoadable(), own.get(leaf));
    }

    private void storeIfPresent(Layout layout, Value optional) {
        Call orElse = Call.of(Call.Kind.VIRTUAL, Optional.class, "orElse", Object.class, Object.class);
        Value content = reading.calls.invoke(orElse, List.of(optional, Value.Reference.constant(graph, null)));
        var _ = reading.either(
                records.has(self, layout),
                () -> {
                    store((Shape) layout, content);
                    return Value.Given.VOID;
                },
                () -> {
                    reading.exits.failWhere(graph.not(reading.heap.isNull(content)), "adds an optional component");
                    return Value.Given.VOID;
                });
    }

    private void validate(Class<?> type, Value value) {
        Value validator = validators.get(type);
        if (validator != null) {
            Call validate = Call.of(Call.Kind.VIRTUAL, Validator.class, "validate", List.class, Object.class);
            var _ = reading.each(reading.calls.invoke(validate, List.of(validator, value)), issues -> {
                if (issues != Value.Given.EMPTY_LIST) {
                    throw new Refusal(
                            "finds fault with a " + type.getSimpleName() + "; return List.of() for a valid one");
                }
                return issues;
            });
        }
    }

    private void store(Layout layout, Part part, Value value) {
        if (part instanceof Part.Nested nested) {
            List<Value> fields = members(nested.handles().type(), value);
            for (int i = 0; i < fields.size(); i++) {
                store(layout, nested.fields().get(i), fields.get(i));
            }
            return;
        }
        int index = ((Part.Cell) part).leaf();
        Leaf leaf = layout.leaves().get(index);
        Node old = records.normalise(leaf, cells(layout).apply(index));
        if (leaf.kind() == LeafKind.REFERENCE) {
            keepReference(old, value, layout.type().getSimpleName() + "." + leaf.path());
            return;
        }
        Node number = toNumber(leaf, value);
        Node changes = differs(number, old, new HashMap<>());
        Node store = graph.node(Op.STORE, TypeKind.VOID, columnsOf(layout).get(index), number);
        if (changes == graph.mask(true)) {
            stores.add(store);
        } else if (changes != graph.mask(false)) {
            guardedStores.add(store);
            guard = graph.or(guard, changes);
        }
    }

    /** Makes the rows exit that change a field which lives on the heap. */
    private void keepReference(Node old, Value value, String name) {
        var _ = reading.each(value, one -> {
            if (!(one instanceof Value.Reference reference) || reference.node() != old) {
                throw new Refusal("changes the reference " + name + "; store an enum or a number, or change it rarely");
            }
            return one;
        });
    }

    /** Returns a mask that holds wherever a value is not just the old one, handed on. */
    private Node differs(Node value, Node old, Map<Node, Node> known) {
        if (value == old || value.op() != Op.SELECT) {
            return graph.mask(value != old);
        }
        Node mask = known.get(value);
        if (mask == null) {
            mask = graph.select(
                    value.input(0), differs(value.input(1), old, known), differs(value.input(2), old, known));
            known.put(value, mask);
        }
        return mask;
    }

    private Node toNumber(Leaf leaf, Value value) {
        return Value.node(
                switch (leaf.kind()) {
                    case ENUM -> get(Enum.class, "ordinal", int.class, reading.heap.cast(value, leaf.type()));
                    case ENTITY -> get(Entity.class, "toLong", long.class, value);
                    default -> value;
                });
    }

    private List<Value> members(Class<?> record, Value value) {
        Value typed = reading.heap.cast(value, record);
        List<Value> members = new ArrayList<>();
        for (RecordComponent component : record.getRecordComponents()) {
            members.add(get(record, component.getName(), component.getType(), typed));
        }
        return members;
    }

    private Value get(Class<?> owner, String accessor, Class<?> result, Value object) {
        return reading.calls.invoke(Call.of(Call.Kind.VIRTUAL, owner, accessor, result), List.of(object));
    }

    private List<Column> columnsOf(Layout layout) {
        return Objects.requireNonNull(columns.get(layout.type()));
    }
}
