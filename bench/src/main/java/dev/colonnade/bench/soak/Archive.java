package dev.colonnade.bench.soak;

import static dev.colonnade.bench.soak.Broken.requireEqual;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.data.Input;
import dev.colonnade.data.Measure;
import dev.colonnade.data.Output;
import dev.colonnade.data.Recording;
import dev.colonnade.data.Sql;
import dev.colonnade.json.Scene;
import dev.colonnade.json.SceneWriter;
import dev.colonnade.scheduler.Schedule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A world whose entities leave and come back as a scene and as a table, and which is recorded and asked in SQL. */
final class Archive implements AutoCloseable {
    record Book(int number, String title) {}

    private static final Query BOOKS = Query.all().with(Book.class);

    private final World world = World.create();
    private final Schedule schedule = Schedule.builder(world).threads(1).build();
    private final Path folder;
    private final Path file;
    private final Sql sql;
    private final int size;
    private final long hash;
    private int rounds;

    Archive(int size) throws IOException {
        this.size = size;
        world.spawnMany(size, Book.class, i -> new Book(i, "volume " + i));
        hash = Snapshot.hashByValue(world, BOOKS);
        sql = Sql.over(world);
        folder = Files.createTempDirectory("soak");
        file = folder.resolve("books.parquet");
    }

    /** Each file takes a database of its own, which is slow to start, so tables and recordings take turns. */
    void run() {
        passThroughScene();
        if (rounds++ % 2 == 0) {
            passThroughTable();
        } else {
            recordSteps();
        }
        requireEqual(Snapshot.hashByValue(world, BOOKS), hash, "hash", "the archive");
        requireEqual(count("Book"), size, "rows", "a query");
    }

    @Override
    public void close() throws IOException {
        sql.close();
        world.close();
        Files.deleteIfExists(file);
        Files.delete(folder);
    }

    private void passThroughScene() {
        List<Entity> books = world.select(BOOKS).entities();
        Scene scene = Scene.parse(SceneWriter.of(world).write(books));
        world.clear();
        scene.spawn(world);
    }

    private void passThroughTable() {
        Output.to(file).write(world, Book.class);
        world.clear();
        Input.of(file).spawn(world, Book.class);
    }

    private void recordSteps() {
        try (var _ = Recording.start(schedule, file, 1, Measure.count("books", BOOKS))) {
            schedule.step(9);
        }
        requireEqual(count("read_parquet(?)", file), 10, "rows", "a recording");
    }

    private int count(String table, Object... arguments) {
        return sql.rows("FROM " + table, arguments).size();
    }
}
