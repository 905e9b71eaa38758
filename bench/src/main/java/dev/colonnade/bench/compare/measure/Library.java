package dev.colonnade.bench.compare.measure;

import dev.colonnade.bench.compare.workload.Workload;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;

/** One column of the comparison. A library on the JVM implements {@link ForkedLibrary}. */
public interface Library {
    /** Returns the column's heading. */
    String name();

    /** Returns the name on the command line. */
    default String id() {
        return name().toLowerCase(Locale.ROOT).replace(' ', '-');
    }

    /** Returns the name of the columns among which this one competes for the best figure, to which Colonnade's is compared. */
    default String rival() {
        return "best JVM peer";
    }

    /** Returns the library's version, and whatever else is needed to repeat its figures. */
    String version();

    /** Returns whether the library has a column in a workload's table. The agent models have a table of their own. */
    default boolean takes(Workload workload) {
        return workload.experiment().isEmpty();
    }

    /** Returns a sentence that says why a workload cannot be measured, if it cannot. */
    default Optional<String> whyNot(Workload workload) {
        return Optional.empty();
    }

    /** Returns the workload that stands for a row: its plain form, unless the library has the row's special feature. */
    default Workload formOf(Workload workload) {
        return workload.plainForm();
    }

    /** Returns samples of the nanoseconds that one run takes, or for a footprint of the bytes that it keeps. */
    double[] measure(Workload workload, Effort effort) throws IOException;

    /** Returns the checksum of a new world after so many runs. */
    long checksum(Workload workload, int entities, int runs) throws IOException;
}
