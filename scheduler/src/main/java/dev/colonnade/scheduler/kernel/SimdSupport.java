package dev.colonnade.scheduler.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.colonnade.scheduler.Simd;
import java.lang.management.ManagementFactory;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Whether this JVM can run vector code, and run it fast. */
final class SimdSupport {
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

    /** A holder, so that only a JVM with the Vector API pays for loading the management beans. */
    private static final class Compiler {
        static final @Nullable String OBSTACLE = find();

        private static @Nullable String find() {
            if (ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                    .anyMatch(argument -> argument.startsWith("-agentlib:jdwp") || argument.startsWith("-Xrunjdwp"))) {
                return "the JVM runs under a debugger";
            }
            return hasC2() ? null : "the JVM runs without its optimising compiler, C2";
        }

        private static boolean hasC2() {
            try {
                return option("UseCompiler").equals("true")
                        && !option("CompilationMode").equals("quick-only")
                        && !option("NeverActAsServerClassMachine").equals("true")
                        && (option("TieredStopAtLevel").equals("4")
                                || option("TieredCompilation").equals("false"));
            } catch (IllegalArgumentException _) {
                // Only HotSpot has these options.
                return false;
            }
        }

        private static String option(String name) {
            return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .getVMOption(name)
                    .getValue();
        }
    }
}
