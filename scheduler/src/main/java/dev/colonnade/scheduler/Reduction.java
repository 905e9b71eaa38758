package dev.colonnade.scheduler;

import dev.colonnade.scheduler.system.Reductions;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.LongFunction;

/**
 * Combines the values that one run of a system gives to {@link Frame#reduce}, in chunk order, so the result is the same
 * at any thread count. When the system succeeds, the result replaces a resource; a run that gave no value gives the
 * identity.
 *
 * <p>A reduction belongs to no world and is known by its instance: keep it in a {@code static final}, and declare it
 * with {@link SystemBuilder#reduces}. Workers call its operator concurrently.
 */
public sealed interface Reduction<R> {
    /** Returns the class of the resource that receives the result. */
    Class<R> resource();

    /** Combines {@code long}s. Each factory's {@code result} makes the resource from the total. */
    sealed interface OfLong<R> extends Reduction<R> permits Reductions.Longs {
        /** Combines values with any operator, starting from its identity. */
        static <R> OfLong<R> of(Class<R> resource, LongFunction<R> result, long identity, LongBinaryOperator operator) {
            return new Reductions.Longs<>(resource, result, identity, operator, Reductions.Kind.USERS);
        }

        /** Adds values up, or with {@link Frame#count} counts them. */
        static <R> OfLong<R> sum(Class<R> resource, LongFunction<R> result) {
            return new Reductions.Longs<>(resource, result, 0, Long::sum, Reductions.Kind.SUM);
        }

        /** Finds the least value: of none, {@link Long#MAX_VALUE}. */
        static <R> OfLong<R> min(Class<R> resource, LongFunction<R> result) {
            return new Reductions.Longs<>(resource, result, Long.MAX_VALUE, Math::min, Reductions.Kind.EXTREME);
        }

        /** Finds the greatest value: of none, {@link Long#MIN_VALUE}. */
        static <R> OfLong<R> max(Class<R> resource, LongFunction<R> result) {
            return new Reductions.Longs<>(resource, result, Long.MIN_VALUE, Math::max, Reductions.Kind.EXTREME);
        }
    }

    /** Combines {@code double}s. Each factory's {@code result} makes the resource from the total. */
    sealed interface OfDouble<R> extends Reduction<R> permits Reductions.Doubles {
        /** Combines values with any operator, starting from its identity. */
        static <R> OfDouble<R> of(
                Class<R> resource, DoubleFunction<R> result, double identity, DoubleBinaryOperator operator) {
            return new Reductions.Doubles<>(resource, result, identity, operator, Reductions.Kind.USERS);
        }

        /** Adds values up. In a world with an identity the sum is rounded only once, so no order shows. */
        static <R> OfDouble<R> sum(Class<R> resource, DoubleFunction<R> result) {
            return new Reductions.Doubles<>(resource, result, 0, Double::sum, Reductions.Kind.SUM);
        }

        /** Finds the least value: of none, positive infinity. */
        static <R> OfDouble<R> min(Class<R> resource, DoubleFunction<R> result) {
            return new Reductions.Doubles<>(
                    resource, result, Double.POSITIVE_INFINITY, Math::min, Reductions.Kind.EXTREME);
        }

        /** Finds the greatest value: of none, negative infinity. */
        static <R> OfDouble<R> max(Class<R> resource, DoubleFunction<R> result) {
            return new Reductions.Doubles<>(
                    resource, result, Double.NEGATIVE_INFINITY, Math::max, Reductions.Kind.EXTREME);
        }
    }

    /** Combines values of the resource's own class. */
    sealed interface OfValue<R> extends Reduction<R> permits Reductions.Values {
        /** Combines values with an operator that changes neither argument, starting from its identity. */
        static <R> OfValue<R> of(Class<R> resource, R identity, BinaryOperator<R> operator) {
            return new Reductions.Values<>(resource, identity, operator);
        }
    }
}
