package dev.colonnade.scheduler.graph;

import java.lang.classfile.TypeKind;

/** Finds the range of a whole number from those of its inputs. A check that the range decides needs no exit. */
final class Bounds {
    private Bounds() {}

    static void set(Node node) {
        boolean isInt = node.kind() == TypeKind.INT;
        node.low = isInt ? Integer.MIN_VALUE : Long.MIN_VALUE;
        node.high = isInt ? Integer.MAX_VALUE : Long.MAX_VALUE;
        if (!node.isWhole()) {
            return;
        }
        if (node.isConstant()) {
            narrow(node, node.bits(), node.bits());
        } else if (node.op() == Op.CONVERT && node.input(0).isWhole()) {
            narrow(node, node.input(0).low, node.input(0).high);
        } else if (node.op().isArithmetic() && node.inputs().size() >= 2) {
            combine(node, node.input(node.inputs().size() - 2), node.inputs().getLast());
        }
    }

    private static void combine(Node node, Node a, Node b) {
        // Only the sums and products of ints are sure to fit a long.
        boolean isInt = node.kind() == TypeKind.INT;
        switch (node.op()) {
            case SELECT -> narrow(node, Math.min(a.low, b.low), Math.max(a.high, b.high));
            case MIN -> narrow(node, Math.min(a.low, b.low), Math.min(a.high, b.high));
            case MAX -> narrow(node, Math.max(a.low, b.low), Math.max(a.high, b.high));
            case AND -> {
                if (a.low >= 0 || b.low >= 0) {
                    narrow(node, 0, Math.min(a.low >= 0 ? a.high : node.high, b.low >= 0 ? b.high : node.high));
                }
            }
            case REM -> {
                if (b.low > 0) {
                    narrow(node, a.low >= 0 ? 0 : 1 - b.high, b.high - 1);
                }
            }
            case USHR -> {
                if (isInt && b.isConstant()) {
                    narrow(node, 0, 0xFFFF_FFFFL >>> (b.bits() & 31));
                }
            }
            case ADD -> {
                if (isInt) {
                    narrow(node, a.low + b.low, a.high + b.high);
                }
            }
            case SUB -> {
                if (isInt) {
                    narrow(node, a.low - b.high, a.high - b.low);
                }
            }
            case MUL -> {
                if (isInt && a.low >= 0 && b.low >= 0) {
                    narrow(node, a.low * b.low, a.high * b.high);
                }
            }
            default -> {}
        }
    }

    /** Takes a range unless it leaves the kind's own, where the value would wrap around. */
    static void narrow(Node node, long low, long high) {
        if (low >= node.low && high <= node.high) {
            node.low = low;
            node.high = high;
        }
    }
}
