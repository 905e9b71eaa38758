package dev.colonnade.explorer;

import static dev.colonnade.explorer.Host.send;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.ColonnadeException;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GuardsTest {
    record Count(int value) {}

    private static final String LOOK = "{\"views\": {\"overview\": {}}}";

    @AutoClose
    final Host host = new Host();

    @Test
    void pageComesFromTheJarOnLoopbackAndMayLoadNothingElse() {
        host.start(builder -> builder);
        var page = send(host.request(""));
        assertThat(host.explorer.address().toString()).matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/");
        assertThat(page.body()).contains("main.js");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'self'");
        assertThat(send(host.request("main.js"))
                        .headers()
                        .firstValue("Content-Type")
                        .orElseThrow())
                .startsWith("text/javascript");
        for (String path : List.of("absent.js", "..%2FExplorer.class", "page/main.js")) {
            assertThat(send(host.request(path)).statusCode()).as(path).isEqualTo(404);
        }
    }

    @Test
    void requestWithoutThisExplorersTokenIsRefused() {
        host.start(Explorer.Builder::editable);
        try (var other = Explorer.builder(host.schedule).start()) {
            for (String root : List.of("/", other.address().getPath())) {
                assertThat(send(host.request(root)).statusCode()).isEqualTo(403);
                assertThat(send(host.request(root + "main.js")).statusCode()).isEqualTo(403);
                assertThat(send(host.post(root + "look", LOOK)).statusCode()).isEqualTo(403);
                assertThat(send(host.post(root + "control", "{}")).statusCode()).isEqualTo(403);
            }
        }
    }

    @Test
    void requestFromAnotherOriginOrForAnotherHostIsRefused() throws IOException {
        host.start(builder -> builder);
        String own = host.explorer.address().getAuthority();
        assertThat(send(host.post("look", LOOK).header("Origin", "http://" + own))
                        .statusCode())
                .isEqualTo(200);
        for (String origin : List.of("http://example.test", "null", "http://127.0.0.1", "https://" + own)) {
            assertThat(send(host.post("look", LOOK).header("Origin", origin)).statusCode())
                    .as(origin)
                    .isEqualTo(403);
        }
        assertThat(answerForHost(own.replace("127.0.0.1", "localhost"))).startsWith("HTTP/1.1 200");
        assertThat(answerForHost(own.replace("127.0.0.1", "example.test"))).startsWith("HTTP/1.1 403");
    }

    @Test
    void explorerIsReadOnlyByDefault() {
        var counter = host.world.spawn(new Count(1));
        host.start(builder -> builder);
        assertThat(host.attempt("pause", Map.of()).statusCode()).isEqualTo(403);
        assertThat(host.attempt("edit", Map.of("entity", counter.toString(), "field", "Count/value", "value", "2"))
                        .body())
                .contains("read-only");
        assertThat(send(host.post("look", LOOK)).body()).contains("\"checkpoints\":[]");
        host.stop();
        assertThat(host.world.get(counter, Count.class)).isEqualTo(new Count(1));
    }

    @Test
    void requestMayHave16384Bytes() {
        host.start(builder -> builder);
        String longest = LOOK + " ".repeat(16_384 - LOOK.length());
        assertThat(send(host.post("look", longest)).statusCode()).isEqualTo(200);
        assertThat(send(host.post("look", longest + " ")).statusCode()).isEqualTo(413);
    }

    @Test
    void malformedRequestIsRefusedAndFramesGoOn() {
        host.start(Explorer.Builder::editable);
        for (String body : List.of(
                "",
                "{",
                "[]",
                "null",
                "{\"views\": {\"nothing\": {}}}",
                "{\"views\": {\"entity\": {}}}",
                "{\"views\": {\"entity\": null}}",
                "{\"views\": {\"entity\": {\"entity\": null}}}",
                "{\"views\": {\"histogram\": {\"search\": {\"terms\": [null]}, \"field\": \"\", \"bins\": 1}}}")) {
            assertThat(send(host.post("look", body)).statusCode()).as(body).isEqualTo(400);
            assertThat(send(host.post("control", body)).statusCode()).as(body).isEqualTo(400);
        }
        assertThat(send(host.request("control")).statusCode()).isEqualTo(405);
        assertThat(host.frames).isNotDone();
    }

    @Test
    void only64RequestsWaitForAFrameAndClosingTheScheduleEndsThem() {
        host.explorer = Explorer.builder(host.schedule).start();
        var answers = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> send(host.post("look", LOOK)).body(), Thread::startVirtualThread))
                .limit(65)
                .toList();
        assertThat(CompletableFuture.anyOf(answers.toArray(CompletableFuture<?>[]::new))
                        .join())
                .isEqualTo("64 requests are waiting already.");
        host.schedule.close();
        assertThat(answers.stream().map(CompletableFuture::join))
                .filteredOn(body -> body.contains("closed"))
                .hasSize(64);
        assertThat(send(host.post("look", LOOK)).statusCode()).isEqualTo(503);
    }

    @Test
    void badSettingIsRefusedByName() {
        host.start(builder -> builder.checkpoints(1024));
        var builder = Explorer.builder(host.schedule).port(65_535);
        assertThatThrownBy(() -> builder.port(65_536)).hasMessageContaining("port cannot be 65536");
        assertThatThrownBy(() -> builder.checkpoints(1025)).hasMessageContaining("0 to 1024");
        assertThatThrownBy(() -> builder.port(host.explorer.address().getPort()).start())
                .isInstanceOf(ColonnadeException.class)
                .hasMessageContaining("Choose another port");
    }

    @Test
    void openExplorerKeepsNoProgramAlive() {
        host.start(builder -> builder);
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().equals("HTTP-Dispatcher"))
                .isNotEmpty()
                .allMatch(Thread::isDaemon);
    }

    /** The JDK's client does not let its user choose this header. */
    private String answerForHost(String name) throws IOException {
        URI address = host.explorer.address();
        try (var socket = new Socket(Objects.requireNonNull(address.getHost()), address.getPort())) {
            String request =
                    "GET " + address.getPath() + " HTTP/1.1\r\nHost: " + name + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), US_ASCII);
        }
    }
}
