package dev.colonnade.core;

import dev.colonnade.core.shard.WorldShard;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/**
 * Makes a world one part of a larger one, which is cut into strips along the last axis of its grid or lattice. All
 * shards run the same systems, and together give the bits that one world would. Whatever could not is refused with
 * {@link CoreError#NOT_SHARDABLE}. After any failure the shard cannot go on.
 *
 * <p>All shards must call {@link #start}, {@link #step}, {@link #countByLayer} and {@link #hash} in the same order, since those
 * wait for each other. A failed connection or stream is an {@link CoreError#IO_FAILED}.
 */
public sealed interface Shard permits WorldShard {
    /**
     * Makes a new world a shard. It then needs an {@linkplain Component#asIdentity identity} and one grid or lattice.
     *
     * @param halo how far past its region a shard sees, in the units of the axis
     * @param counts what {@link #countByLayer} returned in an earlier run, to give each region as many entities, or an empty array
     *     to make them equally wide
     */
    static Shard of(World world, Peers peers, double halo, long[] counts) {
        return new WorldShard(world, peers, halo, counts);
    }

    /** Returns whether a coordinate along the last axis is in this shard's region. */
    boolean owns(double coordinate);

    /** Returns the first layer of cells of each shard's region, and last the number of layers along the axis. */
    List<Integer> borders();

    /** Ends the set-up: despawns the entities outside the region, and checks the rest. */
    void start();

    /** Runs one frame of the world's schedule, and hands over the entities that left the region. */
    void step(Runnable frame);

    /** Returns the number of entities of the whole world in each layer of cells. */
    long[] countByLayer();

    /** Returns what {@link Snapshot#hashByIdentity} gives for the whole world. */
    long hash();

    /** Writes a snapshot of this shard, and then the events that have yet to be read. It leaves the stream open. */
    void save(OutputStream out);

    /**
     * Takes the place of {@link #start}: replaces the world by this region's share of what shards saved after one step.
     *
     * @param parts one for each old region that overlaps this one. They are left open.
     */
    void restore(List<? extends InputStream> parts);

    /** One shard's connections to the others. One thread uses it. Messages between two shards arrive in order. */
    interface Peers {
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
}
