package dev.colonnade.core.propagation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Events;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.RowCodec;
import java.util.BitSet;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * Computes a component down a hierarchy from each parent's, parents first, in the subtrees below what changed. The
 * members are the entities with both types; one whose parent is not a member is a root.
 */
public final class Propagation {
    private final Storage storage;
    private final SystemState systemState;
    private final EdgeTable edges;
    private final ComponentType global;
    private final ComponentType local;
    private final Matcher members;
    private final Query changed;
    private final UnaryOperator<Object> rootRule;
    private final BinaryOperator<Object> childRule;

    private final BitSet dirty = new BitSet();

    /** The slots with no dirty ancestor left to compute, which bound every climb. */
    private final BitSet settled = new BitSet();

    /** {@code childRule} takes the parent's global value and the child's local one. */
    public Propagation(
            SystemBinding system,
            Relation hierarchy,
            Class<?> globalType,
            Class<?> localType,
            UnaryOperator<Object> rootRule,
            BinaryOperator<Object> childRule) {
        if (!hierarchy.isHierarchy()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "'" + hierarchy.name() + "' may hold cycles.", "Propagate along a hierarchy.");
        }
        this.storage = system.engine.storage;
        this.systemState = system.systemState;
        this.edges = system.engine.relations.of(hierarchy);
        this.global = storage.types.component(globalType);
        this.local = storage.types.component(localType);
        this.members =
                system.declare(Query.all().write(globalType).read(localType).includingDisabled());
        this.changed = members.query.changed(globalType, localType);
        this.rootRule = rootRule;
        this.childRule = childRule;
        system.selects(changed);
        system.readsRemovals(globalType);
        system.readsRemovals(localType);
        edges.tracksEdits = true;
    }

    public void run(ThreadContext threadContext) {
        // Testing a row relies on the matcher having seen every archetype.
        members.archetypes();
        dirty.clear();
        settled.clear();
        findDirty(threadContext);
        for (int slot = dirty.nextSetBit(0); slot >= 0; slot = dirty.nextSetBit(slot + 1)) {
            if (!settled.get(slot)) {
                computeSubtree(threadContext, highestDirtyAncestor(slot));
            }
        }
    }

    private void findDirty(ThreadContext threadContext) {
        threadContext.select(changed).forEach(entity -> dirty.set(entity.index()));
        Events<Entity> lostGlobal = threadContext.removals(global.layout.type());
        Events<Entity> lostLocal = threadContext.removals(local.layout.type());
        lostGlobal.forEach(this::dirtyChildren);
        lostLocal.forEach(this::dirtyChildren);
        boolean missedSome = lostGlobal.lost() + lostLocal.lost() > 0;
        if (missedSome || edges.lastEdit > systemState.since) {
            threadContext.select(members.query).forEach(entity -> {
                if (missedSome || edges.editTicks.get(entity.index()) > systemState.since) {
                    dirty.set(entity.index());
                }
            });
        }
    }

    private void dirtyChildren(Entity formerMember) {
        for (int child = edges.firstSource(formerMember.index());
                child != EdgeTable.NONE;
                child = edges.nextSource(child)) {
            if (isMember(child)) {
                dirty.set(child);
            }
        }
    }

    private int highestDirtyAncestor(int slot) {
        int highest = slot;
        for (int up = edges.target(slot); isMember(up) && !settled.get(up); up = edges.target(up)) {
            settled.set(up);
            highest = dirty.get(up) ? up : highest;
        }
        return highest;
    }

    private void computeSubtree(ThreadContext threadContext, int root) {
        for (int slot = root; slot != EdgeTable.NONE; ) {
            if (isMember(slot)) {
                compute(threadContext, slot);
                slot = edges.nextBelow(root, slot);
            } else {
                slot = edges.nextSkippingSubtree(root, slot);
            }
        }
    }

    private void compute(ThreadContext threadContext, int slot) {
        int parent = edges.target(slot);
        Object own = storage.read(local, storage.locate(local, slot));
        Object value = isMember(parent)
                ? childRule.apply(storage.read(global, storage.locate(global, parent)), own)
                : rootRule.apply(own);
        global.validate(RowCodec.present(value, "The rule's result"));
        threadContext.access.update(global, storage.locate(global, slot), value);
        settled.set(slot);
    }

    private boolean isMember(int slot) {
        if (slot == EdgeTable.NONE) {
            return false;
        }
        int location = storage.entities.locationAt(slot);
        return members.matches(storage.chunks.at(location), location & Chunk.ROW_MASK, systemState);
    }
}
