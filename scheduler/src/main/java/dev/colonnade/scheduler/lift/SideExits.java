package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Program;
import dev.colonnade.scheduler.graph.Source;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects the rows for which the lambda must be called. Sending too many rows there is always right. */
final class SideExits {
    private final Reading reading;
    private final Graph graph;
    private final List<Class<?>> classes = new ArrayList<>();
    private State state;

    /** All that reading a loop's body on trial must be able to take back. */
    static final class State {
        /** Where a row exits, where any row may, and the code of a row that does. */
        private List<Node> carried = List.of();

        /** In a walk, the uniform mask that makes every row exit which comes to it. */
        private @Nullable Node wholeWalk;

        private final List<Cause> causes = new ArrayList<>();
        private boolean onlyDefer = true;

        /** The sides whose rows have all exited, and those of them that are not read any further. */
        private Set<Reach.Side> exited = new HashSet<>();

        private Set<Reach.Side> ended = new HashSet<>();
        private Map<Node, Reach> checked = new HashMap<>();

        private State copy() {
            State copy = new State();
            copy.carried = carried;
            copy.wholeWalk = wholeWalk;
            copy.causes.addAll(causes);
            copy.onlyDefer = onlyDefer;
            copy.exited.addAll(exited);
            copy.ended.addAll(ended);
            copy.checked.putAll(checked);
            return copy;
        }
    }

    /** A cause is {@code late} if every row had exited before it. */
    private record Cause(Site site, String reason, Node possible, Refusal.Outcome outcome, boolean late) {}

    SideExits(Reading reading) {
        this.reading = reading;
        this.graph = reading.graph;
        this.state = new State();
        state.carried = List.of(graph.mask(false), graph.mask(false), graph.integer(-1));
    }

    /** Makes the current rows exit where a mask holds, because the lambda would throw. */
    void failWhere(Node mask, String reason) {
        exitWhere(mask, reason, Refusal.Outcome.THROWS);
    }

    /** Makes the current rows exit where a mask holds, after which the lambda may do anything. */
    void leaveWhere(Node mask, String reason) {
        exitWhere(mask, reason, Refusal.Outcome.UNKNOWN);
    }

    /** Makes all current rows exit for a command, an event or a reduction. Their code is still read, for other effects. */
    void defer(String reason) {
        String remedy = reading.reach == Reach.ALL ? " for every row, so no row could be skipped" : "";
        add(graph.mask(true), reason.concat(remedy), Refusal.Outcome.UNREACHED);
        mark(state.exited, reading.reach);
    }

    /** Makes all current rows exit, and ends their reading. */
    void end(Refusal refusal) {
        if (refusal.outcome == Refusal.Outcome.FATAL) {
            throw refusal;
        }
        if (refusal.outcome != Refusal.Outcome.UNREACHED) {
            noteEffects(refusal.outcome);
            add(graph.mask(true), refusal.reason(), refusal.outcome);
        }
        mark(state.exited, reading.reach);
        mark(state.ended, reading.reach);
    }

    /** Makes the current rows exit for as long as they might be the first to use a class. */
    void initialise(Class<?> type) {
        if (!Members.mayRunInitialiser(type)) {
            return;
        }
        Node pending = graph.not(graph.node(Op.SOURCE, TypeKind.BOOLEAN, new Source.Initialised(type)));
        if (isChecked(pending) || reading.reach.isWithin(state.exited)) {
            return;
        }
        Node first = graph.and(graph.and(reading.reach.mask(graph), pending), graph.not(state.carried.get(0)));
        if (first.isOrdered()) {
            throw new Refusal("may initialise " + type.getSimpleName() + ", depending on an array that it writes");
        }
        if (!classes.contains(type)) {
            classes.add(type);
        }
        Node code = graph.select(first, graph.integer(classes.indexOf(type) + 1), state.carried.get(2));
        state.carried = List.of(state.carried.get(0), state.carried.get(1), code);
        add(pending, "may be the first to use the class " + type.getSimpleName(), Refusal.Outcome.THROWS);
    }

    /** Returns whether the current rows for which a mask holds have exited. */
    boolean isChecked(Node test) {
        Reach earlier = state.checked.get(test);
        return earlier != null && earlier.covers(reading.reach);
    }

    /** Returns the rows of two reaches. */
    Reach union(Reach a, Reach b) {
        return a.union(b, state.ended);
    }

    /** Returns the nodes that a loop must carry from pass to pass. */
    List<Node> carried() {
        return state.carried;
    }

    void carry(List<Node> nodes) {
        state.carried = nodes;
    }

    State checkpoint() {
        return state.copy();
    }

    void rewind(State checkpoint) {
        state = checkpoint.copy();
    }

    /** Forgets what was learnt of the rows inside a loop, which may run no pass at all. */
    void leaveLoop(State before) {
        State copy = before.copy();
        state.exited = copy.exited;
        state.ended = copy.ended;
        state.checked = copy.checked;
    }

    /** Replaces the mask that holds if any row may exit, and returns the old one. A walk does not carry it. */
    Node exchangePossible(Node possible) {
        Node old = state.carried.get(1);
        state.carried = List.of(state.carried.get(0), possible, state.carried.get(2));
        return old;
    }

    /** As {@link #leaveLoop}, for the current rows, which are those that have walked. */
    void leaveWalk(State before) {
        leaveLoop(before);
        if (state.wholeWalk != null) {
            Node where = or(state.carried.get(0), graph.and(reading.reach.mask(graph), state.wholeWalk));
            state.carried = List.of(where, state.carried.get(1), state.carried.get(2));
            state.wholeWalk = null;
        }
    }

    /** Takes back a walk whose every item exits, and instead makes all current rows exit for the same reason. */
    void endForLastCause(State before) {
        Cause cause = decisiveCause();
        rewind(before);
        reading.site = cause.site;
        end(new Refusal(cause.reason));
    }

    boolean areAlwaysTaken() {
        return state.carried.get(0) == graph.mask(true);
    }

    /** Returns the reason that says most about a lambda whose rows all exit. */
    String mainReason() {
        Cause main = decisiveCause();
        for (Cause cause : state.causes.reversed()) {
            main = cause.outcome == Refusal.Outcome.UNKNOWN && cause.possible.isConstant() ? cause : main;
        }
        return main.site + " " + main.reason;
    }

    Program.Exits finish() {
        Node possible = state.carried.get(1);
        Map<String, Node> causes = new LinkedHashMap<>();
        for (Cause cause : state.causes) {
            // A mask inside a loop has no value for the whole run.
            Node when = cause.possible.scope() == null ? cause.possible : possible;
            causes.merge(cause.site + " " + cause.reason, when, graph::or);
        }
        List<Program.Cause> listed = new ArrayList<>();
        causes.forEach((reason, when) -> listed.add(new Program.Cause(reason, when)));
        Node code = graph.select(state.carried.get(0), state.carried.get(2), graph.integer(0));
        return new Program.Exits(code, possible, List.copyOf(classes), state.onlyDefer, listed);
    }

    /** Returns the cause that took the last of the rows. */
    private Cause decisiveCause() {
        int index = state.causes.size() - 1;
        while (state.causes.get(index).late) {
            index--;
        }
        return state.causes.get(index);
    }

    private void exitWhere(Node mask, String reason, Refusal.Outcome outcome) {
        Node test = reading.reach.decide(graph, mask);
        if (test == graph.mask(true)) {
            throw new Refusal(outcome, reason);
        }
        if (test == graph.mask(false) || isChecked(test)) {
            return;
        }
        noteEffects(outcome);
        List<Node> before = state.carried;
        add(test, reason, outcome);
        boolean alwaysThrows = outcome == Refusal.Outcome.THROWS && reading.handlers == 0;
        if (reading.isInWalk() && alwaysThrows && !test.varies() && !before.equals(state.carried)) {
            // The items need not each repeat a check that is the same for all of them.
            Node when = state.causes.getLast().possible;
            state.wholeWalk = state.wholeWalk == null ? when : graph.or(state.wholeWalk, when);
            state.carried = List.of(before.get(0), state.carried.get(1), before.get(2));
        }
    }

    private void noteEffects(Refusal.Outcome outcome) {
        state.onlyDefer &= outcome == Refusal.Outcome.THROWS && reading.handlers == 0;
    }

    private void add(Node test, String reason, Refusal.Outcome outcome) {
        if (reading.reach.isWithin(state.exited)) {
            return;
        }
        state.checked.put(test, reading.reach);
        // Exits are found before any row writes to an array, so they cannot wait for what those rows wrote.
        Node exact = graph.and(reading.reach.mask(graph), test);
        Node where = widen(exact, Node::isOrdered, true);
        if (where != exact && where.isConstant()) {
            throw new Refusal(
                    Refusal.Outcome.FATAL, reason + ", depending on an array that it also writes; split the system");
        }
        Node possible = widen(where, Node::varies, true);
        state.causes.add(new Cause(reading.site, reason, possible, outcome, areAlwaysTaken()));
        state.carried = List.of(
                or(state.carried.get(0), where), graph.or(state.carried.get(1), possible), state.carried.get(2));
    }

    /** Keeps the uniform masks together, on the right, where they cost the rows one operation in all. */
    private Node or(Node all, Node more) {
        if (!all.varies()) {
            return graph.or(more, all);
        }
        if (all.op() == Op.OR && !all.input(1).varies()) {
            return more.varies()
                    ? graph.or(graph.or(all.input(0), more), all.input(1))
                    : graph.or(all.input(0), graph.or(all.input(1), more));
        }
        return graph.or(all, more);
    }

    /** Returns a mask without unwanted nodes that holds wherever a mask does, or with {@code up} false, only there. */
    private Node widen(Node mask, Predicate<Node> unwanted, boolean up) {
        if (!unwanted.test(mask)) {
            return mask;
        }
        reading.spend();
        return switch (mask.op()) {
            case NOT -> graph.not(widen(mask.input(0), unwanted, !up));
            case AND -> graph.and(widen(mask.input(0), unwanted, up), widen(mask.input(1), unwanted, up));
            case OR -> graph.or(widen(mask.input(0), unwanted, up), widen(mask.input(1), unwanted, up));
            default -> graph.mask(up);
        };
    }

    private static void mark(Set<Reach.Side> marked, Reach reach) {
        for (Reach.Side side : reach.sides) {
            if (marked.add(side) && marked.contains(side.opposite)) {
                mark(marked, side.parent);
            }
        }
    }
}
