package dev.colonnade.states.world;

import dev.colonnade.core.Entity;
import dev.colonnade.core.spi.Section;
import dev.colonnade.states.table.StoredVariants;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/** A copy of one machine's values and markers, on its way to or from a snapshot or a checkpoint. */
final class SavedMachine {
    // The bits of a machine's byte, and of its request's.
    private static final int STARTING = 1;
    private static final int INACTIVE = 2;
    private static final int FORCED = 1;
    private static final int AWAITS_STEP = 2;

    private final Map<Integer, LongArrayList> markers = new TreeMap<>();
    private int current;
    private int previous;
    private int requested = Machine.NO_REQUEST;
    private boolean forced;
    private boolean awaitsStep;
    private boolean starting;
    private boolean active;

    private SavedMachine() {}

    static SavedMachine of(Machine machine) {
        SavedMachine saved = new SavedMachine();
        saved.current = machine.current;
        saved.previous = machine.previous;
        saved.requested = machine.requested;
        saved.forced = machine.forced;
        saved.awaitsStep = machine.awaitsStep;
        saved.starting = machine.starting;
        saved.active = machine.active;
        machine.markers
                .scopes()
                .forEach(scope -> saved.markers.put(
                        scope,
                        LongArrayList.newListWith(machine.markers.handles(scope).toArray())));
        return saved;
    }

    static SavedMachine read(Section.Input in, StoredVariants names) {
        SavedMachine saved = new SavedMachine();
        if (readFlag(in)) {
            // What is dropped falls back on the default, or on no request.
            saved.current = Math.max(0, names.readVariant(null));
            saved.previous = Math.max(0, names.readVariant(null));
            int bits = in.readByte();
            saved.starting = (bits & STARTING) != 0;
            saved.active = (bits & INACTIVE) == 0;
            if (readFlag(in)) {
                int requested = names.readVariant(null);
                saved.requested = requested == StoredVariants.DROPPED ? Machine.NO_REQUEST : requested;
                int requestBits = in.readByte();
                saved.forced = (requestBits & FORCED) != 0;
                saved.awaitsStep = (requestBits & AWAITS_STEP) != 0;
            }
        }
        IntHashSet listed = new IntHashSet();
        while (readFlag(in)) {
            Entity entity = names.readEntity(listed);
            Boundary boundary = readFlag(in) ? Boundary.ENTER : Boundary.EXIT;
            int variant = names.readVariant(entity);
            if (variant != StoredVariants.DROPPED) {
                saved.markers
                        .computeIfAbsent(boundary.scope(variant), _ -> new LongArrayList())
                        .add(entity.toLong());
            }
        }
        return saved;
    }

    void write(Section.Output out) {
        if (writeFlag(out, out.isWholeWorld())) {
            out.writeByte(current);
            out.writeByte(previous);
            out.writeByte((starting ? STARTING : 0) | (active ? 0 : INACTIVE));
            if (writeFlag(out, requested != Machine.NO_REQUEST)) {
                out.writeByte(requested);
                out.writeByte((forced ? FORCED : 0) | (awaitsStep ? AWAITS_STEP : 0));
            }
        }
        // The order of a scope's markers has no effect, so it must have none on the hash.
        markers.forEach((scope, handles) -> handles.sortThis().each(handle -> {
            Entity entity = Entity.fromLong(handle);
            if (out.includes(entity)) {
                writeFlag(out, true);
                out.writeEntity(entity);
                writeFlag(out, Boundary.of(scope) == Boundary.ENTER);
                out.writeByte(Boundary.variantOf(scope));
            }
        }));
        writeFlag(out, false);
    }

    /** Makes sure that {@link #addTo} and {@link #giveTo} will succeed. */
    void reserveIn(Markers target) {
        markers.forEach((scope, handles) -> target.reserve(scope, handles.toArray()));
    }

    void addTo(Markers target) {
        markers.forEach((scope, handles) -> handles.each(handle -> target.add(scope, handle)));
    }

    /** Gives a machine these values in place of its own, and these markers. */
    void giveTo(Machine machine) {
        addTo(machine.markers);
        machine.current = current;
        machine.previous = previous;
        machine.starting = starting;
        machine.active = active;
        machine.request(requested, forced);
        machine.awaitsStep = awaitsStep;
        machine.dueBetweenSteps = awaitsStep;
    }

    private static boolean readFlag(Section.Input in) {
        return in.readByte() != 0;
    }

    private static boolean writeFlag(Section.Output out, boolean flag) {
        out.writeByte(flag ? 1 : 0);
        return flag;
    }
}
