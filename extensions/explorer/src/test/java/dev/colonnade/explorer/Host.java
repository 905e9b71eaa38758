package dev.colonnade.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A program whose own thread runs frames, and a client of its explorer. */
final class Host implements AutoCloseable {
    static final JsonMapper JSON = new JsonMapper();
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    final World world = World.create();
    final Schedule schedule = Schedule.builder(world).threads(1).build();
    Explorer explorer;

    /** Completes when the thread has left its loop. */
    @Nullable
    CompletableFuture<Void> frames;

    private volatile boolean running = true;

    /** Hands the world to the host's thread. */
    void start(UnaryOperator<Explorer.Builder> settings) {
        explorer = settings.apply(Explorer.builder(schedule)).start();
        frames = CompletableFuture.runAsync(
                () -> {
                    while (running) {
                        schedule.step(1);
                        LockSupport.parkNanos(200_000);
                    }
                },
                task -> Thread.ofPlatform().daemon().start(task));
    }

    /** Takes the world back. */
    void stop() {
        running = false;
        if (explorer != null) {
            explorer.close();
        }
        if (frames != null) {
            frames.join();
        }
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(explorer.address().resolve(path));
    }

    HttpRequest.Builder post(String path, String body) {
        return request(path).POST(HttpRequest.BodyPublishers.ofString(body));
    }

    JsonNode look(String view, Map<String, ?> arguments) {
        var response = send(post("look", JSON.writeValueAsString(Map.of("views", Map.of(view, arguments)))));
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body()).required(view);
    }

    HttpResponse<String> attempt(String command, Map<String, ?> arguments) {
        return send(post("control", JSON.writeValueAsString(Map.of("command", command, "arguments", arguments))));
    }

    JsonNode command(String command, Map<String, ?> arguments) {
        var response = attempt(command, arguments);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body());
    }

    static Map<String, String> term(String subject, String test, Object value) {
        return Map.of("subject", subject, "test", test, "value", value.toString());
    }

    static Map<String, ?> search(Object... terms) {
        return Map.of("terms", List.of(terms));
    }

    static Map<String, ?> page(Map<String, ?> search, String sortBy, boolean descending, int offset, int size) {
        return Map.of("search", search, "sortBy", sortBy, "descending", descending, "offset", offset, "size", size);
    }

    static HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        stop();
        world.close();
    }
}
