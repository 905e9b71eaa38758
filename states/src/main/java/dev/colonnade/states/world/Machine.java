package dev.colonnade.states.world;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.states.StateError;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** One machine in one world. */
public final class Machine {
    public static final int NO_REQUEST = -1;

    public final MachineSpec<?> spec;
    public int current;
    public int previous;
    public int requested = NO_REQUEST;
    boolean forced;

    /** Whether the request may be taken between two fixed steps. No snapshot needs it: a frame's start takes any. */
    boolean dueBetweenSteps;

    /** Whether the default has yet to be entered. */
    boolean starting;

    boolean installed = true;
    final Markers markers;

    private final Map<Integer, List<Consumer<World>>> callbacks = new HashMap<>();

    Machine(MachineSpec<?> spec, Markers markers) {
        this.spec = spec;
        this.markers = markers;
        this.starting = spec.entersDefault();
    }

    /** Throws if the table forbids a request. It holds until the request is taken, since nothing else moves a machine. */
    public void checkRequest(int variant) {
        if (variant != current) {
            spec.table().checkAllows(current, variant);
        }
    }

    void request(int variant, boolean force) {
        dueBetweenSteps = false;
        requested = variant;
        forced = force;
    }

    public Subscription subscribe(int scope, Consumer<World> callback) {
        List<Consumer<World>> list = callbacks.computeIfAbsent(scope, _ -> new CopyOnWriteArrayList<>());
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

    /** Does what is due at the start of a frame, or between two steps. */
    void advance(World world, StateWatch watch) {
        boolean due = requested != NO_REQUEST;
        if (starting) {
            starting = false;
            cross(Boundary.ENTER, current, world);
        }
        if (due && installed) {
            int next = requested;
            boolean moves = forced || next != current;
            request(NO_REQUEST, false);
            if (moves) {
                previous = current;
                current = next;
                watch.moved(this);
                cross(Boundary.EXIT, previous, world);
                cross(Boundary.ENTER, next, world);
            }
        }
    }

    private void cross(Boundary boundary, int variant, World world) {
        if (installed) {
            int scope = boundary.scope(variant);
            markers.despawn(scope);
            callbacks.getOrDefault(scope, List.of()).forEach(callback -> callback.accept(world));
        }
    }

    private String describe(int scope) {
        return (Boundary.of(scope) == Boundary.EXIT ? "on exit from " : "on entry to ") + spec.name() + "."
                + spec.table().get(Boundary.variantOf(scope));
    }
}
