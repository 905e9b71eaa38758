package dev.colonnade.tools.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.colonnade.core.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceTest {
    private static final int FRAMES = 3;

    @TempDir
    static Path folder;

    private static Path recording() {
        return folder.resolve("my run.jfr");
    }

    @BeforeAll
    static void recordFrames() throws IOException {
        try (var world = World.create();
                var schedule = Hostile.schedule(world);
                var recording = new Recording()) {
            schedule.system("spawn").run(frame -> frame.commands().spawn(new Hostile.Label("new")));
            recording.start();
            schedule.step(FRAMES - 1);
            schedule.inspector().traceWrites(Hostile.Label.class);
            schedule.step(1);
            recording.dump(recording());
        }
    }

    @Test
    void aHostileNameComesBackUnchangedThroughTheTrace() throws IOException {
        String trace = convert();
        assertThat(trace).doesNotContain("</script>");
        assertThat(events(trace, "System")
                        .map(event -> event.get("name").getAsString())
                        .distinct())
                .containsExactlyInAnyOrder(Hostile.NAME, "halve", "spawn");
        assertThat(events(trace, "Write")
                        .map(event -> event.getAsJsonObject("args").get("value").getAsString()))
                .containsExactly("Label[text=new]");
    }

    @Test
    void systemsLieWithinTheirFrameAndNeverOverlapOnAThread() throws IOException {
        String trace = convert();
        List<JsonObject> frames = events(trace, "Frame").toList();
        assertThat(frames).hasSize(FRAMES);
        assertThat(events(trace, "Commands")).hasSize(FRAMES);
        Map<Long, Double> free = new HashMap<>();
        assertThat(events(trace, "System"))
                .hasSizeGreaterThanOrEqualTo(3 * FRAMES)
                .allSatisfy(system -> {
                    var frame = frames.get(
                            system.getAsJsonObject("args").get("frame").getAsInt());
                    long thread = system.get("tid").getAsLong();
                    assertThat(start(system))
                            .isGreaterThanOrEqualTo(Math.max(start(frame), free.getOrDefault(thread, 0.0)) - 1e-4);
                    assertThat(end(system)).isLessThanOrEqualTo(end(frame));
                    free.put(thread, end(system));
                });
    }

    @Test
    void aFileThatCannotBeConvertedIsRefusedAndNothingIsWritten() throws IOException {
        byte[] whole = Files.readAllBytes(recording());
        Path idle = folder.resolve("idle.jfr");
        try (var recording = new Recording()) {
            recording.start();
            recording.dump(idle);
        }
        assertRefused(idle, "no Colonnade events");
        assertRefused(folder.resolve("absent.jfr"), "No such file");
        assertRefused(Files.writeString(folder.resolve("notes.jfr"), "These are not events."), "cannot be read");
        assertRefused(Files.write(folder.resolve("cut.jfr"), Arrays.copyOf(whole, whole.length / 2)), "cannot be read");
        assertThat(Outcome.of("trace", recording(), "--output", recording()).err())
                .contains("the recording itself");
        assertThat(recording()).hasBinaryContent(whole);
    }

    private static void assertRefused(Path file, String cause) {
        var outcome = Outcome.of("trace", file);
        assertThat(outcome.code()).isEqualTo(2);
        assertThat(outcome.err()).hasLineCount(1).contains(cause);
        assertThat(Path.of(file + ".json")).doesNotExist();
    }

    private static String convert() throws IOException {
        var outcome = Outcome.of("trace", recording());
        assertThat(outcome.code()).as(outcome.err()).isZero();
        return Files.readString(folder.resolve("my run.jfr.json"));
    }

    private static Stream<JsonObject> events(String trace, String kind) {
        return Outcome.list(Outcome.parse(trace), "traceEvents").stream()
                .filter(event ->
                        event.has("cat") && event.get("cat").getAsString().equals(kind))
                .sorted(Comparator.comparingDouble(TraceTest::start));
    }

    private static double start(JsonObject event) {
        return event.get("ts").getAsDouble();
    }

    private static double end(JsonObject event) {
        return start(event) + event.get("dur").getAsDouble();
    }
}
