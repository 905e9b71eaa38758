package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.type.ClassFiles;
import dev.colonnade.core.type.HiddenClass;
import dev.colonnade.core.type.Part;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.RecordComponent;
import java.util.stream.Stream;

/** Finds the types whose constructors only store their arguments, so that loading need not build their values. */
final class Constructors {
    private static final ClassValue<Boolean> ONLY_STORES = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return onlyStores(type);
        }
    };

    private Constructors() {}

    /** Returns whether the constructor of a value, or of a record nested in it, may refuse its fields. */
    static boolean mayRefuse(Part part) {
        return part instanceof Part.Nested record
                && (!ONLY_STORES.get(record.handles().type())
                        || record.fields().stream().anyMatch(Constructors::mayRefuse));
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
                    .anyMatch(code -> code.elementStream()
                            .allMatch(
                                    element -> !(element instanceof Instruction instruction) || isPlain(instruction)));
        } catch (IOException | IllegalArgumentException _) {
            return false;
        }
    }

    private static boolean isPlain(Instruction instruction) {
        return instruction instanceof LoadInstruction
                || instruction.opcode() == Opcode.PUTFIELD
                || instruction.opcode() == Opcode.RETURN
                || (instruction instanceof InvokeInstruction call
                        && call.owner().asInternalName().equals("java/lang/Record"));
    }
}
