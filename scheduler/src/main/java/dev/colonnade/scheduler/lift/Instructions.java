package dev.colonnade.scheduler.lift;

import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NopInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;

/** Carries out, on symbolic values, the instructions of one class that do not jump. */
final class Instructions {
    private final Reading reading;
    private final Graph graph;
    private final Heap heap;
    private final Class<?> owner;

    Instructions(Reading reading, Class<?> owner) {
        this.reading = reading;
        this.graph = reading.graph();
        this.heap = reading.heap();
        this.owner = owner;
    }

    void execute(Instruction instruction, Branch branch) {
        switch (instruction) {
            case NopInstruction _ -> {}
            case LoadInstruction load -> branch.push(Objects.requireNonNull(branch.locals.get(load.slot())));
            case StoreInstruction store -> branch.locals.put(store.slot(), branch.pop());
            case IncrementInstruction increment ->
                branch.locals.computeIfPresent(
                        increment.slot(), (_, value) -> graph.apply(Op.ADD, (Node) value, increment.constant()));
            case ConstantInstruction constant -> branch.push(constant(constant));
            case StackInstruction stack -> shuffle(stack.opcode(), branch);
            case OperatorInstruction operator -> branch.push(Arithmetic.operate(graph, operator.opcode(), branch));
            case ConvertInstruction cast -> branch.push(Arithmetic.cast(graph, branch.popNode(), cast.toType()));
            case NewObjectInstruction creation -> branch.push(heap.allocate(resolve(creation.className())));
            case FieldInstruction access -> access(access, branch);
            case InvokeInstruction call -> call(call, branch);
            case ArrayLoadInstruction _ -> {
                Node index = branch.popNode();
                branch.push(heap.element(branch.pop(), index));
            }
            case TypeCheckInstruction check
            when check.opcode() == Opcode.CHECKCAST -> branch.push(heap.cast(branch.pop(), resolve(check.type())));
            case TypeCheckInstruction check ->
                branch.push(graph.integer(heap.isInstance(branch.pop(), resolve(check.type())) ? 1 : 0));
            default -> throw unsupported(instruction.opcode());
        }
    }

    private static Refusal unsupported(Opcode opcode) {
        return new Refusal(
                switch (opcode.kind()) {
                    case THROW_EXCEPTION -> "can throw";
                    case MONITOR -> "takes a lock";
                    case INVOKE_DYNAMIC -> "uses a lambda, a pattern switch, a string or a record's generated method";
                    case ARRAY_STORE, NEW_PRIMITIVE_ARRAY, NEW_REF_ARRAY, NEW_MULTI_ARRAY -> "uses an array";
                    default -> "uses the instruction " + opcode;
                });
    }

    private Value constant(ConstantInstruction instruction) {
        return switch (instruction.constantValue()) {
            case Number number -> graph.constant(instruction.typeKind(), number);
            case ClassDesc type
            when type.isClassOrInterface() -> {
                String descriptor = type.descriptorString();
                yield new Value.ClassLiteral(Members.resolve(descriptor.substring(1, descriptor.length() - 1), owner));
            }
            default -> new Value.Opaque(instruction.opcode() == Opcode.ACONST_NULL ? "null" : "a constant object");
        };
    }

    private static void shuffle(Opcode opcode, Branch branch) {
        switch (opcode) {
            case POP -> branch.popSlots(1);
            case POP2 -> branch.popSlots(2);
            case DUP -> branch.duplicate(1, 0);
            case DUP_X1 -> branch.duplicate(1, 1);
            case DUP_X2 -> branch.duplicate(1, 2);
            case DUP2 -> branch.duplicate(2, 0);
            case DUP2_X1 -> branch.duplicate(2, 1);
            case DUP2_X2 -> branch.duplicate(2, 2);
            default -> branch.stack.addAll(branch.pop(2).reversed());
        }
    }

    private void access(FieldInstruction access, Branch branch) {
        Field field = Members.field(resolve(access.owner()), access.name().stringValue());
        switch (access.opcode()) {
            case GETSTATIC -> branch.push(heap.getStatic(field));
            case GETFIELD -> branch.push(heap.get(branch.pop(), field));
            case PUTFIELD -> {
                Value value = branch.pop();
                heap.put(branch.pop(), field.getName(), value);
            }
            default -> throw new Refusal("writes the field " + field.getName());
        }
    }

    private void call(InvokeInstruction call, Branch branch) {
        MethodTypeDesc type = call.typeSymbol();
        boolean virtual = call.opcode() == Opcode.INVOKEVIRTUAL || call.opcode() == Opcode.INVOKEINTERFACE;
        List<Value> arguments = branch.pop(type.parameterCount() + (call.opcode() == Opcode.INVOKESTATIC ? 0 : 1));
        reading.draws = branch.draws;
        Value result =
                reading.calls().invoke(resolve(call.owner()), call.name().stringValue(), type, virtual, arguments);
        branch.draws = reading.draws;
        if (!type.returnType().equals(ConstantDescs.CD_void)) {
            branch.push(result);
        }
    }

    private Class<?> resolve(ClassEntry entry) {
        return Members.resolve(entry.asInternalName(), owner);
    }
}
