package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.pass.ChunkRows;
import dev.colonnade.scheduler.graph.Item;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Walk;
import dev.colonnade.scheduler.kernel.Strip.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes a strip's rows through a {@link Walk}. Their items are listed one after another in a strip of their own, where
 * ordinary stages work on them, so lanes are full and cache misses overlap however the counts differ. The results are
 * left in the rows' columns of the carried values. A search may instead have been done ahead, by a {@link CellOrder}.
 */
final class WalkStage extends Stage {
    /** A warm-up visits each chunk many times, and in a crowd one row can have thousands of items. */
    private static final int REHEARSED_ROWS = 4;

    final Walk.Kind kind;

    /** Its number among its plan's walks. */
    final int number;

    final Operand where;
    final Operand[] arguments;

    /** The carried values' first values, and their own columns. */
    final Operand[] firsts;

    final Scratch[] carried;
    final Scratch[] imports;

    /** In the order of the body. */
    final Read[] reads;

    /** The column of the mask that holds until a row leaves the loop, or -1 if none can. */
    final int going;

    /** The whole loop with a row in each lane, or else why it has no such form. */
    final @Nullable Part lanes;

    final String whyNoLanes;

    private final Part[] body;

    /** One of the walk's inputs: in a column, or if {@code uniform} is not negative, that one of its uniform values. */
    record Operand(Scratch column, int uniform) {}

    /** A stage inside the walk, and where its uniform values start among the walk's, and a column that it needs set, or -1. */
    record Part(Stage stage, int base, int onlyIf) {}

    /** A value that the body needs of each item, and which of the uniform values says more about it. */
    record Read(Item item, Scratch column, int uniform) {}

    /** Also lists the slots of the uniform values that it reads, of which the first is the source. */
    WalkStage(Step.Run run, int number, Places places, List<Integer> slots) {
        Walk walk = new Walk(run.nodes.getFirst());
        this.kind = walk.kind();
        this.number = number;
        slots.add(places.slot(walk.source()));
        this.where = operand(walk.where(), places, slots);
        this.arguments = walk.arguments().stream()
                .map(argument -> operand(argument, places, slots))
                .toArray(Operand[]::new);
        this.firsts = walk.carried().stream()
                .map(each -> operand(each.first(), places, slots))
                .toArray(Operand[]::new);
        this.carried =
                walk.carried().stream().map(each -> places.column(each.node())).toArray(Scratch[]::new);
        this.imports = walk.imports().stream().map(places::column).toArray(Scratch[]::new);
        this.going =
                walk.going().isConstant() ? -1 : places.column(walk.going()).index();
        List<Read> items = new ArrayList<>();
        for (Node node : walk.body()) {
            if (node.op() == Op.ITEM) {
                items.add(new Read((Item) node.detail(), places.column(node), slots.size()));
                slots.add(places.slot(node.input(0)));
            }
        }
        this.reads = items.toArray(Read[]::new);
        this.body = run.body.stream().map(inner -> part(inner, places, slots)).toArray(Part[]::new);
        this.lanes = run.lanes == null ? null : part(run.lanes, places, slots);
        this.whyNoLanes = run.whyNoLanes;
    }

    @Override
    void run(Strip strip, int from, int to) {
        for (int i = 0; i < carried.length; i++) {
            strip.assign(carried[i], firsts[i], to);
        }
        Object source = strip.objects[strip.base];
        if (source == null) {
            return;
        }
        Items items = strip.items();
        int count = findRows(strip, to, items.rows);
        CellOrder order = number < strip.orders.length ? strip.orders[number] : null;
        if (order != null) {
            count = order.deliver(strip, items.rows, count);
        }
        if (count > 0) {
            spreadArguments(strip, to);
            items.walk(this, source, strip.isRehearsal ? Math.min(count, REHEARSED_ROWS) : count);
        }
    }

    /** Lists the rows that walk, and returns their number. */
    int findRows(Strip strip, int size, int[] rows) {
        strip.assign(where.column, where, size);
        int[] mask = strip.ints[where.column.index()];
        ChunkRows chunk = Objects.requireNonNull(strip.rows);
        int first = strip.first;
        int count = 0;
        for (int row = chunk.nextMatch(first, first + size) - first; row < size; ) {
            for (int end = chunk.nextGap(first + row, first + size) - first; row < end; row++) {
                rows[count] = row;
                count += mask[row];
            }
            row = chunk.nextMatch(first + row, first + size) - first;
        }
        return count;
    }

    /** Makes sure that every argument is in its column. */
    void spreadArguments(Strip strip, int size) {
        for (Operand argument : arguments) {
            strip.assign(argument.column, argument, size);
        }
    }

    /** Returns how far a search reaches along an axis. */
    Operand reach(int axis) {
        return arguments[kind.axes + (kind.isRound() ? 0 : axis)];
    }

    /** Takes the rows of a strip through the items that have been listed. */
    void runBody(Strip rows, Strip items, Items.Lister lister, int count) {
        for (Read read : reads) {
            int detail = (int) rows.bits[rows.base + read.uniform];
            lister.read(read.item, detail, items.column(read.column), count);
        }
        for (Part part : body) {
            if (part.onlyIf < 0 || items.nextSet(part.onlyIf, 0, count) < count) {
                items.base = rows.base + part.base;
                part.stage.run(items, 0, count);
            }
        }
    }

    private static Operand operand(Node node, Places places, List<Integer> slots) {
        if (!node.varies()) {
            slots.add(places.slot(node));
        }
        return new Operand(places.column(node), node.varies() ? -1 : slots.size() - 1);
    }

    private static Part part(Step.Run run, Places places, List<Integer> slots) {
        int onlyIf = run.onlyIf == null ? -1 : places.column(run.onlyIf).index();
        Part part = new Part(Objects.requireNonNull(run.stage), slots.size(), onlyIf);
        for (int slot : run.uniforms) {
            slots.add(slot);
        }
        return part;
    }
}
