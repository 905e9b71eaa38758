package dev.colonnade.scheduler.lift;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Relation;
import dev.colonnade.core.type.Shape;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.scheduler.clock.Distributions;
import dev.colonnade.scheduler.clock.Draws;
import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Source;
import java.lang.classfile.TypeKind;
import java.lang.constant.ConstantDescs;
import java.util.List;

/** What the methods of a tick, a frame and its commands mean to lifted code. */
final class FrameMethods {
    private final Reading reading;
    private final Graph graph;

    FrameMethods(Reading reading) {
        this.reading = reading;
        this.graph = reading.graph;
    }

    Value call(Call call, List<Value> arguments) {
        if (arguments.getFirst() == Value.Given.COMMANDS) {
            return new Value.Opaque("the handle of an entity that it spawns");
        }
        Members.Code derived = Members.declared(Distributions.class, call.name(), call.type());
        if (derived != null) {
            return withRange(call, arguments, reading.calls.inline(derived, arguments));
        }
        Heap heap = reading.heap;
        Value last = arguments.getLast();
        return switch (call.name()) {
            case "dt" -> heap.source(Source.Moment.DT, float.class);
            case "dtDouble" -> heap.source(Source.Moment.DT_DOUBLE, double.class);
            case "alpha" -> heap.source(Source.Moment.ALPHA, float.class);
            case "step" -> heap.source(Source.Moment.STEP, long.class);
            case "randomFloat" -> {
                Value bits = bits(handleOf(arguments.get(1)), Value.node(last));
                yield draws("toFloat", float.class, List.of(bits), int.class);
            }
            case "randomInt" -> nextBits();
            case "resource" -> resource(literal(last));
            case "isAlive", "has", "get", "find", "target" -> lookUp(call, handleOf(arguments.get(1)), last);
            case "linked", "sources" ->
                reading.cursors.overLinks(
                        handleOf(arguments.get(1)), uniform(last), call.name().equals("sources"));
            case "children" -> reading.cursors.overLinks(handleOf(last), graph.reference(Relation.PARENT), true);
            case "commands" -> defer("issues a command", Value.Given.COMMANDS);
            case "emit" -> defer("emits an event", Value.Given.VOID);
            case "count", "reduce" -> defer("adds to a reduction", Value.Given.VOID);
            default ->
                throw new Refusal("calls frame." + call.name() + ", which acts at once; use an update, or a command");
        };
    }

    private Value defer(String reason, Value result) {
        reading.exits.defer(reason);
        return result;
    }

    private Value resource(Class<?> type) {
        Node resource = graph.node(Op.SOURCE, TypeKind.REFERENCE, new Source.Resource(type));
        reading.exits.failWhere(
                graph.compare(Op.EQ, resource, graph.reference(null)),
                "reads the resource " + type.getSimpleName() + ", which is missing or not declared");
        return reading.heap.valueOf(resource, type);
    }

    Value lookUp(Call call, Node handle, Value what) {
        Records.Found entity = reading.records.find(handle);
        Node isAlive = graph.not(graph.isNegative(entity.row()));
        Value none = Value.Reference.constant(graph, null);
        return switch (call.name()) {
            case "isAlive" -> new Value.Primitive(graph.flag(isAlive));
            case "has" -> new Value.Primitive(graph.flag(reading.records.has(entity, shape(what))));
            case "find" ->
                JdkMethods.optional(reading.either(
                        reading.records.has(entity, shape(what)),
                        () -> reading.records.get(entity, shape(what)),
                        () -> none));
            case "target" -> {
                Node target = reading.records.target(entity, uniform(what));
                yield JdkMethods.optional(new Value.Choice(graph.isZero(target), none, Records.entity(target)));
            }
            default -> {
                if (!call.type().returnType().equals(ConstantDescs.CD_Object)) {
                    Node field = uniform(what);
                    yield reading.cursors.valueOf(
                            call, field, cell -> reading.records.field(entity, field, cell.asLoadable()));
                }
                reading.exits.failWhere(
                        graph.not(reading.records.has(entity, shape(what))),
                        "gets a component of an entity that is dead or lacks it");
                yield reading.records.get(entity, shape(what));
            }
        };
    }

    /** Tells the graph that a draw is below its bound, which spares the checks of an array that it indexes. */
    private Value withRange(Call call, List<Value> arguments, Value number) {
        if (!call.name().equals("randomInt")) {
            return number;
        }
        long least = arguments.size() == 2 ? 0 : Value.node(arguments.get(1)).low();
        Node bound = Value.node(arguments.getLast());
        return bound.low() <= least
                ? number
                : new Value.Primitive(graph.assume(Value.node(number), least, bound.high() - 1));
    }

    private Value nextBits() {
        Node draw = reading.draws;
        reading.draws = graph.apply(Op.ADD, draw, 1);
        return bits(reading.records.ownHandle(), draw);
    }

    private Value bits(Node handle, Node draw) {
        Value key = reading.heap.source(Source.Moment.RANDOM_KEY, long.class);
        if (reading.hasIdentities) {
            List<Value> arguments =
                    List.of(key, new Value.Primitive(reading.records.keyOf(handle)), new Value.Primitive(draw));
            return draws("bits", int.class, arguments, long.class, long.class, int.class);
        }
        Node slot =
                handle == reading.records.ownHandle() ? reading.records.ownSlot() : graph.convert(handle, TypeKind.INT);
        List<Value> arguments = List.of(
                key, new Value.Primitive(slot), new Value.Primitive(graph.integer(0)), new Value.Primitive(draw));
        return draws("bits", int.class, arguments, long.class, int.class, int.class, int.class);
    }

    // Inlining the generator's own code keeps lifted random numbers equal to the others.
    private Value draws(String name, Class<?> result, List<Value> arguments, Class<?>... parameters) {
        return reading.calls.invoke(Call.of(Call.Kind.STATIC, Draws.class, name, result, parameters), arguments);
    }

    private Node handleOf(Value entity) {
        return Value.node(
                reading.calls.invoke(Call.of(Call.Kind.VIRTUAL, Entity.class, "toLong", long.class), List.of(entity)));
    }

    private Node uniform(Value value) {
        if (!(value instanceof Value.Reference reference) || reference.node().varies()) {
            throw new Refusal("chooses a field or a relation by row; look each up in a branch of its own");
        }
        reading.heap.requireNonNull(value);
        return reference.node();
    }

    private static Shape shape(Value type) {
        Class<?> named = literal(type);
        if (!named.isRecord() && !named.isEnum()) {
            throw new Refusal(Refusal.Outcome.THROWS, "looks up " + named.getSimpleName() + ", which is no component");
        }
        return Shapes.of(named);
    }

    private static Class<?> literal(Value value) {
        if (value instanceof Value.Reference reference
                && reference.node().isConstant()
                && reference.node().object() instanceof Class<?> type) {
            return type;
        }
        throw new Refusal("names a type through a variable; write its class literal, such as Position.class");
    }
}
