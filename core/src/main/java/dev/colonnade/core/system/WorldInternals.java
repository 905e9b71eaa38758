package dev.colonnade.core.system;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.core.Service;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.command.Playback;
import dev.colonnade.core.command.SystemCommands;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.section.Sections;
import dev.colonnade.core.spatial.UniformGrid;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.view.Cursors;
import dev.colonnade.memory.Failures;
import dev.colonnade.memory.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A world, as a scheduler drives it. Systems run in groups: {@link SystemBinding#begin} each, run their tasks,
 * {@link SystemBinding#commit} or {@link SystemBinding#abort} each in order, then {@link #endGroup}.
 */
public final class WorldInternals {
    /** The working memory that each thread may keep between frames, even if the budget has no room for it. */
    private static final long KEPT_SCRATCH_BYTES = 512 << 10;

    public final Sections sections = new Sections();

    public final Engine engine;
    public final List<ThreadContext> threadContexts = new ArrayList<>();
    private final List<SystemCommands> commandBuffers = new ArrayList<>();

    /** Any thread may close the world or a schedule. */
    private final Queue<Runnable> closers = new ConcurrentLinkedQueue<>();

    public final Playback playback;

    /** Present if the world is a shard. */
    public @Nullable Sharding sharding;

    private int bindingCount;
    private long tasks;
    private boolean inFrame;

    public WorldInternals(Engine engine, Playback playback) {
        this.engine = engine;
        this.playback = playback;
        add(new ThreadContext(engine, engine.access, engine.cursors));
    }

    public static WorldInternals of(World world) {
        WorldInternals internals = ((HasInternals) Objects.requireNonNull(world, "world")).internals();
        internals.engine.storage.guard.checkReachable();
        return internals;
    }

    public long seed() {
        return engine.seed;
    }

    /** Returns a number that grows whenever an index comes or goes, which changes the conflicts between systems. */
    public int indexRevision() {
        return engine.storage.indexes.revision();
    }

    public boolean isClosed() {
        return engine.storage.guard.isClosed();
    }

    public boolean hasSystems() {
        return bindingCount > 0;
    }

    public boolean isInFrame() {
        return inFrame;
    }

    /** Throws unless the world may be used directly by this thread now. */
    public void checkReachable() {
        engine.storage.guard.checkReachable();
    }

    /** Returns a subscription that worker systems cannot end. */
    public Subscription guarded(Subscription subscription) {
        return engine.storage.guard.guarded(subscription);
    }

    /** Runs an action when the world closes, unless the subscription has ended. */
    public Subscription onClose(Runnable closer) {
        closers.add(closer);
        return () -> closers.remove(closer);
    }

    /** Closes the world and what is attached to it. It throws only afterwards, if a closer did. */
    public void close() {
        if (inFrame) {
            // Callbacks get an open world only if no frame can be using it on another thread.
            engine.close();
        }
        List<RuntimeException> failures = new ArrayList<>();
        try {
            for (Runnable closer; (closer = closers.poll()) != null; ) {
                try {
                    closer.run();
                } catch (RuntimeException e) {
                    failures.add(e);
                }
            }
        } finally {
            engine.close();
        }
        Failures.throwFirst(failures);
    }

    /** Returns the name that a service has in this world. */
    public String serviceName(Class<?> type) {
        return engine.storage.types.describedOr(Service.of(type)).name();
    }

    /** Returns a thread's context. Number 0 is the calling thread's. */
    public ThreadContext threadContext(int number) {
        while (threadContexts.size() <= number) {
            Access access = new Access(engine.storage, engine.clock);
            add(new ThreadContext(engine, access, new Cursors(access)));
        }
        return threadContexts.get(number);
    }

    public SystemBinding bind(String name, SystemBinding.Mode mode) {
        return new SystemBinding(
                this, new SystemState(bindingCount++, name, mode != SystemBinding.Mode.CALLING_THREAD), mode);
    }

    /** Returns the first of some consecutive task numbers, which fix the order of commands and events. */
    public long numberTasks(int count) {
        tasks += count;
        return tasks - count;
    }

    /** Throws if a frame, a hook or an iteration is under way. */
    public void checkBetweenFrames(String operation) {
        checkReachable();
        if (inFrame || engine.mutator.hooks.isFiring()) {
            throw CoreError.STRUCTURAL_CHANGE.because(
                    "Cannot " + operation + " while a frame or a hook is running.",
                    "Do it between frames, after that returns.");
        }
        engine.storage.guard.checkStructural(operation);
    }

    public Subscription keepCurrent(Grid grid, Query query) {
        UniformGrid own = (UniformGrid) grid;
        // It adds to what the grid's systems read, and a frame's plan is fixed.
        if (engine.storage.types.users().stream()
                .anyMatch(user -> user instanceof SystemBinding
                        && user.useOf(own.resource()).isPresent())) {
            checkBetweenFrames("start keeping a grid current that systems already declare");
        }
        engine.storage.guard.checkStructural(
                "start keeping a grid current", "Do it between frames, or in commands().run.");
        return guarded(own.keepCurrent(engine, query));
    }

    public void beginFrame(Workers workers) {
        engine.storage.indexes.runStarting();
        engine.storage.indexes.workers = workers;
        inFrame = true;
        engine.storage.guard.replicated = sharding != null;
        // A warm-up begins runs too, and they write nothing.
        engine.clock.firstUnreported = 0;
        engine.expiry.beginFrame();
    }

    /** Makes the world's own methods throw while the named worker systems run. Null ends that. */
    public void lockForWorkers(@Nullable String systems) {
        engine.storage.guard.lockForWorkers(systems);
    }

    /** Tests a condition of the named system, during which the world is read-only. */
    public boolean ask(String system, Predicate<World> condition, World world) {
        engine.storage.guard.freezeFor(system);
        try {
            return condition.test(world);
        } finally {
            engine.storage.guard.freezeFor(null);
        }
    }

    /** Throws unless the world may be changed directly by this thread now. */
    public void checkWritable() {
        engine.storage.guard.checkWritable();
    }

    /** Publishes the events of the group's successful systems, and forgets what could have been undone. */
    public void endGroup() {
        if (isClosed()) {
            return;
        }
        if (sharding == null) {
            engine.publisher.publish();
        } else {
            sharding.publish();
        }
        for (int i = 0; i < threadContexts.size(); i++) {
            threadContexts.get(i).access.journal.clear();
        }
    }

    /** Plays back the commands issued since the last call, adds their failures to a list, and returns their number. */
    public int playCommands(List<ColonnadeException> failures) {
        try {
            engine.mutator.hooks.reportSystemWrites(failures);
            return sharding == null
                    ? playback.playAll(commandBuffers, failures)
                    : sharding.play(commandBuffers, failures);
        } finally {
            if (!isClosed()) {
                engine.storage.indexes.commandsPlayed();
            }
        }
    }

    /** Removes the components whose time runs out with a fixed step. */
    public void expireAfterStep(double seconds) {
        engine.storage.guard.replicated = false;
        engine.expiry.endStep(seconds);
        engine.storage.guard.replicated = sharding != null;
    }

    /** Removes the components that last a frame. It comes after the last phase. */
    public void expireAfterFrame() {
        engine.storage.guard.replicated = false;
        engine.expiry.endFrame();
    }

    public void endFrame() {
        inFrame = false;
        engine.storage.guard.replicated = false;
        engine.storage.indexes.workers = Workers.NONE;
        if (!isClosed()) {
            engine.streams.endFrame();
            trimScratch();
        }
    }

    /** Gives unused memory back to the system, each thread's scratch memory included. */
    public void shrink() {
        if (engine.access.systemState != null) {
            throw CoreError.STRUCTURAL_CHANGE.because(
                    "A system tried to shrink the world.", "Use commands().run(World::shrink).");
        }
        threadContexts.forEach(ThreadContext::release);
        engine.shrink();
    }

    /** Each thread keeps as much as it ever needed, which in sum could be many times the budget. */
    private void trimScratch() {
        Storage storage = engine.storage;
        if (storage.hasBudget()
                && storage.scratch.reservedBytes() - threadContexts.size() * KEPT_SCRATCH_BYTES
                        > storage.pool.unusedBytes()) {
            threadContexts.forEach(ThreadContext::release);
            storage.scratch.shrink();
        }
    }

    private void add(ThreadContext threadContext) {
        threadContexts.add(threadContext);
        engine.storage.types.addUser(threadContext);
        commandBuffers.add(threadContext.commands);
    }
}
