package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.spatial.SortedCells;
import dev.colonnade.scheduler.graph.Walk;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides, for each run of one system, which of its searches of a grid are done ahead, with a row in each lane. */
final class Searches {
    /** For fewer, sorting the rows costs more than it saves. */
    private static final int FEWEST_ROWS = 32;

    /** The chosen ones, in order, and the same by the numbers of their walks. */
    final List<CellOrder> ahead = new ArrayList<>();

    @Nullable
    CellOrder[] byWalk = Strip.NO_ORDERS;

    private final SystemKernel system;
    private @Nullable CellOrder[] known = Strip.NO_ORDERS;

    /** By walk, why the last run could not use its lanes, or nothing. */
    private String[] obstacles = {};

    Searches(SystemKernel system) {
        this.system = system;
    }

    void end() {
        for (int i = 0; i < ahead.size(); i++) {
            ahead.get(i).end();
        }
    }

    void clear() {
        for (int i = 0; i < byWalk.length; i++) {
            byWalk[i] = null;
            ahead.clear();
        }
    }

    /** Chooses for a run, and returns whether every search is done ahead. */
    boolean choose(Script script, int rows) {
        WalkStage[] walks = script.plan().walks;
        if (known.length != walks.length) {
            known = new CellOrder[walks.length];
            byWalk = new CellOrder[walks.length];
            obstacles = new String[walks.length];
        }
        int searches = 0;
        for (WalkStage walk : walks) {
            searches += walk.kind == Walk.Kind.LINKS ? 0 : 1;
            obstacles[walk.number] = "";
            if (walk.lanes == null
                    || script.commonExit() != 0
                    || !(script.sourceOf(walk) instanceof SortedCells cells)) {
                continue;
            }
            obstacles[walk.number] = obstacle(script, walk, cells, rows);
            if (obstacles[walk.number].isEmpty() && cells.size() > 0) {
                CellOrder order = known[walk.number];
                order = order != null ? order : new CellOrder(system, walk);
                order.prepare(cells);
                known[walk.number] = order;
                byWalk[walk.number] = order;
                ahead.add(order);
            }
        }
        return ahead.size() == searches;
    }

    /** Returns a line for each search of a vector plan that has no row in each lane. */
    List<String> describe(Plan plan) {
        List<String> lines = new ArrayList<>();
        for (WalkStage walk : plan.walks) {
            String reason =
                    walk.lanes != null && walk.number < obstacles.length ? obstacles[walk.number] : walk.whyNoLanes;
            if (walk.kind != Walk.Kind.LINKS && !reason.isEmpty()) {
                lines.add("a search takes one row at a time, because " + reason);
            }
        }
        return lines;
    }

    private static String obstacle(Script script, WalkStage walk, SortedCells cells, int rows) {
        if (rows < FEWEST_ROWS) {
            return "there are few rows";
        }
        if (cells.hasStrays()) {
            return "a position is outside the bounds of a wrapped axis; wrap it around";
        }
        for (int axis = 0; axis < walk.kind.axes; axis++) {
            int uniform = walk.reach(axis).uniform();
            if (uniform >= 0
                    && Double.longBitsToDouble(script.bitsOf(walk, uniform)) > CellSearch.furthest(cells.axis(axis))) {
                return "it reaches over 16 cells, or about half way round a wrapped axis";
            }
        }
        return "";
    }
}
