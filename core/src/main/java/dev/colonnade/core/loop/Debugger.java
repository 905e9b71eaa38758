package dev.colonnade.core.loop;

import java.lang.management.ManagementFactory;

/** Whether the JVM was started with the debugging agent. */
final class Debugger {
    static final boolean IS_PRESENT = find();

    private Debugger() {}

    private static boolean find() {
        String options =
                String.join(" ", ProcessHandle.current().info().arguments().orElse(new String[0]));
        // The management beans are slow to load, so they are asked only if the command line may not show all.
        if ((options.isEmpty() || options.contains("@"))
                && ModuleLayer.boot().findModule("java.management").isPresent()) {
            options = String.join(" ", ManagementFactory.getRuntimeMXBean().getInputArguments());
        }
        boolean found = namesAgent(options);
        for (String variable : new String[] {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}) {
            found |= namesAgent(System.getenv().getOrDefault(variable, ""));
        }
        return found;
    }

    private static boolean namesAgent(String options) {
        return options.contains("-agentlib:jdwp") || options.contains("-Xrunjdwp");
    }
}
