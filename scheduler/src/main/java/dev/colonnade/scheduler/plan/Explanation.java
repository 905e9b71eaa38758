package dev.colonnade.scheduler.plan;

import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.kernel.SystemKernel;
import dev.colonnade.scheduler.system.Body;
import dev.colonnade.scheduler.system.Definition;
import dev.colonnade.scheduler.system.LiveSystem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a plan into words. */
public final class Explanation {
    private Explanation() {}

    public static String of(List<LiveSystem> systems, boolean fusion) {
        StringBuilder text = new StringBuilder();
        for (Phase phase : Phase.values()) {
            List<Group> groups = Planner.plan(systems, phase, fusion);
            if (!groups.isEmpty()) {
                text.append(phase).append('\n');
            }
            for (int i = 0; i < groups.size(); i++) {
                Group group = groups.get(i);
                text.append("  group ")
                        .append(i + 1)
                        .append(group.onWorkers() ? ", on the workers" : ", on the calling thread");
                text.append(group.fused() ? ", fused" : "");
                text.append(i > 0 && group.onWorkers() ? ", because " + group.reason() : "")
                        .append('\n');
                group.systems()
                        .forEach(system -> text.append("    ")
                                .append(system.name)
                                .append(": ")
                                .append(of(system))
                                .append('\n'));
            }
        }
        return text.isEmpty() ? "no systems\n" : text.toString();
    }

    public static boolean isSimd(LiveSystem system) {
        return system.kernels().findAny().isPresent() && system.kernels().allMatch(SystemKernel::isSimd);
    }

    public static String of(LiveSystem system) {
        String line = form(system.definition.body) + timing(system.definition) + "; " + rollback(system);
        if (system.propagation != null) {
            return line + "; " + String.join("\n      ", system.propagation.describe());
        }
        if (system.kernel != null) {
            return line + "; " + String.join("\n      ", system.kernel.describe());
        }
        return system.notLifted == null ? line : line + "; not lifted: " + system.notLifted;
    }

    private static String timing(Definition definition) {
        return (definition.period == null ? "" : ", " + definition.period)
                + (definition.afterCommands ? ", after commands" : "");
    }

    private static String form(@Nullable Body body) {
        return switch (body) {
            case Body.Updating _ -> "update";
            case Body.Visiting _, Body.Walking _ -> "forEach";
            case Body.Columns _ -> "columns";
            case Body.Running _ -> "run";
            case Body.Propagating _ -> "propagate";
            case null -> "callbacks only";
        };
    }

    private static String rollback(LiveSystem system) {
        Definition definition = system.definition;
        String copies = "rollback copies " + String.join(", ", system.binding.writtenComponents());
        if (!definition.rollback) {
            return "no rollback";
        }
        if (system.propagation != null) {
            return system.propagation.describeRollback(copies);
        }
        if (definition.body instanceof Body.Updating) {
            return system.kernel == null ? copies : system.kernel.describeRollback(copies);
        }
        if (!system.binding.writtenComponents().isEmpty()) {
            return copies + " and journals writes by handle";
        }
        return "rollback journals writes by handle and copies no column";
    }
}
