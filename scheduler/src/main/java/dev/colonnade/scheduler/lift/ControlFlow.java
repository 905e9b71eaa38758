package dev.colonnade.scheduler.lift;

import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A method's basic blocks and loops. Exception handlers are left out: a row that would throw has exited. */
final class ControlFlow {
    /** Where every return leads. */
    final Block exit = new Block();

    /** The blocks that can be reached, each after all that lead to it other than by a loop's way back. */
    final List<Block> blocks = new ArrayList<>();

    final boolean hasHandlers;

    private final Map<Label, Block> labelled = new HashMap<>();

    static final class Block {
        /** The instructions, and the line numbers between them. */
        final List<CodeElement> elements = new ArrayList<>();

        /** After a test, where it holds and then where it fails. After a switch, each case and then the default. */
        final List<Block> successors = new ArrayList<>();

        /** If a loop starts here, all of its blocks. */
        final Set<Block> loop = new HashSet<>();

        private final List<Block> predecessors = new ArrayList<>();
        private boolean visited;

        /** For a loop's first block that does nothing but leave it unless a local's {@code next()} holds: that local. Else -1. */
        int cursorSlot() {
            List<CodeElement> code = new ArrayList<>(elements);
            code.removeIf(element -> !(element instanceof Instruction));
            return code.size() == 3
                            && code.get(0) instanceof LoadInstruction load
                            && code.get(1) instanceof InvokeInstruction call
                            && call.name().equalsString("next")
                            && code.get(2) instanceof BranchInstruction jump
                            && successors.size() == 2
                            && !loop.contains(wayOut())
                            && jump.opcode() == (wayOut() == successors.getFirst() ? Opcode.IFEQ : Opcode.IFNE)
                    ? load.slot()
                    : -1;
        }

        /** Returns where the test that starts a loop leads if the loop is over. */
        Block wayOut() {
            return loop.contains(successors.getFirst()) ? successors.getLast() : successors.getFirst();
        }
    }

    ControlFlow(CodeModel code) {
        this.hasHandlers = !code.exceptionHandlers().isEmpty();
        Block entry = new Block();
        Block current = entry;
        for (CodeElement element : code) {
            if (element instanceof LabelTarget target) {
                current.successors.add(at(target.label()));
                current = at(target.label());
            } else if (element instanceof Instruction instruction) {
                current.elements.add(element);
                current = follow(current, instruction);
            } else {
                current.elements.add(element);
            }
        }
        List<Block[]> waysBack = new ArrayList<>();
        visit(entry, new HashSet<>(), waysBack);
        for (Block[] edge : waysBack) {
            edge[1].loop.add(edge[1]);
            addToLoop(edge[1], edge[0]);
        }
    }

    /** Returns a loop's blocks, and those that only its body leads to, such as one that ends in a {@code break}. */
    Set<Block> withWaysOut(Block header) {
        Set<Block> all = new HashSet<>(header.loop);
        for (Block block : blocks.subList(blocks.indexOf(header), blocks.size())) {
            if (block != header.wayOut() && all.containsAll(block.predecessors)) {
                all.add(block);
            }
        }
        return all;
    }

    static List<SwitchCase> cases(Instruction instruction) {
        return instruction instanceof TableSwitchInstruction table
                ? table.cases()
                : ((LookupSwitchInstruction) instruction).cases();
    }

    /** Returns the block of the element after an instruction. */
    private Block follow(Block block, Instruction instruction) {
        Block next = new Block();
        switch (instruction.opcode().kind()) {
            case RETURN -> block.successors.add(exit);
            case THROW_EXCEPTION -> {}
            case BRANCH -> {
                block.successors.add(at(((BranchInstruction) instruction).target()));
                if (instruction.opcode() != Opcode.GOTO && instruction.opcode() != Opcode.GOTO_W) {
                    block.successors.add(next);
                }
            }
            case TABLE_SWITCH, LOOKUP_SWITCH -> {
                for (SwitchCase each : cases(instruction)) {
                    block.successors.add(at(each.target()));
                }
                block.successors.add(at(
                        instruction instanceof TableSwitchInstruction table
                                ? table.defaultTarget()
                                : ((LookupSwitchInstruction) instruction).defaultTarget()));
            }
            default -> {
                return block;
            }
        }
        return next;
    }

    private Block at(Label label) {
        return labelled.computeIfAbsent(label, _ -> new Block());
    }

    private void visit(Block block, Set<Block> open, List<Block[]> waysBack) {
        block.visited = true;
        open.add(block);
        // A jump's target is visited first and so listed last, which keeps to the order of the source.
        for (Block successor : block.successors) {
            successor.predecessors.add(block);
            if (open.contains(successor)) {
                waysBack.add(new Block[] {block, successor});
            } else if (!successor.visited && successor != exit) {
                visit(successor, open, waysBack);
            }
        }
        open.remove(block);
        blocks.addFirst(block);
    }

    private void addToLoop(Block header, Block block) {
        if (block == blocks.getFirst()) {
            throw new Refusal("jumps into the middle of a loop; use for or while");
        }
        if (header.loop.add(block)) {
            for (Block predecessor : block.predecessors) {
                addToLoop(header, predecessor);
            }
        }
    }
}
