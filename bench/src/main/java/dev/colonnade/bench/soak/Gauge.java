package dev.colonnade.bench.soak;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Something that a leak would make grow. */
enum Gauge {
    HEAP("heap", 1 << 20),
    /** What the soaked world counts as its own. */
    OFF_HEAP("off-heap", 4 << 20),
    /** All that the process holds, which shows memory that no world counts. It is 0 except on Linux. */
    RESIDENT("resident", 64 << 20),
    METASPACE("metaspace", 2 << 20),
    /** The thread that warms vector code comes and goes. */
    THREADS("threads", 1);

    private static final long RETURNED_PER_MILLISECOND = 1 << 20;
    private static final Path STATUS = Path.of("/proc/self/status");

    final String title;

    /** The rise that still counts as level: the JIT's data, a slab that is partly used, the collector's reserve. */
    final long tolerance;

    Gauge(String title, long tolerance) {
        this.title = title;
        this.tolerance = tolerance;
    }

    /** Collects the garbage, and reads every gauge. */
    static Map<Gauge, Long> readAll(long offHeapBytes) throws IOException, InterruptedException {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        long committed = memory.getHeapMemoryUsage().getCommitted();
        memory.gc();
        MemoryUsage heap = memory.getHeapMemoryUsage();
        awaitReturnOf(committed - heap.getCommitted());
        return Map.of(
                HEAP,
                heap.getUsed(),
                OFF_HEAP,
                offHeapBytes,
                RESIDENT,
                residentBytes(),
                METASPACE,
                metaspaceBytes(),
                THREADS,
                (long) ManagementFactory.getThreadMXBean().getThreadCount());
    }

    String format(long value) {
        return this == THREADS ? Long.toString(value) : String.format(Locale.ROOT, "%.2f MB", value / 1e6);
    }

    /** The collector gives the heap's spare memory back in the background, and until then it counts as resident. */
    private static void awaitReturnOf(long bytes) throws InterruptedException {
        if (bytes > RESIDENT.tolerance / 2) {
            Thread.sleep(Duration.ofMillis(200 + bytes / RETURNED_PER_MILLISECOND));
        }
    }

    private static long residentBytes() throws IOException {
        return (Files.exists(STATUS) ? Files.readAllLines(STATUS) : List.<String>of())
                .stream()
                        .filter(line -> line.startsWith("VmRSS:"))
                        .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                        .sum();
    }

    private static long metaspaceBytes() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Metaspace"))
                .map(MemoryPoolMXBean::getUsage)
                .mapToLong(MemoryUsage::getUsed)
                .sum();
    }
}
