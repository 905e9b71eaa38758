package dev.colonnade.scheduler.lift;

import dev.colonnade.core.Entity;
import dev.colonnade.scheduler.clock.Draws;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns the control flow of one call into masks. With only forward jumps, one pass meets every way into an
 * instruction before the instruction itself. Exception handlers are never reached, since lifted code cannot throw.
 */
final class MethodReader {
    private final Reading reading;
    private final Graph graph;
    private final Members.Code code;
    private final Map<Label, Branch> waiting = new HashMap<>();
    private final Set<Label> passed = new HashSet<>();
    private final List<Branch> returned = new ArrayList<>();

    MethodReader(Reading reading, Members.Code code) {
        this.reading = reading;
        this.graph = reading.graph();
        this.code = code;
    }

    /** Returns the method's result, or null if it is void. */
    @Nullable
    Value read(List<Value> arguments) {
        Instructions instructions = new Instructions(reading, code.owner());
        Branch current = entry(arguments);
        moveTo(0);
        for (CodeElement element : code.model().code().orElseThrow()) {
            if (element instanceof LabelTarget target) {
                current = arrive(target.label(), current);
            } else if (element instanceof LineNumber number) {
                moveTo(number.line());
            } else if (element instanceof Instruction instruction && current != null) {
                reading.countInstruction();
                current = execute(instruction, current, instructions);
            }
        }
        return result();
    }

    private Branch entry(List<Value> arguments) {
        Branch entry = new Branch(graph.mask(true), reading.draws, Map.of(), List.of());
        int slot = 0;
        for (Value argument : arguments) {
            entry.locals.put(slot, argument);
            slot += Branch.size(argument);
        }
        return entry;
    }

    // A refusal inside the JDK or this library is reported at the user's call.
    private void moveTo(int line) {
        Class<?> owner = code.owner();
        boolean library = Members.isJdk(owner) || owner == Entity.class || owner == Draws.class;
        if (!library && !code.is(AccessFlag.BRIDGE)) {
            graph.moveTo(new Site(owner, code.name(), line));
        }
    }

    private @Nullable Branch arrive(Label label, @Nullable Branch current) {
        if (current != null) {
            jump(label, current);
        }
        passed.add(label);
        Branch arrived = waiting.remove(label);
        if (arrived != null && waiting.isEmpty()) {
            // Every row that has not returned is here, so later masks need not repeat the tests so far.
            arrived.reach = graph.mask(true);
        }
        return arrived;
    }

    /** Returns the branch that goes on to the next instruction, if any does. */
    private @Nullable Branch execute(Instruction instruction, Branch branch, Instructions instructions) {
        switch (instruction) {
            case ReturnInstruction _ -> returned.add(branch);
            case TableSwitchInstruction table -> choose(branch, table.cases(), table.defaultTarget());
            case LookupSwitchInstruction lookup -> choose(branch, lookup.cases(), lookup.defaultTarget());
            case BranchInstruction jump
            when jump.opcode() == Opcode.GOTO || jump.opcode() == Opcode.GOTO_W -> jump(jump.target(), branch);
            case BranchInstruction test -> {
                jump(test.target(), branch.fork(graph, Conditions.pop(reading, test.opcode(), branch)));
                return isEmpty(branch) ? null : branch;
            }
            default -> {
                instructions.execute(instruction, branch);
                return branch;
            }
        }
        return null;
    }

    private void choose(Branch branch, List<SwitchCase> cases, Label otherwise) {
        Node number = branch.popNode();
        Set<Integer> values = cases.stream().map(SwitchCase::caseValue).collect(Collectors.toSet());
        boolean exhaustive = reading.heap().isAlwaysAmong(number, values);
        for (int i = 0; i < cases.size(); i++) {
            Node matches = exhaustive && i == cases.size() - 1
                    ? graph.mask(true)
                    : graph.compare(Op.EQ, number, graph.integer(cases.get(i).caseValue()));
            jump(cases.get(i).target(), branch.fork(graph, matches));
        }
        jump(otherwise, branch);
    }

    private void jump(Label target, Branch branch) {
        if (isEmpty(branch)) {
            return;
        }
        if (passed.contains(target)) {
            throw new Refusal("has a loop");
        }
        waiting.merge(target, branch, (earlier, later) -> later.join(graph, earlier));
    }

    private boolean isEmpty(Branch branch) {
        return branch.reach.equals(graph.mask(false));
    }

    // An earlier return wins, because later masks may still hold for its rows.
    private @Nullable Value result() {
        boolean isVoid = code.model().methodTypeSymbol().returnType().equals(ConstantDescs.CD_void);
        Branch last = returned.removeLast();
        Value result = isVoid ? null : last.pop();
        reading.draws = last.draws;
        for (Branch earlier : returned.reversed()) {
            result = result == null ? null : Value.blend(graph, earlier.reach, earlier.pop(), result);
            reading.draws = graph.select(earlier.reach, earlier.draws, reading.draws);
        }
        return result;
    }
}
