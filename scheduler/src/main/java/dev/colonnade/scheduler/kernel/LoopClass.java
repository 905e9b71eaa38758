package dev.colonnade.scheduler.kernel;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.colonnade.memory.Raw;
import dev.colonnade.scheduler.lift.Column;
import dev.colonnade.scheduler.lift.Node;
import dev.colonnade.scheduler.lift.Op;
import dev.colonnade.scheduler.lift.Program;
import dev.colonnade.scheduler.lift.Refusal;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The frame that scalar and vector loops share: the hidden class, the loop over rows and the addresses of cells. */
final class LoopClass {
    static final ClassDesc SEGMENT = describe(MemorySegment.class);
    static final ClassDesc RAW = describe(Raw.class);

    private static final MethodTypeDesc RUN =
            MethodTypeDesc.of(CD_int, SEGMENT, CD_int.arrayType(), CD_long.arrayType(), CD_int, CD_int);
    private static final int DATA = 1;
    private static final int OFFSETS = 2;
    private static final int UNIFORMS = 3;
    private static final int FROM = 4;
    private static final int TO = 5;

    // HotSpot inlines no method longer than the first figure, and compiles none longer than the second.
    private static final int INLINE_LIMIT = 325;
    private static final int COMPILE_LIMIT = 8000;

    private final CodeBuilder code;
    private final int row;
    private final Map<Column, Integer> bases = new HashMap<>();

    private LoopClass(CodeBuilder code) {
        this.code = code;
        // With an int counter the JIT keeps every bounds check in the loop.
        this.row = code.allocateLocal(TypeKind.LONG);
    }

    /**
     * Generates a loop.
     *
     * @throws Refusal if the JIT would never compile it
     */
    static RowLoop define(String name, Consumer<LoopClass> body) {
        ClassDesc self = ClassDesc.of(LoopClass.class.getPackageName(), name);
        byte[] bytes = ClassFile.of()
                .build(
                        self,
                        type -> type.withFlags(ClassFile.ACC_FINAL)
                                .withInterfaceSymbols(describe(RowLoop.class))
                                .withMethodBody(
                                        INIT_NAME,
                                        MTD_void,
                                        0,
                                        code -> code.aload(0)
                                                .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                                .return_())
                                .withMethodBody(
                                        "run", RUN, ClassFile.ACC_PUBLIC, code -> body.accept(new LoopClass(code))));
        var run = ClassFile.of().parse(bytes).methods().getLast().code().orElseThrow();
        if (((CodeAttribute) run).codeLength() > COMPILE_LIMIT) {
            throw new Refusal("its loop would be too long for the JIT to compile");
        }
        try {
            Class<?> loop =
                    MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            return (RowLoop) loop.getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    static ClassDesc describe(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }

    CodeBuilder code() {
        return code;
    }

    /** Emits the loop, which advances by {@code step} rows for as long as {@code span} rows remain. */
    void forRows(Program program, int step, int span, Runnable body) {
        // Inlined, the loop would be compiled again with each caller, and there it might run out of room and allocate.
        for (int i = 0; i < INLINE_LIMIT; i++) {
            code.nop();
        }
        code.aload(DATA)
                .invokestatic(RAW, "exact", MethodTypeDesc.of(SEGMENT, SEGMENT))
                .astore(DATA);
        columns(program).forEach(this::loadBase);
        code.iinc(TO, 1 - span).iload(FROM).i2l().lstore(row);
        Label done = code.newLabel();
        Label next = code.newBoundLabel();
        code.lload(row).iload(TO).i2l().lcmp().ifge(done);
        body.run();
        code.lload(row).loadConstant((long) step).ladd().lstore(row).goto_(next);
        code.labelBinding(done).lload(row).l2i().ireturn();
    }

    /** Returns the columns that a program loads or stores. */
    static Stream<Column> columns(Program program) {
        return Stream.concat(
                        program.nodes().stream()
                                .filter(node -> node.op() == Op.LOAD)
                                .map(Node::column),
                        program.stores().stream().map(Program.Store::column))
                .distinct();
    }

    void pushData() {
        code.aload(DATA);
    }

    /** Pushes the byte offset of the current row's cell. */
    void pushOffset(Column column) {
        code.lload(row).loadConstant((long) column.width()).lmul();
        code.lload(Objects.requireNonNull(bases.get(column))).ladd();
    }

    void pushUniformBits(int slot) {
        code.aload(UNIFORMS).loadConstant(slot).laload();
    }

    private void loadBase(Column column) {
        int local = code.allocateLocal(TypeKind.LONG);
        code.aload(OFFSETS).loadConstant(column.index()).iaload().i2l().lstore(local);
        bases.put(column, local);
    }
}
