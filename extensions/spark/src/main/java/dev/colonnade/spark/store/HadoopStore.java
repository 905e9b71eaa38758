package dev.colonnade.spark.store;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.util.SerializableConfiguration;

/** A folder in any file system that Spark can use. It travels to the executors with the driver's settings. */
public record HadoopStore(Path folder, SerializableConfiguration settings) implements SnapshotStore, Serializable {
    /** Resolves a relative location here, as an executor has another working directory. */
    public static HadoopStore at(String location, Configuration settings) throws IOException {
        var path = new Path(location);
        return new HadoopStore(
                path.getFileSystem(settings).makeQualified(path), new SerializableConfiguration(settings));
    }

    public FileSystem files() throws IOException {
        FileSystem files = folder.getFileSystem(settings.value());
        // Our files have checksums of their own, and Hadoop's would go stale when the plain form uses the folder.
        return files instanceof ChecksumFileSystem local ? local.getRawFileSystem() : files;
    }

    @Override
    public OutputStream create(String name) throws IOException {
        return files().create(new Path(folder, name), true);
    }

    @Override
    public InputStream open(String name) throws IOException {
        return files().open(new Path(folder, name));
    }

    @Override
    public List<String> list() throws IOException {
        try {
            return Arrays.stream(files().listStatus(folder))
                    .map(file -> file.getPath().getName())
                    .toList();
        } catch (FileNotFoundException _) {
            return List.of();
        }
    }

    @Override
    public void delete(String name) throws IOException {
        var file = new Path(folder, name);
        if (!files().delete(file, false) && files().exists(file)) {
            throw new IOException("Cannot delete " + file);
        }
    }
}
