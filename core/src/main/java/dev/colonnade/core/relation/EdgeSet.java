package dev.colonnade.core.relation;

import dev.colonnade.core.storage.Memberships;
import java.util.function.IntConsumer;

/** What queries and hooks ask of a relation's edges and of links alike, by entity slot. */
public sealed interface EdgeSet extends Memberships.Member permits EdgeTable, LinkTable {
    boolean isDirected();

    boolean hasEdge(int source, int target);

    boolean hasTargets(int source);

    /** Returns the number of a target's sources. It may stop counting once there are enough. */
    int countSources(int target, int enough);

    void forEachSource(int target, IntConsumer action);

    void forEachTarget(int source, IntConsumer action);

    EditTicks edits();
}
