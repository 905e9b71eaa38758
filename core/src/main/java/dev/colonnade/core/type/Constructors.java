package dev.colonnade.core.type;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the types whose constructors only store their arguments, so that loading need not build their values. */
public final class Constructors {
    private static final ClassValue<Boolean> ONLY_STORES = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return onlyStores(type);
        }
    };

    private Constructors() {}

    /** Returns whether the constructor of a value, or of a record nested in it, may refuse or change its fields. */
    public static boolean mayInterfere(Part part) {
        return part instanceof Part.Nested record
                && (!ONLY_STORES.get(record.handles().type())
                        || record.fields().stream().anyMatch(Constructors::mayInterfere));
    }

    private static boolean onlyStores(Class<?> type) {
        MethodTypeDesc canonical = HiddenClass.signature(
                void.class,
                Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new));
        try {
            return ClassFile.of().parse(ClassFiles.of(type)).methods().stream()
                    .filter(method -> method.methodName().equalsString(ConstantDescs.INIT_NAME)
                            && method.methodTypeSymbol().equals(canonical))
                    .flatMap(method -> method.code().stream())
                    .anyMatch(code -> onlyStores(
                            type,
                            code.elementStream()
                                    .filter(Instruction.class::isInstance)
                                    .map(Instruction.class::cast)
                                    .toList()));
        } catch (IOException | IllegalArgumentException _) {
            return false;
        }
    }

    /** Loads and stores alone can still put an argument into another's field. */
    private static boolean onlyStores(Class<?> type, List<Instruction> code) {
        Map<String, Integer> locals = new HashMap<>();
        int local = 1;
        for (RecordComponent field : type.getRecordComponents()) {
            locals.put(field.getName(), local);
            local += TypeKind.from(field.getType()).slotSize();
        }
        return code.stream().allMatch(Constructors::isPlain)
                && IntStream.range(1, code.size())
                        .allMatch(at -> !(code.get(at) instanceof FieldInstruction store)
                                || (code.get(at - 1) instanceof LoadInstruction load
                                        && load.slot()
                                                == locals.getOrDefault(
                                                        store.name().stringValue(), -1)));
    }

    private static boolean isPlain(Instruction instruction) {
        return instruction instanceof LoadInstruction
                || instruction.opcode() == Opcode.PUTFIELD
                || instruction.opcode() == Opcode.RETURN
                || (instruction instanceof InvokeInstruction call
                        && call.owner().asInternalName().equals("java/lang/Record"));
    }
}
