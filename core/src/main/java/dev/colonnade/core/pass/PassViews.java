package dev.colonnade.core.pass;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.core.view.RowCursor;
import org.jspecify.annotations.Nullable;

/** The views through which one thread's passes show their rows. They are reused, so that a task allocates nothing. */
final class PassViews {
    final PassRows rows;
    private final Access access;
    private @Nullable EntityRun run;

    private PassViews(Access access) {
        this.access = access;
        this.rows = new PassRows(access);
    }

    static PassViews of(ThreadContext threadContext) {
        if (threadContext.passViews instanceof PassViews views) {
            return views;
        }
        PassViews views = new PassViews(threadContext.access);
        threadContext.passViews = views;
        return views;
    }

    EntityRun open(RowCursor outermost) {
        if (run == null) {
            run = new EntityRun(access, outermost);
        }
        return run.open();
    }
}
