package dev.colonnade.examples.spark;

import dev.colonnade.spark.SparkError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Starts Spark from a checkout, in place of {@code spark-submit} and the one jar that it would be given. */
final class Sessions {
    private static final String LOOPBACK = "127.0.0.1";

    private Sessions() {}

    /** Connects to a master, or without one embeds a Spark with so many slots. Properties named spark.* apply too. */
    static SparkSession start(@Nullable String master, int slots) throws IOException {
        String url = master == null ? "local[" + slots + "]" : master;
        var settings = new SparkConf().setAppName("Colonnade").setMaster(url);
        if (url.startsWith("local")) {
            settings.setIfMissing("spark.driver.host", LOOPBACK)
                    .setIfMissing("spark.driver.bindAddress", LOOPBACK)
                    .setIfMissing("spark.master.rest.enabled", "false")
                    .setIfMissing("spark.ui.enabled", "false");
        }
        if (url.matches("local(\\[.*)?")) {
            // Spark makes up a secret, which keeps this machine's other users out of its ports.
            settings.setIfMissing("spark.authenticate", "true");
        } else {
            settings.setJars(ownJars().toArray(String[]::new));
        }
        try {
            return SparkSession.builder().config(settings).getOrCreate();
        } catch (Exception e) {
            throw SparkError.JOB_FAILED.because(
                    "Spark did not start on " + url + ": " + e.getMessage(), "Check --master.", e);
        }
    }

    /** Returns what an executor lacks: Colonnade's classes, packed where they are in folders, and its one library. */
    private static List<String> ownJars() throws IOException {
        Path scratch = Files.createTempDirectory("colonnade-jars");
        scratch.toFile().deleteOnExit();
        List<String> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path path = Path.of(entry).toAbsolutePath();
            if (Files.isDirectory(path.resolve("dev/colonnade"))) {
                Path jar = scratch.resolve("colonnade-" + jars.size() + ".jar");
                jar.toFile().deleteOnExit();
                String[] arguments = {"--create", "--file", jar.toString(), "-C", path.toString(), "dev"};
                if (ToolProvider.findFirst("jar").orElseThrow().run(System.err, System.err, arguments) != 0) {
                    throw new IOException("Cannot pack " + path);
                }
                jars.add(jar.toUri().toString());
            } else if (path.toFile().getName().matches("(colonnade|eclipse-collections)-.*\\.jar")) {
                jars.add(path.toUri().toString());
            }
        }
        return jars;
    }
}
