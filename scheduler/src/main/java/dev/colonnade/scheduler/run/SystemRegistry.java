package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.World;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.plan.RunningOrder;
import dev.colonnade.scheduler.system.Definition;
import dev.colonnade.scheduler.system.LiveSystem;
import dev.colonnade.scheduler.system.Placement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A schedule's systems, in the order of registration, and when each joins and leaves. */
public final class SystemRegistry {
    private final World world;
    private final WorldInternals internals;
    private final Simd simd;
    private final Map<String, Definition> byName = new LinkedHashMap<>();

    /** The changes asked for during a frame. */
    private final Deque<Runnable> postponed = new ArrayDeque<>();

    /** What each call of {@code configure} gave a group. */
    public final List<Placement> groupSettings = new ArrayList<>();

    private List<LiveSystem> planned = List.of();
    private boolean postponing;
    private boolean unsettled;
    private int version;

    SystemRegistry(World world, WorldInternals internals, Simd simd) {
        this.simd = simd;
        this.world = world;
        this.internals = internals;
    }

    public Collection<Definition> definitions() {
        return Collections.unmodifiableCollection(byName.values());
    }

    public Definition add(String name) {
        Definition definition = new Definition(Objects.requireNonNull(name, "name"));
        if (byName.putIfAbsent(name, definition) != null) {
            throw SchedulerError.DUPLICATE_SYSTEM.because(
                    "The schedule already has a system '" + name + "'.",
                    "Choose another name, or remove that one first.");
        }
        unsettled = true;
        return definition;
    }

    /** Frees the name at once. The plan of a running frame keeps the system until that frame ends. */
    public void remove(String name) {
        Definition definition = find(name);
        byName.remove(name);
        change(() -> detach(definition));
    }

    /** Removes this very system, and not a later one of its name. */
    public void removeIfPresent(Definition definition) {
        if (definition.equals(byName.get(definition.name))) {
            remove(definition.name);
        }
    }

    /** Does some work now or, in a frame, at its end. */
    public void betweenFrames(Runnable work) {
        change(work);
    }

    public void edit(String name, Consumer<Definition> edit) {
        Definition definition = find(name);
        change(() -> edit.accept(definition));
    }

    /** Lets the described systems join the world, and returns them all in running order. */
    public List<LiveSystem> join() {
        // First, so that a builder is still open when its order is refused.
        RunningOrder order = new RunningOrder(byName.values(), groupSettings);
        order.checkNames();
        List<Definition> sorted = order.sort();
        for (Definition definition : byName.values()) {
            if (definition.live == null) {
                definition.live = LiveSystem.join(definition, internals, simd);
                version++;
            }
        }
        order.assignGates(sorted);
        List<LiveSystem> live = new ArrayList<>();
        for (Definition definition : sorted) {
            live.add(Objects.requireNonNull(definition.live));
        }
        planned = List.copyOf(live);
        return planned;
    }

    /** Returns what {@link #join} did last, which is the order of a running frame. */
    public List<LiveSystem> planned() {
        return planned;
    }

    /** Returns the systems in running order or, if they have none, as registered. None joins. */
    public List<Definition> inRunningOrder() {
        try {
            return new RunningOrder(byName.values(), groupSettings).sort();
        } catch (ColonnadeException contradiction) {
            return List.copyOf(byName.values());
        }
    }

    public List<LiveSystem> joined() {
        return byName.values().stream()
                .flatMap(definition -> Stream.ofNullable(definition.live))
                .toList();
    }

    /** Runs the pending initialisers, then joins the systems. An initialiser may define types and add systems. */
    public void initialize() {
        while (unsettled) {
            List<Definition> pending = new ArrayList<>(byName.values());
            pending.removeIf(each -> each.initializers.isEmpty());
            for (Definition next : pending) {
                while (!next.initializers.isEmpty() && byName.get(next.name) == next) {
                    Lifecycle.initialize(next, world);
                }
            }
            if (pending.isEmpty()) {
                join();
                unsettled = false;
            }
        }
    }

    /** Returns whether a system has yet to be initialised or to join. */
    boolean isUnsettled() {
        return unsettled;
    }

    /** Returns a number that changes whenever the plan must. */
    int version() {
        return version;
    }

    public void outdatePlan() {
        version++;
    }

    void beginFrame() {
        postponing = true;
    }

    void endFrame(List<ColonnadeException> failures) {
        postponing = false;
        while (!postponed.isEmpty()) {
            try {
                change(postponed.remove());
            } catch (ColonnadeException e) {
                failures.add(e);
            }
        }
    }

    /** Detaches every system, even if some callbacks throw. */
    void close(List<ColonnadeException> failures) {
        beginFrame();
        for (String name : List.copyOf(byName.keySet())) {
            remove(name);
        }
        endFrame(failures);
    }

    private void change(Runnable change) {
        if (postponing) {
            postponed.add(change);
        } else {
            version++;
            change.run();
        }
    }

    private void detach(Definition definition) {
        planned = List.of();
        if (definition.live != null && !internals.isClosed()) {
            definition.live.retire();
        }
        Lifecycle.detach(definition, world);
    }

    private Definition find(String name) {
        Definition definition = byName.get(name);
        if (definition == null) {
            throw SchedulerError.UNKNOWN_SYSTEM.because(
                    "The schedule has no system '" + name + "'.", "Its systems are: " + byName.keySet() + ".");
        }
        return definition;
    }
}
