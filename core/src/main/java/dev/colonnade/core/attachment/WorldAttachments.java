package dev.colonnade.core.attachment;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Selection;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.section.Sections;
import dev.colonnade.core.selection.LiveSelection;
import dev.colonnade.core.spi.Section;
import dev.colonnade.core.storage.RowFinder;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.system.HasInternals;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.memory.IntArray;
import dev.colonnade.memory.LongArray;
import dev.colonnade.memory.SlabPool;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.jspecify.annotations.Nullable;

/** A world, for a module that keeps data of its own about the entities. */
public final class WorldAttachments {
    private final WorldInternals internals;
    private final Engine engine;

    private WorldAttachments(WorldInternals internals) {
        this.internals = internals;
        this.engine = internals.engine;
    }

    public static WorldAttachments of(World world) {
        return new WorldAttachments(WorldInternals.of(world));
    }

    /** Returns what a module keeps with a world under a class, if anything. It is safe on workers. */
    public static <T> @Nullable T find(World world, Class<T> key) {
        return key.cast(((HasInternals) world).internals().engine.attachments.get(key));
    }

    /** Returns what a module keeps with the world under a class, which it creates on first use. */
    public <T> T attach(Class<T> key, Supplier<T> create) {
        return key.cast(engine.attachments.computeIfAbsent(key, _ -> create.get()));
    }

    /** Returns a subscription that worker systems cannot end. */
    public Subscription guarded(Subscription subscription) {
        return internals.guarded(subscription);
    }

    /** Throws unless the world's structure may be changed now, and at once, which a hook's changes are not. */
    public void checkStructural(String operation) {
        engine.storage.guard.checkStructural(operation, "Do it between frames, or through frame.commands().run.");
        if (engine.mutator.hooks.isFiring()) {
            throw CoreError.STRUCTURAL_CHANGE.because(
                    "A hook tried to " + operation + ".",
                    "Do it after the call that fired the hook, or in a task of schedule.inbox().");
        }
    }

    /** Returns the parts of the plugin that is being installed, if one is. They end with it, the last first. */
    public @Nullable List<Subscription> pluginParts() {
        return engine.storage.guard.recording;
    }

    /** Makes something that is shared, and so must outlive the plugin that is being installed. */
    public <T> T outsidePlugins(Supplier<T> create) {
        List<Subscription> parts = pluginParts();
        engine.storage.guard.recording = null;
        try {
            return create.get();
        } finally {
            engine.storage.guard.recording = parts;
        }
    }

    /** Returns this thread's context if it is running a system. Otherwise it checks that the world is usable. */
    public @Nullable ThreadContext runningThreadContext() {
        for (int i = 0; i < internals.threadContexts.size(); i++) {
            if (internals.threadContexts.get(i).isEnteredHere()) {
                return internals.threadContexts.get(i);
            }
        }
        internals.checkReachable();
        return null;
    }

    /** Returns whether the calling thread is in the middle of a selection, where commands cannot be applied. */
    public boolean isIterating() {
        return engine.cursors.outermost() != null && !engine.mutator.hooks.isFiring();
    }

    /** Lets a module give copies its data. It gets the originals and the copies to come, and returns a change that cannot fail. */
    public void followCopies(BiFunction<long[], long[], Runnable> follower) {
        engine.templates.followers.add(follower);
    }

    /** See {@link Sections#add}. */
    public Subscription addSection(Section section) {
        return internals.sections.add(section);
    }

    public boolean isSharded() {
        return internals.sharding != null;
    }

    /** Returns the pool that the world's budget applies to. */
    public SlabPool pool() {
        return engine.storage.pool;
    }

    public EntityWords newWords() {
        return new EntityWords(new LongArray(pool()));
    }

    /** Returns whether a handle is alive, or belongs to a spawn that has yet to be played back. */
    public boolean isAliveOrPending(long handle) {
        return engine.storage.entities.locationOf(handle) >= 0 || engine.storage.entities.isClaimed(handle);
    }

    public static ColonnadeException dead(long handle) {
        return Storage.dead(handle);
    }

    /** Returns the handles of a selection of this world. */
    public long[] handles(Selection selection) {
        LiveSelection live = (LiveSelection) selection;
        if (!live.isOf(engine.storage)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The selection is of another world.", "Select from the world that it is used with.");
        }
        LongArrayList handles = new LongArrayList();
        live.forEachRun(cursor -> {
            for (int row = cursor.from; row < cursor.to; row++) {
                handles.add(engine.storage.entities.handleAt(cursor.chunk().entityIndex(row)));
            }
        });
        return handles.toArray();
    }

    /**
     * Despawns the living among a list's first handles, with their descendants, in row order.
     *
     * @param generations those of the same handles, by slot
     */
    public void despawnAll(LongArray handles, int count, IntArray generations) {
        RowFinder finder = attach(RowFinder.class, () -> new RowFinder(engine.storage));
        engine.storage.guard.replicating(
                false, () -> engine.mutator.despawnAll(rows -> finder.addRows(handles, count, generations, rows)));
    }
}
