package dev.colonnade.spark;

import java.io.IOException;

/** One shard's connections to the others. One thread uses it. Messages between two shards arrive in order. */
public interface Exchange {
    /** Returns this shard's number, from 0. */
    int shard();

    /** Returns the number of shards. */
    int shards();

    /** Sends a message, which may be empty, to another shard. It does not wait for that shard to call {@link #receive}. */
    void send(int to, byte[] message) throws IOException;

    /**
     * Waits for another shard's next message.
     *
     * @throws IOException if that shard is gone or has stalled
     */
    byte[] receive(int from) throws IOException;
}
