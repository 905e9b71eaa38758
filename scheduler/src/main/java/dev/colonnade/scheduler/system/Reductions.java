package dev.colonnade.scheduler.system;

import dev.colonnade.scheduler.Reduction;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.LongFunction;

/** What each kind of reduction is made of. */
public final class Reductions {
    private Reductions() {}

    /** What is known of an operator. The order of the values matters only to one of the user's. */
    public enum Kind {
        SUM,
        EXTREME,
        USERS
    }

    public record Longs<R>(
            Class<R> resource, LongFunction<R> result, long identity, LongBinaryOperator operator, Kind kind)
            implements Reduction.OfLong<R> {
        public Longs {
            check(resource, result, "result", operator);
        }
    }

    public record Doubles<R>(
            Class<R> resource, DoubleFunction<R> result, double identity, DoubleBinaryOperator operator, Kind kind)
            implements Reduction.OfDouble<R> {
        public Doubles {
            check(resource, result, "result", operator);
        }
    }

    public record Values<R>(Class<R> resource, R identity, BinaryOperator<R> operator) implements Reduction.OfValue<R> {
        public Values {
            check(resource, identity, "identity", operator);
        }
    }

    static boolean hasUsersOperator(Reduction<?> reduction) {
        return switch (reduction) {
            case Longs<?> longs -> longs.kind == Kind.USERS;
            case Doubles<?> doubles -> doubles.kind == Kind.USERS;
            case Values<?> _ -> true;
        };
    }

    private static void check(Class<?> resource, Object second, String secondName, Object operator) {
        Objects.requireNonNull(resource, "resource");
        Objects.requireNonNull(second, secondName);
        Objects.requireNonNull(operator, "operator");
    }
}
