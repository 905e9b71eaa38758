package dev.colonnade.core.propagation;

import dev.colonnade.core.relation.EdgeTable;
import java.util.Arrays;
import java.util.BitSet;

/** Puts the covered entities below the outdated ones in an order in which parents come first, each entity once. */
final class Subtrees {
    // What is known of a slot in one search. Marks count from a base that moves on, so they rarely need clearing.
    private static final int OUTDATED = 0;
    private static final int IN_A_SUBTREE = 1;
    private static final int ABOVE_ALL_SUBTREES = 2;
    private static final int MARKS = 3;

    /** The slots by level. Level 0 has the roots, and may be empty; level 1 starts with the other subtrees' tops. */
    final IntList order = new IntList();

    final IntList levelEnds = new IntList();

    /** The slots of the parents, once for each run of siblings, and for each entity in the order its parent's index. */
    final IntList parents = new IntList();

    final IntList parentIndices = new IntList();

    private final Coverage coverage;
    private final EdgeTable edges;

    /** The outdated entities with no outdated ancestor. */
    private final IntList tops = new IntList();

    private final BitSet ascending = new BitSet();
    private byte[] marks = new byte[0];
    private int base;

    /** Receives an entity's slot and that of its parent, which for a root is {@link EdgeTable#NONE}. */
    interface Visitor {
        void visit(int slot, int parent);
    }

    Subtrees(Coverage coverage, EdgeTable edges) {
        this.coverage = coverage;
        this.edges = edges;
    }

    /** Fills the lists. {@code slots} is the number of slots in the world. */
    void arrangeInLevels(int slots) {
        findTops(slots);
        order.size = 0;
        levelEnds.size = 0;
        parents.size = 0;
        parentIndices.size = 0;
        int others = 0;
        for (int i = 0; i < tops.size; i++) {
            if (coverage.covers(edges.target(tops.items[i]))) {
                tops.items[others++] = tops.items[i];
            } else {
                append(tops.items[i]);
            }
        }
        levelEnds.add(order.size);
        for (int i = 0; i < others; i++) {
            append(tops.items[i]);
            parents.add(edges.target(tops.items[i]));
        }
        for (int from = 0, to = levelEnds.items[0]; ; from = to, to = order.size) {
            appendChildren(from, to);
            if (order.size == to) {
                return;
            }
            levelEnds.add(order.size);
        }
    }

    /** Visits one subtree after another, in the order of their lowest outdated slots, and children in their order. */
    void visitDepthFirst(int slots, Visitor visitor) {
        sort(coverage.outdated);
        findTops(slots);
        for (int i = 0; i < tops.size; i++) {
            int top = tops.items[i];
            for (int slot = top; slot != EdgeTable.NONE; ) {
                if (coverage.covers(slot)) {
                    int parent = edges.target(slot);
                    visitor.visit(slot, coverage.covers(parent) ? parent : EdgeTable.NONE);
                    slot = edges.nextBelow(top, slot);
                } else {
                    slot = edges.nextSkippingSubtree(top, slot);
                }
            }
        }
    }

    private void appendChildren(int from, int to) {
        for (int i = from; i < to; i++) {
            int parent = order.items[i];
            int before = order.size;
            for (int child = edges.firstSource(parent); child != EdgeTable.NONE; child = edges.nextSource(child)) {
                if (coverage.covers(child)) {
                    append(child);
                }
            }
            if (order.size > before) {
                parents.add(parent);
            }
        }
    }

    /** Appends an entity whose parent, if it has one, is the next to be added to {@link #parents}. */
    private void append(int slot) {
        order.add(slot);
        parentIndices.add(parents.size);
    }

    private void findTops(int slots) {
        base += MARKS;
        if (marks.length < slots) {
            marks = new byte[slots + (slots >> 2)];
        } else if (base + MARKS > Byte.MAX_VALUE) {
            Arrays.fill(marks, (byte) 0);
            base = MARKS;
        }
        tops.size = 0;
        IntList outdated = coverage.outdated;
        for (int i = 0; i < outdated.size; i++) {
            mark(outdated.items[i], OUTDATED);
        }
        for (int i = 0; i < outdated.size; i++) {
            int slot = outdated.items[i];
            int parent = edges.target(slot);
            if (markOf(parent) == IN_A_SUBTREE) {
                mark(slot, IN_A_SUBTREE);
            } else if (markOf(slot) == OUTDATED) {
                climb(slot);
            }
        }
    }

    /** Marks the path above an outdated slot, so that no later climb passes over it again, and notes its top if new. */
    private void climb(int slot) {
        int highest = slot;
        int end = edges.target(slot);
        for (; markOf(end) <= OUTDATED && coverage.covers(end); end = edges.target(end)) {
            highest = markOf(end) == OUTDATED ? end : highest;
        }
        boolean isNew = markOf(end) != IN_A_SUBTREE;
        int mark = IN_A_SUBTREE;
        for (int at = slot; at != end; at = edges.target(at)) {
            mark(at, mark);
            mark = isNew && at == highest ? ABOVE_ALL_SUBTREES : mark;
        }
        if (isNew) {
            tops.add(highest);
        }
    }

    private void mark(int slot, int mark) {
        marks[slot] = (byte) (base + mark);
    }

    /** Returns a negative number for a slot that this search has not marked. */
    private int markOf(int slot) {
        return slot == EdgeTable.NONE ? -1 : marks[slot] - base;
    }

    /** {@code Arrays.sort} would allocate a second array for slots that are nearly in order, as these mostly are. */
    private void sort(IntList list) {
        ascending.clear();
        for (int i = 0; i < list.size; i++) {
            ascending.set(list.items[i]);
        }
        list.size = 0;
        for (int slot = ascending.nextSetBit(0); slot >= 0; slot = ascending.nextSetBit(slot + 1)) {
            list.add(slot);
        }
    }
}
