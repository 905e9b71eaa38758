package dev.colonnade.scheduler.lift;

import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a local variable or a stack entry holds while a method is read. No object outlives the reading. */
sealed interface Value
        permits Node,
                Value.Instance,
                Value.Shared,
                Value.Constant,
                Value.Choice,
                Value.Ordering,
                Value.Table,
                Value.ClassLiteral,
                Value.Opaque,
                Value.Given {

    /** A record or an {@code Entity} that belongs to one row. Its constructor fills in the fields. */
    final class Instance implements Value {
        final Class<?> type;
        final Map<String, Value> fields = new HashMap<>();

        Instance(Class<?> type) {
            this.type = type;
        }
    }

    /** An object that is the same for every row, and never null. If {@code exact}, it is of no subclass. */
    record Shared(Class<?> type, boolean exact, int slot) implements Value {}

    /** A constant of an enum. */
    record Constant(Class<?> type, Node ordinal) implements Value {}

    /** One of two objects. Fields are blended as they are read, so an unused choice costs nothing. */
    final class Choice implements Value {
        final Node mask;
        final Value then;
        final Value otherwise;
        final Map<Field, Value> fields = new HashMap<>();
        final @Nullable Class<?> type;

        Choice(Node mask, Value then, Value otherwise) {
            this.mask = mask;
            this.then = then;
            this.otherwise = otherwise;
            Class<?> first = exactClass(then);
            this.type = Objects.equals(first, exactClass(otherwise)) ? first : null;
        }
    }

    /** The result of a three-way comparison instruction, on its way to a branch. */
    record Ordering(Node left, Node right, boolean nanIsGreater) implements Value {}

    /** The array through which javac switches on an enum of another file. */
    record Table(List<Integer> entries) implements Value {}

    /** An expression such as {@code Gravity.class}. */
    record ClassLiteral(Class<?> type) implements Value {}

    /** A reference that can be handed on but not looked at. Only the same instance stands for the same reference. */
    final class Opaque implements Value {
        final String description;

        Opaque(String description) {
            this.description = description;
        }
    }

    /** The arguments that the scheduler supplies. */
    enum Given implements Value {
        TICK,
        OWN_ENTITY
    }

    /** Returns the class of an object, or null if it may be one of several. */
    static @Nullable Class<?> exactClass(Value value) {
        return switch (value) {
            case Instance instance -> instance.type;
            case Shared shared -> shared.exact || Members.isFinal(shared.type) ? shared.type : null;
            case Constant constant -> Members.isFinal(constant.type) ? constant.type : null;
            case Choice choice -> choice.type;
            default -> null;
        };
    }

    /** Returns a value that is {@code then} where the mask holds. */
    static Value blend(Graph graph, Node mask, Value then, Value otherwise) {
        if (then.equals(otherwise)) {
            return then;
        }
        if (then instanceof Node a && otherwise instanceof Node b && a.kind() == b.kind()) {
            return graph.select(mask, a, b);
        }
        if (then instanceof Constant a && otherwise instanceof Constant b && a.type.equals(b.type)) {
            return new Constant(a.type, graph.select(mask, a.ordinal, b.ordinal));
        }
        return new Choice(mask, then, otherwise);
    }

    /** Returns the refusal for looking into a value that does not allow it. */
    static Refusal unusable(Value value) {
        return new Refusal(
                switch (value) {
                    case Opaque opaque -> "uses " + opaque.description;
                    case Given given when given == Given.OWN_ENTITY -> "uses more of the row's Entity than its index()";
                    default -> "uses an object whose class or identity is not known in advance";
                });
    }
}
