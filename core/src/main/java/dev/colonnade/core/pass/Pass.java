package dev.colonnade.core.pass;

import dev.colonnade.core.Query;
import dev.colonnade.core.Rows;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.query.QuerySpec;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.core.view.RowCursor;
import java.util.function.BiConsumer;

/** A system's work on the rows of a query, a chunk at a time. */
public abstract sealed class Pass permits LambdaPass, Pass.Walking, Pass.Columns {
    final Matcher matcher;

    Pass(Matcher matcher) {
        this.matcher = matcher;
    }

    /** Calls a visitor with the entities of each run of rows and the context. */
    public static Pass walking(SystemBinding system, Query query, RunVisitor visitor) {
        return new Walking(system.declare(query), visitor);
    }

    /** Calls a function with each run of rows and the context. */
    public static Pass columns(SystemBinding system, Query query, BiConsumer<Rows, Object> body) {
        return new Columns(system.declare(query), body);
    }

    /** Returns the query for what both of two match. */
    public static Query both(Query first, Query second) {
        return ((QuerySpec) first).and(second);
    }

    /** Returns the query that the pass's rows match. */
    public final Query query() {
        return matcher.query;
    }

    /** Takes, on the calling thread, the memory that the tasks must not fail for lack of. */
    public void prepare(WorldInternals internals) {}

    /** Returns whether one chunk of a list may have matching rows. */
    public final boolean covers(ChunkList chunks, int number) {
        return matcher.mayMatch(chunks.get(number));
    }

    /** Works on a chunk of a list that it covers. */
    public final void run(ThreadContext threadContext, ChunkList chunks, int number, Object context) {
        Chunk chunk = chunks.get(number);
        RowCursor cursor = threadContext.cursors.push();
        try {
            if (cursor.open(matcher, chunk)) {
                runChunk(threadContext, cursor, context);
            }
        } finally {
            threadContext.cursors.pop();
        }
    }

    /** Works on the chunk that a cursor has opened. */
    void runChunk(ThreadContext threadContext, RowCursor cursor, Object context) {
        while (cursor.nextRun()) {
            run(threadContext, cursor, context);
        }
    }

    /** Works on each row of a cursor's order. */
    void runInOrder(ThreadContext threadContext, RowCursor cursor, Object context) {
        while (cursor.advance()) {
            run(threadContext, cursor, context);
        }
    }

    /** Works on a cursor's current run. */
    abstract void run(ThreadContext threadContext, RowCursor cursor, Object context);

    static final class Walking extends Pass {
        private final RunVisitor visitor;

        Walking(Matcher matcher, RunVisitor visitor) {
            super(matcher);
            this.visitor = visitor;
        }

        @Override
        void run(ThreadContext threadContext, RowCursor cursor, Object context) {
            visitor.visit(PassViews.of(threadContext).open(cursor), context);
        }
    }

    static final class Columns extends Pass {
        private final BiConsumer<Rows, Object> body;

        Columns(Matcher matcher, BiConsumer<Rows, Object> body) {
            super(matcher);
            this.body = body;
        }

        @Override
        void run(ThreadContext threadContext, RowCursor cursor, Object context) {
            cursor.rows.open(matcher.conditions);
            try {
                body.accept(cursor.rows, context);
            } finally {
                cursor.rows.close();
            }
        }
    }
}
