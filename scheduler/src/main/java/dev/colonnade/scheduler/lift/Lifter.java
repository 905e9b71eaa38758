package dev.colonnade.scheduler.lift;

import dev.colonnade.core.type.Shape;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Program;
import dev.colonnade.scheduler.graph.Walk;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a system's body into a {@link Program}. The result holds for every instance of the body's class. */
public final class Lifter {
    /** What a row does between its array's reads and writes runs as one loop, which the JIT must be able to compile. */
    private static final int MAX_ORDERED_OPERATIONS = 200;

    private Lifter() {}

    /**
     * What is lifted.
     *
     * @param functionalInterface the body's, whose method returns the new value of the first type, or takes the entity
     * @param validators those of the written types, whose captured values follow the body's in the order of this map
     */
    public record Subject(
            Body body,
            Class<?> functionalInterface,
            List<Class<?>> types,
            Set<Class<?>> sparse,
            Map<Class<?>, Body> validators,
            boolean hasIdentities) {}

    /**
     * Lifts a body.
     *
     * @throws Refusal naming the method, the line, the reason and a remedy, if no row could do without the lambda
     */
    public static Program lift(Subject subject) {
        Graph graph = new Graph();
        Reading first = new Reading(graph, subject.body.site(), Set.of());
        Program program = read(subject, first);
        if (first.arrays.written.isEmpty()) {
            return program;
        }
        // Only now is it known which arrays must be read in row order.
        Reading second = new Reading(graph, subject.body.site(), first.arrays.written);
        program = read(subject, second);
        if (!first.arrays.written.containsAll(second.arrays.written)) {
            throw new Refusal(second.site + " chooses in a loop which array to write; capture that array");
        }
        return program;
    }

    /** Returns what a static method of this library computes from numbers, for the rows where a mask holds. */
    public static Node inline(Graph graph, Class<?> owner, String name, Node where, List<Node> arguments) {
        Reading reading = new Reading(graph, new Site(owner, name, 0), Set.of());
        reading.reach =
                where.isConstant() ? Reach.ALL : Reach.ALL.fork(graph, where).holds();
        Method method = Members.function(owner, name, arguments);
        Call call = Call.of(Call.Kind.STATIC, owner, name, method.getReturnType(), method.getParameterTypes());
        return Value.node(reading.calls.invoke(
                call, arguments.stream().<Value>map(Value.Primitive::new).toList()));
    }

    private static Program read(Subject subject, Reading reading) {
        reading.hasIdentities = subject.hasIdentities;
        try {
            Row row = callBody(subject, reading);
            if (reading.exits.areAlwaysTaken()) {
                throw Refusal.unreached();
            }
            Program program = new Program(
                    row.stores, row.guardedStores, row.guard, reading.arrays.writes, reading.exits.finish());
            program = Walk.prune(program);
            checkArrayWrites(program);
            return program;
        } catch (Refusal refusal) {
            throw new Refusal(
                    refusal.outcome == Refusal.Outcome.UNREACHED
                            ? reading.exits.mainReason()
                            : reading.site + " " + refusal.reason());
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            // Such as a class that fails to load. The lambda may never get there, so it must still be allowed to run.
            throw new Refusal(reading.site + " could not be read: " + e);
        }
    }

    private static Row callBody(Subject subject, Reading reading) {
        Method method = abstractMethod(subject.functionalInterface);
        boolean updates = method.getReturnType() != void.class;
        List<Shape> shapes = new ArrayList<>();
        for (Class<?> type : subject.types) {
            shapes.add(Shapes.of(type));
        }
        Map<Class<?>, Value> validators = new HashMap<>();
        int captured = subject.body.captured().size();
        for (Map.Entry<Class<?>, Body> validator : subject.validators.entrySet()) {
            validators.put(validator.getKey(), validator.getValue().asValue(reading, captured));
            captured += validator.getValue().captured().size();
        }
        Row row = new Row(reading, shapes, subject.sparse, validators);
        List<Value> arguments = new ArrayList<>(Collections.singleton(subject.body.asValue(reading, 0)));
        if (!updates) {
            arguments.add(row.load(new Shape.Own()));
        }
        // A propagation's rules take no frame, and that for roots does not take the value that it replaces.
        for (Shape shape : shapes.subList(method.getParameterCount() < shapes.size() ? 1 : 0, shapes.size())) {
            arguments.add(row.load(shape));
        }
        if (arguments.size() <= method.getParameterCount()) {
            arguments.add(Value.Given.FRAME);
        }
        Call call = Call.of(
                Call.Kind.VIRTUAL,
                subject.functionalInterface,
                method.getName(),
                method.getReturnType(),
                method.getParameterTypes());
        Value result = reading.calls.invoke(call, arguments);
        if (updates) {
            row.store(shapes.getFirst(), result);
            if (!reading.arrays.writes.isEmpty()) {
                throw new Refusal("writes to an array, and an update should be pure; use forEach");
            }
        }
        return row;
    }

    private static Method abstractMethod(Class<?> functionalInterface) {
        for (Method method : functionalInterface.getMethods()) {
            if (Modifier.isAbstract(method.getModifiers())) {
                return method;
            }
        }
        throw new IllegalArgumentException(functionalInterface.getName());
    }

    private static void checkArrayWrites(Program program) {
        int ordered = 0;
        for (Node node : Program.closure(program.roots())) {
            if (node.isOrdered()
                    && (++ordered > MAX_ORDERED_OPERATIONS
                            || node.op().isLookup()
                            || node.op().isLoop())) {
                throw new Refusal("does too much with an array that it also writes; use a columns system");
            }
        }
    }
}
