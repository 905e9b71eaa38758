package dev.colonnade.bench.soak;

import static dev.colonnade.bench.soak.Broken.require;
import static dev.colonnade.bench.soak.Broken.requireEqual;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.explorer.Explorer;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Schedule;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** A world that the extensions work on. It is apart from the colony, as the number of its frames depends on timing. */
final class Outpost implements AutoCloseable {
    record Stock(int amount) {}

    /** Defines a type and compiles a system for it. No checkpoint may be open when it goes. */
    private record Mod() implements Plugin {
        @Override
        public void install(Schedule schedule) {
            schedule.world().define(Stock.class);
            schedule.world().spawnMany(100, Stock.class, Stock::new);
            schedule.system("restock").update(Stock.class, (stock, _) -> new Stock(stock.amount() + 1));
        }
    }

    private final World world = World.create();
    private final Schedule schedule = Schedule.builder(world).threads(1).build();

    private final Explorer explorer =
            Explorer.builder(schedule).editable().checkpoints(2).start();
    /** One thread, so that the gauge of threads stays level. */
    private final ExecutorService browserThread = Executors.newSingleThreadExecutor();

    private final HttpClient browser = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(browserThread)
            .build();
    private final Schedule modded = Schedule.builder(World.create()).threads(1).build();
    private final int size;
    private int rounds;

    Outpost(int size) {
        this.size = size;
    }

    void run() {
        explore();
        reloadMod();
    }

    @Override
    public void close() {
        browser.close();
        browserThread.close();
        explorer.close();
        world.close();
        modded.world().close();
    }

    private void reloadMod() {
        modded.install(new Mod());
        modded.step(1);
        modded.plugins().uninstall(Mod.class);
        requireEqual(modded.world().stats().entities(), 0, "rest", "a plugin");
    }

    /** Replaces the entities by a batch of columns, and edits and views one through the explorer. */
    private void explore() {
        world.clear();
        Entity first = world.spawnColumns(
                        List.of(Stock.class),
                        spawner -> spawner.add(
                                size, List.of(IntStream.range(0, size).toArray())))
                .getFirst();
        int amount = size + rounds++ % 1000;
        post("control", """
            {"command": "edit", "arguments": {"entity": "%s", "field": "Stock/amount", "value": "%d"}}""".formatted(first, amount));
        requireEqual(
                world.select(Query.all()).sum(Component.of(Stock.class).intField("amount")),
                amount + size * (size - 1L) / 2,
                "stock",
                "an edited world");
        String view = post("look", """
            {"views": {"overview": {}, "machines": {}, "entity": {"entity": "%s"},
              "table": {"search": {"terms": []}, "sortBy": "Stock/amount", "descending": true, "offset": 0, "size": 9}}}""".formatted(first));
        require(view.contains("\"" + amount + "\""), "the explorer missed an edit");
    }

    /** Runs frames until the explorer has answered. */
    private String post(String path, String body) {
        HttpRequest request = HttpRequest.newBuilder(explorer.address().resolve(path))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        CompletableFuture<HttpResponse<String>> reply =
                browser.sendAsync(request, HttpResponse.BodyHandlers.ofString());
        while (!reply.isDone()) {
            schedule.step(1);
            LockSupport.parkNanos(100_000);
        }
        requireEqual(reply.join().statusCode(), 200, "status", reply.join().body());
        return reply.join().body();
    }
}
