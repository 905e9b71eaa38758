package dev.colonnade.core.view;

import dev.colonnade.core.CoreError;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** The guard of a typed view: its callback must still be running, and the row must be in the run. */
public abstract class View {
    final MemorySegment memory;
    private final RowRun run;
    private final long visit;
    private final int size;

    View(RowRun run, MemorySegment memory) {
        this.run = run;
        this.memory = memory;
        this.visit = run.visit;
        this.size = run.size;
    }

    public MemorySegment segment() {
        checkCurrent();
        return memory;
    }

    final long readable(int row) {
        checkCurrent();
        return Objects.checkIndex(row, size);
    }

    final long writable(int row) {
        if (Raw.exact(memory).isReadOnly()) {
            throw CoreError.UNDECLARED_ACCESS.because(
                    "A view from rows.read was written to.", "Take it from rows.write.");
        }
        return readable(row);
    }

    private void checkCurrent() {
        if (run.visit != visit) {
            throw RowRun.expired();
        }
    }
}
