package dev.colonnade.bench.compare.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where a comparison ran. */
public record Machine(String cpu, int cores, String os, String jdk, List<String> jvmFlags) {
    /** Describes this machine. Only Linux names its processor in a file; elsewhere the architecture stands for it. */
    public static Machine current(List<String> jvmFlags) throws IOException {
        var info = Path.of("/proc/cpuinfo");
        var cpu = (Files.isReadable(info) ? Files.readAllLines(info) : List.<String>of())
                .stream()
                        .filter(line -> line.startsWith("model name"))
                        .map(line -> line.substring(line.indexOf(':') + 1).strip())
                        .findFirst()
                        .orElse(System.getProperty("os.arch"));
        return new Machine(
                cpu,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                System.getProperty("java.vendor") + " " + Runtime.version(),
                jvmFlags);
    }
}
