import dev.colonnade.core.World;
import dev.colonnade.explorer.Explorer;
import dev.colonnade.scheduler.Schedule;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;

record Height(float metres) {}

/** Asks an installed explorer for the page in its jar, and for a view, which Jackson writes. */
void main() throws IOException, InterruptedException {
    try (var world = World.create();
            var schedule = Schedule.of(world);
            var explorer = Explorer.builder(schedule).start();
            var browser = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
        world.spawn(new Height(1));
        var page = browser.send(HttpRequest.newBuilder(explorer.address()).build(), BodyHandlers.ofString());
        IO.println(page.body().contains("main.js")); // true

        var view = browser.sendAsync(
                HttpRequest.newBuilder(explorer.address().resolve("look"))
                        .POST(HttpRequest.BodyPublishers.ofString("{\"views\": {\"overview\": {}}}"))
                        .build(),
                BodyHandlers.ofString());
        while (!view.isDone()) {
            schedule.step(1);
            Thread.sleep(1);
        }
        IO.println(view.join().statusCode() + " " + view.join().body().contains("metres")); // 200 true
    }
}
