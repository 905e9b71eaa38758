package dev.colonnade.states.stack;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import dev.colonnade.core.spi.Section;
import dev.colonnade.states.table.StoredVariants;
import java.util.stream.LongStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/** One machine's stacks, on their way to or from a snapshot. A stack that has not started is left out. */
final class SavedStacks {
    private final LongArrayList owners = new LongArrayList();
    private final IntArrayList depths = new IntArrayList();
    private final LongArrayList entries = new LongArrayList();

    static void write(Section.Output out, Stacks stacks, long[] handles) {
        long[] started = LongStream.of(handles)
                .filter(handle -> stacks.top(handle) != Entry.NEW && out.includes(Entity.fromLong(handle)))
                .toArray();
        out.writeInt(started.length);
        for (long handle : started) {
            long[] stack = stacks.entries(handle, stacks.top(handle));
            out.writeEntity(Entity.fromLong(handle));
            out.writeByte(stack.length);
            for (long entry : stack) {
                out.writeByte(Entry.state(entry));
                out.writeLong(Double.doubleToLongBits(Entry.time(entry)));
            }
        }
    }

    /** Reads stacks, without the states that are to be dropped. */
    static SavedStacks read(Section.Input in, StoredVariants names) {
        SavedStacks saved = new SavedStacks();
        IntHashSet listed = new IntHashSet();
        for (int count = in.readCount(Integer.MAX_VALUE); count > 0; count--) {
            Entity owner = names.readEntity(listed);
            int depth = 0;
            for (int left = in.readByte(); left > 0; left--) {
                int state = names.readVariant(owner);
                double time = Double.longBitsToDouble(in.readLong());
                if (!(time >= 0)) {
                    throw in.damaged("a timer of '" + names.machine + "' on " + owner + " is " + time);
                }
                if (state != StoredVariants.DROPPED) {
                    saved.entries.add(Entry.of(state, ++depth, time));
                }
            }
            saved.owners.add(owner.toLong());
            saved.depths.add(depth);
        }
        return saved;
    }

    /** Makes sure that the stacks fit a machine, and that {@link #addTo} will succeed. */
    void reserveIn(Automaton<?> machine) {
        for (int i = 0; i < owners.size(); i++) {
            if (depths.get(i) > machine.spec.depth()) {
                throw CoreError.SNAPSHOT_MISMATCH.because(
                        "The snapshot's '" + machine.spec.name() + "' stack of " + Entity.fromLong(owners.get(i))
                                + " holds " + depths.get(i) + " states, and the machine allows " + machine.spec.depth()
                                + ".",
                        "Raise the machine's depth.");
            }
            machine.stacks.reserve(owners.get(i), depths.get(i));
        }
    }

    /** Gives the stacks to their owners, but for any whose key a migration has dropped. */
    void addTo(Automaton<?> machine, World world) {
        for (int i = 0, first = 0; i < owners.size(); first += depths.get(i++)) {
            if (world.has(Entity.fromLong(owners.get(i)), machine.spec.key())) {
                machine.stacks.set(owners.get(i), entries, first, depths.get(i));
            }
        }
    }
}
