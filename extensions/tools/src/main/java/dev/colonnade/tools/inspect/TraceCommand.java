package dev.colonnade.tools.inspect;

import dev.colonnade.tools.cli.OutputFile;
import dev.colonnade.tools.cli.Subcommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Converts a Flight Recorder file to the Chrome trace format. */
@Command(name = "trace", description = "Turns a Flight Recorder file into a Chrome trace, which Perfetto opens.")
public final class TraceCommand extends Subcommand {

    @Parameters(
            paramLabel = "FILE.jfr",
            description = "A recording, as -XX:StartFlightRecording=filename=FILE.jfr makes.")
    Path recording;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            converter = OutputFile.class,
            description = "Where to write; by default FILE.jfr.json.")
    @Nullable
    Path output;

    @Override
    public Integer call() throws IOException {
        Instant origin = firstEvent();
        Path target = output == null ? Path.of(recording + ".json") : output;
        if (Files.exists(target) && Files.isSameFile(target, recording)) {
            throw refusal("--output is the recording itself; name another file");
        }
        try (var trace = new ChromeTrace(Files.newOutputStream(target), origin);
                var file = new RecordingFile(recording)) {
            while (file.hasMoreEvents()) {
                trace.add(file.readEvent());
            }
        }
        out().println("trace: " + target);
        return ExitCode.OK;
    }

    /** Reads the whole recording, whose events are in no order, so that a bad one is refused before anything is written. */
    private Instant firstEvent() {
        Instant first = Instant.MAX;
        try (var file = new RecordingFile(recording)) {
            while (file.hasMoreEvents()) {
                var event = file.readEvent();
                if (ChromeTrace.takes(event) && event.getStartTime().isBefore(first)) {
                    first = event.getStartTime();
                }
            }
        } catch (IOException | RuntimeException | InternalError e) {
            // The JDK's parser reports some damage unchecked.
            throw refusal("'" + recording + "' cannot be read as a finished recording: " + e.getMessage());
        }
        if (first.equals(Instant.MAX)) {
            throw refusal("'" + recording + "' has no Colonnade events; record while frames run");
        }
        return first;
    }
}
