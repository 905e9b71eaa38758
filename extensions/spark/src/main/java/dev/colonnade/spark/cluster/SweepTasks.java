package dev.colonnade.spark.cluster;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.spark.store.HadoopStore;
import dev.colonnade.spark.sweep.Column;
import dev.colonnade.spark.sweep.Journal;
import dev.colonnade.spark.sweep.Outcome;
import dev.colonnade.spark.sweep.PlannedRun;
import dev.colonnade.spark.sweep.Simulator;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What executors do for a sweep. Results go to the journal and from there to Parquet, and never through the driver. */
record SweepTasks(Simulator<?, ?> simulator, HadoopStore store, long fingerprint) implements Serializable {
    /** Some runs, with the prefix of the parts that they are to go to, or with the name of the part that has them. */
    record Batch(String part, List<PlannedRun> runs) implements Serializable {}

    /** The hash of each run in a part, by its seed, or else why the part is refused. */
    record Contents(
            String part, Map<Long, Long> hashes, @Nullable ColonnadeException refusal) implements Serializable {}

    Journal journal(String prefix) {
        return new Journal(store, fingerprint, prefix);
    }

    List<Outcome.Failed> simulate(Batch batch, byte[] snapshot) throws IOException {
        Journal journal = journal(batch.part());
        Set<Long> saved = new HashSet<>();
        TaskContext task = TaskContext.get();
        if (task.attemptNumber() > 0) {
            for (String part : journal.parts()) {
                journal.read(part).forEach(run -> saved.add(run.seed()));
            }
        }
        List<Outcome.Failed> failures = new ArrayList<>();
        for (PlannedRun run : batch.runs()) {
            if (!saved.contains(run.seed())) {
                Outcome outcome = simulator.run(run, snapshot);
                // An interrupt may have cut the run short, so it is not kept.
                task.killTaskIfInterrupted();
                switch (outcome) {
                    case Outcome.Finished finished -> journal.add(finished);
                    case Outcome.Failed failed -> failures.add(failed);
                }
                journal.saveIfDue();
            }
        }
        journal.save();
        return failures;
    }

    Contents contents(String part) throws IOException {
        try {
            Map<Long, Long> hashes = new HashMap<>();
            journal("").read(part).forEach(run -> hashes.put(run.seed(), run.hash()));
            return new Contents(part, hashes, null);
        } catch (ColonnadeException refusal) {
            return new Contents(part, Map.of(), refusal);
        }
    }

    Iterator<Row> rows(Batch batch) throws IOException {
        Map<Long, byte[]> saved = new HashMap<>();
        journal("").read(batch.part()).forEach(run -> saved.put(run.seed(), run.series()));
        List<Column> columns = simulator.columns();
        List<Row> rows = new ArrayList<>();
        for (PlannedRun run : batch.runs()) {
            List<@Nullable Object> parameters =
                    simulator.parameters().values(run.parameters()).getFirst();
            int sample = 0;
            for (var result : simulator.results().values(Objects.requireNonNull(saved.get(run.seed())))) {
                List<@Nullable Object> cells = new ArrayList<>(parameters);
                cells.add(run.replicate());
                cells.add(run.seed());
                if (simulator.isSeries()) {
                    cells.add(sample++);
                }
                cells.addAll(result);
                for (int i = 0; i < cells.size(); i++) {
                    cells.set(i, cell(cells.get(i), columns.get(i).isSequence()));
                }
                rows.add(RowFactory.create(cells.toArray()));
            }
        }
        return rows.iterator();
    }

    StructType schema() {
        var schema = new StructType();
        for (Column column : simulator.columns()) {
            DataType type = switch (column.kind()) {
                case BOOLEAN -> DataTypes.BooleanType;
                case BYTE -> DataTypes.ByteType;
                case SHORT -> DataTypes.ShortType;
                case INT -> DataTypes.IntegerType;
                case LONG -> DataTypes.LongType;
                case FLOAT -> DataTypes.FloatType;
                case DOUBLE -> DataTypes.DoubleType;
                case STRING, ENUM -> DataTypes.StringType;
            };
            schema = schema.add(column.name(), column.isSequence() ? DataTypes.createArrayType(type) : type);
        }
        return schema;
    }

    private static @Nullable Object cell(@Nullable Object value, boolean isSequence) {
        if (isSequence && value != null) {
            return Arrays.stream(Column.elements(value))
                    .map(element -> cell(element, false))
                    .toArray();
        }
        return value instanceof Enum<?> constant ? constant.name() : value;
    }
}
