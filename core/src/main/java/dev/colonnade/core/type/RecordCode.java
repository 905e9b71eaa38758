package dev.colonnade.core.type;

import static dev.colonnade.core.type.HiddenClass.describe;
import static dev.colonnade.core.type.HiddenClass.signature;

import dev.colonnade.core.Entity;
import dev.colonnade.memory.Raw;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Locale;

/** Emits, into one method, the bytecode that moves one type's values between records and a row of columns. */
public final class RecordCode {
    private static final ClassDesc CELLS = describe(Cells.class);
    private static final ClassDesc TABLE = describe(ColumnTable.class);
    private static final ClassDesc SEGMENT = describe(MemorySegment.class);
    private static final ClassDesc PACKED = describe(PackedValues.class);
    private static final ClassDesc ENTITY = describe(Entity.class);

    /** In place of a row's local: the leaves are in {@link #values}. */
    private static final int NO_ROW = -1;

    private final HiddenClass hidden;
    private final CodeBuilder code;
    private final String typeName;
    private final List<Leaf> leaves;
    private final Part root;

    /** Per leaf, the local that holds its column: an offset, or the array of a reference column. */
    private final int[] columns;

    /** Per leaf, the local that holds its value between {@link #unpack} and {@link #store}. */
    private final int[] values;

    private int segment;

    public RecordCode(HiddenClass hidden, CodeBuilder code, Class<?> type, List<Leaf> leaves, Part root) {
        this.hidden = hidden;
        this.code = code;
        this.typeName = type.getSimpleName();
        this.leaves = leaves;
        this.root = root;
        this.columns = new int[leaves.size()];
        this.values = new int[leaves.size()];
    }

    /** Loads the memory of the {@link Cells} in a local, and returns the new local that holds it. */
    public static int loadSegment(CodeBuilder code, int cells) {
        int segment = code.allocateLocal(TypeKind.REFERENCE);
        code.aload(cells).getfield(CELLS, "data", SEGMENT);
        code.invokestatic(describe(Raw.class), "exact", MethodTypeDesc.of(SEGMENT, SEGMENT))
                .astore(segment);
        return segment;
    }

    /** Copies an {@code int} local to a new {@code long} one, and returns that. */
    public static int widen(CodeBuilder code, int local) {
        int wide = code.allocateLocal(TypeKind.LONG);
        code.iload(local).i2l().lstore(wide);
        return wide;
    }

    /** Pushes a segment, a kind's value layout, and a row's distance from the start of its column. */
    public static void pushCell(CodeBuilder code, int segment, LeafKind kind, int row) {
        String name =
                "JAVA_" + kind.carrier().getName().toUpperCase(Locale.ROOT) + (kind.width() > 1 ? "_UNALIGNED" : "");
        code.aload(segment).getstatic(describe(ValueLayout.class), name, layoutType(kind));
        code.lload(row).loadConstant((long) kind.width()).lmul();
    }

    /** Pops a segment, a value layout and an offset, and pushes the value there. */
    public static void getCell(CodeBuilder code, LeafKind kind) {
        code.invokeinterface(
                SEGMENT, "get", MethodTypeDesc.of(describe(kind.carrier()), layoutType(kind), ConstantDescs.CD_long));
    }

    /** Pops a segment, a value layout, an offset and a value, and stores that. */
    public static void setCell(CodeBuilder code, LeafKind kind) {
        code.invokeinterface(
                SEGMENT,
                "set",
                MethodTypeDesc.of(
                        ConstantDescs.CD_void, layoutType(kind), ConstantDescs.CD_long, describe(kind.carrier())));
    }

    /** Looks the columns up, once for any number of rows. The arguments are locals. */
    public void bind(int cells, int segmentLocal, int firstColumn) {
        segment = segmentLocal;
        for (int leaf = 0; leaf < columns.length; leaf++) {
            boolean reference = leaves.get(leaf).kind() == LeafKind.REFERENCE;
            TypeKind kind = reference ? TypeKind.REFERENCE : TypeKind.INT;
            columns[leaf] = code.allocateLocal(kind);
            code.aload(cells);
            code.getfield(
                    CELLS, reference ? "references" : "offsets", describe(reference ? Object[][].class : int[].class));
            code.iload(firstColumn).loadConstant(leaf).iadd().arrayLoad(kind).storeLocal(kind, columns[leaf]);
        }
    }

    /** Looks up the columns of a location in a {@link ColumnTable}, both in locals, and returns the row's new local. */
    int bindAt(int table, int location) {
        segment = code.allocateLocal(TypeKind.REFERENCE);
        code.aload(table).iload(location);
        code.invokevirtual(TABLE, "segmentAt", signature(MemorySegment.class, int.class))
                .astore(segment);
        for (int leaf = 0; leaf < columns.length; leaf++) {
            columns[leaf] = code.allocateLocal(TypeKind.INT);
            if (leaves.get(leaf).kind() == LeafKind.REFERENCE) {
                code.aload(table).iload(location).loadConstant(leaf);
                code.invokevirtual(TABLE, "referencesAt", signature(Object[].class, int.class, int.class))
                        .astore(columns[leaf]);
            } else {
                code.loadConstant(ColumnTable.fullStart(leaves, leaf)).istore(columns[leaf]);
            }
        }
        Label bound = code.newLabel();
        code.aload(segment).invokeinterface(SEGMENT, "byteSize", signature(long.class));
        code.loadConstant((long) ColumnTable.fullStart(leaves, leaves.size()))
                .lcmp()
                .ifeq(bound);
        for (int leaf = 0; leaf < columns.length; leaf++) {
            if (leaves.get(leaf).kind() != LeafKind.REFERENCE) {
                code.aload(table).iload(location).loadConstant(leaf);
                code.invokevirtual(TABLE, "startAt", signature(int.class, int.class, int.class))
                        .istore(columns[leaf]);
            }
        }
        code.labelBinding(bound);
        int row = code.allocateLocal(TypeKind.LONG);
        code.iload(location).loadConstant(Cells.ROW_MASK).iand().i2l().lstore(row);
        return row;
    }

    /** Pushes the value of the row whose number is in a {@code long} local. */
    public void read(int row) {
        read(root, row);
    }

    /** Pops a value and takes it apart, so that all that can throw has run before the first store. */
    public void unpack() {
        unpack(root);
    }

    /** Stores the unpacked value. */
    public void store(int row) {
        for (int leaf = 0; leaf < values.length; leaf++) {
            LeafKind kind = leaves.get(leaf).kind();
            address(leaf, row);
            code.loadLocal(TypeKind.from(kind.carrier()), values[leaf]);
            if (kind == LeafKind.REFERENCE) {
                code.aastore();
            } else {
                setCell(code, kind);
            }
        }
    }

    /** As {@link #read(int)}, for one part of the value. */
    public void read(Part part, int row) {
        if (part instanceof Part.Nested nested) {
            hidden.call(code, nested.handles().constructor(), () -> {
                for (Part field : nested.fields()) {
                    read(field, row);
                }
            });
        } else {
            readLeaf(((Part.Cell) part).leaf(), row);
        }
    }

    /** Adds the unpacked value to the {@link PackedValues} in a local. Another holds the value's layout. */
    void storePacked(int packed, int layout) {
        int at = code.allocateLocal(TypeKind.INT);
        code.aload(packed)
                .aload(layout)
                .invokevirtual(PACKED, "push", signature(int.class, Layout.class))
                .istore(at);
        int words = loadWords(packed);
        for (int leaf = 0, word = 0;
                leaf < values.length;
                word += leaves.get(leaf++).kind().words()) {
            LeafKind kind = leaves.get(leaf).kind();
            packedAddress(kind, packed, words, at, word);
            code.loadLocal(TypeKind.from(kind.carrier()), values[leaf]);
            if (kind == LeafKind.FLOAT) {
                code.invokestatic(ConstantDescs.CD_Float, "floatToRawIntBits", signature(int.class, float.class));
            } else if (kind == LeafKind.DOUBLE) {
                code.invokestatic(ConstantDescs.CD_Double, "doubleToRawLongBits", signature(long.class, double.class));
            }
            if (kind.words() == 2) {
                code.invokestatic(PACKED, "setLong", signature(void.class, int[].class, int.class, long.class));
            } else {
                code.arrayStore(kind == LeafKind.REFERENCE ? TypeKind.REFERENCE : TypeKind.INT);
            }
        }
    }

    /** Takes the leaves from a position of {@link PackedValues}, as {@link #unpack} does from a record. */
    void loadPacked(int packed, int at) {
        int words = loadWords(packed);
        for (int leaf = 0, word = 0;
                leaf < values.length;
                word += leaves.get(leaf++).kind().words()) {
            LeafKind kind = leaves.get(leaf).kind();
            packedAddress(kind, packed, words, at, word);
            if (kind.words() == 2) {
                code.invokestatic(PACKED, "getLong", signature(long.class, int[].class, int.class));
            } else {
                code.arrayLoad(kind == LeafKind.REFERENCE ? TypeKind.REFERENCE : TypeKind.INT);
            }
            if (kind == LeafKind.FLOAT) {
                code.invokestatic(ConstantDescs.CD_Float, "intBitsToFloat", signature(float.class, int.class));
            } else if (kind == LeafKind.DOUBLE) {
                code.invokestatic(ConstantDescs.CD_Double, "longBitsToDouble", signature(double.class, long.class));
            }
            TypeKind carrier = TypeKind.from(kind.carrier());
            values[leaf] = code.allocateLocal(carrier);
            code.storeLocal(carrier, values[leaf]);
        }
    }

    /** Pushes the value whose leaves {@link #loadPacked} took. */
    void build() {
        read(root, NO_ROW);
    }

    private int loadWords(int packed) {
        int words = code.allocateLocal(TypeKind.REFERENCE);
        code.aload(packed).getfield(PACKED, "words", describe(int[].class)).astore(words);
        return words;
    }

    /** Pushes the array and the index of a packed leaf. */
    private void packedAddress(LeafKind kind, int packed, int words, int at, int word) {
        if (kind == LeafKind.REFERENCE) {
            code.aload(packed).getfield(PACKED, "references", describe(Object[].class));
        } else {
            code.aload(words);
        }
        code.iload(at).loadConstant(word).iadd();
    }

    private void readLeaf(int leaf, int row) {
        LeafKind kind = leaves.get(leaf).kind();
        if (kind == LeafKind.ENUM) {
            hidden.load(code, leaves.get(leaf).type().getEnumConstants(), Object[].class);
        }
        if (row == NO_ROW) {
            code.loadLocal(TypeKind.from(kind.carrier()), values[leaf]);
        } else if (kind == LeafKind.REFERENCE) {
            address(leaf, row);
            code.aaload();
        } else {
            address(leaf, row);
            getCell(code, kind);
        }
        switch (kind) {
            case ENUM -> code.loadConstant(0xFF).iand().aaload();
            case ENTITY -> code.invokestatic(ENTITY, "fromLong", signature(Entity.class, long.class));
            // Raw writes can leave any byte here. Without a branch: 1 unless it is 0.
            case BOOLEAN -> code.dup().ineg().ior().loadConstant(31).iushr();
            default -> {}
        }
    }

    private void unpack(Part part) {
        if (part instanceof Part.Nested nested) {
            int value = code.allocateLocal(TypeKind.REFERENCE);
            requirePresent(nested.path());
            code.astore(value);
            for (int field = 0; field < nested.fields().size(); field++) {
                hidden.call(code, nested.handles().accessors().get(field), () -> code.aload(value));
                unpack(nested.fields().get(field));
            }
        } else {
            unpackLeaf(((Part.Cell) part).leaf());
        }
    }

    private void unpackLeaf(int leaf) {
        LeafKind kind = leaves.get(leaf).kind();
        if (kind == LeafKind.ENUM) {
            requirePresent(leaves.get(leaf).path());
            code.checkcast(ConstantDescs.CD_Enum)
                    .invokevirtual(ConstantDescs.CD_Enum, "ordinal", signature(int.class))
                    .i2b();
        } else if (kind == LeafKind.ENTITY) {
            requirePresent(leaves.get(leaf).path());
            code.checkcast(ENTITY).invokevirtual(ENTITY, "toLong", signature(long.class));
        }
        TypeKind carrier = TypeKind.from(kind.carrier());
        values[leaf] = code.allocateLocal(carrier);
        code.storeLocal(carrier, values[leaf]);
    }

    /** The test is made in place: a call that the JIT left in would force the record to be allocated. */
    private void requirePresent(String path) {
        Label present = code.newLabel();
        code.dup().ifnonnull(present);
        code.aconst_null().loadConstant(path.isEmpty() ? typeName : typeName + "." + path);
        code.invokestatic(describe(RowCodec.class), "present", signature(Object.class, Object.class, String.class));
        code.pop().labelBinding(present);
    }

    /**
     * Pushes all that an access needs but the value. The segment is called directly, not through {@link Raw}, because
     * the JIT always inlines the segment's own methods, however large the loop.
     */
    private void address(int leaf, int row) {
        LeafKind kind = leaves.get(leaf).kind();
        if (kind == LeafKind.REFERENCE) {
            code.aload(columns[leaf]).lload(row).l2i();
            return;
        }
        pushCell(code, segment, kind, row);
        code.iload(columns[leaf]).i2l().ladd();
    }

    private static ClassDesc layoutType(LeafKind kind) {
        String carrier = kind.carrier().getName();
        return describe(ValueLayout.class)
                .nested("Of" + Character.toUpperCase(carrier.charAt(0)) + carrier.substring(1));
    }
}
