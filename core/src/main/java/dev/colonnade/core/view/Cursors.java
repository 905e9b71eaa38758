package dev.colonnade.core.view;

import dev.colonnade.core.change.Access;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's stack of cursors. While any is in use, the world's structure is frozen. */
public final class Cursors {
    private final Access access;
    private RowCursor[] stack = new RowCursor[0];
    private int depth;

    public Cursors(Access access) {
        this.access = access;
    }

    /** Starts an iteration, which {@link #pop} must end. */
    public RowCursor push() {
        if (depth == stack.length) {
            stack = Arrays.copyOf(stack, depth + 1);
            stack[depth] = new RowCursor(access);
        }
        if (!access.onWorker) {
            access.storage.guard.enterIteration();
        }
        return stack[depth++];
    }

    /** Drops the idle cursors, which refer to what they visited last. */
    public void release() {
        stack = Arrays.copyOf(stack, depth);
    }

    public void pop() {
        depth--;
        if (!access.onWorker) {
            access.storage.guard.leaveIteration();
        }
    }

    /** Returns the cursor of the outermost iteration, whose entity is the current one. */
    public @Nullable RowCursor outermost() {
        return depth == 0 ? null : stack[0];
    }
}
