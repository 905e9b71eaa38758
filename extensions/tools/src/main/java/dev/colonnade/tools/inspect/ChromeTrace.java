package dev.colonnade.tools.inspect;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;

/** Writes Colonnade's events in the Chrome trace format: a process for each schedule, and in it a track per thread. */
final class ChromeTrace implements Closeable {
    private static final String PREFIX = "dev.colonnade.";
    private static final Set<String> NOT_ARGUMENTS =
            Set.of("startTime", "duration", "eventThread", "stackTrace", "schedule", "worker");

    private record Track(long schedule, long thread) {}

    private record Slice(String kind, String name, long start, long nanos, Map<String, Object> arguments) {}

    private final Writer json;
    private final Instant origin;

    private final Set<Long> schedules = new HashSet<>();
    private final Map<Track, List<Slice>> systems = new LinkedHashMap<>();

    private String separator = "";

    ChromeTrace(OutputStream out, Instant origin) throws IOException {
        this.origin = origin;
        json = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        json.write("{\"traceEvents\":[");
    }

    static boolean takes(RecordedEvent event) {
        return event.getEventType().getName().startsWith(PREFIX);
    }

    void add(RecordedEvent event) throws IOException {
        if (!takes(event)) {
            return;
        }
        String kind = event.getEventType().getName().substring(PREFIX.length());
        Track track = track(event);
        long start = Duration.between(origin, event.getStartTime()).toNanos();
        long nanos = event.getDuration().toNanos();
        if (kind.equals("System")) {
            long busy = Math.min(nanos, event.getDuration("busy").toNanos());
            Objects.requireNonNull(systems.get(track))
                    .add(new Slice(kind, name(kind, event), start, busy, arguments(event)));
        } else {
            write(track, new Slice(kind, name(kind, event), start, nanos, arguments(event)), start);
        }
    }

    @Override
    public void close() throws IOException {
        try (json) {
            for (var track : systems.entrySet()) {
                writeInTurn(track.getKey(), track.getValue());
            }
            json.write("]}");
        }
    }

    /** Fused systems take turns by chunk, and a track cannot show overlap, so each gets its own time in one piece. */
    private void writeInTurn(Track track, List<Slice> slices) throws IOException {
        slices.sort(Comparator.comparingLong(Slice::start));
        long free = 0;
        for (Slice slice : slices) {
            long start = Math.max(free, slice.start());
            write(track, slice, start);
            free = start + slice.nanos();
        }
    }

    private Track track(RecordedEvent event) throws IOException {
        RecordedThread thread = event.hasField("worker") ? event.getThread("worker") : event.getThread();
        var track = new Track(event.getLong("schedule"), thread.getJavaThreadId());
        if (schedules.add(track.schedule())) {
            label(track, "process_name", "schedule " + track.schedule());
        }
        if (systems.putIfAbsent(track, new ArrayList<>()) == null) {
            label(track, "thread_name", String.valueOf(thread.getJavaName()));
        }
        return track;
    }

    private static String name(String kind, RecordedEvent event) {
        return switch (kind) {
            case "System" -> event.getString("system");
            case "Write" -> "write " + event.getString("component");
            case "StateChange" -> event.getString("machine") + ": " + event.getString("to");
            default -> kind.toLowerCase(Locale.ROOT);
        };
    }

    private static Map<String, Object> arguments(RecordedEvent event) {
        Map<String, Object> arguments = new TreeMap<>();
        for (var field : event.getFields()) {
            if (!NOT_ARGUMENTS.contains(field.getName())) {
                arguments.put(field.getName(), event.getValue(field.getName()));
            }
        }
        return arguments;
    }

    private void label(Track track, String what, String name) throws IOException {
        write(track, Map.of("ph", "M", "name", what, "args", Map.of("name", name)));
    }

    private void write(Track track, Slice slice, long start) throws IOException {
        write(
                track,
                Map.of(
                        "ph",
                        slice.nanos() > 0 ? "X" : "i",
                        "cat",
                        slice.kind(),
                        "name",
                        slice.name(),
                        "ts",
                        start / 1e3,
                        "dur",
                        slice.nanos() / 1e3,
                        "args",
                        slice.arguments()));
    }

    private void write(Track track, Map<String, Object> fields) throws IOException {
        Map<String, Object> entry = new TreeMap<>(fields);
        entry.putAll(Map.of("pid", track.schedule(), "tid", track.thread()));
        json.append(separator).write(Json.compact(entry));
        separator = ",";
    }
}
