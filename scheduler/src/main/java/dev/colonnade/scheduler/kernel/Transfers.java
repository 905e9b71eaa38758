package dev.colonnade.scheduler.kernel;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.colonnade.core.pass.StagedLookups;
import dev.colonnade.scheduler.graph.Column;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.kernel.Strip.Scratch;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;

/**
 * The stages that only move values. Scalar stages get their columns through them, because until the JIT has optimised
 * a loop, each access to a segment costs it tens of nanoseconds, and one to an array next to nothing.
 */
final class Transfers {
    private Transfers() {}

    /** Copies a chunk's column to a scratch column. */
    static final class Load extends Stage {
        private final Column column;
        private final Scratch scratch;
        private final ValueLayout layout;

        Load(Column column, Scratch scratch) {
            this.column = column;
            this.scratch = scratch;
            this.layout = layoutOf(column.cell());
        }

        @Override
        void run(Strip strip, int from, int to) {
            Object cells = strip.columns(scratch.kind())[scratch.index()];
            TypeKind cell = column.cell();
            if (cell == TypeKind.REFERENCE) {
                System.arraycopy(
                        Objects.requireNonNull(strip.rows).references(column.index()), strip.first, cells, 0, to);
                return;
            }
            long at = strip.offsets[column.index()] + (long) strip.first * column.width();
            MemorySegment.copy(strip.data, layout, at, buffer(strip, cell, cells), 0, to);
            if (cell == TypeKind.BYTE) {
                widen(strip.bytes, (int[]) cells, to);
            } else if (cell == TypeKind.SHORT) {
                widen(strip.shorts, (int[]) cells, to);
            }
        }

        private static void widen(byte[] narrow, int[] wide, int count) {
            for (int i = 0; i < count; i++) {
                wide[i] = narrow[i];
            }
        }

        private static void widen(short[] narrow, int[] wide, int count) {
            for (int i = 0; i < count; i++) {
                wide[i] = narrow[i];
            }
        }
    }

    /** Copies a scratch column to where the stores go. */
    static final class Store extends Stage {
        private final Column column;
        private final Scratch scratch;
        private final ValueLayout layout;

        Store(Column column, Scratch scratch) {
            this.column = column;
            this.scratch = scratch;
            this.layout = layoutOf(column.cell());
        }

        @Override
        void run(Strip strip, int from, int to) {
            Object cells = strip.columns(scratch.kind())[scratch.index()];
            TypeKind cell = column.cell();
            if (cell == TypeKind.BYTE) {
                narrow((int[]) cells, strip.bytes, to);
            } else if (cell == TypeKind.SHORT) {
                narrow((int[]) cells, strip.shorts, to);
            }
            long at = strip.targetOffsets[column.index()] + (long) strip.targetFirst * column.width();
            MemorySegment.copy(buffer(strip, cell, cells), 0, strip.target, layout, at, to);
        }

        private static void narrow(int[] wide, byte[] narrow, int count) {
            for (int i = 0; i < count; i++) {
                narrow[i] = (byte) wide[i];
            }
        }

        private static void narrow(int[] wide, short[] narrow, int count) {
            for (int i = 0; i < count; i++) {
                narrow[i] = (short) wide[i];
            }
        }
    }

    /** Gives a loop's carried value the column that holds its first or next value. */
    static final class Swap extends Stage {
        private final Scratch a;
        private final Scratch b;

        Swap(Scratch a, Scratch b) {
            this.a = a;
            this.b = b;
        }

        @Override
        void run(Strip strip, int from, int to) {
            Object[] columns = strip.columns(a.kind());
            Object first = columns[a.index()];
            columns[a.index()] = columns[b.index()];
            columns[b.index()] = first;
        }
    }

    /** Notes that the stages before it, which make the guarded stores, were not skipped. */
    static final class NoteGuarded extends Stage {
        @Override
        void run(Strip strip, int from, int to) {
            strip.storedGuarded = true;
        }
    }

    /** One step of a lookup. Its uniform inputs come first among the node's, and the others are in columns. */
    static final class Lookup extends Stage {
        private final Op op;
        private final int first;
        private final int last;
        private final Scratch result;

        Lookup(Op op, int first, int last, Scratch result) {
            this.op = op;
            this.first = first;
            this.last = last;
            this.result = result;
        }

        @Override
        void run(Strip strip, int from, int to) {
            StagedLookups lookups = Objects.requireNonNull(strip.lookups);
            int out = result.index();
            switch (op) {
                case HANDLE -> lookups.handles(strip.ints[first], to, strip.longs[out]);
                case ROW -> lookups.rows(strip.longs[first], to, strip.ints[out]);
                case LOCATE ->
                    lookups.locate(
                            strip.objects[strip.base], strip.longs[first], strip.ints[last], to, strip.ints[out]);
                case LOCATE_SLOT -> lookups.locate(strip.objects[strip.base], strip.ints[first], to, strip.ints[out]);
                case TARGET ->
                    lookups.targets(
                            strip.objects[strip.base], strip.longs[first], strip.ints[last], to, strip.longs[out]);
                default -> {
                    Object type = strip.objects[strip.base];
                    int leaf = (int) strip.bits[strip.base + 1];
                    switch (result.kind()) {
                        case INT -> lookups.read(type, leaf, strip.ints[last], to, strip.ints[out]);
                        case LONG -> lookups.read(type, leaf, strip.ints[last], to, strip.longs[out]);
                        default -> lookups.read(type, leaf, strip.ints[last], to, strip.references[out]);
                    }
                }
            }
        }
    }

    private static Object buffer(Strip strip, TypeKind cell, Object cells) {
        return cell == TypeKind.BYTE ? strip.bytes : cell == TypeKind.SHORT ? strip.shorts : cells;
    }

    private static ValueLayout layoutOf(TypeKind cell) {
        return switch (cell) {
            case BYTE -> JAVA_BYTE;
            case SHORT -> JAVA_SHORT;
            case INT -> JAVA_INT;
            case LONG -> JAVA_LONG;
            case FLOAT -> JAVA_FLOAT;
            default -> JAVA_DOUBLE;
        };
    }
}
