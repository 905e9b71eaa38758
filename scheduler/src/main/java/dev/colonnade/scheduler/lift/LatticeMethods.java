package dev.colonnade.scheduler.lift;

import dev.colonnade.core.Lattice;
import dev.colonnade.core.lattice.CellRecords;
import dev.colonnade.core.lattice.DenseLattice;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import java.lang.classfile.TypeKind;
import java.util.List;

/** Reads of a lattice's cells: arithmetic for the cell's number, and then one lookup for each field. */
final class LatticeMethods {
    private LatticeMethods() {}

    static boolean readsCell(Call call) {
        return call.owner() == Lattice.class
                && (call.name().equals("get") || call.name().equals("cell"));
    }

    static Value readCell(Reading reading, Call call, List<Value> arguments) {
        Graph graph = reading.graph;
        if (!(arguments.getFirst() instanceof Value.Reference given)
                || given.node().varies()) {
            throw new Refusal("chooses a lattice by row; read each in a branch of its own");
        }
        Value lattice = Value.Reference.of(given.node(), DenseLattice.class);
        boolean wantsRecord = call.name().equals("get");
        int axes = arguments.size() - (wantsRecord ? 2 : 1);
        Node number = Value.node(reading.calls.invoke(
                Call.of(
                        Call.Kind.VIRTUAL,
                        DenseLattice.class,
                        "findForKernel",
                        int.class,
                        int.class,
                        int.class,
                        int.class,
                        int.class,
                        Class.class),
                List.of(
                        lattice,
                        new Value.Primitive(graph.integer(axes)),
                        arguments.get(1),
                        arguments.get(2),
                        axes == 3 ? arguments.get(3) : new Value.Primitive(graph.integer(0)),
                        wantsRecord ? arguments.getLast() : Value.Reference.constant(graph, null))));
        reading.exits.leaveWhere(
                graph.isNegative(number), "reads a cell outside a lattice, or of one that the system does not declare");
        Node records = ((Value.Reference) reading.calls.invoke(
                        Call.of(Call.Kind.VIRTUAL, DenseLattice.class, "records", CellRecords.class), List.of(lattice)))
                .node();
        if (!wantsRecord) {
            return Records.entity(
                    graph.node(Op.CELL, TypeKind.LONG, Op.CELL, records, graph.integer(CellRecords.HANDLE), number));
        }
        if (!(arguments.getLast() instanceof Value.Reference literal
                && literal.node().isConstant()
                && literal.node().object() instanceof Class<?> type
                && (type.isRecord() || type.isEnum())
                && Shapes.of(type) instanceof Layout layout)) {
            throw new Refusal("does not name a cell's record by its class literal, such as Grass.class");
        }
        return reading.records.numbered(layout, records, number);
    }
}
