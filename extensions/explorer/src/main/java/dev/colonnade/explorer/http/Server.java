package dev.colonnade.explorer.http;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.explorer.Explorer;
import dev.colonnade.explorer.control.WorldThread;
import dev.colonnade.explorer.view.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;

/** Listens on loopback, refuses what does not come from the page, and serves the page's files. */
public final class Server implements Explorer {
    @SuppressWarnings("ArrayRecordComponent") // It is written once, and never compared.
    private record Reply(int status, String type, byte[] body) {
        static Reply refusal(int status, String reason) {
            return new Reply(status, "text/plain", reason.getBytes(UTF_8));
        }
    }

    private static final String LOOPBACK = "127.0.0.1";
    private static final int DEFAULT_HTTP_PORT = 80;
    private static final int TOKEN_BYTES = 16;
    private static final int MOST_REQUEST_BYTES = 16_384;
    private static final Executor VIRTUAL_THREADS = Thread::startVirtualThread;
    private static final Pattern FILE = Pattern.compile("[a-z]+\\.(html|css|js|svg)");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    /** The page loads only its own files, is never framed, and cannot turn a string into markup. */
    private static final String POLICY = "default-src 'self'; base-uri 'none'; form-action 'none';"
            + " frame-ancestors 'none'; require-trusted-types-for 'script'";

    private final HttpServer http;
    private final Requests requests;
    private final List<String> hosts;

    /** The token, between slashes. Every path starts with it, so the page's relative addresses carry it along. */
    private final String root;

    Server(int port, Requests requests) {
        byte[] token = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(token);
        this.root = "/" + HexFormat.of().formatHex(token) + "/";
        this.requests = requests;
        try {
            this.http = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(LOOPBACK), port), 0);
        } catch (IOException e) {
            throw CoreError.IO_FAILED.because(
                    "The explorer cannot listen on port " + port + ": " + e.getMessage() + ".",
                    "Choose another port, or 0 for a free one.",
                    e);
        }
        String suffix = port == DEFAULT_HTTP_PORT ? "" : ":" + http.getAddress().getPort();
        this.hosts = List.of(LOOPBACK + suffix, "localhost" + suffix);
        http.createContext("/", this::handle);
        http.setExecutor(VIRTUAL_THREADS);
        // The server's thread is a daemon only if its starter is, and an open explorer must not keep a program alive.
        CompletableFuture.runAsync(http::start, VIRTUAL_THREADS).join();
    }

    @Override
    public URI address() {
        return URI.create("http://" + hosts.getFirst() + root);
    }

    @Override
    public void close() {
        requests.close();
        http.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply = reply(exchange);
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", reply.type + "; charset=utf-8");
            headers.set("Content-Security-Policy", POLICY);
            headers.set("Cross-Origin-Resource-Policy", "same-origin");
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("Referrer-Policy", "same-origin");
            headers.set("Cache-Control", "no-store");
            if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.sendResponseHeaders(reply.status, -1);
            } else {
                exchange.sendResponseHeaders(reply.status, reply.body.length);
                exchange.getResponseBody().write(reply.body);
            }
        }
    }

    private Reply reply(HttpExchange exchange) throws IOException {
        List<String> host = exchange.getRequestHeaders().getOrDefault("Host", List.of());
        if (host.size() != 1 || !hosts.contains(host.getFirst())) {
            return Reply.refusal(HTTP_FORBIDDEN, "The host must be " + String.join(" or ", hosts) + ".");
        }
        List<String> origins = exchange.getRequestHeaders().getOrDefault("Origin", List.of());
        if (!origins.stream().allMatch(("http://" + host.getFirst())::equals)) {
            return Reply.refusal(HTTP_FORBIDDEN, "Only the explorer's own page may ask.");
        }
        String path = Objects.requireNonNullElse(exchange.getRequestURI().getRawPath(), "");
        String start = path.substring(0, Math.min(path.length(), root.length()));
        if (!MessageDigest.isEqual(root.getBytes(UTF_8), start.getBytes(UTF_8))) {
            return Reply.refusal(
                    HTTP_FORBIDDEN,
                    "The token is missing or old. Open the whole address that the program printed, to its last slash.");
        }
        String name = path.substring(root.length());
        boolean isCall = name.equals("look") || name.equals("control");
        String method = isCall ? "POST" : "GET";
        if (!exchange.getRequestMethod().equals(method)) {
            exchange.getResponseHeaders().set("Allow", method);
            return Reply.refusal(HTTP_BAD_METHOD, "Use " + method + ".");
        }
        return isCall ? call(name, exchange.getRequestBody()) : file(name.isEmpty() ? "index.html" : name);
    }

    private Reply call(String name, InputStream in) throws IOException {
        byte[] body = in.readNBytes(MOST_REQUEST_BYTES + 1);
        if (body.length > MOST_REQUEST_BYTES) {
            return Reply.refusal(HTTP_ENTITY_TOO_LARGE, "A request can have at most " + MOST_REQUEST_BYTES + " bytes.");
        }
        if (name.equals("control") && !requests.editable) {
            return Reply.refusal(HTTP_FORBIDDEN, "This explorer is read-only. Build it with editable().");
        }
        try {
            return new Reply(
                    HTTP_OK, "application/json", name.equals("look") ? requests.look(body) : requests.control(body));
        } catch (WorldThread.Unavailable e) {
            return Reply.refusal(HTTP_UNAVAILABLE, Objects.requireNonNull(e.getMessage()));
        } catch (JacksonException e) {
            return Reply.refusal(HTTP_BAD_REQUEST, "The request is malformed: " + e.getOriginalMessage());
        } catch (ColonnadeException e) {
            return Reply.refusal(HTTP_BAD_REQUEST, Texts.of(e));
        } catch (RuntimeException e) {
            return Reply.refusal(HTTP_INTERNAL_ERROR, e.toString());
        }
    }

    private static Reply file(String name) throws IOException {
        Matcher file = FILE.matcher(name);
        try (InputStream in = file.matches() ? Explorer.class.getResourceAsStream("page/" + name) : null) {
            return in == null
                    ? Reply.refusal(HTTP_NOT_FOUND, "There is no such file.")
                    : new Reply(HTTP_OK, Objects.requireNonNull(TYPES.get(file.group(1))), in.readAllBytes());
        }
    }
}
