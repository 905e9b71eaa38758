package dev.colonnade.scheduler;

import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.LongFunction;

/**
 * Combines the values that one run of a system gives it, in chunk order, so the result is the same at any thread count.
 * When the system succeeds, the result replaces a resource; a run that gave no value gives the identity.
 */
public sealed interface Reduction<R> {
    /** Returns the class of the resource that receives the result. */
    Class<R> resource();

    /**
     * Combines {@code long}s.
     *
     * @param resource the class of the result
     * @param result makes the resource from the total
     * @param identity the total of no values
     * @param operator combines two totals
     */
    record OfLong<R>(Class<R> resource, LongFunction<R> result, long identity, LongBinaryOperator operator)
            implements Reduction<R> {
        /** Adds values up, or with {@link Frame#count} counts them. */
        public static <R> OfLong<R> sum(Class<R> resource, LongFunction<R> result) {
            return new OfLong<>(resource, result, 0, Long::sum);
        }

        /** Finds the least value. */
        public static <R> OfLong<R> min(Class<R> resource, LongFunction<R> result) {
            return new OfLong<>(resource, result, Long.MAX_VALUE, Math::min);
        }

        /** Finds the greatest value. */
        public static <R> OfLong<R> max(Class<R> resource, LongFunction<R> result) {
            return new OfLong<>(resource, result, Long.MIN_VALUE, Math::max);
        }
    }

    /**
     * Combines {@code double}s.
     *
     * @param resource the class of the result
     * @param result makes the resource from the total
     * @param identity the total of no values
     * @param operator combines two totals
     */
    record OfDouble<R>(Class<R> resource, DoubleFunction<R> result, double identity, DoubleBinaryOperator operator)
            implements Reduction<R> {
        /** Adds values up. */
        public static <R> OfDouble<R> sum(Class<R> resource, DoubleFunction<R> result) {
            return new OfDouble<>(resource, result, 0, Double::sum);
        }

        /** Finds the least value. */
        public static <R> OfDouble<R> min(Class<R> resource, DoubleFunction<R> result) {
            return new OfDouble<>(resource, result, Double.POSITIVE_INFINITY, Math::min);
        }

        /** Finds the greatest value. */
        public static <R> OfDouble<R> max(Class<R> resource, DoubleFunction<R> result) {
            return new OfDouble<>(resource, result, Double.NEGATIVE_INFINITY, Math::max);
        }
    }

    /**
     * Combines values of the resource's own class.
     *
     * @param resource the class of the values and the result
     * @param identity the total of no values
     * @param operator combines two totals without changing either
     */
    record OfValue<R>(Class<R> resource, R identity, BinaryOperator<R> operator) implements Reduction<R> {}
}
