package dev.colonnade.states.stack;

import dev.colonnade.core.Entity;
import dev.colonnade.core.attachment.EntityWords;
import dev.colonnade.core.pass.EntityRun;
import dev.colonnade.memory.Raw;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.states.Behaviour;
import dev.colonnade.states.Move;
import java.lang.foreign.MemorySegment;

/** The loop that each behaviour has a copy of. It calls nothing else, so the JIT checks the page once. */
final class StateLoop implements Updater {
    @Override
    public int update(
            Behaviour<?> behaviour, StateGroups groups, int first, EntityRun run, Frame frame, MemorySegment tops) {
        MemorySegment page = Raw.exact(tops);
        long[] handles = run.handles();
        long[] grouped = run.words();
        int[] next = groups.next;
        int firstSlot = (int) handles[first];
        double dt = frame.dtDouble();
        long dither = Entry.dither(frame.step());
        int at = first;
        for (; at != StateGroups.END; at = next[at]) {
            long handle = handles[at];
            long offset = EntityWords.offsetOf((int) handle);
            long top = grouped[at];
            if (!EntityWords.samePage(firstSlot, (int) handle) || Raw.getLong(page, offset) != top) {
                break;
            }
            double time = Entry.time(top) + dt;
            Raw.setLong(page, offset, Entry.withTime(top, time, dither));
            run.moveTo(at);
            Move<?> move = behaviour.update(Entity.fromLong(handle), frame, (float) time);
            if (move != StackMove.STAY) {
                groups.move = move;
                break;
            }
        }
        return at;
    }
}
