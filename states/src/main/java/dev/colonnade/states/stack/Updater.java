package dev.colonnade.states.stack;

import dev.colonnade.core.pass.EntityRun;
import dev.colonnade.core.type.HiddenClass;
import dev.colonnade.memory.ClassCache;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.states.Behaviour;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;

/** Updates the entities of a run that have one state on top. */
interface Updater {
    /**
     * Each class of behaviour has a copy of {@link StateLoop}. The JIT then sees only one behaviour at its call site,
     * inlines it, and keeps the entity's handle off the heap.
     */
    ClassCache<Updater> BY_BEHAVIOUR =
            new ClassCache<>(_ -> HiddenClass.copyOf(MethodHandles.lookup(), Updater.class, StateLoop.class));

    /**
     * Goes down a group's list from one entity on, for as long as nothing but timers change. It returns the entity
     * that it stopped at, with the move that it made, if any, in the groups.
     */
    int update(Behaviour<?> behaviour, StateGroups groups, int first, EntityRun run, Frame frame, MemorySegment tops);
}
