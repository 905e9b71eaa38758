package dev.colonnade.bench.compare.measure;

import dev.colonnade.bench.compare.workload.Worlds;
import java.time.Instant;

/** The program that a {@link Launch} starts. It runs without JMH, which would warm up much of the JDK. */
final class EarlyFrames {
    private EarlyFrames() {}

    /**
     * Builds the game and runs its first frames. Prints when they ended, in nanoseconds since the epoch, and the
     * nanoseconds of the slowest.
     *
     * @param arguments the library's class, the entities, the frames, and whether to ask the library to warm up
     */
    static void main(String[] arguments) throws ReflectiveOperationException {
        var worlds = Class.forName(arguments[0])
                .asSubclass(Worlds.class)
                .getConstructor()
                .newInstance();
        try (var game = worlds.game(Integer.parseInt(arguments[1]), 1)) {
            if (Boolean.parseBoolean(arguments[3])) {
                game.warmUp();
            }
            long slowest = 0;
            for (int left = Integer.parseInt(arguments[2]); left > 0; left--) {
                long start = System.nanoTime();
                game.run();
                slowest = Math.max(slowest, System.nanoTime() - start);
            }
            var end = Instant.now();
            IO.println(Launch.sinceEpoch(end) + " " + slowest);
        }
    }
}
