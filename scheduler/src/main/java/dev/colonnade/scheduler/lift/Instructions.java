package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Arithmetic;
import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.reflect.Field;
import java.util.List;

/** Carries out, on symbolic values, the instructions of one class that do not jump. */
final class Instructions {
    private final Reading reading;
    private final Graph graph;
    private final Heap heap;
    private final Class<?> owner;

    Instructions(Reading reading, Class<?> owner) {
        this.reading = reading;
        this.graph = reading.graph;
        this.heap = reading.heap;
        this.owner = owner;
    }

    void execute(Instruction instruction, Branch branch) {
        Opcode opcode = instruction.opcode();
        switch (opcode.kind()) {
            case NOP -> {}
            case LOAD -> branch.push(branch.local(((LoadInstruction) instruction).slot()));
            case STORE -> branch.locals.put(((StoreInstruction) instruction).slot(), branch.pop());
            case INCREMENT -> increment((IncrementInstruction) instruction, branch);
            case CONSTANT -> branch.push(constant((ConstantInstruction) instruction));
            case STACK -> shuffle(opcode, branch);
            case OPERATOR -> branch.push(Operators.operate(reading, opcode, branch));
            case CONVERT -> branch.push(graph.convert(branch.popNode(), ((ConvertInstruction) instruction).toType()));
            case NEW_OBJECT ->
                branch.push(heap.allocate(
                        resolve(((NewObjectInstruction) instruction).className().asSymbol())));
            case FIELD_ACCESS -> access((FieldInstruction) instruction, branch);
            case INVOKE -> call((InvokeInstruction) instruction, branch);
            case INVOKE_DYNAMIC -> {
                InvokeDynamicInstruction call = (InvokeDynamicInstruction) instruction;
                List<Value> arguments = branch.pop(call.typeSymbol().parameterCount());
                branch.push(DynamicCalls.read(reading, owner, call, arguments));
            }
            case TYPE_CHECK -> {
                Class<?> type =
                        resolve(((TypeCheckInstruction) instruction).type().asSymbol());
                if (opcode == Opcode.CHECKCAST) {
                    branch.push(heap.cast(branch.pop(), type));
                } else {
                    branch.push(graph.flag(heap.isInstance(branch.pop(), type)));
                }
            }
            case ARRAY_LOAD -> {
                Node index = branch.popNode();
                branch.push(reading.arrays.read(branch.pop(), index, ((ArrayLoadInstruction) instruction).typeKind()));
            }
            case ARRAY_STORE -> {
                Value value = branch.pop();
                Node index = branch.popNode();
                reading.arrays.write(branch.pop(), index, value, ((ArrayStoreInstruction) instruction).typeKind());
            }
            case NEW_REF_ARRAY -> {
                ClassDesc element = ((NewReferenceArrayInstruction) instruction)
                        .componentType()
                        .asSymbol();
                branch.push(ArrayAccess.create(resolve(element), branch.popNode()));
            }
            case THROW_EXCEPTION -> throw new Refusal(Refusal.Outcome.THROWS, "throws");
            case MONITOR -> throw new Refusal("takes a lock; use a reduction or an event");
            default -> throw new Refusal("makes an array; use a record, or a static final table");
        }
    }

    private void increment(IncrementInstruction increment, Branch branch) {
        Node sum = graph.apply(Op.ADD, Value.node(branch.local(increment.slot())), increment.constant());
        branch.locals.put(increment.slot(), new Value.Primitive(sum));
    }

    private Value constant(ConstantInstruction instruction) {
        ConstantDesc value = instruction.constantValue();
        if (value instanceof Number number) {
            return new Value.Primitive(graph.constant(instruction.typeKind(), Arithmetic.unbox(number)));
        }
        if (value instanceof ClassDesc type) {
            return Value.Reference.constant(graph, resolve(type));
        }
        if (value instanceof String text) {
            return Value.Reference.constant(graph, text.intern());
        }
        if (instruction.opcode() == Opcode.ACONST_NULL) {
            return Value.Reference.constant(graph, null);
        }
        throw new Refusal("uses a constant that an agent or a compiler computes; run without the agent");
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
        Opcode opcode = access.opcode();
        String name = access.name().stringValue();
        if (opcode == Opcode.PUTFIELD || opcode == Opcode.PUTSTATIC) {
            Value value = branch.pop();
            heap.put(opcode == Opcode.PUTFIELD ? branch.pop() : Value.Given.VOID, name, value);
            return;
        }
        Field field = Members.field(
                resolve(access.owner().asSymbol()), name, access.typeSymbol(), opcode == Opcode.GETSTATIC);
        branch.push(opcode == Opcode.GETSTATIC ? heap.getStatic(field) : heap.get(branch.pop(), field));
    }

    private void call(InvokeInstruction instruction, Branch branch) {
        Call.Kind kind = switch (instruction.opcode()) {
            case INVOKESTATIC -> Call.Kind.STATIC;
            case INVOKESPECIAL -> Call.Kind.DIRECT;
            default -> Call.Kind.VIRTUAL;
        };
        Class<?> target = resolve(instruction.owner().asSymbol());
        Call call = new Call(kind, target, instruction.name().stringValue(), instruction.typeSymbol());
        List<Value> arguments = branch.pop(call.type().parameterCount() + (call.hasReceiver() ? 1 : 0));
        Value result = call.hasReceiver() && arguments.getFirst() instanceof Value.ListCursor cursor
                ? reading.arrays.iterate(call, cursor, branch)
                : reading.calls.invoke(call, arguments);
        if (!call.type().returnType().equals(ConstantDescs.CD_void)) {
            branch.push(result);
        }
    }

    private Class<?> resolve(ClassDesc type) {
        return Members.resolve(type, owner);
    }
}
