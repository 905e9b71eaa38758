package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.lift.ControlFlow.Block;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.reflect.AccessFlag;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the control flow of one call into masks: every way through it is read, and the ways are blended as they meet. */
final class MethodReader {
    private final Reading reading;
    private final Graph graph;
    private final Members.Code code;
    private final ControlFlow flow;
    private final Instructions instructions;
    private final boolean isUsers;

    /** One reading of a loop's blocks. */
    interface Pass {
        boolean contains(Block block);

        /** Returns where the jump at the end of a block is to be taken, given its test. */
        Node steer(Block block, Node test);
    }

    MethodReader(Reading reading, Members.Code code, ControlFlow flow) {
        this.reading = reading;
        this.graph = reading.graph;
        this.code = code;
        this.flow = flow;
        this.instructions = new Instructions(reading, code.owner());
        this.isUsers = !Members.isLibrary(code.owner()) && !code.model().flags().has(AccessFlag.BRIDGE);
    }

    /** Returns the method's result for the current rows. */
    Value read(List<Value> arguments) {
        Map<Integer, Value> locals = new HashMap<>();
        int slot = 0;
        for (Value argument : arguments) {
            locals.put(slot, argument);
            slot += Branch.size(argument);
        }
        moveTo(0);
        Branch entry = new Branch(reading.reach, reading.draws, locals, List.of());
        Branch returned = read(flow.blocks.getFirst(), entry, null).get(flow.exit);
        if (returned == null) {
            throw Refusal.unreached();
        }
        reading.draws = returned.draws;
        return returned.pop();
    }

    /**
     * Reads the whole method, or one pass of the loop that starts at a block. Returns the branches that leave it, and
     * under its first block the one that goes round again.
     */
    Map<Block, Branch> read(Block first, Branch entry, @Nullable Pass pass) {
        Map<Block, Branch> waiting = new LinkedHashMap<>();
        waiting.put(first, entry);
        for (Block block : flow.blocks) {
            Branch branch = pass == null || pass.contains(block) ? waiting.remove(block) : null;
            if (branch == null) {
                continue;
            }
            branch.reach = reading.exits.union(branch.reach, branch.reach);
            if (block != first && !block.loop.isEmpty()) {
                sendAll(readLoop(block, branch), waiting);
                continue;
            }
            reading.reach = branch.reach;
            reading.draws = branch.draws;
            try {
                readBlock(block, branch, waiting, pass);
            } catch (Refusal refusal) {
                reading.exits.end(refusal);
            }
        }
        return waiting;
    }

    void sendAll(Map<Block, Branch> branches, Map<Block, Branch> waiting) {
        branches.forEach((target, branch) -> send(branch, target, waiting));
    }

    private Map<Block, Branch> readLoop(Block header, Branch entry) {
        try {
            WalkReader walk = WalkReader.of(reading, this, flow, header, entry);
            return walk != null ? walk.read(entry) : new LoopReader(reading, this, header).read(entry);
        } catch (Refusal refusal) {
            // Half of a loop has been read, which no exit could take back.
            throw new Refusal(Refusal.Outcome.FATAL, refusal.reason());
        }
    }

    private void readBlock(Block block, Branch branch, Map<Block, Branch> waiting, @Nullable Pass pass) {
        for (CodeElement element : block.elements) {
            if (element instanceof LineNumber number) {
                moveTo(number.line());
            }
            if (!(element instanceof Instruction instruction)) {
                continue;
            }
            reading.spend();
            switch (instruction.opcode().kind()) {
                case RETURN -> {
                    Value result = instruction.opcode() == Opcode.RETURN ? Value.Given.VOID : branch.pop();
                    branch.locals.clear();
                    branch.stack.clear();
                    branch.push(result);
                }
                case TABLE_SWITCH, LOOKUP_SWITCH -> {
                    choose(block, ControlFlow.cases(instruction), branch, waiting);
                    return;
                }
                case BRANCH -> {
                    if (block.successors.size() == 2) {
                        Node test = Operators.test(reading, instruction.opcode(), branch);
                        if (split(branch, pass == null ? test : pass.steer(block, test), block, 0, waiting)) {
                            send(branch, block.successors.getLast(), waiting);
                        }
                        return;
                    }
                }
                default -> {
                    instructions.execute(instruction, branch);
                    branch.draws = reading.draws;
                }
            }
        }
        send(branch, block.successors.getFirst(), waiting);
    }

    private void choose(Block block, List<SwitchCase> cases, Branch branch, Map<Block, Branch> waiting) {
        List<Node> tests = Switches.tests(
                reading, branch.pop(), cases.stream().map(SwitchCase::caseValue).toList());
        for (int i = 0; i < cases.size(); i++) {
            if (!split(branch, tests.get(i), block, i, waiting)) {
                return;
            }
        }
        send(branch, block.successors.getLast(), waiting);
    }

    /** Sends the rows for which a mask holds to one of a block's successors, and returns whether any are left. */
    private boolean split(Branch branch, Node mask, Block block, int successor, Map<Block, Branch> waiting) {
        Node test = branch.reach.decide(graph, mask);
        Block target = block.successors.get(successor);
        if (test == graph.mask(true)) {
            send(branch, target, waiting);
            return false;
        }
        if (!test.isConstant()) {
            Reach.Fork fork = branch.reach.fork(graph, test);
            send(branch.forRows(fork.holds()), target, waiting);
            branch.reach = fork.fails();
        }
        return true;
    }

    private void send(Branch branch, Block target, Map<Block, Branch> waiting) {
        Branch earlier = waiting.get(target);
        waiting.put(target, earlier == null ? branch : earlier.join(reading, branch));
    }

    // An exit inside the JDK or this library is reported at the user's call.
    private void moveTo(int line) {
        if (isUsers) {
            reading.site = new Site(code.owner(), code.name(), line);
        }
    }
}
