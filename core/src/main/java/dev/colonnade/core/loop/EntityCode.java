package dev.colonnade.core.loop;

import static dev.colonnade.core.type.HiddenClass.describe;
import static dev.colonnade.core.type.HiddenClass.signature;

import dev.colonnade.core.Entity;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.type.RecordCode;
import dev.colonnade.memory.Raw;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.foreign.MemorySegment;

/**
 * Emits, into one loop, the bytecode that finds each row's entity. The entity table's page is looked up before the
 * loop, so that its checks are made once, and a function that ignores its entity pays little for it.
 */
final class EntityCode {
    private static final ClassDesc CURSOR = describe(Cursor.class);
    private static final ClassDesc TABLE = describe(EntityTable.class);

    private final CodeBuilder code;

    // All of these are locals.
    private final int segment;
    private final int from;
    private final int handles;
    private final int table;
    private final int firstSlot;
    private final int page;

    /** Emits what precedes the loop. The arguments are the locals of the cursor, its memory and the first row. */
    EntityCode(CodeBuilder code, int cursor, int segment, int from) {
        this.code = code;
        this.segment = segment;
        this.from = from;
        this.handles = code.allocateLocal(TypeKind.REFERENCE);
        this.table = code.allocateLocal(TypeKind.REFERENCE);
        this.firstSlot = code.allocateLocal(TypeKind.INT);
        this.page = code.allocateLocal(TypeKind.REFERENCE);
        code.aload(cursor)
                .invokevirtual(CURSOR, "handles", signature(long[].class))
                .astore(handles);
        code.aload(cursor)
                .invokevirtual(CURSOR, "entityTable", signature(EntityTable.class))
                .astore(table);
        readSlot(code, RecordCode.widen(code, from));
        code.istore(firstSlot).aload(table).iload(firstSlot);
        code.invokevirtual(TABLE, "pageOf", signature(MemorySegment.class, int.class))
                .astore(page);
    }

    /** Pushes the entity of the row whose number is in a {@code long} local. */
    void read(int row) {
        code.aload(handles).ifThenElse(Opcode.IFNULL, branch -> lookUp(branch, row), branch -> load(branch, row));
        code.invokestatic(describe(Entity.class), "fromLong", signature(Entity.class, long.class));
    }

    private void lookUp(CodeBuilder branch, int row) {
        branch.aload(table).aload(page).iload(firstSlot);
        readSlot(branch, row);
        branch.invokevirtual(TABLE, "handleNear", signature(long.class, MemorySegment.class, int.class, int.class));
    }

    private void load(CodeBuilder branch, int row) {
        branch.aload(handles).lload(row).l2i().iload(from).isub().laload();
    }

    private void readSlot(CodeBuilder branch, int row) {
        branch.aload(segment).lload(row).loadConstant((long) Integer.BYTES).lmul();
        branch.invokestatic(describe(Raw.class), "getInt", signature(int.class, MemorySegment.class, long.class));
    }
}
