package dev.colonnade.scheduler.kernel;

import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Walk;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A part of a plan. Uniform values are named by their slots in a {@link Script}. */
sealed interface Step {
    /** Computes a uniform node, once per run or per pass of its loop. Inputs that it lacks have slot 0. */
    record Evaluate(Node node, int slot, int a, int b, int c, int d) implements Step {}

    /** Runs a stage on each strip. */
    final class Run implements Step {
        /** What the stage computes, each node after its inputs. */
        final List<Node> nodes = new ArrayList<>();

        /** The loads that a vector stage makes itself, rather than finding them in scratch columns. */
        final Set<Node> loads = new LinkedHashSet<>();

        /** Those of them that it also copies to scratch columns, for later stages. */
        final Set<Node> copies = new LinkedHashSet<>();

        /** What it reads besides its nodes' inputs. */
        final List<Node> reads = new ArrayList<>();

        /** The values that it carries through a walk's items, in their rows' columns. */
        final List<Walk.Carried> folded = new ArrayList<>();

        /** The values that it copies from the rows' columns to those of their items. */
        final List<Node> imports = new ArrayList<>();

        /** Those of its nodes that it need not write to their columns, since no later stage of the walk reads them. */
        final Set<Node> unshared = new LinkedHashSet<>();

        /** For a walk: the stages for its items, and the one with a row in each lane, or else why there is none. */
        final List<Run> body = new ArrayList<>();

        @Nullable
        Run lanes;

        String whyNoLanes = "";

        /** In a walk, a mask without which it would change nothing. */
        @Nullable
        Node onlyIf;

        /** The walk that it is a part of, if any. */
        @Nullable
        Walk walk;

        final boolean isVector;

        /** The slots of the uniform values that the stage reads, in the order in which it numbers them. */
        int[] uniforms = {};

        @Nullable
        Stage stage;

        Run(boolean isVector) {
            this.isVector = isVector;
        }

        static Run of(Stage stage) {
            Run run = new Run(false);
            run.stage = stage;
            return run;
        }
    }

    /** Gives a loop's uniform carried value its first or next value. */
    record Assign(int from, int to) implements Step {}

    /** Repeats steps for as long as a uniform value, which they compute, holds. Each pass ends with {@code advance}. */
    record Repeat(int condition, List<Step> body, List<Step> advance) implements Step {}

    /** Skips steps unless a uniform mask holds. */
    record If(int mask, List<Step> body) implements Step {}

    /** Skips steps for a strip in which a mask, in a scratch column, holds for no row. */
    record IfAny(int mask, List<Step> body) implements Step {}
}
