package dev.colonnade.bench.compare.workload;

/** Makes one library's worlds, each with the library's default settings. */
public interface Worlds {
    /** Returns an empty world, with an array of so many handles beside it. The library is not told the number. */
    Swarm swarm(int handles);

    /** Returns a world of the entities in {@link Rules}, whose {@code run} is one frame of the eight systems. */
    Trial game(int entities, int threads);

    /** Returns the game on one thread, with so many copies of its systems in each frame. */
    default Trial repeatedGame(int entities, int copies) {
        return new Repeated(game(entities, 1), copies);
    }

    /** Returns an empty world for one of the everyday workloads. */
    Everyday everyday();
}
