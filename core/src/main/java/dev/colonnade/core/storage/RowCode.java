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
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Straight code that fills one row of a full chunk. Its offsets are constants, so the JIT checks each segment once and
 * needs only a bounds check for each cell. It names no user type, so all worlds share it, and a new one finds it compiled.
 *
 * <p>Cells are listed as three numbers each: where the value is, where the target's column starts, and the width.
 */
final class RowCode {
    /** How many rows are filled by walking a list of cells before code is worth generating. */
    static final int ROWS_BEFORE = Chunk.ROWS;

    static final int MOST_CELLS = 64;

    private static final int MOST_SHARED = 1024;
    private static final Map<List<?>, Object> SHARED = new ConcurrentHashMap<>();

    /** Stores a slot, and packed words from a position on. */
    abstract static class Store {
        abstract void run(MemorySegment to, long toRow, int slot, int[] words, int at);
    }

    /** Copies a row, and returns its slot. */
    abstract static class Copy {
        abstract int run(MemorySegment to, long toRow, MemorySegment from, long fromRow);
    }

    private RowCode() {}

    /** Takes cells whose values are at positions among the words. */
    static Store store(int[] cells) {
        MethodTypeDesc type = signature(void.class, MemorySegment.class, long.class, int.class, int[].class, int.class);
        return shared(Store.class, cells, type, code -> {
            makeExact(code, code.parameterSlot(0));
            set(code, 0, Integer.BYTES, () -> code.iload(code.parameterSlot(2)));
            for (int i = 0; i < cells.length; i += 3) {
                int word = cells[i];
                int width = cells[i + 2];
                set(code, cells[i + 1], width, () -> pushWords(code, word, width));
            }
            code.return_();
        });
    }

    /** Takes cells whose values are in the columns at some offsets. The first is the slot's. */
    static Copy copy(int[] cells) {
        MethodTypeDesc type = signature(int.class, MemorySegment.class, long.class, MemorySegment.class, long.class);
        return shared(Copy.class, cells, type, code -> {
            makeExact(code, code.parameterSlot(0));
            makeExact(code, code.parameterSlot(2));
            pushSource(code, 0, Integer.BYTES);
            int slot = code.allocateLocal(TypeKind.INT);
            code.istore(slot);
            set(code, 0, Integer.BYTES, () -> code.iload(slot));
            for (int i = 3; i < cells.length; i += 3) {
                int offset = cells[i];
                int width = cells[i + 2];
                set(code, cells[i + 1], width, () -> pushSource(code, offset, width));
            }
            code.iload(slot).ireturn();
        });
    }

    private static <T> T shared(Class<T> base, int[] cells, MethodTypeDesc type, Consumer<CodeBuilder> body) {
        if (SHARED.size() >= MOST_SHARED) {
            SHARED.clear();
        }
        return base.cast(SHARED.computeIfAbsent(
                List.of(base, Arrays.toString(cells)),
                _ -> new HiddenClass()
                        .instantiate(
                                MethodHandles.lookup(),
                                base,
                                "cells" + cells.length / 3,
                                generated -> generated.withMethodBody("run", type, ClassFile.ACC_PUBLIC, body))));
    }

    private static void makeExact(CodeBuilder code, int segment) {
        code.aload(segment)
                .invokestatic(describe(Raw.class), "exact", signature(MemorySegment.class, MemorySegment.class))
                .astore(segment);
    }

    private static void pushWords(CodeBuilder code, int word, int width) {
        code.aload(code.parameterSlot(3))
                .iload(code.parameterSlot(4))
                .loadConstant(word)
                .iadd();
        if (width == Long.BYTES) {
            code.invokestatic(describe(PackedValues.class), "getLong", signature(long.class, int[].class, int.class));
        } else {
            code.iaload();
        }
    }

    private static void pushSource(CodeBuilder code, long offset, int width) {
        RecordCode.pushCell(code, code.parameterSlot(2), kindOf(width), code.parameterSlot(3));
        code.loadConstant(offset).ladd();
        RecordCode.getCell(code, kindOf(width));
    }

    private static void set(CodeBuilder code, long offset, int width, Runnable value) {
        RecordCode.pushCell(code, code.parameterSlot(0), kindOf(width), code.parameterSlot(1));
        code.loadConstant(offset).ladd();
        value.run();
        RecordCode.setCell(code, kindOf(width));
    }

    private static LeafKind kindOf(int width) {
        return switch (width) {
            case Long.BYTES -> LeafKind.LONG;
            case Integer.BYTES -> LeafKind.INT;
            case Short.BYTES -> LeafKind.SHORT;
            default -> LeafKind.BYTE;
        };
    }
}
