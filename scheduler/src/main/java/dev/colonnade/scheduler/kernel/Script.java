package dev.colonnade.scheduler.kernel;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A plan as it stands for one run: a flat list of stages, each with its uniform values. Loops are unrolled into it, so
 * whatever is the same for every row is computed once per run, and not once per strip.
 */
final class Script {
    /** Bounds the memory of a script, and the time spent on a loop that no row reaches and that never ends. */
    private static final int MAX_PASSES = 1 << 16;

    final UniformValues values = new UniformValues();

    private @Nullable Plan plan;

    /** The entries: a stage and where its values start, or no stage, a mask's column and the entry to skip to. */
    private @Nullable Stage[] stages = new Stage[4];

    private int[] arguments = new int[4];
    private int[] skipTo = new int[4];
    private int size;

    private long[] bits = new long[4];
    private @Nullable Object[] objects = new Object[4];
    private int pooled;
    private int arrayWritesBase;
    private int passes;

    /** Brings the uniform values up to date. Returns false if the loops take too many passes, and the script is of no use. */
    boolean write(Plan next, UniformValues.Inputs inputs) {
        if (plan != next) {
            plan = next;
            values.bind(next.places.uniforms);
        } else if (values.areCurrent(inputs)) {
            return passes <= MAX_PASSES;
        }
        values.begin();
        size = 0;
        pooled = 0;
        passes = 0;
        append(next.steps, inputs);
        arrayWritesBase = next.arrayWrites == null ? 0 : pool(next.arrayWrites.uniforms);
        values.end(inputs);
        return passes <= MAX_PASSES;
    }

    boolean hasPlan() {
        return plan != null;
    }

    Plan plan() {
        return Objects.requireNonNull(plan);
    }

    boolean mayExit() {
        return values.bits[plan().mayExitSlot] != 0;
    }

    /** Returns the exit code that all rows share, or 0. */
    int commonExit() {
        return plan().exitColumn < 0 ? (int) values.bits[plan().exitSlot] : 0;
    }

    /** Runs the stages on a strip's first rows. */
    void run(Strip strip, int rows) {
        var _ = runUntil(strip, rows, null);
    }

    /** Runs the stages that come before one, and returns whether the strip has come to that. */
    boolean runUntil(Strip strip, int rows, @Nullable Stage last) {
        strip.bits = bits;
        strip.objects = objects;
        strip.storedGuarded = false;
        for (int i = 0; i < size; ) {
            Stage stage = stages[i];
            if (stage != null) {
                strip.base = arguments[i++];
                if (stage == last) {
                    return true;
                }
                stage.run(strip, 0, rows);
            } else {
                i = strip.nextSet(arguments[i], 0, rows) < rows ? i + 1 : skipTo[i];
            }
        }
        return false;
    }

    /** Gives a strip the uniform values of a stage that is in no loop. */
    void point(Strip strip, Stage stage) {
        strip.bits = bits;
        strip.objects = objects;
        strip.base = baseOf(stage);
    }

    /** Returns the source of a walk that is in no loop, or null if it has none in this run. */
    @Nullable
    Object sourceOf(WalkStage walk) {
        int base = baseOf(walk);
        return base < 0 ? null : objects[base];
    }

    /** Returns one of the uniform values of such a walk. */
    long bitsOf(WalkStage walk, int uniform) {
        return bits[baseOf(walk) + uniform];
    }

    private int baseOf(Stage stage) {
        for (int i = 0; i < size; i++) {
            if (stages[i] == stage) {
                return arguments[i];
            }
        }
        return -1;
    }

    /** Makes the writes to arrays for some rows of the strip that ran last. */
    void writeArrays(Strip strip, int from, int to) {
        Step.Run writes = plan().arrayWrites;
        if (writes != null) {
            strip.base = arrayWritesBase;
            Objects.requireNonNull(writes.stage).run(strip, from, to);
        }
    }

    /** Sends the writes to copies of their arrays, for a rehearsal. */
    void divertArrayWrites() {
        for (int i = arrayWritesBase; plan().arrayWrites != null && i < pooled; i++) {
            Object array = objects[i];
            if (array != null && array.getClass().isArray()) {
                Object copy = Array.newInstance(array.getClass().getComponentType(), Array.getLength(array));
                System.arraycopy(array, 0, copy, 0, Array.getLength(array));
                objects[i] = copy;
            }
        }
    }

    /** Lets go of the program's objects. */
    void clear() {
        plan = null;
        values.bind(List.of());
        Arrays.fill(stages, null);
        Arrays.fill(objects, null);
    }

    private void append(List<Step> steps, UniformValues.Inputs inputs) {
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            if (step instanceof Step.Evaluate evaluation) {
                values.evaluate(evaluation, inputs);
            } else if (step instanceof Step.Run run) {
                add(run.stage, pool(run.uniforms));
            } else if (step instanceof Step.Assign assignment) {
                values.copy(assignment.from(), assignment.to());
            } else if (step instanceof Step.Repeat loop) {
                repeat(loop, inputs);
            } else if (step instanceof Step.IfAny some) {
                int test = add(null, some.mask());
                append(some.body(), inputs);
                skipTo[test] = size;
            } else if (step instanceof Step.If some && values.bits[some.mask()] != 0) {
                append(some.body(), inputs);
            }
        }
    }

    /** The condition is among what the body computes, so the last pass is written and then taken back. */
    private void repeat(Step.Repeat loop, UniformValues.Inputs inputs) {
        while (++passes <= MAX_PASSES) {
            int entries = size;
            int pooledBefore = pooled;
            append(loop.body(), inputs);
            if (values.bits[loop.condition()] == 0) {
                size = entries;
                pooled = pooledBefore;
                return;
            }
            append(loop.advance(), inputs);
        }
    }

    private int add(@Nullable Stage stage, int argument) {
        if (size == stages.length) {
            stages = Arrays.copyOf(stages, 2 * size);
            arguments = Arrays.copyOf(arguments, 2 * size);
            skipTo = Arrays.copyOf(skipTo, 2 * size);
        }
        if (stages[size] != stage) {
            stages[size] = stage;
        }
        arguments[size] = argument;
        return size++;
    }

    /** Appends the present values of some slots, and returns where they start. */
    private int pool(int[] slots) {
        if (pooled + slots.length > bits.length) {
            bits = Arrays.copyOf(bits, 2 * (pooled + slots.length));
            objects = Arrays.copyOf(objects, bits.length);
        }
        for (int slot : slots) {
            bits[pooled] = values.bits[slot];
            objects[pooled++] = values.objects[slot];
        }
        return pooled - slots.length;
    }
}
