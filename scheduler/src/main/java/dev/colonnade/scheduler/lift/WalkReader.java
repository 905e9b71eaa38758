package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Loop;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Variable;
import dev.colonnade.scheduler.graph.Walk;
import dev.colonnade.scheduler.lift.ControlFlow.Block;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a loop over a cursor into a {@link Walk}. A row that leaves early stops changing what it carries, and what it
 * takes out of the loop is carried too, from that item on.
 */
final class WalkReader implements MethodReader.Pass {
    /** What one item hands to the next is computed in one loop, which the JIT must be able to compile. */
    private static final int MAX_SERIAL_OPERATIONS = 400;

    private final Reading reading;
    private final Graph graph;
    private final MethodReader method;
    private final Block header;
    private final Set<Block> blocks;
    private final Value.Cursor cursor;
    private final Cursors.Search search;
    private final Loop loop;
    private final List<Walk.Carried> carried = new ArrayList<>();

    private WalkReader(
            Reading reading,
            MethodReader method,
            Block header,
            Set<Block> blocks,
            Value.Cursor cursor,
            Cursors.Search search) {
        this.reading = reading;
        this.graph = reading.graph;
        this.method = method;
        this.header = header;
        this.blocks = blocks;
        this.cursor = cursor;
        this.search = search;
        this.loop = new Loop(reading.loop, search.kind());
    }

    /** Returns a reader for the loop that starts at a block, if its test is the {@code next} of a fresh search. */
    static @Nullable WalkReader of(Reading reading, MethodReader method, ControlFlow flow, Block header, Branch entry) {
        if (reading.isInWalk() || !(entry.locals.get(header.cursorSlot()) instanceof Value.Cursor cursor)) {
            return null;
        }
        Cursors.Search search = reading.cursors.unwalked(cursor, entry.reach);
        return search == null
                ? null
                : new WalkReader(reading, method, header, flow.withWaysOut(header), cursor, search);
    }

    @Override
    public boolean contains(Block block) {
        return blocks.contains(block);
    }

    @Override
    public Node steer(Block block, Node test) {
        return test;
    }

    /** Returns the branches that leave the loop, by their targets. */
    Map<Block, Branch> read(Branch entry) {
        SideExits exits = reading.exits;
        SideExits.State before = exits.checkpoint();
        Loop outer = reading.loop;
        Site site = reading.site;
        // Only the rows that walk have items, so the body need not ask how they came here.
        Reach items = Reach.ALL.fork(graph, graph.mask(true)).holds();
        reading.reach = entry.reach;
        LoopVariables variables = new LoopVariables(reading, loop, outer, entry);
        while (true) {
            exits.rewind(before);
            Branch start = variables.enter().forRows(items);
            List<Node> exitsAtStart = exits.carried();
            reading.cursors.enter(cursor, search, loop);
            reading.loop = loop;
            Map<Block, Branch> leaving = method.read(header, start.forRows(items), this);
            reading.loop = outer;
            reading.cursors.set(cursor, null);
            Branch again = leaving.remove(header);
            if (again == null && leaving.isEmpty()) {
                reading.reach = entry.reach;
                exits.endForLastCause(before);
                return leaving;
            }
            Branch end = again != null ? again : start;
            Node possible = exits.exchangePossible(exitsAtStart.get(1));
            reading.reach = end.reach;
            if (!variables.widen(end)) {
                reading.site = site;
                Map<Block, Branch> after = close(variables, entry, end, leaving, exitsAtStart);
                var _ = exits.exchangePossible(possible);
                reading.reach = entry.reach;
                exits.leaveWalk(before);
                variables.nulls.forEach(isNull -> exits.leaveWhere(isNull, "starts a loop with null"));
                return after;
            }
        }
    }

    private Map<Block, Branch> close(
            LoopVariables variables, Branch entry, Branch end, Map<Block, Branch> leaving, List<Node> exitState) {
        Node going = leaving.isEmpty() ? graph.mask(true) : newCarried(TypeKind.BOOLEAN);
        Node goesOn = going;
        List<Node> haveLeft = new ArrayList<>();
        for (Branch early : leaving.values()) {
            Node leaves = graph.and(going, early.reach.mask(graph));
            goesOn = graph.and(goesOn, graph.not(early.reach.mask(graph)));
            haveLeft.add(leaving.size() == 1 ? graph.not(going) : keep(leaves, graph.mask(true)));
            Map<Node, Node> kept = new HashMap<>();
            replace(
                    early,
                    node -> node.scope() != loop || node.op() == Op.CARRIED
                            ? node
                            : kept.computeIfAbsent(node, _ -> keep(leaves, node)));
        }
        if (!leaving.isEmpty()) {
            carry(going, graph.mask(true), goesOn);
        }
        for (Walk.Carried each : variables.carried(end)) {
            // A row may also exit on its way out.
            Node changes = exitState.contains(each.node()) ? going : goesOn;
            carry(each.node(), each.first(), graph.select(changes, each.next(), each.node()));
        }
        Walk walk = Walk.of(graph, loop, entry.reach.mask(graph), going, search.source(), search.arguments(), carried);
        check(walk);

        UnaryOperator<Node> result =
                node -> node.scope() == loop ? graph.node(Op.RESULT, node.kind(), loop, walk.node(), node) : node;
        Branch finished = variables.leave(walk.node());
        Map<Block, Branch> after = new LinkedHashMap<>();
        for (Map.Entry<Block, Branch> early : leaving.entrySet()) {
            Node left = haveLeft.removeFirst();
            Reach.Fork fork = finished.reach.fork(
                    graph, left.op() == Op.NOT ? graph.not(result.apply(going)) : result.apply(left));
            replace(early.getValue(), result);
            after.put(early.getKey(), early.getValue().forRows(fork.holds()));
            finished.reach = fork.fails();
        }
        method.sendAll(Map.of(header.wayOut(), finished), after);
        return after;
    }

    /** Returns a carried node that takes a value where a mask holds. */
    private Node keep(Node where, Node value) {
        Node node = newCarried(value.kind());
        carry(node, graph.zero(value.kind()), graph.select(where, value, node));
        return node;
    }

    private Node newCarried(TypeKind kind) {
        return graph.node(Op.CARRIED, kind, new Variable(loop, true));
    }

    private void carry(Node node, Node first, Node next) {
        carried.add(new Walk.Carried(node, first, graph.node(Op.COPY, node.kind(), new Variable(loop, true), next)));
    }

    private void replace(Branch branch, UnaryOperator<Node> rule) {
        branch.locals.replaceAll((_, value) -> Value.replace(reading, value, rule));
        branch.stack.replaceAll(value -> Value.replace(reading, value, rule));
        branch.draws = rule.apply(branch.draws);
    }

    private static void check(Walk walk) {
        for (Walk.Phase phase : walk.phases()) {
            if (phase.serial().stream().anyMatch(node -> node.op().isLookup())) {
                throw new Refusal("has a loop in which each pass's lookup depends on the one before; look the entity"
                        + " up for every pass, or after the loop");
            }
            if (phase.serial().size() > MAX_SERIAL_OPERATIONS) {
                throw new Refusal("hands too much from each pass of a loop to the next; split the system");
            }
        }
    }
}
