package dev.colonnade.data;

import static dev.colonnade.data.table.Database.literal;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.data.table.Database;
import dev.colonnade.data.table.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Writes and loads many agents, checks them, and times that beside DuckDB working on a table of its own. It is too slow for
 * a test, so CI runs it with a small heap. The arguments are the rounds, the numbers of agents and the formats, with commas.
 */
final class LargeTables {
    enum Health {
        SUSCEPTIBLE,
        EXPOSED,
        INFECTIOUS,
        RECOVERED
    }

    record Position(float x, float y) {}

    record Agent(Position position, Health health) implements Bundle {}

    private interface Work {
        void run() throws SQLException;
    }

    private LargeTables() {}

    public static void main(String[] args) throws IOException, SQLException {
        Path folder = Files.createTempDirectory("large-tables");
        try {
            for (String format : args[2].split(",", -1)) {
                // The first run loads DuckDB and warms the JIT.
                run(folder.resolve("agents." + format), 300_000, 1);
                for (String agents : args[1].split(",", -1)) {
                    run(folder.resolve("agents." + format), Integer.parseInt(agents), Integer.parseInt(args[0]))
                            .forEach((name, times) -> {
                                times.sort(null);
                                System.out.printf(
                                        Locale.ROOT,
                                        "%s agents, %s, %s: median %.2f s (%.2f to %.2f)%n",
                                        agents,
                                        format,
                                        name,
                                        times.get(times.size() / 2),
                                        times.getFirst(),
                                        times.getLast());
                            });
                }
            }
        } finally {
            Folders.delete(folder);
        }
    }

    private static Map<String, List<Double>> run(Path file, int agents, int rounds) throws SQLException {
        Map<String, List<Double>> times = new LinkedHashMap<>();
        var random = new SplittableRandom(1);
        Health[] stages = Health.values();
        try (var world = World.create()) {
            world.spawnMany(
                    agents,
                    Agent.class,
                    _ -> new Agent(
                            new Position(random.nextFloat(3000), random.nextFloat(3000)), stages[random.nextInt(4)]));
            for (int round = 0; round < rounds; round++) {
                List<Long> reports = new ArrayList<>();
                time(
                        times,
                        "write",
                        () -> Output.to(file).onProgress(reports::add).write(world, Agent.class));
                try (var loaded = World.create()) {
                    time(
                            times,
                            "load",
                            () -> Input.of(file).onProgress(reports::add).spawn(loaded, Agent.class));
                    if (checksum(loaded) != checksum(world) || reports.size() != 2 * (agents / 1_000_000)) {
                        throw new AssertionError("The agents differ, or the progress does: " + reports);
                    }
                }
                try (var database = new Database()) {
                    time(
                            times,
                            "DuckDB's load",
                            () -> database.execute("CREATE TABLE own AS FROM " + literal(file.toString())));
                    // It would read the floats of a CSV file as doubles, and write those.
                    database.execute("ALTER TABLE own ALTER x TYPE FLOAT; ALTER TABLE own ALTER y TYPE FLOAT");
                    time(
                            times,
                            "DuckDB's write",
                            () -> database.execute("COPY own TO "
                                    + literal(file.resolveSibling("own-" + file.getFileName())
                                            .toString())));
                }
            }
        }
        return times;
    }

    private static void time(Map<String, List<Double>> times, String name, Work work) throws SQLException {
        long start = System.nanoTime();
        work.run();
        times.computeIfAbsent(name, _ -> new ArrayList<>()).add((System.nanoTime() - start) / 1e9);
    }

    private static long checksum(World world) {
        long[] sum = {0};
        world.select(Query.all())
                .forEach(
                        Position.class,
                        Health.class,
                        (_, at, health) -> sum[0] =
                                ((sum[0] * 31 + Float.floatToRawIntBits(at.x())) * 31 + Float.floatToRawIntBits(at.y()))
                                                * 31
                                        + health.name().hashCode());
        return sum[0];
    }
}
