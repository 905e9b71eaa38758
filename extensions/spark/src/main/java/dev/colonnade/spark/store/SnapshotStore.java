package dev.colonnade.spark.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/**
 * A flat folder that all shards see, for their sets of snapshots. No operation needs to be atomic: a set counts only once
 * its last file, which has a checksum, is whole.
 */
public interface SnapshotStore {
    /** Creates or replaces a file. Once the stream is closed, every shard can read it. */
    OutputStream create(String name) throws IOException;

    /** Opens a file. */
    InputStream open(String name) throws IOException;

    /** Returns the names of the files, in any order. A folder that does not exist yet has none. */
    List<String> list() throws IOException;

    /** Deletes a file, if it is there. */
    void delete(String name) throws IOException;
}
