package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.workload.Swarm;
import java.util.stream.IntStream;

/** Iteration and reads by index on plain arrays. */
final class ArraySwarm extends ArrayScene implements Swarm {
    private final int[] handles;

    ArraySwarm(int count) {
        handles = IntStream.range(0, count).toArray();
    }

    @Override
    public void swap(int first, int second) {
        Handles.swap(handles, first, second);
    }

    @Override
    public long readField() {
        long sum = 0;
        for (int index : handles) {
            sum += Float.floatToRawIntBits(position[0][index]);
        }
        return sum;
    }

    @Override
    public long readRecord() {
        long sum = 0;
        for (int index : handles) {
            sum += digest(index);
        }
        return sum;
    }

    @Override
    public long checksum() {
        return sumOfPositions();
    }

    @Override
    public void spawnWithFive(int count) {
        throw new UnsupportedOperationException(PlainArrays.NO_ENTITIES);
    }

    @Override
    public void despawn(int count) {
        throw new UnsupportedOperationException(PlainArrays.NO_ENTITIES);
    }

    @Override
    public void tag(int handle, int tag) {
        throw new UnsupportedOperationException(PlainArrays.NO_ENTITIES);
    }

    @Override
    public void despawnTagged() {
        throw new UnsupportedOperationException(PlainArrays.NO_ENTITIES);
    }

    @Override
    public void addShields() {
        throw new UnsupportedOperationException(PlainArrays.NO_ENTITIES);
    }

    @Override
    public void removeShields() {
        throw new UnsupportedOperationException(PlainArrays.NO_ENTITIES);
    }
}
