package dev.colonnade.scheduler.system;

import dev.colonnade.core.Query;
import dev.colonnade.core.pass.StagedLookups;
import dev.colonnade.core.propagation.Propagation;
import dev.colonnade.core.propagation.Rule;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.Tick;
import dev.colonnade.scheduler.kernel.SystemKernel;
import dev.colonnade.scheduler.lift.Refusal;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of a {@code propagate} system that has joined a world, with the kernels of its two rules. */
public final class LivePropagation {
    public final Propagation propagation;

    private final boolean concurrent;
    private final LiftedRule root;
    private final LiftedRule child;

    /** A rule, and its kernel or else the reason why it has none. */
    private record LiftedRule(
            String name, Rule rule, @Nullable SystemKernel kernel, String notLifted) {
        boolean isPure() {
            return kernel != null && kernel.hasNoEffects();
        }

        void prepare(Tick tick, int rows) {
            rule.kernel = kernel != null && kernel.prepare(tick, 0, rows, false) ? kernel : null;
        }

        Optional<String> whyNoSimd() {
            return kernel == null ? Optional.of(notLifted) : kernel.whyNoSimd();
        }
    }

    LivePropagation(Body.Propagating body, SystemBinding binding, Query where, boolean concurrent, Simd simd) {
        this.propagation = new Propagation(
                binding, body.hierarchy(), where, body.global(), body.local(), body.root(), body.child());
        this.concurrent = concurrent;
        this.root = lift("root rule", propagation.rootRule, body, binding, simd);
        this.child = lift("child rule", propagation.childRule, body, binding, simd);
    }

    /** Returns whether the rules are known to be pure, or declared so. Others could tell the order and the thread. */
    public boolean runsInLevels() {
        return concurrent || (root.isPure() && child.isPure());
    }

    /** Gets the kernels ready for a run in levels. */
    public void prepare(Tick tick, int roots, int children) {
        root.prepare(tick, roots);
        child.prepare(tick, children);
    }

    Stream<SystemKernel> kernels() {
        return Stream.of(root.kernel, child.kernel).filter(Objects::nonNull);
    }

    Optional<String> whyNoSimd() {
        return root.whyNoSimd()
                .or(child::whyNoSimd)
                .or(() -> Optional.of("a rule may have an effect, and the system is not .concurrent()")
                        .filter(_ -> !runsInLevels()));
    }

    /** Returns what rollback copies, given the words for a copy of the global value. */
    public String describeRollback(String copies) {
        if (!runsInLevels() || root.kernel == null || child.kernel == null) {
            return copies;
        }
        String ofRoot = root.kernel.describeRollback(copies);
        String ofChild = child.kernel.describeRollback(copies);
        // The words for the rule that copies more often.
        return ofChild.equals(copies) || !ofRoot.startsWith(copies) ? ofChild : ofRoot;
    }

    /** Returns a line on the order and the threads, and then those on the rules. */
    public List<String> describe() {
        boolean inLevels = runsInLevels();
        List<String> lines = new ArrayList<>();
        lines.add(
                inLevels
                        ? "a level at a time, on the workers"
                        : "depth-first, not lifted, because a rule may have an effect; if neither has, add .concurrent()");
        for (LiftedRule lifted : List.of(root, child)) {
            if (lifted.kernel == null) {
                lines.add(lifted.name + ": not lifted: " + lifted.notLifted);
            } else if (inLevels || !lifted.isPure()) {
                List<String> own = lifted.kernel.describe();
                // The first line says how the kernel runs, which depth-first it does not.
                own.stream()
                        .skip(inLevels || own.size() == 1 ? 0 : 1)
                        .forEach(line -> lines.add(lifted.name + ": " + line));
            }
        }
        return lines;
    }

    private LiftedRule lift(String name, Rule rule, Body.Propagating body, SystemBinding binding, Simd simd) {
        if (propagation.valuesOverlap()) {
            return new LiftedRule(name, rule, null, "the global and the local value share a component");
        }
        if (rule.function.getClass().isHidden() && !(rule.function instanceof Serializable)) {
            return new LiftedRule(
                    name,
                    rule,
                    null,
                    "the code of a plain " + rule.functionalInterface.getSimpleName() + " cannot be found; write both"
                            + " rules in the call, or keep them as a Propagate.Root and a Propagate.Child");
        }
        try {
            // A batch has columns for sparse types too.
            SystemKernel kernel = SystemKernel.of(
                    Set.of(),
                    propagation.written(),
                    rule.functionalInterface,
                    rule.function,
                    List.of(body.global(), body.local()),
                    new StagedLookups(binding),
                    simd);
            return new LiftedRule(name, rule, kernel, "");
        } catch (Refusal refusal) {
            return new LiftedRule(name, rule, null, refusal.reason());
        }
    }
}
