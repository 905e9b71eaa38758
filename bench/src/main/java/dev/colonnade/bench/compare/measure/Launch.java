package dev.colonnade.bench.compare.measure;

import dev.colonnade.bench.compare.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Times the first frames of a new process. */
public final class Launch {
    /** Starts a process that runs so many frames, and returns what it prints, which ends as {@link EarlyFrames} does. */
    public interface Program {
        String run(int frames) throws IOException;
    }

    private Launch() {}

    /** Returns the nanoseconds of a workload in each of several processes. */
    public static double[] measure(Workload workload, Effort effort, Program program) throws IOException {
        boolean first = workload == Workload.FIRST_FRAME;
        return effort.sampleForks(() -> {
            long launched = sinceEpoch(Instant.now());
            var words = program.run(first ? 1 : Workload.EARLY_FRAME_COUNT)
                    .lines()
                    .toList()
                    .getLast()
                    .split(" ", -1);
            return new double[] {(double) (first ? Long.parseLong(words[0]) - launched : Long.parseLong(words[1]))};
        });
    }

    /** Runs a process to its end and returns its output, or throws with the first line of it that is no warning. */
    public static String output(ProcessBuilder builder) throws IOException {
        var process = builder.redirectErrorStream(true).start();
        try (var reader = process.inputReader()) {
            var output = reader.readAllAsString().strip();
            int code = process.onExit().join().exitValue();
            if (code != 0) {
                throw new IOException(output.lines()
                        .filter(line -> !line.startsWith("WARNING"))
                        .findFirst()
                        .orElse("exit code " + code));
            }
            return output;
        }
    }

    static double[] measure(ForkedLibrary library, Workload workload, Effort effort) throws IOException {
        return measure(workload, effort, frames -> {
            var command = new ArrayList<String>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(effort.jvmFlags());
            command.addAll(List.of(
                    "-cp",
                    System.getProperty("java.class.path"),
                    EarlyFrames.class.getName(),
                    library.getClass().getName(),
                    String.valueOf(workload.entities()),
                    String.valueOf(frames),
                    String.valueOf(workload == Workload.EARLY_FRAMES_WARMED)));
            return output(new ProcessBuilder(command));
        });
    }

    static long sinceEpoch(Instant instant) {
        return Duration.between(Instant.EPOCH, instant).toNanos();
    }
}
