package dev.colonnade.core.spi;

import dev.colonnade.core.Query;
import dev.colonnade.core.Rows;
import dev.colonnade.core.loop.BoundFunction;
import dev.colonnade.core.loop.Callback;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.query.QuerySpec;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.view.RowCursor;
import java.util.List;
import java.util.function.BiConsumer;

/** A system's work on the rows of a query, a chunk at a time. */
public abstract sealed class Pass permits UpdatePass, Pass.Visiting, Pass.Walking, Pass.Columns {
    final Matcher matcher;

    Pass(Matcher matcher) {
        this.matcher = matcher;
    }

    /** Calls a function with each row's entity, the given types and the context. */
    public static Pass visiting(
            Participant system, Query query, Class<?> functionalInterface, Object body, List<Class<?>> types) {
        Callback callback = Callback.of(functionalInterface, Callback.Style.VISIT_ENTITY);
        BoundFunction function = new BoundFunction(system.engine.storage.types, body, callback, types);
        types.forEach(system::reads);
        return new Visiting(system.declare(query.with(function.required())), function, body);
    }

    /** Calls a visitor with the entities of each run of rows and the context. */
    public static Pass walking(Participant system, Query query, RunVisitor visitor) {
        return new Walking(system.declare(query), visitor);
    }

    /** Calls a function with each run of rows and the context. */
    public static Pass columns(Participant system, Query query, BiConsumer<Rows, Object> body) {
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
    public void prepare(Host host) {}

    /** Returns whether one chunk of a list is of a matching archetype. */
    public final boolean covers(ChunkList chunks, int number) {
        return matcher.matches(chunks.get(number));
    }

    /** Works on a chunk of a list that it covers. */
    public final void run(Lane lane, ChunkList chunks, int number, Object context) {
        Chunk chunk = chunks.get(number);
        RowCursor cursor = lane.cursors.push();
        try {
            if (cursor.open(matcher, chunk)) {
                while (cursor.nextRun()) {
                    run(lane, cursor, context);
                }
            }
        } finally {
            lane.cursors.pop();
        }
    }

    abstract void run(Lane lane, RowCursor cursor, Object context);

    static final class Visiting extends Pass {
        private final BoundFunction function;
        private final Object body;

        Visiting(Matcher matcher, BoundFunction function, Object body) {
            super(matcher);
            this.function = function;
            this.body = body;
        }

        @Override
        void run(Lane lane, RowCursor cursor, Object context) {
            cursor.run(function, body, context);
        }
    }

    static final class Walking extends Pass {
        private final RunVisitor visitor;

        Walking(Matcher matcher, RunVisitor visitor) {
            super(matcher);
            this.visitor = visitor;
        }

        @Override
        void run(Lane lane, RowCursor cursor, Object context) {
            visitor.visit(lane.visit(cursor), context);
        }
    }

    static final class Columns extends Pass {
        private final BiConsumer<Rows, Object> body;

        Columns(Matcher matcher, BiConsumer<Rows, Object> body) {
            super(matcher);
            this.body = body;
        }

        @Override
        void run(Lane lane, RowCursor cursor, Object context) {
            cursor.rows.open(matcher.conditions);
            try {
                body.accept(cursor.rows, context);
            } finally {
                cursor.rows.close();
            }
        }
    }
}
