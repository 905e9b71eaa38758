package dev.colonnade.core.propagation;

import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.memory.IntList;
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

    /** How many entities at the start of the order are the subtrees' tops. */
    int topCount;

    /** The parents' slots, once for each run of siblings, and where in the order each such run ends. */
    final IntList parents = new IntList();

    final IntList siblingEnds = new IntList();

    /** By level, the index after that of its last parent. */
    private final IntList parentEnds = new IntList();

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
        order.clear();
        levelEnds.clear();
        parents.clear();
        siblingEnds.clear();
        parentEnds.clear();
        topCount = tops.size();
        int others = 0;
        for (int i = 0; i < tops.size(); i++) {
            if (coverage.covers(edges.target(tops.get(i)))) {
                tops.set(others++, tops.get(i));
            } else {
                order.add(tops.get(i));
            }
        }
        endLevel();
        for (int i = 0; i < others; i++) {
            order.add(tops.get(i));
            endSiblings(edges.target(tops.get(i)));
        }
        for (int from = 0, to = levelEnds.get(0); ; from = to, to = order.size()) {
            appendChildren(from, to);
            if (order.size() == to) {
                return;
            }
            endLevel();
        }
    }

    /** Returns whether every top of the last levels is outdated again. */
    boolean areTopsOutdated(int slots) {
        markOutdated(slots);
        for (int i = 0; i < topCount; i++) {
            if (markOf(order.get(i)) != OUTDATED) {
                return false;
            }
        }
        return true;
    }

    /** Returns the index in {@link #parents} for the entity at a position in the order, which is in a level after 0. */
    int parentIndex(int level, int position) {
        int found = Arrays.binarySearch(
                siblingEnds.array(), parentEnds.get(level - 1), parentEnds.get(level), position + 1);
        return found < 0 ? ~found : found;
    }

    /** Visits one subtree after another, in the order of their lowest outdated slots, and children in their order. */
    void visitDepthFirst(int slots, Visitor visitor) {
        sort(coverage.outdated);
        findTops(slots);
        for (int i = 0; i < tops.size(); i++) {
            int top = tops.get(i);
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
            int parent = order.get(i);
            int before = order.size();
            for (int child = edges.firstSource(parent); child != EdgeTable.NONE; child = edges.nextSource(child)) {
                if (markOf(child) == IN_A_SUBTREE || coverage.covers(child)) {
                    order.add(child);
                }
            }
            if (order.size() > before) {
                endSiblings(parent);
            }
        }
    }

    private void endSiblings(int parent) {
        parents.add(parent);
        siblingEnds.add(order.size());
    }

    private void endLevel() {
        levelEnds.add(order.size());
        parentEnds.add(parents.size());
    }

    private void markOutdated(int slots) {
        base += MARKS;
        if (marks.length < slots) {
            marks = new byte[slots + (slots >> 2)];
        } else if (base + MARKS > Byte.MAX_VALUE) {
            Arrays.fill(marks, (byte) 0);
            base = MARKS;
        }
        IntList outdated = coverage.outdated;
        for (int i = 0; i < outdated.size(); i++) {
            mark(outdated.get(i), OUTDATED);
        }
    }

    private void findTops(int slots) {
        markOutdated(slots);
        tops.clear();
        IntList outdated = coverage.outdated;
        for (int i = 0; i < outdated.size(); i++) {
            int slot = outdated.get(i);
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
        for (int i = 0; i < list.size(); i++) {
            ascending.set(list.get(i));
        }
        list.clear();
        for (int slot = ascending.nextSetBit(0); slot >= 0; slot = ascending.nextSetBit(slot + 1)) {
            list.add(slot);
        }
    }
}
