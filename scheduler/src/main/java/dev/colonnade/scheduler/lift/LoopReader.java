package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Loop;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.lift.ControlFlow.Block;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads one loop. A short one is unrolled. One that a uniform test ends stays a loop, from which no row may break out.
 * Of any other, a few passes are unrolled, and the rows that need more exit.
 */
final class LoopReader {
    private static final int LONGEST_UNROLLED = 12;
    private static final int PASSES_OF_A_VARYING_LOOP = 3;

    private final Reading reading;
    private final Graph graph;
    private final MethodReader method;
    private final Block header;
    private final SideExits.State before;
    private final int writesBefore;
    private final Map<Value.Cursor, Cursors.Search> searchesBefore;

    /** What one pass does at the first uniform test that all rows reach and that may end the loop. */
    enum Way {
        FOLLOW,
        STAY,
        LEAVE
    }

    /** One reading of the loop's blocks. */
    private final class Pass implements MethodReader.Pass {
        private final Way way;
        private final Reach rows;

        /** Where that test keeps the rows in the loop, once it has been met. */
        private @Nullable Node continues;

        private Pass(Way way, Reach rows) {
            this.way = way;
            this.rows = rows;
        }

        @Override
        public boolean contains(Block block) {
            return header.loop.contains(block);
        }

        @Override
        public Node steer(Block block, Node test) {
            boolean jumpStays = header.loop.contains(block.successors.getFirst());
            if (continues != null
                    || test.varies()
                    || jumpStays == header.loop.contains(block.successors.getLast())
                    || !reading.reach.covers(rows)) {
                return test;
            }
            continues = jumpStays ? test : graph.not(test);
            return way == Way.FOLLOW ? test : graph.mask(jumpStays == (way == Way.STAY));
        }
    }

    LoopReader(Reading reading, MethodReader method, Block header) {
        this.reading = reading;
        this.graph = reading.graph;
        this.method = method;
        this.header = header;
        this.before = reading.exits.checkpoint();
        this.writesBefore = reading.arrays.writes.size();
        this.searchesBefore = reading.cursors.searches;
    }

    /** Returns the branches that leave the loop, by their targets. */
    Map<Block, Branch> read(Branch entry) {
        Map<Block, Branch> leaving = unroll(entry, LONGEST_UNROLLED, true);
        if (!leaving.containsKey(header)) {
            return leaving;
        }
        if (reading.isInWalk()) {
            leaving = unroll(entry, PASSES_OF_A_VARYING_LOOP, false);
            exit(
                    leaving.remove(header),
                    "has a loop inside one over neighbours or links; give it a constant count of up to 11");
            return leaving;
        }
        Branch last = keepAsLoop(entry);
        if (last != null) {
            leaving = method.read(header, last, new Pass(Way.LEAVE, last.reach));
        } else {
            leaving = unroll(entry, PASSES_OF_A_VARYING_LOOP, false);
        }
        exit(leaving.remove(header), "has a loop whose count differs by row; give it a fixed count");
        return leaving;
    }

    private Map<Block, Branch> unroll(Branch entry, int passes, boolean stopAtUniformTest) {
        startAgain();
        Map<Block, Branch> leaving = new LinkedHashMap<>();
        leaving.put(header, entry.forRows(entry.reach));
        for (int i = 0; i < passes && leaving.containsKey(header); i++) {
            Branch again = leaving.remove(header);
            Pass pass = new Pass(Way.FOLLOW, again.reach);
            method.sendAll(method.read(header, again, pass), leaving);
            if (stopAtUniformTest && pass.continues != null && !pass.continues.isConstant()) {
                break;
            }
        }
        return leaving;
    }

    /** Returns the state at the start of the pass that the uniform test ends, or null if there is no such test. */
    private @Nullable Branch keepAsLoop(Branch entry) {
        Loop outer = reading.loop;
        Loop loop = new Loop(outer, null);
        startAgain();
        reading.reach = entry.reach;
        LoopVariables variables = new LoopVariables(reading, loop, outer, entry);
        while (true) {
            startAgain();
            Pass pass = new Pass(Way.STAY, entry.reach);
            reading.loop = loop;
            Map<Block, Branch> leaving = method.read(header, variables.enter(), pass);
            reading.loop = outer;
            Branch again = leaving.remove(header);
            if (again == null || pass.continues == null) {
                return null;
            }
            for (Branch early : leaving.values()) {
                exit(
                        early,
                        "leaves a loop early for some rows; let the loop run on, and keep the result in a variable");
            }
            reading.reach = again.reach;
            if (!variables.widen(again)) {
                if (pass.continues.isConstant()) {
                    return null;
                }
                Branch last = variables.close(pass.continues, again);
                reading.exits.leaveLoop(before);
                reading.reach = entry.reach;
                variables.nulls.forEach(isNull -> reading.exits.leaveWhere(isNull, "starts a loop with null"));
                return last;
            }
        }
    }

    private void startAgain() {
        reading.exits.rewind(before);
        reading.cursors.searches = searchesBefore;
        reading.arrays
                .writes
                .subList(writesBefore, reading.arrays.writes.size())
                .clear();
    }

    private void exit(@Nullable Branch branch, String reason) {
        if (branch != null) {
            reading.reach = branch.reach;
            reading.exits.end(new Refusal(reason));
        }
    }
}
