package dev.colonnade.core.type;

import static dev.colonnade.core.type.HiddenClass.signature;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.Function;

/** Generates a type's {@link RowCodec}. */
final class CodecGenerator {
    // The parameters of read, write and store, as locals.
    private static final int CELLS = 1;
    private static final int FIRST = 2;
    private static final int ROW = 3;
    private static final int VALUE = 4;
    private static final int AT = 5;

    private CodecGenerator() {}

    static RowCodec generate(Class<?> type, List<Leaf> leaves, Part root) {
        HiddenClass hidden = new HiddenClass();
        Function<CodeBuilder, RecordCode> emitter = code -> new RecordCode(hidden, code, type, leaves, root);
        return hidden.instantiate(MethodHandles.lookup(), RowCodec.class, type.getSimpleName(), codec -> {
            codec.withMethodBody(
                    "read", signature(Object.class, Cells.class, int.class, int.class), ClassFile.ACC_PUBLIC, code -> {
                        RecordCode value = emitter.apply(code);
                        value.bind(CELLS, RecordCode.loadSegment(code, CELLS), FIRST);
                        value.read(RecordCode.widen(code, ROW));
                        code.areturn();
                    });
            codec.withMethodBody(
                    "readAt", signature(Object.class, ColumnTable.class, int.class), ClassFile.ACC_PUBLIC, code -> {
                        RecordCode value = emitter.apply(code);
                        value.read(value.bindAt(code.parameterSlot(0), code.parameterSlot(1)));
                        code.areturn();
                    });
            codec.withMethodBody(
                    "write",
                    signature(void.class, Cells.class, int.class, int.class, Object.class),
                    ClassFile.ACC_PUBLIC,
                    code -> {
                        RecordCode value = emitter.apply(code);
                        code.aload(VALUE);
                        value.unpack();
                        value.bind(CELLS, RecordCode.loadSegment(code, CELLS), FIRST);
                        value.store(RecordCode.widen(code, ROW));
                        code.return_();
                    });
            codec.withMethodBody(
                    "store",
                    signature(void.class, Cells.class, int.class, int.class, PackedValues.class, int.class),
                    ClassFile.ACC_PUBLIC,
                    code -> {
                        RecordCode value = emitter.apply(code);
                        value.loadPacked(VALUE, AT);
                        value.bind(CELLS, RecordCode.loadSegment(code, CELLS), FIRST);
                        value.store(RecordCode.widen(code, ROW));
                        code.return_();
                    });
            codec.withMethodBody(
                    "pack",
                    signature(void.class, PackedValues.class, Layout.class, Object.class),
                    ClassFile.ACC_PUBLIC,
                    code -> {
                        RecordCode value = emitter.apply(code);
                        code.aload(code.parameterSlot(2));
                        value.unpack();
                        value.storePacked(code.parameterSlot(0), code.parameterSlot(1));
                        code.return_();
                    });
            codec.withMethodBody(
                    "unpack", signature(Object.class, PackedValues.class, int.class), ClassFile.ACC_PUBLIC, code -> {
                        RecordCode value = emitter.apply(code);
                        value.loadPacked(code.parameterSlot(0), code.parameterSlot(1));
                        value.build();
                        code.areturn();
                    });
        });
    }
}
