package dev.colonnade.core.storage;

import static dev.colonnade.core.type.HiddenClass.describe;
import static dev.colonnade.core.type.HiddenClass.signature;

import dev.colonnade.core.type.HiddenClass;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.core.type.RecordCode;
import dev.colonnade.memory.Raw;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Stores packed words in the off-heap cells of new rows, in chunks that share their offsets. Once it has filled many
 * single rows of full chunks, its list of cells becomes straight code, in which the JIT checks the segment only once.
 */
public final class RowStore {
    private static final int ROWS_BEFORE_CODE = Chunk.ROWS;
    private static final int MOST_CELLS_IN_CODE = 64;
    private static final int MOST_SHARED = 1024;

    /** The code names no user type, so all worlds share it, and a new one finds it compiled. */
    private static final Map<List<Cell>, Code> SHARED = new ConcurrentHashMap<>();

    /** A leaf's position among a row's words, and its column's offset and width. */
    public record Cell(int word, int offset, int width) {}

    /** The base of the generated classes. */
    abstract static class Code {
        abstract void store(MemorySegment data, long row, int slot, int[] words, int at);
    }

    private final Cell[] cells;
    private int rowsUntilCode = ROWS_BEFORE_CODE;
    private @Nullable Code code;

    public RowStore(List<Cell> cells) {
        this.cells = cells.toArray(new Cell[0]);
    }

    /** Stores one row's slot, and its words from a position on. */
    public void store(Chunk chunk, int row, int slot, int[] words, int at) {
        if (code != null) {
            code.store(chunk.data, row, slot, words, at);
        } else {
            storeByList(chunk, row, slot, words, at);
        }
    }

    /** Stores one leaf's words, which are {@code step} apart, in a chunk's rows from one on. */
    public static void storeColumn(Chunk chunk, int column, int from, int[] words, int at, int step) {
        MemorySegment data = Raw.exact(chunk.data);
        long start = chunk.offsets[column];
        int width = chunk.format.widths[column];
        int word = at;
        for (long row = from, end = chunk.size; row < end; row++, word += step) {
            if (width == Integer.BYTES) {
                data.set(ValueLayout.JAVA_INT_UNALIGNED, start + row * Integer.BYTES, words[word]);
            } else {
                Raw.setBits(data, start + row * width, width, bits(width, words, word));
            }
        }
    }

    private void storeByList(Chunk chunk, int row, int slot, int[] words, int at) {
        MemorySegment data = Raw.exact(chunk.data);
        Raw.setInt(data, (long) row * Integer.BYTES, slot);
        for (Cell cell : cells) {
            Raw.setBits(
                    data, cell.offset + (long) row * cell.width, cell.width, bits(cell.width, words, at + cell.word));
        }
        if (chunk.isFullSize() && cells.length <= MOST_CELLS_IN_CODE && --rowsUntilCode == 0) {
            if (SHARED.size() >= MOST_SHARED) {
                SHARED.clear();
            }
            code = SHARED.computeIfAbsent(List.of(cells), RowStore::generate);
        }
    }

    private static long bits(int width, int[] words, int word) {
        return width == Long.BYTES ? PackedValues.getLong(words, word) : words[word];
    }

    private static Code generate(List<Cell> cells) {
        var type = signature(void.class, MemorySegment.class, long.class, int.class, int[].class, int.class);
        return new HiddenClass()
                .instantiate(
                        MethodHandles.lookup(),
                        Code.class,
                        "cells" + cells.size(),
                        generated -> generated.withMethodBody(
                                "store", type, ClassFile.ACC_PUBLIC, code -> emitStores(code, cells)));
    }

    private static void emitStores(CodeBuilder code, List<Cell> cells) {
        int data = code.parameterSlot(0);
        code.aload(data)
                .invokestatic(describe(Raw.class), "exact", signature(MemorySegment.class, MemorySegment.class))
                .astore(data);
        emitStore(code, 0, Integer.BYTES, () -> code.iload(code.parameterSlot(2)));
        for (Cell cell : cells) {
            emitStore(code, cell.offset, cell.width, () -> {
                code.aload(code.parameterSlot(3)).iload(code.parameterSlot(4));
                code.loadConstant(cell.word).iadd();
                if (cell.width == Long.BYTES) {
                    code.invokestatic(
                            describe(PackedValues.class), "getLong", signature(long.class, int[].class, int.class));
                } else {
                    code.iaload();
                }
            });
        }
        code.return_();
    }

    private static void emitStore(CodeBuilder code, long offset, long width, Runnable value) {
        LeafKind kind =
                width == 8 ? LeafKind.LONG : width == 4 ? LeafKind.INT : width == 2 ? LeafKind.SHORT : LeafKind.BYTE;
        RecordCode.pushCell(code, code.parameterSlot(0), kind, code.parameterSlot(1));
        code.loadConstant(offset).ladd();
        value.run();
        RecordCode.setCell(code, kind);
    }
}
