package dev.colonnade.core.query;

import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.change.UnseenRows;
import dev.colonnade.core.relation.EdgeSet;
import dev.colonnade.core.storage.Chunk;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Passes the rows whose edges changed since the running system last ran: on its first run, those that have any. */
public record EdgeTickFilter(Conditions query, Term.Edge term, EdgeSet edges) implements RowFilter {
    @Override
    public boolean admits(Chunk chunk, @Nullable SystemState systemState) {
        SystemState reader = Objects.requireNonNull(systemState);
        return reader.since == 0
                || reader.catchingUp
                || reader.hasUnseenRows
                || edges.edits().latest() > reader.since;
    }

    @Override
    public long narrow(Chunk chunk, int word, long candidates, @Nullable SystemState systemState) {
        SystemState reader = Objects.requireNonNull(systemState);
        if (reader.catchingUp) {
            return candidates;
        }
        long passed = 0;
        for (long left = candidates; left != 0; left &= left - 1) {
            int slot = chunk.entityIndex(word << 6 | Long.numberOfTrailingZeros(left));
            if (reader.since == 0
                    ? edges.hasTargets(slot)
                    : reader.sees(edges.edits().of(slot))) {
                passed |= Long.lowestOneBit(left);
            }
        }
        for (int i = 0; reader.hasUnseenRows && i < reader.unseen.size(); i++) {
            UnseenRows rows = reader.unseen.get(i);
            if (rows.subject == edges) {
                passed |= rows.narrow(chunk, word, candidates & ~passed, query.hidesDisabled);
            }
        }
        return passed;
    }
}
