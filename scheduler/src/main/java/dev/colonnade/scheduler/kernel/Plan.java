package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.pass.EntityRun;
import dev.colonnade.scheduler.graph.Column;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Program;
import dev.colonnade.scheduler.graph.Walk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program, cut into stages whose code has been generated. All worlds in the process share it. */
final class Plan {
    final Program program;
    final List<Step> steps;
    final Places places;

    /** Every generated stage, in order. */
    final List<Step.Run> stages;

    /** The walks, by their numbers. */
    final WalkStage[] walks;

    /** The stage that writes to arrays, which runs only for rows that do not exit. */
    final Step.@Nullable Run arrayWrites;

    /** The stored columns, and how many of them are stored even if the guarded stages are skipped. */
    final Column[] stored;

    final int alwaysStored;

    /** Where each stored column starts in the buffer that stores can go to, and that buffer's size. */
    final int[] bufferOffsets;

    final int bufferBytes;

    /** Whether the stores could go straight to the chunk. */
    final boolean canWorkInPlace;

    /** The most rows that it takes at once. */
    final int stripRows;

    /** The scratch column of the rows' exit codes, or -1 if the code is uniform, and then in {@link #exitSlot}. */
    final int exitColumn;

    final int exitSlot;
    final int mayExitSlot;

    /** Whether it has agreed with its lambda on real rows. */
    volatile boolean checked;

    Plan(
            Program program,
            List<Step> steps,
            Places places,
            List<Step.Run> stages,
            Step.@Nullable Run arrayWrites,
            boolean skipsGuarded) {
        this.program = program;
        this.steps = steps;
        this.places = places;
        this.stages = stages;
        this.arrayWrites = arrayWrites;
        List<WalkStage> found = new ArrayList<>();
        for (Step.Run run : stages) {
            if (run.stage instanceof WalkStage walk) {
                found.add(walk);
            }
        }
        this.walks = found.toArray(new WalkStage[0]);
        List<Node> stores = new ArrayList<>(program.stores());
        stores.addAll(program.guardedStores());
        this.stored = new Column[stores.size()];
        int[] offsets = {};
        int bytes = 0;
        boolean indirect = false;
        for (int i = 0; i < stored.length; i++) {
            stored[i] = stores.get(i).column();
            offsets = Arrays.copyOf(offsets, Math.max(offsets.length, stored[i].index() + 1));
            offsets[stored[i].index()] = bytes;
            bytes += Strip.ROWS * stored[i].width();
            indirect |= stored[i].indirect();
        }
        this.bufferOffsets = offsets;
        this.bufferBytes = bytes;
        this.canWorkInPlace = !indirect && arrayWrites == null;
        this.alwaysStored = skipsGuarded ? program.stores().size() : stored.length;
        Node exit = program.exits().code();
        this.exitColumn = exit.varies() ? places.column(exit).index() : -1;
        this.exitSlot = exit.varies() ? 0 : places.slot(exit);
        this.mayExitSlot = places.slot(program.exits().possible());
        for (Program.Cause cause : program.exits().causes()) {
            var _ = places.slot(cause.possible());
        }
        this.stripRows = places.hasColumns() ? Strip.ROWS : EntityRun.LONGEST;
    }

    /** Returns the kinds of stage, in order, such as "vector, lookup, vector". */
    String describeStages() {
        return String.join(", ", describe(steps, arrayWrites == null ? List.of() : List.of("array writes")));
    }

    private static List<String> describe(List<? extends Step> steps, List<String> last) {
        List<String> names = new ArrayList<>();
        for (Step step : steps) {
            String name = switch (step) {
                case Step.Run run when run.nodes.isEmpty() -> "";
                case Step.Run run when run.lanes != null -> "neighbours in lanes";
                case Step.Run run
                when run.stage instanceof WalkStage walk ->
                    (walk.kind == Walk.Kind.LINKS ? "links (" : "neighbours (")
                            + String.join(", ", describe(run.body, List.of())) + ")";
                case Step.Run run when run.stage instanceof Transfers.Lookup -> "lookup";
                case Step.Run run -> run.isVector ? "vector" : "scalar";
                case Step.Repeat loop -> "loop (" + String.join(", ", describe(loop.body(), List.of())) + ")";
                case Step.IfAny some -> "if needed (" + String.join(", ", describe(some.body(), List.of())) + ")";
                case Step.If some -> "if needed (" + String.join(", ", describe(some.body(), List.of())) + ")";
                default -> "";
            };
            if (!name.isEmpty()
                    && !name.endsWith("()")
                    && !(name.equals("lookup")
                            && !names.isEmpty()
                            && names.getLast().equals(name))) {
                names.add(name);
            }
        }
        names.addAll(last);
        return names;
    }
}
