package dev.colonnade.core.lattice;

import dev.colonnade.memory.IntArray;
import dev.colonnade.memory.LongArray;
import dev.colonnade.memory.SlabPool;
import org.jspecify.annotations.Nullable;

/**
 * The agents of each cell, as a treap ordered by kind and then the agent's key. That order depends on no past move, so a restored
 * world has the same one, and a crowded cell costs only the logarithm of its size. A node is an agent's slot plus 1.
 */
final class CellTrees {
    static final int NONE = 0;

    // The fields of a node. All are 0 for an agent that is alone in its cell, or in none.
    private static final int LEFT = 0;
    private static final int RIGHT = 1;
    private static final int DESCENDANTS = 2;
    private static final int FIELDS = 4;

    private final IntArray nodes;

    /** Two for each node: what the owner notes of its cell, and its kind's plane. */
    private final IntArray places;

    /** By node, in a world with identities. Without them a key is a slot. */
    private final @Nullable LongArray keys;

    CellTrees(SlabPool pool, boolean hasKeys) {
        this.keys = hasKeys ? new LongArray(pool) : null;
        this.nodes = new IntArray(pool);
        this.places = new IntArray(pool);
    }

    /** Packs a number for a cell, which is not 0, with a plane. */
    static long place(int cell, int plane) {
        return (long) plane << 32 | Integer.toUnsignedLong(cell);
    }

    /** Returns a node's place, or 0. */
    long placeOf(int node) {
        return places.getPair(2L * node);
    }

    /** Sets the place of a node that is in no tree, or throws for lack of memory. */
    void setPlace(int node, long place) {
        places.reserve(2L * node);
        places.setPair(2L * node, place);
    }

    /** Gives a node that is in no tree its key, or throws for lack of memory. */
    void setKey(int node, long key) {
        if (keys != null) {
            keys.reserve(node);
            keys.set(node, key);
        }
    }

    boolean hasKey(int node, long key) {
        return keys == null || keys.get(node) == key;
    }

    void clear() {
        nodes.clear();
        places.clear();
    }

    void release() {
        nodes.release();
        places.release();
        if (keys != null) {
            keys.release();
        }
    }

    /** Adds a node to a tree and returns the new root. If it throws for lack of memory, the trees must be cleared. */
    int insert(int root, int node) {
        if (root == NONE) {
            return node;
        }
        int side = isBefore(node, root) ? LEFT : RIGHT;
        int child = insert(get(root, side), node);
        int descendants = get(root, DESCENDANTS) + 1;
        if (priority(child) < priority(root)) {
            set(root, side, child);
            set(root, DESCENDANTS, descendants);
            return root;
        }
        int inner = get(child, side ^ 1);
        set(root, side, inner);
        set(root, DESCENDANTS, descendants - size(child) + size(inner));
        set(child, side ^ 1, root);
        set(child, DESCENDANTS, descendants);
        return child;
    }

    /** Takes a node out of its tree and returns the new root. */
    int remove(int root, int node) {
        if (root != node) {
            int side = isBefore(node, root) ? LEFT : RIGHT;
            set(root, side, remove(get(root, side), node));
            set(root, DESCENDANTS, get(root, DESCENDANTS) - 1);
            return root;
        }
        if (get(node, DESCENDANTS) == 0) {
            return NONE;
        }
        int rest = merge(get(node, LEFT), get(node, RIGHT));
        set(node, LEFT, NONE);
        set(node, RIGHT, NONE);
        set(node, DESCENDANTS, 0);
        return rest;
    }

    int size(int root) {
        return root == NONE ? 0 : get(root, DESCENDANTS) + 1;
    }

    /** Returns how many of a tree's nodes have a plane below one. */
    int countBelow(int root, int plane) {
        int count = 0;
        for (int node = root; node != NONE; ) {
            boolean below = planeOf(node) < plane;
            count += below ? size(get(node, LEFT)) + 1 : 0;
            node = get(node, below ? RIGHT : LEFT);
        }
        return count;
    }

    /** Returns whether a tree has a node of a plane. */
    boolean has(int root, int plane) {
        int node = root;
        while (node != NONE && planeOf(node) != plane) {
            node = get(node, planeOf(node) < plane ? RIGHT : LEFT);
        }
        return node != NONE;
    }

    /** Returns the node that has so many before it. */
    int nth(int root, int n) {
        int node = root;
        int left = n;
        for (int before; (before = size(get(node, LEFT))) != left; ) {
            node = get(node, left < before ? LEFT : RIGHT);
            left -= left < before ? 0 : before + 1;
        }
        return node;
    }

    private int merge(int low, int high) {
        if (low == NONE || high == NONE) {
            return low | high;
        }
        int descendants = size(low) + size(high) - 1;
        int root = priority(low) > priority(high) ? low : high;
        if (root == low) {
            set(low, RIGHT, merge(get(low, RIGHT), high));
        } else {
            set(high, LEFT, merge(low, get(high, LEFT)));
        }
        set(root, DESCENDANTS, descendants);
        return root;
    }

    private int planeOf(int node) {
        return (int) (placeOf(node) >>> 32);
    }

    private boolean isBefore(int node, int other) {
        int order = planeOf(node) - planeOf(other);
        if (order == 0 && keys != null) {
            order = Long.compare(keys.get(node), keys.get(other));
        }
        return order == 0 ? node < other : order < 0;
    }

    /** A mix of the bits that no two nodes share. */
    private static int priority(int node) {
        int bits = node * 0x9E3779B9;
        bits = (bits ^ bits >>> 15) * 0x85EBCA6B;
        return bits ^ bits >>> 13;
    }

    private int get(int node, int field) {
        return nodes.get((long) node * FIELDS + field);
    }

    private void set(int node, int field, int value) {
        long at = (long) node * FIELDS + field;
        nodes.reserve(at);
        nodes.set(at, value);
    }
}
