package dev.colonnade.core.loop;

import dev.colonnade.core.type.ClassFiles;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Part;
import dev.colonnade.core.type.Shape;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.management.ManagementFactory;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The parts of an argument that a function can observe, so that its loop need not read the others. Only a chain of
 * accessors on a parameter, such as {@code ball.position().x()}, narrows it: whatever the chain ends at is used whole.
 */
final class Usage {
    static final Usage WHOLE = new Usage(Object.class, List.of()).useWhole();

    /** Whether a record's constructor only stores its arguments, and its accessors only return them. */
    private static final ClassValue<Boolean> PLAIN = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> record) {
            try {
                return isPlain(record, ClassFile.of().parse(ClassFiles.of(record)));
            } catch (IOException | IllegalArgumentException _) {
                return false;
            }
        }
    };

    private final Class<?> type;

    /** One for each of a record's fields, and none for any other value. */
    private final List<Usage> members;

    private boolean whole;

    private Usage(Class<?> type, List<Usage> members) {
        this.type = type;
        this.members = members;
    }

    /** Returns a usage for each of a function's parameters. A context, which follows them, is always passed. */
    static List<Usage> of(Object function, int parameterCount, List<Shape> parameters) {
        try {
            Method writeReplace = function.getClass().getDeclaredMethod("writeReplace");
            // A debugger shows every field, and its hot swap changes which of them the code reads.
            if (function.getClass().isHidden()
                    && writeReplace.trySetAccessible()
                    && writeReplace.invoke(function) instanceof SerializedLambda lambda
                    && !Debugger.IS_PRESENT) {
                return read(lambda, function.getClass().getClassLoader(), parameterCount, parameters);
            }
        } catch (ReflectiveOperationException | IOException | IllegalArgumentException | LinkageError _) {
            // It is no lambda, or its code cannot be had.
        }
        return whole(parameters);
    }

    static List<Usage> whole(List<Shape> parameters) {
        return Collections.nCopies(parameters.size(), WHOLE);
    }

    boolean isUsed() {
        boolean used = whole;
        for (Usage member : members) {
            used |= member.isUsed();
        }
        return used;
    }

    Usage member(int index) {
        return whole ? WHOLE : members.get(index);
    }

    private static List<Usage> read(SerializedLambda lambda, ClassLoader loader, int count, List<Shape> parameters)
            throws ClassNotFoundException, IOException {
        Class<?> owner = Class.forName(lambda.getImplClass().replace('/', '.'), false, loader);
        MethodModel method = find(
                ClassFile.of().parse(ClassFiles.of(owner)),
                lambda.getImplMethodName(),
                lambda.getImplMethodSignature());
        boolean isStatic = method.flags().has(AccessFlag.STATIC);
        List<ClassDesc> declared = method.methodTypeSymbol().parameterList();
        int captured = declared.size() - count;
        // Another method may be overridden.
        if (captured < 0 || !(isStatic || method.flags().has(AccessFlag.PRIVATE))) {
            return whole(parameters);
        }
        int firstLocal = isStatic ? 0 : 1;
        for (ClassDesc value : declared.subList(0, captured)) {
            firstLocal += TypeKind.from(value).slotSize();
        }
        List<Usage> usages = new ArrayList<>();
        for (Shape parameter : parameters) {
            usages.add(unused(parameter));
        }
        List<Instruction> code = instructions(method);
        for (int at = 0; at < code.size(); at++) {
            if (code.get(at) instanceof LoadInstruction load
                    && load.slot() >= firstLocal
                    && load.slot() < firstLocal + usages.size()) {
                usages.get(load.slot() - firstLocal).follow(code, at + 1);
            }
        }
        return usages;
    }

    /** Marks what the code from an instruction on does with this value, which is on top of the stack. */
    private void follow(List<Instruction> code, int at) {
        RecordComponent[] fields = members.isEmpty() || whole ? new RecordComponent[0] : type.getRecordComponents();
        for (int i = 0; i < fields.length; i++) {
            if (reads(code.get(at), fields[i])) {
                members.get(i).follow(code, at + 1);
                return;
            }
        }
        useWhole();
    }

    private Usage useWhole() {
        whole = true;
        return this;
    }

    private static Usage unused(Shape shape) {
        return switch (shape) {
            case Shape.Own _ -> new Usage(Object.class, List.of());
            case Layout layout -> unused(layout.root());
            case Shape.Maybe maybe -> unused(maybe.layout()).isUsed() ? WHOLE : new Usage(Object.class, List.of());
            case Shape.Group group -> {
                List<Usage> members = new ArrayList<>();
                for (Shape member : group.members()) {
                    members.add(unused(member));
                }
                yield unused(group.handles().type(), members);
            }
        };
    }

    private static Usage unused(Part part) {
        if (!(part instanceof Part.Nested record)) {
            return new Usage(Object.class, List.of());
        }
        List<Usage> members = new ArrayList<>();
        for (Part field : record.fields()) {
            members.add(unused(field));
        }
        return unused(record.handles().type(), members);
    }

    /** A record with code of its own is built from its true fields even if the function ignores it: it may throw. */
    private static Usage unused(Class<?> record, List<Usage> members) {
        return PLAIN.get(record) ? new Usage(record, members) : WHOLE;
    }

    private static boolean isPlain(Class<?> record, ClassModel file) {
        RecordComponent[] fields = record.getRecordComponents();
        Class<?>[] types = new Class<?>[fields.length];
        for (int i = 0; i < fields.length; i++) {
            types[i] = fields[i].getType();
        }
        List<Instruction> constructor = instructions(find(file, "<init>", descriptor(void.class, types)));
        // The call of Record's constructor, three instructions for each field, and the return.
        boolean plain = constructor.size() == 3 * fields.length + 3
                && constructor.get(1) instanceof InvokeInstruction call
                && call.owner().asInternalName().equals("java/lang/Record");
        int local = 1;
        for (int i = 0; plain && i < fields.length; i++) {
            List<Instruction> accessor = instructions(find(file, fields[i].getName(), descriptor(types[i])));
            plain = loads(constructor.get(3 * i + 2), 0)
                    && loads(constructor.get(3 * i + 3), local)
                    && accesses(constructor.get(3 * i + 4), Opcode.PUTFIELD, fields[i])
                    && loads(accessor.get(0), 0)
                    && accesses(accessor.get(1), Opcode.GETFIELD, fields[i])
                    && accessor.get(2) instanceof ReturnInstruction;
            local += TypeKind.from(types[i]).slotSize();
        }
        return plain;
    }

    private static boolean loads(Instruction instruction, int local) {
        return instruction instanceof LoadInstruction load && load.slot() == local;
    }

    private static boolean reads(Instruction instruction, RecordComponent field) {
        return accesses(instruction, Opcode.GETFIELD, field)
                || (instruction instanceof InvokeInstruction call
                        && call.opcode() == Opcode.INVOKEVIRTUAL
                        && call.name().equalsString(field.getName())
                        && call.type().equalsString(descriptor(field.getType())));
    }

    private static boolean accesses(Instruction instruction, Opcode opcode, RecordComponent field) {
        return instruction instanceof FieldInstruction access
                && access.opcode() == opcode
                && access.name().equalsString(field.getName());
    }

    private static String descriptor(Class<?> result, Class<?>... parameters) {
        return MethodType.methodType(result, parameters).toMethodDescriptorString();
    }

    private static MethodModel find(ClassModel file, String name, String descriptor) {
        for (MethodModel method : file.methods()) {
            if (method.methodName().equalsString(name) && method.methodType().equalsString(descriptor)) {
                return method;
            }
        }
        throw new IllegalArgumentException("The class inherits the method");
    }

    private static List<Instruction> instructions(MethodModel method) {
        if (method.code().isEmpty()) {
            throw new IllegalArgumentException("The method is native or abstract");
        }
        List<Instruction> instructions = new ArrayList<>();
        for (CodeElement element : method.code().get().elementList()) {
            if (element instanceof Instruction instruction) {
                instructions.add(instruction);
            }
        }
        return instructions;
    }

    /** Whether the JVM was started with the debugging agent. */
    private static final class Debugger {
        static final boolean IS_PRESENT = find();

        private Debugger() {}

        private static boolean find() {
            String options =
                    String.join(" ", ProcessHandle.current().info().arguments().orElse(new String[0]));
            // The management beans are slow to load, so they are asked only if the command line may not show all.
            if ((options.isEmpty() || options.contains("@"))
                    && ModuleLayer.boot().findModule("java.management").isPresent()) {
                options = String.join(" ", ManagementFactory.getRuntimeMXBean().getInputArguments());
            }
            boolean found = namesAgent(options);
            for (String variable : new String[] {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}) {
                found |= namesAgent(System.getenv().getOrDefault(variable, ""));
            }
            return found;
        }

        private static boolean namesAgent(String options) {
            return options.contains("-agentlib:jdwp") || options.contains("-Xrunjdwp");
        }
    }
}
