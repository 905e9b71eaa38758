package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a local variable or a stack entry holds while a method is read. */
sealed interface Value {
    record Primitive(Node node) implements Value {}

    /** An immutable object that a row makes. It is never built: its constructor fills in the fields. */
    final class Instance implements Value {
        final Class<?> type;
        final Map<String, Value> fields = new LinkedHashMap<>();

        Instance(Class<?> type) {
            this.type = type;
        }

        /** Returns an {@code Entity}, an {@code Optional} or a boxed number. */
        static Instance of(Class<?> type, String field, Value value) {
            Instance instance = new Instance(type);
            instance.fields.put(field, value);
            return instance;
        }
    }

    /** An object that is really on the heap, or null. If {@code exact}, it is of no subclass. */
    record Reference(Node node, Class<?> type, boolean exact) implements Value {
        static Reference of(Node node, Class<?> type) {
            return new Reference(node, type, Modifier.isFinal(type.getModifiers()) && !type.isArray());
        }

        static Reference constant(Graph graph, @Nullable Object object) {
            return new Reference(graph.reference(object), object == null ? Object.class : object.getClass(), true);
        }
    }

    /** A constant of an enum, or with the ordinal -1, null. */
    record EnumValue(Class<?> type, Node ordinal) implements Value {}

    /** One of two objects that cannot be blended field by field. */
    final class Choice implements Value {
        final Node mask;
        final Value then;
        final Value otherwise;
        final @Nullable Class<?> exactClass;

        Choice(Node mask, Value then, Value otherwise) {
            this.mask = mask;
            this.then = then;
            this.otherwise = otherwise;
            Class<?> first = exactClass(isNull(then) ? otherwise : then);
            this.exactClass = isNull(otherwise) || first == exactClass(otherwise) ? first : null;
        }
    }

    /** A lambda or a method reference, which answers calls of the method {@code name}. */
    record Closure(String name, Call target, MethodTypeDesc signature, List<Value> captured) implements Value {}

    /** An iterator over a list. */
    record ListCursor(Value list, Node index) implements Value {}

    /** A cursor, and the grid, the link or the relation that it walks. {@link Cursors} knows what it is doing. */
    final class Cursor implements Value {
        final Node subject;

        Cursor(Node subject) {
            this.subject = subject;
        }
    }

    /** The record in a row of a link's. Generics are erased, so its class is known only from a cast. */
    record LinkRecord(Node link, Node row) implements Value {}

    /** The constant that an enum field holds. Generics are erased, so its class is known only from what it is used as. */
    record EnumCell(Node field, Node ordinal) implements Value {}

    /** An array that a row makes, such as for variable arguments. It can be filled and handed to a command. */
    record FreshArray(Class<?> element, int length) implements Value {}

    /** The result of a three-way comparison instruction, on its way to a branch. */
    record Ordering(Node left, Node right, boolean nanIsGreater) implements Value {}

    /** A compiler's table from an enum's constants, by name, to the cases of a switch; or its entry for one. */
    record SwitchTable(Map<String, Integer> cases, @Nullable EnumValue key) implements Value {}

    /** An object that can be handed on but not looked at. */
    record Opaque(String description) implements Value {}

    /** The objects that are known by what they are for. */
    enum Given implements Value {
        FRAME,
        COMMANDS,
        EMPTY_LIST,
        VOID
    }

    static boolean isNull(Value value) {
        return value instanceof Reference reference && reference.node.isConstant() && reference.node.object() == null;
    }

    /** Returns the class that an object has unless it is null, or null if it may be one of several. */
    static @Nullable Class<?> exactClass(Value value) {
        if (value instanceof Instance instance) {
            return instance.type;
        }
        if (value instanceof Reference reference) {
            return reference.exact ? reference.type : null;
        }
        if (value instanceof EnumValue constant) {
            return Modifier.isFinal(constant.type.getModifiers()) ? constant.type : null;
        }
        return value instanceof Choice choice ? choice.exactClass : null;
    }

    /** Returns a value that is {@code then} where the mask holds. */
    static Value blend(Graph graph, Node mask, Value then, Value otherwise) {
        if (then == otherwise) {
            return then;
        }
        if (then instanceof Primitive a && otherwise instanceof Primitive b && a.node.kind() == b.node.kind()) {
            return new Primitive(graph.select(mask, a.node, b.node));
        }
        if (then instanceof Instance a && otherwise instanceof Instance b && a.type == b.type) {
            Instance both = new Instance(a.type);
            for (Map.Entry<String, Value> field : a.fields.entrySet()) {
                Value other = b.fields.getOrDefault(field.getKey(), field.getValue());
                both.fields.put(field.getKey(), blend(graph, mask, field.getValue(), other));
            }
            return both;
        }
        if ((then instanceof EnumValue ? then : otherwise) instanceof EnumValue constant) {
            Node a = ordinal(graph, then, constant.type);
            Node b = ordinal(graph, otherwise, constant.type);
            if (a != null && b != null) {
                return new EnumValue(constant.type, graph.select(mask, a, b));
            }
        }
        return then.equals(otherwise) ? then : new Choice(mask, then, otherwise);
    }

    /** Returns the ordinal of a value that is a constant of an enum, or null itself. Otherwise it returns null. */
    static @Nullable Node ordinal(Graph graph, Value value, Class<?> type) {
        if (value instanceof EnumValue constant && constant.type == type) {
            return constant.ordinal;
        }
        return isNull(value) ? graph.integer(-1) : null;
    }

    /** Returns a value in which each node is replaced. */
    static Value replace(Reading reading, Value value, UnaryOperator<Node> rule) {
        reading.spend();
        UnaryOperator<Value> part = each -> replace(reading, each, rule);
        return switch (value) {
            case Primitive(Node node) -> new Primitive(rule.apply(node));
            case Reference(Node node, Class<?> type, boolean exact) -> new Reference(rule.apply(node), type, exact);
            case EnumValue(Class<?> type, Node ordinal) -> new EnumValue(type, rule.apply(ordinal));
            case EnumCell(Node field, Node ordinal) -> new EnumCell(field, rule.apply(ordinal));
            case LinkRecord _ -> new Opaque("a link's record of no known class");
            case ListCursor(Value list, Node index) -> new ListCursor(part.apply(list), rule.apply(index));
            case Choice choice ->
                new Choice(rule.apply(choice.mask), part.apply(choice.then), part.apply(choice.otherwise));
            case Closure(String name, Call target, MethodTypeDesc signature, List<Value> captured) ->
                new Closure(name, target, signature, captured.stream().map(part).toList());
            case Instance instance -> {
                Instance copy = new Instance(instance.type);
                instance.fields.forEach((name, field) -> copy.fields.put(name, part.apply(field)));
                yield copy;
            }
            default -> value;
        };
    }

    /** Returns the primitive that a value is. */
    static Node node(Value value) {
        if (value instanceof Primitive primitive) {
            return primitive.node;
        }
        throw unusable(value);
    }

    /** Returns the refusal for looking into a value that does not allow it. */
    static Refusal unusable(Value value) {
        String what = switch (value) {
            case Opaque opaque -> opaque.description + "; keep to numbers, enums and records";
            case FreshArray _ -> "an array that it has made; use a record, or a static final table";
            case Cursor _ -> "a cursor as an object; only call its methods";
            case ListCursor _ -> "an iterator outside a plain for loop; loop by index";
            default -> "an object whose class or identity is not known in advance; use a record or an enum";
        };
        return new Refusal("uses " + what);
    }
}
