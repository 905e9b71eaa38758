package dev.colonnade.core.replication;

import java.math.BigInteger;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.map.mutable.primitive.IntLongHashMap;

/** Numbers by remote slot. A packet chooses the slots, so they are scrambled by a secret, lest they all collide. */
final class SlotMap {
    private final int secret = ThreadLocalRandom.current().nextInt() | 1;
    private final IntLongHashMap values = new IntLongHashMap();

    /** Returns 0 for a slot that is absent. */
    long get(int slot) {
        return values.get(slot * secret);
    }

    boolean has(int slot) {
        return values.containsKey(slot * secret);
    }

    void put(int slot, long value) {
        values.put(slot * secret, value);
    }

    void remove(int slot) {
        values.remove(slot * secret);
    }

    int size() {
        return values.size();
    }

    /** Returns the slots in ascending order, in which the secret does not show. */
    int[] slots() {
        int inverse = BigInteger.valueOf(secret)
                .modInverse(BigInteger.ONE.shiftLeft(Integer.SIZE))
                .intValue();
        return IntStream.of(values.keySet().toArray())
                .map(key -> key * inverse)
                .sorted()
                .toArray();
    }
}
