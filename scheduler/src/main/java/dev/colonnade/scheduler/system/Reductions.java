package dev.colonnade.scheduler.system;

import dev.colonnade.scheduler.Reduction;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.LongFunction;

/** What each kind of reduction is made of. */
public final class Reductions {
    private Reductions() {}

    public record Longs<R>(Class<R> resource, LongFunction<R> result, long identity, LongBinaryOperator operator)
            implements Reduction.OfLong<R> {}

    public record Doubles<R>(
            Class<R> resource, DoubleFunction<R> result, double identity, DoubleBinaryOperator operator)
            implements Reduction.OfDouble<R> {}

    public record Values<R>(Class<R> resource, R identity, BinaryOperator<R> operator)
            implements Reduction.OfValue<R> {}
}
