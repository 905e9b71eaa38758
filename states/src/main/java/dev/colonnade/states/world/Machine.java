package dev.colonnade.states.world;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.states.StateError;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One machine in one world. */
public final class Machine {
    public static final int NO_REQUEST = -1;

    public final MachineSpec<?> spec;

    /** Whether it has a variant. Otherwise {@link #current} is the default, which requests are checked against. */
    public boolean active;

    public int current;
    public int previous;
    public int requested = NO_REQUEST;
    boolean forced;

    /** Whether the request may be taken between two fixed steps. A frame's start takes any that awaits no step. */
    boolean dueBetweenSteps;

    /** Whether a callback of the running pass made the request. */
    boolean madeInThisPass;

    /** Whether a callback of an earlier pass made the request, and no fixed step has begun since. */
    boolean awaitsStep;

    /** Whether the default has yet to be entered. */
    boolean starting;

    boolean installed = true;

    /** Those who installed it: each plugin's list of parts, and null for the host. */
    final Set<@Nullable List<Subscription>> installers = Collections.newSetFromMap(new IdentityHashMap<>());

    final Markers markers;

    /** The parent and the sources. */
    final List<Machine> inputs;

    /** The machines that have this among their inputs, the last installed first. */
    final List<Machine> dependents = new CopyOnWriteArrayList<>();

    private final @Nullable Machine parent;
    private final List<Machine> sources;
    private final Map<Integer, List<Consumer<World>>> callbacks = new HashMap<>();

    /** Takes the installed machines of {@link Dependence#machines}. */
    Machine(MachineSpec<?> spec, Markers markers, List<Machine> inputs) {
        this.spec = spec;
        this.markers = markers;
        this.inputs = inputs;
        this.parent = spec.dependence().parent() == null ? null : inputs.getFirst();
        this.sources = parent == null ? inputs : inputs.subList(1, inputs.size());
        start();
    }

    /** Takes the values of a machine that has just been installed. */
    void start() {
        active = belongs();
        current = active && spec.isComputed() ? compute() : 0;
        previous = current;
        starting = active && (spec.entersDefault() || inputs.stream().anyMatch(input -> input.starting));
        request(NO_REQUEST, false);
    }

    public int activeVariant() {
        if (!active) {
            throw StateError.INACTIVE.because(
                    "Machine '" + spec.name() + "' has no variant now, because it depends on "
                            + inputs.stream().map(Machine::describeValue).toList() + ".",
                    "Use states.find(machine), or give the system .runIf(machine.isActive()).");
        }
        return current;
    }

    /** Throws if the table forbids a request. That holds until it is taken, since any other move drops it. */
    public void checkRequest(int variant) {
        if (spec.isComputed()) {
            throw StateError.FORBIDDEN_MOVE.because(
                    "Machine '" + spec.name() + "' is computed, so it takes no request.",
                    "Make the request to one of " + spec.dependence().sources() + ".");
        }
        if (variant != current) {
            spec.table().checkAllows(current, variant);
        }
    }

    void request(int variant, boolean force) {
        dueBetweenSteps = false;
        madeInThisPass = false;
        awaitsStep = false;
        requested = variant;
        forced = force;
    }

    public Subscription subscribe(int moment, Consumer<World> callback) {
        List<Consumer<World>> list = callbacks.computeIfAbsent(moment, _ -> new CopyOnWriteArrayList<>());
        // Gives each registration an identity of its own.
        Consumer<World> entry = Objects.requireNonNull(callback, "callback").andThen(_ -> {});
        list.add(entry);
        return () -> list.remove(entry);
    }

    /** Marks living or pending entities: all, or none. */
    public void mark(int scope, long... handles) {
        for (long handle : handles) {
            int taken = markers.scopeOf(handle);
            if (taken != Markers.NONE) {
                throw StateError.ALREADY_SCOPED.because(
                        Entity.fromLong(handle) + " is already to be despawned " + describe(taken)
                                + ", so it cannot also be " + describe(scope) + ".",
                        "Mark it once per machine, or despawn it in a callback.");
            }
        }
        markers.reserve(scope, handles);
        for (long handle : handles) {
            markers.add(scope, handle);
        }
    }

    /** Follows the machines that it depends on, which have had their turn, and takes its request if it may. */
    void advance(World world, StateWatch watch, boolean takesRequest) {
        boolean due = takesRequest && requested != NO_REQUEST;
        if (!belongs()) {
            leave(world);
            if (due && !mayBeEntered()) {
                request(NO_REQUEST, false);
            }
            return;
        }
        if (!active) {
            active = true;
            previous = 0;
            current = spec.isComputed() ? compute() : Math.max(0, requested);
            request(NO_REQUEST, false);
            watch.moved(this);
            cross(Boundary.ENTER, current, world);
            return;
        }
        if (starting) {
            starting = false;
            cross(Boundary.ENTER, current, world);
        }
        if (spec.isComputed()) {
            move(compute(), false, world, watch);
        } else if (due && installed) {
            move(requested, forced, world, watch);
        }
    }

    private void move(int next, boolean force, World world, StateWatch watch) {
        request(NO_REQUEST, false);
        if (force || next != current) {
            int from = current;
            previous = from;
            current = next;
            watch.moved(this);
            leaveDependents(from == next, world);
            cross(Boundary.EXIT, from, world);
            callBack(Boundary.between(from, next), world);
            cross(Boundary.ENTER, next, world);
        }
    }

    private void leave(World world) {
        if (active) {
            boolean entered = !starting;
            active = false;
            starting = false;
            previous = current;
            current = 0;
            request(NO_REQUEST, false);
            leaveDependents(false, world);
            markers.despawn(Boundary.EXIT.scope(previous));
            if (entered) {
                callBack(Boundary.EXIT.scope(previous), world);
            }
        }
    }

    private void leaveDependents(boolean restarting, World world) {
        for (Machine dependent : dependents) {
            if (!dependent.belongs() || (restarting && dependent.parent == this)) {
                dependent.leave(world);
            }
        }
    }

    /** Returns whether the machines that it depends on let it exist. */
    private boolean belongs() {
        for (int i = 0; i < inputs.size(); i++) {
            if (!inputs.get(i).active) {
                return false;
            }
        }
        return parent == null || spec.dependence().within().has(parent.current);
    }

    private boolean mayBeEntered() {
        return inputs.stream().anyMatch(input -> input.requested != NO_REQUEST || input.mayBeEntered());
    }

    private int compute() {
        int combination = 0;
        for (int i = 0; i < sources.size(); i++) {
            combination = combination * sources.get(i).spec.table().size() + sources.get(i).current;
        }
        return spec.dependence().results().get(combination);
    }

    private void cross(Boundary boundary, int variant, World world) {
        if (installed) {
            int scope = boundary.scope(variant);
            markers.despawn(scope);
            callBack(scope, world);
        }
    }

    private void callBack(int moment, World world) {
        if (installed) {
            callbacks.getOrDefault(moment, List.of()).forEach(callback -> callback.accept(world));
        }
    }

    private String describeValue() {
        return spec.name() + (active ? "." + spec.table().get(current) : ", which is inactive");
    }

    private String describe(int scope) {
        return (Boundary.of(scope) == Boundary.EXIT ? "on exit from " : "on entry to ") + spec.name() + "."
                + spec.table().get(Boundary.variantOf(scope));
    }
}
