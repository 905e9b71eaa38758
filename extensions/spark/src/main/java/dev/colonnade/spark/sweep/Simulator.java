package dev.colonnade.spark.sweep;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.spark.Sweep;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A model with its two record types. It does one run at a time, the same way here and on an executor. */
public record Simulator<P, R>(
        RecordCodec<P> parameters, RecordCodec<R> results, boolean isSeries, Sweep.WarmModel<P, List<R>> model)
        implements Serializable {
    /** The columns between a row's parameters and its result. */
    record Key(int replicate, long seed) {}

    /** The same for a series. */
    record SampleKey(int replicate, long seed, int sample) {}

    /** Keeps a sweep in which every run fails from filling the driver's heap. */
    private static final int TRACE_CHARACTERS = 4000;

    public static <P, R> Simulator<P, R> of(
            Class<P> parameters, Class<R> result, boolean isSeries, Sweep.WarmModel<P, List<R>> model) {
        var simulator = new Simulator<>(RecordCodec.of(parameters), RecordCodec.of(result), isSeries, model);
        Set<String> names = new HashSet<>();
        for (Column column : simulator.columns()) {
            // Readers of tables match names whatever their case and punctuation.
            if (!names.add(column.name().replaceAll("[_$]", "").toLowerCase(Locale.ROOT))) {
                throw CoreError.INVALID_ARGUMENT.because(
                        "The results would have two columns named '" + column.name() + "'.",
                        "Rename the field. A row has the parameters, 'replicate', 'seed', in a series 'sample', and the result.");
            }
        }
        return simulator;
    }

    /** Returns the columns of the results' table. */
    public List<Column> columns() {
        return Stream.<RecordCodec<?>>of(parameters, RecordCodec.of(keyType()), results)
                .flatMap(codec -> codec.columns().stream())
                .toList();
    }

    Class<?> keyType() {
        return isSeries ? SampleKey.class : Key.class;
    }

    public Outcome run(PlannedRun run, byte[] snapshot) {
        var start = new Sweep.Start() {
            @Override
            public long seed() {
                return run.seed();
            }

            @Override
            public void restore(World world) {
                Snapshot.read(new ByteArrayInputStream(snapshot)).restore(world);
                world.reseed(run.seed());
            }
        };
        try {
            List<R> series = model.run(parametersOf(run), start);
            return new Outcome.Finished(run.seed(), results.encode(Objects.requireNonNull(series, "a null series")));
        } catch (Throwable failure) {
            // Errors too: parameters that overflow the stack or the heap are a finding about one run.
            return new Outcome.Failed(run.seed(), trace(failure));
        }
    }

    P parametersOf(PlannedRun run) {
        return parameters.decode(run.parameters()).getFirst();
    }

    /** Returns the start of a stack trace. Unlike the exception, it can always be sent to the driver. */
    public static String trace(Throwable failure) {
        var text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        return text.getBuffer().substring(0, Math.min(text.getBuffer().length(), TRACE_CHARACTERS));
    }
}
