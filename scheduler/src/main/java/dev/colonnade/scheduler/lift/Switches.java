package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a switch into a test per case. For a switch on an enum, compilers go through a table from ordinals to cases.
 * That table is read from the code that fills it, since running that code would initialise classes.
 */
final class Switches {
    private Switches() {}

    /** Returns javac's table, which is a field of a class of its own. */
    static Value javacTable(Field field) {
        return table(
                Members.declared(field.getDeclaringClass(), ConstantDescs.CLASS_INIT_NAME, ConstantDescs.MTD_void),
                field.getName());
    }

    /** Returns ecj's table, which a method of the switching class makes. */
    static Value ecjTable(Members.Code method) {
        return table(method, method.name());
    }

    /** Returns a table's entry for the ordinal that was taken last. */
    static Value entry(Reading reading, Value.SwitchTable table, Node ordinal) {
        Value.EnumValue key = reading.calls.lastOrdinal;
        if (key == null || key.ordinal() != ordinal) {
            throw Value.unusable(table);
        }
        return new Value.SwitchTable(table.cases(), key);
    }

    /** Returns where each case is taken by the rows that no earlier one took. */
    static List<Node> tests(Reading reading, Value key, List<Integer> cases) {
        Graph graph = reading.graph;
        List<Node> tests = new ArrayList<>();
        boolean exhaustive;
        if (key instanceof Value.SwitchTable(Map<String, Integer> table, Value.EnumValue constant)) {
            List<Field> constants = Members.constantsOf(constant.type());
            cases.forEach(_ -> tests.add(graph.mask(false)));
            exhaustive = true;
            for (Field field : constants) {
                int position = cases.indexOf(table.get(field.getName()));
                exhaustive &= position >= 0;
                if (position >= 0) {
                    tests.set(position, reading.heap.areSame(constant, reading.heap.getStatic(field)));
                }
            }
        } else {
            Node number = Value.node(key);
            cases.forEach(value -> tests.add(graph.compare(Op.EQ, number, graph.integer(value))));
            // The ordinal of a constant that is null is -1, and such a row has exited.
            long low = number.op() == Op.ORDINAL ? 0 : number.low();
            exhaustive = cases.stream()
                            .filter(value -> value >= low && value <= number.high())
                            .count()
                    == number.high() - low + 1;
        }
        // Otherwise the default, which throws, would cost a check and a rollback copy.
        for (int i = tests.size() - 1; exhaustive && i >= 0; i--) {
            if (tests.get(i) != graph.mask(false)) {
                tests.set(i, graph.mask(true));
                break;
            }
        }
        return tests;
    }

    // Both compilers write: table[Type.NAME.ordinal()] = number. A javac class fills several tables, each named first.
    private static Value table(Members.@Nullable Code filler, String name) {
        if (filler == null) {
            throw new Refusal("switches through a table that cannot be read");
        }
        Map<String, Integer> cases = new HashMap<>();
        String table = name;
        String constant = "";
        int number = 0;
        for (CodeElement element : filler.model().code().orElseThrow()) {
            if (element instanceof FieldInstruction field && field.opcode() == Opcode.GETSTATIC) {
                if (field.typeSymbol().isArray()) {
                    table = field.name().stringValue();
                } else {
                    constant = field.name().stringValue();
                }
            } else if (element instanceof ConstantInstruction push && push.constantValue() instanceof Integer value) {
                number = value;
            } else if (element instanceof ArrayStoreInstruction && table.equals(name)) {
                cases.put(constant, number);
            }
        }
        return new Value.SwitchTable(cases, null);
    }
}
