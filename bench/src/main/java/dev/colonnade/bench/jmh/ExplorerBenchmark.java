package dev.colonnade.bench.jmh;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.colonnade.explorer.Explorer;
import dev.colonnade.scheduler.Simd;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * What an editable explorer adds to a frame of five systems on a million particles. A thread stands in for the page: it
 * sends the requests of a view at laptop size, and waits as the answers say. A browser's own work is not included.
 *
 * <p>{@code frame} times one world. A shared machine drifts by more than the effect, so {@code paired} lets two equal worlds
 * take turns, and counts the milliseconds of the explored one and of the plain one.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 10, time = 1)
@Fork(1)
@State(Scope.Benchmark)
public class ExplorerBenchmark {
    private static final int FRAMES_PER_TURN = 10;
    private static final String MAP = """
            "map": {"search": {"terms": []}, "colour": "Velocity/x",
                    "x": {"field": "Position/x", "ends": [-10, 110], "bins": 418},
                    "y": {"field": "Position/z", "ends": [-10, 110], "bins": 164}}""";
    private static final String TABLE = """
            "table": {"search": {"terms": []}, "sortBy": "Position/x", "descending": true, "offset": 0, "size": 50}""";

    /** {@code none} has no explorer, and {@code closed} one that no page has open. */
    @Param({"none", "closed", "map", "table"})
    String page = "";

    /** The time that each of the two worlds took for the same number of frames. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Milliseconds {
        public double explored;
        public double plain;
    }

    private Particles particles;
    private @Nullable Particles twin;
    private @Nullable Explorer explorer;
    private @Nullable FutureTask<Void> browser;

    @Setup
    public void setUp(BenchmarkParams run) {
        particles = million();
        twin = run.getBenchmark().endsWith("paired") ? million() : null;
        if (page.equals("none")) {
            return;
        }
        explorer = Explorer.builder(particles.schedule).editable().start();
        URI look = explorer.address().resolve("look");
        switch (page) {
            case "closed" -> {}
            case "map" -> open(() -> keepRefreshing(look, MAP));
            case "table" -> open(() -> keepRefreshing(look, TABLE));
            default -> throw new IllegalArgumentException("page is none, closed, map or table, not " + page);
        }
    }

    @TearDown
    public void close() throws ExecutionException, InterruptedException {
        if (browser != null && !browser.cancel(true)) {
            // The page has stopped early, so the figure is not that of an open one.
            browser.get();
        }
        if (explorer != null) {
            explorer.close();
        }
        particles.close();
        if (twin != null) {
            twin.close();
        }
    }

    @Benchmark
    public void frame() {
        particles.frame();
    }

    @Benchmark
    public void paired(Milliseconds spent) {
        spent.explored += takeTurn(particles);
        spent.plain += takeTurn(Objects.requireNonNull(twin));
    }

    private static double takeTurn(Particles world) {
        long start = System.nanoTime();
        for (int i = 0; i < FRAMES_PER_TURN; i++) {
            world.frame();
        }
        return (System.nanoTime() - start) / 1e6;
    }

    private static Particles million() {
        var world = new Particles(1_000_000, Simd.AUTO, true);
        world.addFive();
        world.schedule.warmUp();
        return world;
    }

    private void open(Callable<Void> refreshing) {
        browser = new FutureTask<>(refreshing);
        Thread.ofPlatform().daemon().start(browser);
    }

    private Void keepRefreshing(URI look, String view) throws IOException, InterruptedException {
        try (var client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            for (int sent = 0; ; sent++) {
                // As on the page, the two requests that open a view are not refreshes.
                String body = "{\"refresh\": " + (sent >= 2) + ", \"views\": {\"overview\": {}, " + view + "}}";
                var request = HttpRequest.newBuilder(look)
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build();
                String text = client.send(request, HttpResponse.BodyHandlers.ofString())
                        .body();
                JsonObject answer = JsonParser.parseString(text).getAsJsonObject();
                if (!answer.getAsJsonObject(page).has("total")) {
                    throw new IOException("The view was refused: " + answer.get(page));
                }
                // Beside a twin, the world runs for only half of a wait.
                Thread.sleep(answer.get("wait").getAsLong() * (twin == null ? 1 : 2));
            }
        }
    }
}
