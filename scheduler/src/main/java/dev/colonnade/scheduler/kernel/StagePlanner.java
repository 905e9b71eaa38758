package dev.colonnade.scheduler.kernel;

import dev.colonnade.scheduler.graph.Column;
import dev.colonnade.scheduler.graph.Loop;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Program;
import dev.colonnade.scheduler.graph.Walk;
import java.lang.classfile.TypeKind;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts a program into stages, gives a place to each value that passes between them, and has their code generated. */
final class StagePlanner {
    /** From this many operations on, it pays to ask whether any of a strip's rows needs them. A store counts as three. */
    private static final int WORTH_SKIPPING = 40;

    private final Program program;
    private final boolean vectors;
    private final int longestStage;
    private final Levels levels;
    private final List<Node> all;
    private final Places places = new Places();
    private final List<Step.Run> stages = new ArrayList<>();

    /** The columns that the stages so far have stored. */
    private final Set<Column> stored = new HashSet<>();

    private int walks;

    private StagePlanner(Program program, boolean vectors, int longestStage) {
        this.longestStage = longestStage;
        this.program = program;
        this.vectors = vectors;
        this.levels = new Levels(vectors);
        this.all = Program.closure(program.roots());
    }

    /** Returns a plan whose lane arithmetic is vector code or scalar code, in stages of up to so many operations. */
    static Plan plan(Program program, boolean vectors, int longestStage) {
        return new StagePlanner(program, vectors, longestStage).plan();
    }

    private Plan plan() {
        List<Node> first = new ArrayList<>();
        List<Node> guarded = new ArrayList<>();
        List<Node> last = new ArrayList<>();
        Step.Run arrayWrites = new Step.Run(false);
        Set<Node> skippable = skippable();
        for (Node node : all) {
            boolean afterGuarded = !skippable.isEmpty() && node.op() == Op.STORE;
            (node.isOrdered() ? arrayWrites.nodes : skippable.contains(node) ? guarded : afterGuarded ? last : first)
                    .add(node);
        }
        List<Step> steps = schedule(first, null);
        int firstStages = stages.size();
        List<Step> guardedSteps = schedule(guarded, null);
        int guardedStages = stages.size();
        List<Step> lastSteps = schedule(last, null);
        if (!arrayWrites.nodes.isEmpty()) {
            stages.add(arrayWrites);
        }

        // What is read outside the guarded stages is copied before any stage runs, and so before any store.
        Set<Node> early = new LinkedHashSet<>();
        Set<Node> late = new LinkedHashSet<>();
        for (int i = 0; i < stages.size(); i++) {
            placeInputs(stages.get(i), i >= firstStages && i < guardedStages ? late : early);
        }
        if (program.exits().code().varies()) {
            var _ = places.column(program.exits().code());
        }
        late.removeAll(early);
        // Loaded beside its other columns, a column's cache misses overlap with theirs.
        if (firstStages > 0 && stages.getFirst().isVector && firstToRun(steps) == stages.getFirst()) {
            for (Node load : List.copyOf(early)) {
                if (load.kind() != TypeKind.REFERENCE && !VectorEmitter.isWide(load)) {
                    stages.getFirst().loads.add(load);
                    stages.getFirst().copies.add(load);
                    early.remove(load);
                }
            }
        }
        steps.addAll(0, copies(early));
        guardedSteps.addAll(0, copies(late));
        if (!skippable.isEmpty()) {
            guardedSteps.add(Step.Run.of(new Transfers.NoteGuarded()));
            steps.add(ifAny(program.guard(), guardedSteps));
        }
        steps.addAll(lastSteps);
        for (Step.Run run : stages) {
            generate(run);
        }
        WarmUp.prime(stages, places);
        return new Plan(
                program, steps, places, stages, arrayWrites.nodes.isEmpty() ? null : arrayWrites, !skippable.isEmpty());
    }

    /** Returns the nodes that only the guarded stores need, if they are worth skipping. */
    private Set<Node> skippable() {
        List<Node> others = program.roots();
        others.removeAll(program.guardedStores());
        Set<Node> exclusive = new HashSet<>(Program.closure(program.guardedStores()));
        for (Node needed : Program.closure(others)) {
            exclusive.remove(needed);
        }
        int cost = 0;
        for (Node node : exclusive) {
            cost += node.op() == Op.STORE ? 3 : node.varies() ? 1 : 0;
        }
        return cost >= WORTH_SKIPPING && !program.guard().isConstant() ? exclusive : Set.of();
    }

    /** Returns the steps for those of some nodes that belong directly to a loop, or to none. */
    private List<Step> schedule(List<Node> nodes, @Nullable Loop scope) {
        List<Node> own = new ArrayList<>();
        List<Node> stores = new ArrayList<>();
        for (Node node : nodes) {
            if (node.scope() == scope && !node.isConstant() && node.op() != Op.LOAD && node.op() != Op.CARRIED) {
                // All loads come first, since the stores may go straight to the chunk.
                (node.op() == Op.STORE ? stores : own).add(node);
            }
        }
        own.addAll(stores);
        List<Step> steps = new ArrayList<>();
        for (List<Node> level : levels.sort(own)) {
            Step.Run run = null;
            for (Node node : level) {
                if (node.op() == Op.RESULT) {
                    continue;
                }
                if (!node.varies() && node.op() != Op.LOOP) {
                    steps.add(evaluate(node));
                    continue;
                }
                boolean alone = node.op().isLoop() || node.op().isLookup() || isSkippableCall(node);
                if (run != null && (alone || run.nodes.size() == longestStage)) {
                    add(run, steps);
                    run = null;
                }
                if (alone) {
                    addAlone(node, steps);
                } else {
                    run = run != null ? run : new Step.Run(vectors && levels.isLaneArithmetic(node));
                    run.nodes.add(node);
                }
            }
            if (run != null) {
                add(run, steps);
            }
        }
        return steps;
    }

    private boolean isSkippableCall(Node node) {
        return vectors && node.op() == Op.CALL && node.input(0).varies();
    }

    private void addAlone(Node node, List<Step> steps) {
        if (node.op() == Op.WALK) {
            steps.add(planWalk(new Walk(node)));
            return;
        }
        if (node.op() != Op.LOOP) {
            Step.Run run = new Step.Run(false);
            run.nodes.add(node);
            stages.add(run);
            steps.add(isSkippableCall(node) ? ifAny(node.input(0), List.of(run)) : run);
            return;
        }
        List<Step> advance = new ArrayList<>();
        for (int i = 1; i < node.inputs().size(); i += 3) {
            steps.add(assign(node.input(i + 1), node.input(i)));
            advance.add(assign(node.input(i + 2), node.input(i)));
        }
        steps.add(new Step.Repeat(places.slot(node.input(0)), schedule(all, (Loop) node.detail()), advance));
    }

    /** Plans the stages for a walk's items, and returns the one that runs them. */
    private Step.Run planWalk(Walk walk) {
        int first = stages.size();
        if (!walk.imports().isEmpty()) {
            Step.Run imports = new Step.Run(false);
            imports.imports.addAll(walk.imports());
            imports.reads.addAll(imports.imports);
            stages.add(imports);
        }
        for (Walk.Phase phase : walk.phases()) {
            var _ = schedule(phase.parallel(), walk.loop());
            Step.Run fold = new Step.Run(false);
            fold.nodes.addAll(phase.serial());
            for (Walk.Carried each : phase.folded()) {
                Node raised = walk.raisedBy(each);
                Step.Run own = raised == null ? fold : new Step.Run(false);
                own.folded.add(each);
                if (raised != null) {
                    own.nodes.addAll(List.of(each.node(), each.next().input(0), each.next()));
                    own.onlyIf = raised;
                    fold.nodes.removeAll(own.nodes);
                    stages.add(own);
                }
            }
            if (!fold.folded.isEmpty()) {
                stages.add(fold);
            }
        }
        Step.Run run = new Step.Run(false);
        run.nodes.add(walk.node());
        run.body.addAll(stages.subList(first, stages.size()));
        Set<Node> readLater = new HashSet<>();
        for (Step.Run part : run.body.reversed()) {
            part.walk = walk;
            part.nodes.stream().filter(node -> !readLater.contains(node)).forEach(part.unshared::add);
            part.nodes.forEach(node -> readLater.addAll(node.inputs()));
        }
        run.whyNoLanes = whyNoLanes(walk);
        if (run.whyNoLanes.isEmpty()) {
            Step.Run lanes = new Step.Run(true);
            lanes.walk = walk;
            lanes.nodes.addAll(walk.body());
            lanes.unshared.addAll(lanes.nodes);
            lanes.reads.addAll(walk.arguments());
            lanes.folded.addAll(walk.carried());
            run.lanes = lanes;
            stages.add(lanes);
        }
        stages.add(run);
        return run;
    }

    /** Returns why a walk cannot be done with a row in each lane, or nothing if it can. */
    private String whyNoLanes(Walk walk) {
        if (!vectors || walk.kind() == Walk.Kind.LINKS) {
            return "it is no search in vector code";
        }
        if (LaneEmitter.lanes() <= 2) {
            return "the processor's vectors hold only two doubles";
        }
        if (walk.node().scope() != null) {
            return "it is inside another loop";
        }
        for (Node node : walk.body()) {
            boolean isGiven = node.op() == Op.ITEM || node.op() == Op.CARRIED;
            if (node.kind() == TypeKind.REFERENCE || !(isGiven || levels.isLaneArithmetic(node))) {
                return node.op().isLookup()
                        ? "it looks entities up; carry the fields in the grid"
                        : node.op() == Op.CALL
                                ? "it calls " + ((Method) node.detail()).getName() + "; use Maths"
                                : "it reads arrays or objects";
            }
        }
        // A search cannot be cut, and loses far more without its lanes, so it may be longer than other stages.
        return walk.body().size() > 2 * longestStage ? "it does too much for one vector loop" : "";
    }

    private void add(Step.Run run, List<Step> steps) {
        stages.add(run);
        steps.add(run);
        for (Node node : run.nodes) {
            if (node.op() == Op.STORE && !run.isVector) {
                steps.add(Step.Run.of(new Transfers.Store(node.column(), places.column(node))));
            }
        }
    }

    private Step assign(Node value, Node carried) {
        return carried.varies()
                ? Step.Run.of(new Transfers.Swap(places.column(value), places.column(carried)))
                : new Step.Assign(places.slot(value), places.slot(carried));
    }

    private Step ifAny(Node mask, List<Step> body) {
        return mask.varies() ? new Step.IfAny(places.column(mask).index(), body) : new Step.If(places.slot(mask), body);
    }

    private Step evaluate(Node node) {
        int[] inputs = new int[4];
        for (int i = 0; i < node.inputs().size(); i++) {
            inputs[i] = places.slot(node.input(i));
        }
        return new Step.Evaluate(node, places.slot(node), inputs[0], inputs[1], inputs[2], inputs[3]);
    }

    /** Gives a column to each value that a stage gets from another. A vector stage loads what has not been stored. */
    private void placeInputs(Step.Run run, Set<Node> toCopy) {
        Set<Node> own = new HashSet<>(run.nodes);
        for (Node node : run.nodes) {
            for (Node input : node.inputs()) {
                boolean isLoad = input.op() == Op.LOAD;
                if (isLoad && run.isVector && run.walk == null && !stored.contains(input.column())) {
                    run.loads.add(input);
                } else if (input.varies() && !own.contains(input)) {
                    var _ = places.column(input);
                    if (isLoad) {
                        toCopy.add(input);
                    }
                }
            }
        }
        for (Node node : run.nodes) {
            if (node.op() == Op.STORE) {
                stored.add(node.column());
            }
        }
    }

    private static @Nullable Step firstToRun(List<Step> steps) {
        return steps.stream()
                .filter(step -> !(step instanceof Step.Evaluate))
                .findFirst()
                .orElse(null);
    }

    private List<Step> copies(Set<Node> loads) {
        List<Step> steps = new ArrayList<>();
        for (Node load : loads) {
            steps.add(Step.Run.of(new Transfers.Load(load.column(), places.column(load))));
        }
        return steps;
    }

    private void generate(Step.Run run) {
        Node node = run.nodes.isEmpty() ? null : run.nodes.getFirst();
        if (node != null && node.op() == Op.WALK) {
            List<Integer> slots = new ArrayList<>();
            run.stage = new WalkStage(run, walks++, places, slots);
            run.uniforms = slots.stream().mapToInt(slot -> slot).toArray();
            return;
        }
        List<Node> uniforms = new ArrayList<>();
        if (run.isVector && run.walk != null && !run.folded.isEmpty()) {
            run.stage = LaneEmitter.emit(run, run.walk, places, uniforms);
        } else if (node != null && node.op().isLookup()) {
            List<Node> varying = new ArrayList<>();
            for (Node input : node.inputs()) {
                (input.varies() ? varying : uniforms).add(input);
            }
            run.stage = new Transfers.Lookup(
                    node.op(),
                    places.column(varying.getFirst()).index(),
                    places.column(varying.getLast()).index(),
                    places.column(node));
        } else {
            run.stage = run.isVector
                    ? VectorEmitter.emit(run, places, uniforms)
                    : ScalarEmitter.emit(run, places, uniforms);
        }
        run.uniforms = new int[uniforms.size()];
        for (int i = 0; i < run.uniforms.length; i++) {
            run.uniforms[i] = places.slot(uniforms.get(i));
        }
    }
}
