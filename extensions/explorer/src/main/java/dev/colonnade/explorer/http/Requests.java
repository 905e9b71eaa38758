package dev.colonnade.explorer.http;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.explorer.control.Command;
import dev.colonnade.explorer.control.Controls;
import dev.colonnade.explorer.view.DensityMap;
import dev.colonnade.explorer.view.EntityDetail;
import dev.colonnade.explorer.view.EntityTable;
import dev.colonnade.explorer.view.Histogram;
import dev.colonnade.explorer.view.Machines;
import dev.colonnade.explorer.view.Overview;
import dev.colonnade.explorer.view.Texts;
import dev.colonnade.explorer.view.View;
import dev.colonnade.scheduler.Schedule;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Turns the page's requests into work for the world's thread, and its answers into JSON. */
final class Requests {
    /** Refreshing takes at most one part in so many of the time, however many pages are open. */
    private static final int TIME_SHARE = 25;

    private static final long SHORTEST_WAIT_MILLIS = 100;

    /** A stop in a debugger, in the middle of a refresh, must not freeze the page for 25 times as long. */
    private static final long LONGEST_WAIT = TimeUnit.SECONDS.toNanos(30);

    private static final Map<String, Class<? extends View>> VIEWS = Map.of(
            "overview", Overview.class,
            "table", EntityTable.class,
            "entity", EntityDetail.class,
            "map", DensityMap.class,
            "nearest", DensityMap.Nearest.class,
            "histogram", Histogram.class,
            "machines", Machines.class);

    private static final Map<String, Class<? extends Command>> COMMANDS = Map.of(
            "pause", Command.Pause.class,
            "resume", Command.Resume.class,
            "step", Command.Step.class,
            "rewind", Command.Rewind.class,
            "edit", Command.Edit.class,
            "group", Command.SwitchGroup.class,
            "state", Command.RequestState.class);

    private record Answer(Map<String, Object> parts, long nanos) {}

    final boolean editable;

    private final JsonMapper json = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .changeDefaultNullHandling(_ -> JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL))
            .build();
    private final Schedule schedule;
    private final Controls controls;

    /** When the refreshes so far will have been paid for, by {@link System#nanoTime}. */
    private final AtomicLong paidUntil = new AtomicLong(System.nanoTime());

    Requests(Schedule schedule, boolean editable, int checkpoints) {
        this.schedule = schedule;
        this.editable = editable;
        this.controls = new Controls(schedule, editable, checkpoints);
    }

    /**
     * Answers {@code {"refresh": true, "views": {NAME: ARGUMENTS}}} with each view, all of one moment, and the
     * milliseconds to wait before refreshing. What a user asks for is no refresh, and makes nobody wait.
     */
    byte[] look(byte[] body) {
        JsonNode request = json.readTree(body);
        Map<String, View> views = new LinkedHashMap<>();
        request.required("views").forEachEntry((name, arguments) -> views.put(name, read(VIEWS, name, arguments)));
        Answer answer = controls.thread.call(() -> {
            long start = System.nanoTime();
            Map<String, Object> parts = new LinkedHashMap<>();
            parts.put("control", controls.watch());
            views.forEach((name, view) -> parts.put(name, show(view)));
            return new Answer(parts, System.nanoTime() - start);
        });
        boolean refresh = request.path("refresh").asBoolean(false);
        answer.parts.put("wait", Math.max(SHORTEST_WAIT_MILLIS, refresh ? charge(answer.nanos) : 0));
        return json.writeValueAsBytes(answer.parts);
    }

    /** Carries out {@code {"command": NAME, "arguments": ARGUMENTS}}. */
    byte[] control(byte[] body) {
        JsonNode request = json.readTree(body);
        Command command = read(COMMANDS, request.required("command").asString(), request.required("arguments"));
        return json.writeValueAsBytes(controls.thread.call(() -> controls.obey(command)));
    }

    void close() {
        controls.thread.close();
    }

    /** One view's refusal, such as of a half-typed value, leaves the others standing. */
    private Object show(View view) {
        try {
            return view.show(schedule);
        } catch (ColonnadeException e) {
            return Map.of("error", Texts.of(e));
        }
    }

    private long charge(long nanos) {
        long now = System.nanoTime();
        long until = paidUntil.updateAndGet(paid ->
                now + Math.min(Math.max(paid - now, 0) + nanos * TIME_SHARE, LONGEST_WAIT));
        return TimeUnit.NANOSECONDS.toMillis(until - now);
    }

    private <T> T read(Map<String, Class<? extends T>> kinds, String name, JsonNode arguments) {
        Class<? extends T> kind = kinds.get(name);
        if (kind == null || !arguments.isObject()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "'" + name + "' is unknown, or its arguments are not an object.",
                    "Name one of " + new TreeSet<>(kinds.keySet()) + ".");
        }
        return json.treeToValue(arguments, kind);
    }
}
