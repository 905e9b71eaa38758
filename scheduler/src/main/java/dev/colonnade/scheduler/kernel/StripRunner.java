package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.pass.ChunkRows;
import dev.colonnade.core.spatial.SortedCells;
import dev.colonnade.memory.Raw;
import dev.colonnade.scheduler.graph.Column;
import dev.colonnade.scheduler.graph.Initialisation;
import dev.colonnade.scheduler.graph.Program;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Takes one thread's kernels through a chunk, a strip at a time. Where rows may exit or be filtered out, the stores go
 * to a buffer and are committed in row order, between the calls of the lambda, so that it sees what its own loop would.
 */
final class StripRunner {
    /** A strip starts at a multiple of the most lanes that a vector has. */
    private static final int ALIGNMENT = 16;

    /** With more exits than these in a strip, the lambda takes all of it. The second is for exits that end the strip. */
    private static final int MOST_EXITS = 32;

    private static final int MOST_RESTARTS = 4;

    /** Below this many rows, a loop over the cells beats a bulk copy. */
    private static final int WORTH_A_COPY = 8;

    private final Strip strip = new Strip();
    private final ChunkRows rows;

    /** This thread's own reading of the uniform values, once the lambda may have changed them. */
    private final Script reread = new Script();

    private Script script = reread;
    private MemorySegment buffer = MemorySegment.NULL;

    private StripRunner(ChunkRows rows) {
        this.rows = rows;
        strip.rows = rows;
    }

    static StripRunner of(ChunkRows rows) {
        if (!(rows.workspace instanceof StripRunner runner)) {
            StripRunner first = new StripRunner(rows);
            rows.workspace = first;
            return first;
        }
        return runner;
    }

    /** Does a system's work on the open chunk. */
    void run(SystemKernel system, Script shared) {
        Plan plan = open(system, shared);
        int size = rows.size();
        try {
            if (system.isStale() && !readAgain(system)) {
                leaveToLambda(0);
            } else if (plan.canWorkInPlace && plan.checked && !script.mayExit() && !rows.isFiltered()) {
                strip.target = strip.data;
                strip.targetOffsets = strip.offsets;
                for (int first = 0; first < size; first += plan.stripRows) {
                    strip.first = first;
                    strip.targetFirst = first;
                    script.run(strip, Math.min(plan.stripRows, size - first));
                }
            } else {
                if (script.mayExit()) {
                    rows.copyForRollback();
                }
                for (int row = rows.nextMatch(0, size); row < size; ) {
                    row = rows.nextMatch(runStrip(system, row), size);
                }
            }
        } finally {
            close(plan);
        }
    }

    /** Runs the stages, and compares them with the lambda if that is still to do, but commits nothing. */
    void rehearse(SystemKernel system, Script shared, Script diverted) {
        Plan plan = open(system, shared);
        int size = rows.size();
        try {
            for (int row = rows.nextMatch(0, size); row < size; ) {
                script = plan.checked ? diverted : shared;
                strip.isRehearsal = script == diverted;
                int end = compute(row);
                if (script == shared) {
                    var _ = agrees(system, row, end);
                } else {
                    diverted.writeArrays(strip, row - strip.first, nextExit(row, end) - strip.first);
                }
                row = rows.nextMatch(end, size);
            }
        } finally {
            close(plan);
        }
    }

    /** Computes the open chunk's rows as far as a search, and hands them to it. It changes nothing. */
    void collect(SystemKernel system, SortedCells cells, CellSearch search) {
        Plan plan = open(system, system.script());
        try {
            useBuffer();
            for (strip.first = 0; strip.first < rows.size(); strip.first += Strip.ROWS) {
                int count = Math.min(Strip.ROWS, rows.size() - strip.first);
                if (script.runUntil(strip, count, search.walk)) {
                    search.collect(cells, strip, count);
                }
            }
        } finally {
            close(plan);
        }
    }

    private Plan open(SystemKernel system, Script shared) {
        Plan plan = shared.plan();
        script = shared;
        strip.data = rows.data();
        strip.offsets = rows.offsets();
        if (plan.places.hasColumns()) {
            strip.lookups = system.lookups();
            strip.orders = system.orders();
            strip.reserve(plan.places.columnCounts);
        }
        return plan;
    }

    private void close(Plan plan) {
        strip.close(plan.places.columnCounts[Strip.KINDS.length - 1]);
        if (script == reread) {
            reread.clear();
        }
        script = reread;
    }

    /** Works on the strip from a matching row on, and returns the first row that is still to do. */
    private int runStrip(SystemKernel system, int start) {
        int common = script.commonExit();
        if (common != 0) {
            return exit(system, start, common > 0 ? start + 1 : rows.size(), common);
        }
        int end = compute(start);
        if (!script.plan().checked && !agrees(system, start, end)) {
            return leaveToLambda(start);
        }
        boolean goesOn = script.plan().program.exits().onlyDefer();
        for (int row = start; ; ) {
            int exit = nextExit(row, end);
            commit(row, exit);
            if (exit == end) {
                return end;
            }
            int code = strip.ints[script.plan().exitColumn][exit - strip.first];
            boolean crowded = code < 0 && row == start && hasMoreExits(exit, end, goesOn ? MOST_EXITS : MOST_RESTARTS);
            row = exit(system, exit, crowded ? end : exit + 1, code);
            if (!goesOn || code > 0) {
                return row;
            }
        }
    }

    /** Runs the stages on the strip that holds a row, into the buffer, and returns the strip's end. */
    private int compute(int row) {
        useBuffer();
        strip.first = row & -ALIGNMENT;
        int count = Math.min(Strip.ROWS, rows.size() - strip.first);
        script.run(strip, count);
        return strip.first + count;
    }

    private void useBuffer() {
        Plan plan = script.plan();
        if (buffer.byteSize() < plan.bufferBytes) {
            buffer = Arena.ofAuto().allocate(plan.bufferBytes, 64);
        }
        strip.target = buffer;
        strip.targetOffsets = plan.bufferOffsets;
        strip.targetFirst = 0;
    }

    /** Calls the lambda for some rows, of which the first has an exit code. Returns the first row still to do. */
    private int exit(SystemKernel system, int from, int to, int code) {
        Program.Exits exits = script.plan().program.exits();
        system.countExits(to - from);
        system.lambdaRuns();
        rows.callLambda(from, to);
        if (code > 0) {
            Initialisation.noteUsed(exits.classes().get(code - 1));
            system.markStale();
        }
        return (exits.onlyDefer() && code < 0) || readAgain(system) ? to : leaveToLambda(to);
    }

    private boolean readAgain(SystemKernel system) {
        Plan plan = script.plan();
        script = reread;
        strip.orders = Strip.NO_ORDERS;
        return system.write(reread, plan);
    }

    private int leaveToLambda(int from) {
        rows.copyForRollback();
        rows.callLambda(from, rows.size());
        return rows.size();
    }

    private boolean agrees(SystemKernel system, int from, int to) {
        Trial trial = new Trial(rows, strip, script, storedColumns());
        int stride = Math.max(1, (to - from) / Trial.ROWS);
        for (int row = from; row < to; row = rows.nextMatch(Math.min(to, row + stride), to)) {
            if (nextExit(row, row + 1) > row && !trial.agrees(row)) {
                system.distrust();
                return false;
            }
        }
        script.plan().checked |= trial.hasRun();
        return true;
    }

    /** Returns the first matching row of a range that exits, or the range's end. */
    private int nextExit(int from, int to) {
        int column = script.plan().exitColumn;
        if (column < 0 || !script.mayExit()) {
            return to;
        }
        int row = from;
        while (true) {
            row = strip.first + strip.nextSet(column, row - strip.first, to - strip.first);
            int match = rows.nextMatch(row, to);
            if (match == row) {
                return row;
            }
            row = match;
        }
    }

    private boolean hasMoreExits(int from, int to, int limit) {
        int count = 0;
        for (int row = from; row < to && count <= limit; row = nextExit(row + 1, to)) {
            count++;
        }
        return count > limit;
    }

    private int storedColumns() {
        return strip.storedGuarded ? script.plan().stored.length : script.plan().alwaysStored;
    }

    private void commit(int from, int to) {
        Column[] stored = script.plan().stored;
        int columns = storedColumns();
        for (int row = rows.nextMatch(from, to); row < to; ) {
            int end = rows.nextGap(row, to);
            for (int i = 0; i < columns; i++) {
                commit(stored[i], row, end);
            }
            script.writeArrays(strip, row - strip.first, end - strip.first);
            row = rows.nextMatch(end, to);
        }
    }

    private void commit(Column column, int from, int to) {
        int width = column.width();
        long source = strip.targetOffsets[column.index()] - (long) strip.first * width;
        long target = strip.offsets[column.index()];
        if (!column.indirect() && to - from >= WORTH_A_COPY) {
            Raw.copy(
                    buffer,
                    source + (long) from * width,
                    strip.data,
                    target + (long) from * width,
                    (long) (to - from) * width);
            return;
        }
        for (int row = from; row < to; row++) {
            long bits = Raw.getBits(buffer, source + (long) row * width, width);
            if (column.indirect()) {
                rows.writeIndirect(column.index(), row, bits);
            } else {
                Raw.setBits(strip.data, target + (long) row * width, width, bits);
            }
        }
    }
}
