package dev.colonnade.bench.compare.workload;

/** Several frames of a game as one run. */
record Repeated(Trial game, int count) implements Trial {
    @Override
    public void warmUp() {
        game.warmUp();
    }

    @Override
    public void run() {
        for (int frame = 0; frame < count; frame++) {
            game.run();
        }
    }

    @Override
    public long checksum() {
        return game.checksum();
    }

    @Override
    public void close() {
        game.close();
    }
}
