package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.pass.ChunkRows;
import dev.colonnade.memory.Raw;
import dev.colonnade.scheduler.graph.Column;
import dev.colonnade.scheduler.graph.Node;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Compares what a new kernel has computed for a strip with what its lambda does, in case the code that was read is not
 * the code that runs. It leaves no trace: for a row that does not exit, the lambda has no effect that is not taken back.
 */
final class Trial {
    /** About how many rows of a strip are compared. */
    static final int ROWS = 16;

    private final ChunkRows rows;
    private final Strip strip;
    private final Script script;
    private final int[] columns;
    private boolean hasRun;

    private record Element(Object array, int index) {}

    Trial(ChunkRows rows, Strip strip, Script script, int storedColumns) {
        this.rows = rows;
        this.strip = strip;
        this.script = script;
        this.columns = new int[storedColumns];
    }

    boolean hasRun() {
        return hasRun;
    }

    /** Returns whether both do the same for a row that does not exit. */
    boolean agrees(int row) {
        hasRun = true;
        int place = row - strip.first;
        long[] bits = new long[columns.length];
        for (int i = 0; i < columns.length; i++) {
            Column column = script.plan().stored[i];
            columns[i] = column.index();
            bits[i] = Raw.getBits(
                    strip.target, strip.targetOffsets[column.index()] + (long) place * column.width(), column.width());
        }
        List<Element> elements = writtenElements(place);
        List<Object> before = read(elements);
        script.writeArrays(strip, place, place + 1);
        List<Object> expected = read(elements);
        write(elements, before);
        Rehearsable frame = (Rehearsable) rows.context();
        frame.setRehearsing(true);
        try {
            return rows.lambdaGives(row, columns, bits, columns.length)
                    && read(elements).equals(expected);
        } finally {
            frame.setRehearsing(false);
            write(elements, before);
        }
    }

    /** Returns the elements of arrays that a row may write. */
    private List<Element> writtenElements(int place) {
        Places places = script.plan().places;
        List<Element> elements = new ArrayList<>();
        for (Node write : script.plan().program.arrayWrites()) {
            Node where = write.input(0);
            Object array = script.values.objects[places.slot(write.input(1))];
            int index = valueOf(write.input(2), place);
            if (array != null
                    && (where.isOrdered() || valueOf(where, place) != 0)
                    && index >= 0
                    && index < Array.getLength(array)) {
                elements.add(new Element(array, index));
            }
        }
        return elements;
    }

    private int valueOf(Node node, int place) {
        Places places = script.plan().places;
        if (node.varies()) {
            return strip.ints[places.column(node).index()][place];
        }
        return (int) (node.isConstant() ? node.bits() : script.values.bits[places.slot(node)]);
    }

    private static List<Object> read(List<Element> elements) {
        List<Object> values = new ArrayList<>();
        for (Element element : elements) {
            values.add(Array.get(element.array, element.index));
        }
        return values;
    }

    private static void write(List<Element> elements, List<Object> values) {
        for (int i = 0; i < elements.size(); i++) {
            Array.set(elements.get(i).array, elements.get(i).index, values.get(i));
        }
    }
}
