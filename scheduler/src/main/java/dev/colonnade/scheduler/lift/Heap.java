package dev.colonnade.scheduler.lift;

import dev.colonnade.core.Entity;
import dev.colonnade.scheduler.Tick;
import java.lang.classfile.TypeKind;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stands in for objects: their fields, classes and identities. */
final class Heap {
    private final Graph graph;
    private final List<Source> sources = new ArrayList<>();
    private final Set<Class<?>> initialised = new LinkedHashSet<>();
    private final Map<Node, List<Integer>> possibleValues = new HashMap<>();

    Heap(Graph graph) {
        this.graph = graph;
    }

    Program.Needs needs(int columns) {
        return new Program.Needs(columns, List.copyOf(sources), List.copyOf(initialised));
    }

    /** Notes that the code would initialise a class. */
    void initialise(Class<?> type) {
        initialised.add(type);
    }

    int slot(Source source) {
        if (!sources.contains(source)) {
            sources.add(source);
        }
        return sources.indexOf(source);
    }

    /** Returns a value that is the same for every row. */
    Value uniform(Source source, Class<?> type) {
        int slot = slot(source);
        if (type.isPrimitive()) {
            return graph.node(Op.UNIFORM, TypeKind.from(type).asLoadable(), List.of(), slot);
        }
        return type.isEnum()
                ? new Value.Constant(type, (Node) uniform(new Source.Ordinal(slot), int.class))
                : new Value.Shared(type, false, slot);
    }

    Value.Instance allocate(Class<?> type) {
        if (Throwable.class.isAssignableFrom(type)) {
            throw new Refusal("can throw " + type.getSimpleName());
        }
        if (!type.isRecord() && type != Entity.class) {
            throw new Refusal("creates a " + type.getSimpleName() + ", which is not a record");
        }
        initialise(type);
        return new Value.Instance(type);
    }

    Value getStatic(Field field) {
        if (field.isSynthetic() && field.getName().startsWith("$SwitchMap$")) {
            return new Value.Table(
                    Arrays.stream((int[]) valueOf(field, null)).boxed().toList());
        }
        return uniform(new Source.StaticField(steady(field)), field.getType());
    }

    Value get(Value object, Field field) {
        return switch (object) {
            case Value.Instance instance
            when instance.fields.containsKey(field.getName()) ->
                Objects.requireNonNull(instance.fields.get(field.getName()));
            case Value.Shared shared ->
                uniform(new Source.InstanceField(shared.slot(), steady(field)), field.getType());
            case Value.Constant constant -> enumField(constant, field);
            case Value.Choice choice -> {
                Value known = choice.fields.get(field);
                if (known == null) {
                    known = Value.blend(graph, choice.mask, get(choice.then, field), get(choice.otherwise, field));
                    choice.fields.put(field, known);
                }
                yield known;
            }
            default -> throw Value.unusable(object);
        };
    }

    /** Assigns a final field. As the only assignment it lies on every path, and so needs no mask. */
    void put(Value object, String field, Value value) {
        if (!(object instanceof Value.Instance instance)) {
            throw new Refusal("writes the field " + field);
        }
        if (instance.fields.put(field, value) != null) {
            throw new Refusal("assigns the field " + field + " in more than one place");
        }
    }

    Value cast(Value object, Class<?> type) {
        if (object instanceof Value.Shared shared && !type.isAssignableFrom(shared.type())) {
            return uniform(new Source.Cast(shared.slot(), type), type);
        }
        if (object instanceof Value.Shared || isInstance(object, type)) {
            return object;
        }
        throw new Refusal("can throw ClassCastException");
    }

    boolean isInstance(Value object, Class<?> type) {
        Class<?> known = switch (object) {
            case Value.Given given -> given == Value.Given.TICK ? Tick.class : Entity.class;
            case Value.Constant constant -> constant.type();
            default -> Value.exactClass(object);
        };
        if (known == null || !(Members.isFinal(known) || type.isAssignableFrom(known))) {
            throw Value.unusable(object);
        }
        return type.isAssignableFrom(known);
    }

    /** Refuses a reference that may be null. */
    void requireNonNull(Value object) {
        if (object instanceof Value.Opaque || (object instanceof Value.Choice choice && choice.type == null)) {
            throw Value.unusable(object);
        }
    }

    /** Returns where two references are the same. */
    Node same(Value left, Value right) {
        if (left instanceof Value.Constant a && right instanceof Value.Constant b && a.type() == b.type()) {
            return graph.compare(Op.EQ, a.ordinal(), b.ordinal());
        }
        throw new Refusal("compares objects by identity");
    }

    Node ordinal(Value value) {
        if (!(value instanceof Value.Constant(Class<?> type, Node ordinal))) {
            throw Value.unusable(value);
        }
        possibleValues.put(
                ordinal, IntStream.range(0, constants(type).size()).boxed().toList());
        return ordinal;
    }

    Node element(Value array, Node index) {
        if (!(array instanceof Value.Table(List<Integer> entries))) {
            throw new Refusal("reads an array");
        }
        Node element = lookUp(index, entries.stream().map(graph::integer).toList());
        possibleValues.put(element, entries);
        return element;
    }

    /** Returns whether a number is known to be one of some cases, as in a switch over all constants of an enum. */
    boolean isAlwaysAmong(Node number, Set<Integer> cases) {
        List<Integer> possible = possibleValues.get(number);
        return possible != null && cases.containsAll(possible);
    }

    private Node enumField(Value.Constant constant, Field field) {
        if (!field.getType().isPrimitive() || !Modifier.isFinal(field.getModifiers())) {
            throw new Refusal("reads the enum field " + field.getName() + ", which is not a final primitive");
        }
        TypeKind kind = TypeKind.from(field.getType()).asLoadable();
        return lookUp(
                constant.ordinal(),
                constants(constant.type()).stream()
                        .map(each -> switch (valueOf(field, each)) {
                            case Boolean flag -> graph.integer(flag ? 1 : 0);
                            case Character character -> graph.integer(character);
                            case Object number -> graph.constant(kind, (Number) number);
                        })
                        .toList());
    }

    private Node lookUp(Node index, List<Node> entries) {
        Node result = entries.getLast();
        for (int i = entries.size() - 2; i >= 0; i--) {
            result = graph.select(graph.compare(Op.EQ, index, graph.integer(i)), entries.get(i), result);
        }
        return result;
    }

    private static List<?> constants(Class<?> type) {
        return List.of(Objects.requireNonNull(type.getEnumConstants()));
    }

    private static Field steady(Field field) {
        if (Modifier.isVolatile(field.getModifiers())) {
            throw new Refusal("reads the volatile field " + field.getName());
        }
        return Members.readable(field);
    }

    private static Object valueOf(Field field, @Nullable Object owner) {
        try {
            return Objects.requireNonNull(Members.readable(field).get(owner));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
