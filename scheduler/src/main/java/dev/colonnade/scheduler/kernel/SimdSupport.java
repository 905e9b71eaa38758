package dev.colonnade.scheduler.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import dev.colonnade.scheduler.Simd;
import java.lang.management.ManagementFactory;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether this JVM can run vector code, and run it fast. What cannot be found out is no obstacle. */
final class SimdSupport {
    private static final boolean HAS_BEANS =
            ModuleLayer.boot().findModule("jdk.management").isPresent();

    private SimdSupport() {}

    /** Returns why no vector code runs under a setting, or null if it does. */
    static @Nullable String obstacle(Simd simd) {
        if (simd == Simd.OFF) {
            return "the schedule was built with Simd.OFF";
        }
        if (ModuleLayer.boot().findModule(VectorApi.MODULE).isEmpty()) {
            return "the JVM was started without --add-modules " + VectorApi.MODULE;
        }
        if (!ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN)) {
            return "the processor is big-endian";
        }
        return simd == Simd.EAGER ? null : Compiler.OBSTACLE;
    }

    /**
     * Returns the bytes that the current thread has allocated, or -1 if the JVM does not count them. The first call
     * loads the management beans, so it does not belong in a frame.
     */
    static long allocatedBytes() {
        return HAS_BEANS ? Beans.allocatedBytes() : -1;
    }

    /** A holder, so that the answer is found once, and only in a JVM with the Vector API. */
    private static final class Compiler {
        static final @Nullable String OBSTACLE = find();

        private static @Nullable String find() {
            List<String> options = launchOptions();
            // The beans take tens of milliseconds to load, and most programs set nothing that they could reveal.
            boolean ask = HAS_BEANS
                    && (options.isEmpty()
                            || mentions(options, "Tiered", "Compil", "@", "-XX:Flags", "-XX:VMOptionsFile"));
            if (mentions(ask ? Beans.options() : options, "-agentlib:jdwp", "-Xrunjdwp")) {
                return "the JVM runs under a debugger";
            }
            String mode = System.getProperty("java.vm.info", "");
            boolean lacksC2 = mode.contains("interpreted mode")
                    || mode.contains("emulated-client")
                    || mentions(List.of(System.getProperty("java.vm.name", "")), "Client VM", "Minimal VM", "OpenJ9")
                    || (ask && Beans.excludeC2());
            return lacksC2 ? "the JVM runs without its optimising compiler, C2" : null;
        }

        /** Returns the command line with the options from the environment, or nothing if the system does not tell. */
        private static List<String> launchOptions() {
            String[] arguments = ProcessHandle.current().info().arguments().orElse(new String[0]);
            List<String> options = new ArrayList<>(Arrays.asList(arguments));
            if (!options.isEmpty()) {
                for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
                    options.add(System.getenv().getOrDefault(variable, ""));
                }
            }
            return options;
        }

        private static boolean mentions(List<String> texts, String... words) {
            for (String text : texts) {
                for (String word : words) {
                    if (text.contains(word)) {
                        return true;
                    }
                }
            }
            return false;
        }
    }

    /** Holds every use of {@code jdk.management}, so that nothing else needs that module. */
    private static final class Beans {
        private static final @Nullable ThreadMXBean THREADS =
                ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads
                                && threads.isThreadAllocatedMemorySupported()
                        ? threads
                        : null;

        static long allocatedBytes() {
            return THREADS == null ? -1 : THREADS.getCurrentThreadAllocatedBytes();
        }

        static List<String> options() {
            return ManagementFactory.getRuntimeMXBean().getInputArguments();
        }

        static boolean excludeC2() {
            return option("UseCompiler").equals("false")
                    || option("CompilationMode").equals("quick-only")
                    || (option("TieredCompilation").equals("true")
                            && List.of("0", "1", "2", "3").contains(option("TieredStopAtLevel")));
        }

        /** Returns an option's value, which is empty if this JVM has no such option. */
        private static String option(String name) {
            try {
                var options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
                return options == null ? "" : options.getVMOption(name).getValue();
            } catch (IllegalArgumentException _) {
                return "";
            }
        }
    }
}
