package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.spi.ColumnKernel;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.Tick;
import dev.colonnade.scheduler.lift.Body;
import dev.colonnade.scheduler.lift.Refusal;
import dev.colonnade.scheduler.lift.Uniforms;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The lifted form of one {@code update} system, or the reason why it has none. */
public final class SystemKernel implements ColumnKernel {
    private final @Nullable Lifted lifted;
    private final @Nullable String obstacle;
    private @Nullable RowLoop vector;
    private @Nullable String unreadable;

    private record Lifted(Loops loops, Uniforms uniforms) {}

    private SystemKernel(@Nullable Lifted lifted, @Nullable String obstacle, @Nullable RowLoop vector) {
        this.lifted = lifted;
        this.obstacle = obstacle;
        this.vector = vector;
    }

    /**
     * Lifts a system's body if it can be.
     *
     * @param types the classes of the body's parameters, of which the first is written
     * @param obstacle why raw columns cannot stand for these types, if they cannot
     * @param resources those that the system declared
     */
    public static SystemKernel of(
            Object lambda, List<Class<?>> types, @Nullable String obstacle, Set<Class<?>> resources, Simd simd) {
        if (obstacle != null) {
            return new SystemKernel(null, obstacle, null);
        }
        try {
            Body body = Body.of(lambda, types.size());
            Loops loops = Loops.of(lambda.getClass(), body, types);
            for (Class<?> resource : loops.program().needs().resources()) {
                if (!resources.contains(resource)) {
                    throw new Refusal("it reads the resource " + resource.getSimpleName() + " without declaring it");
                }
            }
            String off = SimdSupport.obstacle(simd);
            RowLoop eager = off == null && simd == Simd.EAGER ? loops.vector() : null;
            return new SystemKernel(new Lifted(loops, new Uniforms(loops.program(), body)), off, eager);
        } catch (Refusal refusal) {
            return new SystemKernel(null, refusal.reason(), null);
        }
    }

    /** Returns whether the body was lifted, so that {@link #run} can replace the general loop and cannot throw. */
    public boolean lifted() {
        return lifted != null;
    }

    /**
     * Gets ready for one run of the system, on the calling thread: reads the values that are the same for every row,
     * and changes to vector code if that has become fast.
     *
     * @return false if this run must go through the general loop, because the body is not lifted or one of those
     *     values is missing or null. Only the lambda itself can tell whether that is an error.
     */
    public boolean prepare(Tick tick, long randomKey, int rows) {
        if (lifted == null) {
            return false;
        }
        if (rows == 0) {
            return true;
        }
        unreadable = lifted.uniforms.refresh(tick, randomKey);
        if (unreadable == null && vector == null && obstacle == null) {
            vector = lifted.loops.warm();
            lifted.loops.count(rows);
        }
        return unreadable == null;
    }

    @Override
    public void run(MemorySegment data, int[] offsets, int from, int to) {
        Lifted ready = Objects.requireNonNull(lifted);
        long[] uniforms = ready.uniforms.bits();
        int row = from;
        if (vector != null && to - from >= VectorEmitter.MAX_SPAN) {
            row = vector.run(data, offsets, uniforms, from, to);
        }
        if (row < to) {
            ready.loops.scalar().run(data, offsets, uniforms, row, to);
        }
    }

    @Override
    public int step() {
        return vector == null ? 1 : VectorEmitter.MAX_SPAN;
    }

    /** Returns one line on how the system runs now, and why. */
    public String describe() {
        if (lifted == null) {
            return "not lifted: " + obstacle;
        }
        if (unreadable != null) {
            return "lifted, but the last run called the lambda: " + unreadable;
        }
        if (vector != null) {
            return "SIMD";
        }
        if (obstacle != null) {
            return "lifted, scalar: SIMD is off because " + obstacle;
        }
        String failure = lifted.loops.failure();
        return failure == null ? "lifted, scalar until its vector loop is warm" : "lifted, scalar: " + failure;
    }

    /** Returns why the system will never run as SIMD, as far as that is known before it has run. */
    public Optional<String> whyNoSimd() {
        return Optional.ofNullable(obstacle);
    }
}
