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
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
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

/**
 * What an editable explorer adds to a frame of five systems on a million particles. A thread stands in for the page: it
 * sends the requests of a view at laptop size, and waits as the answers say. A browser's own work is not included.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 10, time = 1)
@Fork(1)
@State(Scope.Benchmark)
public class ExplorerBenchmark {
    private static final String MAP = """
            "map": {"search": {"terms": []}, "colour": "Velocity/x",
                    "x": {"field": "Position/x", "ends": [-10, 110], "bins": 418},
                    "y": {"field": "Position/z", "ends": [-10, 110], "bins": 164}}""";
    private static final String TABLE = """
            "table": {"search": {"terms": []}, "sortBy": "Position/x", "descending": true, "offset": 0, "size": 50}""";

    /** {@code none} has no explorer, and {@code closed} one that no page has open. */
    @Param({"none", "closed", "map", "table"})
    String page = "";

    private Particles particles;
    private @Nullable Explorer explorer;
    private @Nullable FutureTask<Void> browser;

    @Setup
    public void setUp() {
        particles = new Particles(1_000_000, Simd.AUTO, true);
        particles.addFive();
        particles.schedule.warmUp();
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
    }

    @Benchmark
    public void frame() {
        particles.frame();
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
                Thread.sleep(answer.get("wait").getAsLong());
            }
        }
    }
}
