package dev.colonnade.scheduler.system;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.memory.ExactSum;
import dev.colonnade.scheduler.Reduction;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One system's partial results: a total per reduction and task, combined in task order when all have run. */
public final class ReductionTotals {
    private final Reduction<?>[] reductions;

    /** Whether a sum of doubles is an {@link ExactSum} among the values, in place of a number. */
    private final boolean exact;

    private long[] numbers = new long[0];
    private @Nullable Object[] values = new Object[0];
    private int tasks;

    ReductionTotals(List<Reduction<?>> reductions, boolean exact) {
        this.exact = exact;
        this.reductions = reductions.toArray(new Reduction<?>[0]);
    }

    public boolean isEmpty() {
        return reductions.length == 0;
    }

    /** Sets every total of a run's tasks to its identity. */
    public void reset(int taskCount) {
        tasks = taskCount;
        int cells = taskCount * reductions.length;
        if (numbers.length < cells) {
            numbers = new long[2 * cells];
            values = new Object[2 * cells];
        }
        for (int cell = 0; cell < cells; cell++) {
            switch (reductions[cell % reductions.length]) {
                case Reductions.Longs<?> longs -> numbers[cell] = longs.identity();
                case Reductions.Doubles<?> doubles -> {
                    numbers[cell] = Double.doubleToRawLongBits(doubles.identity());
                    values[cell] = exact && doubles.kind() == Reductions.Kind.SUM ? new ExactSum() : null;
                }
                case Reductions.Values<?> objects -> values[cell] = objects.identity();
            }
        }
    }

    /** Combines the totals and stores each result in its resource. */
    public void publish(SystemBinding binding) {
        for (int i = 0; i < reductions.length; i++) {
            Partial total = new Partial();
            total.open(this, 0);
            for (int cell = i + reductions.length; cell < tasks * reductions.length; cell += reductions.length) {
                switch (reductions[i]) {
                    case Reductions.Longs<?> longs -> total.add(longs, numbers[cell]);
                    case Reductions.Doubles<?> doubles -> {
                        if (total.values[i] instanceof ExactSum sum && values[cell] instanceof ExactSum part) {
                            sum.add(part);
                        } else {
                            total.add(doubles, Double.longBitsToDouble(numbers[cell]));
                        }
                    }
                    case Reductions.Values<?> objects -> total.add(objects, values[cell]);
                }
            }
            if (binding.isSplitOverShards()) {
                total.addOtherShards(i, binding);
            }
            Object result = switch (reductions[i]) {
                case Reductions.Longs<?> longs -> longs.result().apply(total.numbers[i]);
                case Reductions.Doubles<?> doubles ->
                    doubles.result()
                            .apply(
                                    total.values[i] instanceof ExactSum sum
                                            ? sum.value()
                                            : Double.longBitsToDouble(total.numbers[i]));
                case Reductions.Values<?> _ -> total.values[i];
            };
            binding.produce(reductions[i].resource(), Objects.requireNonNull(result, "A reduction's result is null"));
        }
    }

    /** One thread's totals for the task that it is running, kept apart so that threads share no cache line. */
    public static final class Partial {
        private static final int PADDING = 8;

        private Reduction<?>[] reductions = new Reduction<?>[0];
        private long[] numbers = new long[0];
        private @Nullable Object[] values = new Object[0];

        public void open(ReductionTotals reductionTotals, int task) {
            reductions = reductionTotals.reductions;
            if (reductions.length == 0) {
                return;
            }
            if (values.length < reductions.length) {
                numbers = new long[reductions.length + PADDING];
                values = new Object[reductions.length];
            }
            System.arraycopy(reductionTotals.numbers, task * reductions.length, numbers, 0, reductions.length);
            System.arraycopy(reductionTotals.values, task * reductions.length, values, 0, reductions.length);
        }

        public void close(ReductionTotals reductionTotals, int task) {
            if (reductions.length > 0) {
                System.arraycopy(numbers, 0, reductionTotals.numbers, task * reductions.length, reductions.length);
                System.arraycopy(values, 0, reductionTotals.values, task * reductions.length, reductions.length);
            }
        }

        public void add(Reduction.OfLong<?> reduction, long value) {
            int i = indexOf(reduction);
            numbers[i] = ((Reductions.Longs<?>) reduction).operator().applyAsLong(numbers[i], value);
        }

        public void add(Reduction.OfDouble<?> reduction, double value) {
            int i = indexOf(reduction);
            if (values[i] instanceof ExactSum sum) {
                sum.add(value);
                return;
            }
            numbers[i] = Double.doubleToRawLongBits(((Reductions.Doubles<?>) reduction)
                    .operator()
                    .applyAsDouble(Double.longBitsToDouble(numbers[i]), value));
        }

        public <R> void add(Reduction.OfValue<R> reduction, @Nullable Object value) {
            int i = indexOf(reduction);
            Class<R> type = reduction.resource();
            values[i] = ((Reductions.Values<R>) reduction)
                    .operator()
                    .apply(type.cast(Objects.requireNonNull(values[i])), type.cast(Objects.requireNonNull(value)));
        }

        /** Replaces a total by that of all shards. No operator that a shard accepts minds the order. */
        void addOtherShards(int i, SystemBinding binding) {
            ByteBuffer own = ByteBuffer.allocate(values[i] instanceof ExactSum ? ExactSum.BYTES : Long.BYTES);
            if (values[i] instanceof ExactSum sum) {
                sum.write(own);
                ExactSum all = new ExactSum();
                binding.gather(own.array()).forEach(part -> all.add(ExactSum.read(ByteBuffer.wrap(part))));
                values[i] = all;
                return;
            }
            List<byte[]> parts = binding.gather(own.putLong(numbers[i]).array());
            numbers[i] = ByteBuffer.wrap(parts.getFirst()).getLong();
            for (byte[] part : parts.subList(1, parts.size())) {
                if (reductions[i] instanceof Reduction.OfLong<?> longs) {
                    add(longs, ByteBuffer.wrap(part).getLong());
                } else {
                    add(
                            (Reduction.OfDouble<?>) reductions[i],
                            ByteBuffer.wrap(part).getDouble());
                }
            }
        }

        @SuppressWarnings("ReferenceEquality") // A reduction is known by its instance, since it holds lambdas.
        private int indexOf(Reduction<?> reduction) {
            for (int i = 0; i < reductions.length; i++) {
                if (reductions[i] == reduction) {
                    return i;
                }
            }
            throw CoreError.UNDECLARED_ACCESS.because(
                    "The system gave a value to the reduction into "
                            + reduction.resource().getSimpleName() + ", which it did not declare.",
                    "Pass that same instance to .reduces(...).");
        }
    }
}
