package dev.colonnade.scheduler.lift;

import dev.colonnade.core.Entity;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Initialisation;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Probe;
import dev.colonnade.scheduler.graph.Source;
import java.lang.classfile.TypeKind;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Stands in for objects: their fields, classes and identities. */
final class Heap {
    // Up to this many, choosing among an enum's constants lane by lane beats reading each row's own.
    private static final int FEW_CONSTANTS = 16;

    private final Reading reading;
    private final Graph graph;

    Heap(Reading reading) {
        this.reading = reading;
        this.graph = reading.graph;
    }

    static TypeKind kindOf(Class<?> type) {
        return TypeKind.from(type).asLoadable();
    }

    /** Returns a value that is read anew for each run. */
    Value source(Source source, Class<?> type) {
        return valueOf(graph.node(Op.SOURCE, kindOf(type), source), type);
    }

    /** Returns the value of a node that has a type. */
    Value valueOf(Node node, Class<?> type) {
        if (type.isPrimitive()) {
            return new Value.Primitive(node);
        }
        if (!type.isEnum()) {
            return Value.Reference.of(node, type);
        }
        Node ordinal = graph.node(Op.ORDINAL, TypeKind.INT, type, node);
        return new Value.EnumValue(
                type, graph.assume(ordinal, -1, Members.constantsOf(type).size() - 1));
    }

    Value allocate(Class<?> type) {
        if (Throwable.class.isAssignableFrom(type)) {
            throw new Refusal(Refusal.Outcome.THROWS, "throws " + type.getSimpleName());
        }
        if (type == ArrayList.class) {
            return Value.Given.EMPTY_LIST;
        }
        if (!type.isRecord() && type != Entity.class && type != Optional.class) {
            throw new Refusal("creates a " + type.getSimpleName() + "; use a record");
        }
        reading.exits.initialise(type);
        return new Value.Instance(type);
    }

    @SuppressWarnings("EnumOrdinal") // Columns hold enums as ordinals.
    Value getStatic(Field field) {
        Class<?> owner = field.getDeclaringClass();
        if (field.isSynthetic() && field.getName().startsWith("$SwitchMap$")) {
            return Switches.javacTable(field);
        }
        reading.exits.initialise(owner);
        if (field.isEnumConstant() && Initialisation.isDone(owner)) {
            for (Object constant : Objects.requireNonNull(owner.getEnumConstants())) {
                if (((Enum<?>) constant).name().equals(field.getName())) {
                    return new Value.EnumValue(owner, graph.integer(((Enum<?>) constant).ordinal()));
                }
            }
        }
        return source(new Source.StaticField(steady(field)), field.getType());
    }

    Value get(Value object, Field field) {
        if (object instanceof Value.Instance instance && instance.fields.containsKey(field.getName())) {
            return Objects.requireNonNull(instance.fields.get(field.getName()));
        }
        if (object instanceof Value.Reference reference) {
            requireNonNull(reference);
            return fieldOf(reference, field);
        }
        if (object instanceof Value.EnumValue constant) {
            requireNonNull(constant);
            return get(asObject(constant), field);
        }
        if (object instanceof Value.Choice) {
            return reading.each(object, one -> get(one, field));
        }
        throw Value.unusable(object);
    }

    /** Returns a field of an object that is not null. */
    Value fieldOf(Value.Reference object, Field field) {
        return valueOf(graph.node(Op.FIELD, kindOf(field.getType()), steady(field), object.node()), field.getType());
    }

    /** Assigns a final field. As the only assignment it lies on every path, and so needs no mask. */
    void put(Value object, String field, Value value) {
        if (!(object instanceof Value.Instance instance)) {
            throw new Refusal("writes the field " + field + "; return the value, or use a reduction or an event");
        }
        if (instance.fields.put(field, value) != null) {
            throw new Refusal(
                    Refusal.Outcome.FATAL, "assigns the field " + field + " in more than one place; assign it once");
        }
    }

    Value cast(Value object, Class<?> type) {
        if (object instanceof Value.Choice) {
            Class<?> known = Value.exactClass(object);
            return known != null && type.isAssignableFrom(known)
                    ? object
                    : reading.each(object, one -> cast(one, type));
        }
        if (type == Object.class) {
            return object;
        }
        if (object instanceof Value.LinkRecord record) {
            return reading.cursors.asRecord(record, type);
        }
        if (object instanceof Value.EnumCell cell) {
            return type == Enum.class ? cell : asConstantOf(type, cell);
        }
        Node fits = graph.or(isNull(object), isInstance(object, type));
        reading.exits.failWhere(graph.not(fits), "casts an object to " + type.getSimpleName() + ", which it is not");
        return object instanceof Value.Reference reference
                        && !Value.isNull(object)
                        && !type.isAssignableFrom(reference.type())
                ? valueOf(reference.node(), type)
                : object;
    }

    Node isInstance(Value object, Class<?> type) {
        return test(object, one -> {
            if (one instanceof Value.Reference reference) {
                if (type.isAssignableFrom(reference.type())) {
                    return graph.not(isNull(one));
                }
                return reference.exact()
                        ? graph.mask(false)
                        : graph.node(Op.INSTANCE_OF, TypeKind.BOOLEAN, type, reference.node(), graph.reference(type));
            }
            Class<?> known = classOf(one);
            if (!type.isAssignableFrom(known) && !Modifier.isFinal(known.getModifiers())) {
                throw Value.unusable(one);
            }
            return graph.and(graph.mask(type.isAssignableFrom(known)), graph.not(isNull(one)));
        });
    }

    Node isNull(Value object) {
        return test(object, one -> {
            if (one instanceof Value.Reference reference) {
                return graph.compare(Op.EQ, reference.node(), graph.reference(null));
            }
            return one instanceof Value.EnumValue constant ? graph.isNegative(constant.ordinal()) : graph.mask(false);
        });
    }

    void requireNonNull(Value object) {
        reading.exits.failWhere(isNull(object), "uses an object that is null");
    }

    Node areSame(Value left, Value right) {
        return test(
                left,
                a -> test(right, b -> {
                    if (Value.isNull(a) || Value.isNull(b)) {
                        return isNull(Value.isNull(a) ? b : a);
                    }
                    if (a instanceof Value.EnumCell x && b instanceof Value.EnumCell y && x.field() == y.field()) {
                        return graph.compare(Op.EQ, x.ordinal(), y.ordinal());
                    }
                    if (a instanceof Value.EnumCell cell && b instanceof Value.EnumValue constant) {
                        return areSame(asConstantOf(constant.type(), cell), b);
                    }
                    if (a instanceof Value.EnumValue x && b instanceof Value.EnumValue y && x.type() == y.type()) {
                        return graph.compare(Op.EQ, x.ordinal(), y.ordinal());
                    }
                    if (a instanceof Value.Reference x && b instanceof Value.Reference y) {
                        return graph.compare(Op.EQ, x.node(), y.node());
                    }
                    if (a instanceof Value.EnumValue constant && b instanceof Value.Reference) {
                        return graph.select(isNull(a), isNull(b), areSame(asObject(constant), b));
                    }
                    if ((a instanceof Value.Reference && b instanceof Value.EnumValue)
                            || (a instanceof Value.EnumValue && b instanceof Value.EnumCell)) {
                        return areSame(b, a);
                    }
                    throw new Refusal("compares objects by identity; use equals");
                }));
    }

    /** Returns a constant that is not null as the object that it is, for its fields and its own methods. */
    Value asObject(Value.EnumValue constant) {
        Class<?> type = constant.type();
        Node ordinal = constant.ordinal();
        if (ordinal.op() == Op.ORDINAL) {
            return Value.Reference.of(ordinal.input(0), type);
        }
        if (!Initialisation.isDone(type)) {
            if (ordinal.op() != Op.SELECT) {
                throw Value.unusable(constant);
            }
            return new Value.Choice(
                    ordinal.input(0),
                    asObject(new Value.EnumValue(type, ordinal.input(1))),
                    asObject(new Value.EnumValue(type, ordinal.input(2))));
        }
        Object[] all = Objects.requireNonNull(type.getEnumConstants());
        if (all.length > FEW_CONSTANTS && !ordinal.isConstant()) {
            return Value.Reference.of(
                    graph.node(Op.ELEMENT, TypeKind.REFERENCE, Op.ELEMENT, graph.reference(all), ordinal), type);
        }
        Value chosen = Value.Reference.constant(graph, all[all.length - 1]);
        for (int i = all.length - 2; i >= 0; i--) {
            Node test = graph.compare(Op.EQ, ordinal, graph.integer(i));
            Value one = Value.Reference.constant(graph, all[i]);
            chosen =
                    test.isConstant() ? (test == graph.mask(true) ? one : chosen) : new Value.Choice(test, one, chosen);
        }
        return chosen;
    }

    private Value asConstantOf(Class<?> type, Value.EnumCell cell) {
        if (!type.isEnum()) {
            throw Value.unusable(cell);
        }
        Node actual = graph.node(Op.PROBE, TypeKind.REFERENCE, Probe.ENUM_CLASS, cell.field());
        reading.exits.failWhere(
                graph.not(graph.compare(Op.EQ, actual, graph.reference(type))),
                "reads a field that holds no " + type.getSimpleName());
        int last = Members.constantsOf(type).size() - 1;
        return new Value.EnumValue(type, graph.apply(Op.MIN, cell.ordinal(), last));
    }

    /** Applies a test to each object that a value may be. */
    private Node test(Value object, Function<Value, Node> test) {
        if (!(object instanceof Value.Choice choice)) {
            return test.apply(object);
        }
        reading.spend();
        return graph.select(choice.mask, test(choice.then, test), test(choice.otherwise, test));
    }

    private static Class<?> classOf(Value object) {
        if (object instanceof Value.Instance instance) {
            return instance.type;
        }
        if (object instanceof Value.EnumValue constant) {
            return constant.type();
        }
        if (object == Value.Given.FRAME || object == Value.Given.EMPTY_LIST) {
            return object == Value.Given.FRAME ? Frame.class : List.class;
        }
        throw Value.unusable(object);
    }

    private static Field steady(Field field) {
        if (Modifier.isVolatile(field.getModifiers())) {
            throw new Refusal("reads the volatile field " + field.getName() + "; copy it to a resource first");
        }
        return Members.readable(field);
    }
}
