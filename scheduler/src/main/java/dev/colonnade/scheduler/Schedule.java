package dev.colonnade.scheduler;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.facade.ScheduleBuilder;
import dev.colonnade.scheduler.facade.ScheduleFacade;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;

/**
 * Runs systems on a world, a frame at a time, with the same result at any thread count. A frame is: the inbox, the
 * frame-start hooks, and the {@link Phase}s, with the post-update hooks before the last.
 *
 * <p>It is used by the world's thread; only the {@link #inbox} and the {@link #inspector} are for others. Changes to
 * its systems take effect at once between frames, and at the frame's end from inside one. A closed schedule throws
 * {@link SchedulerError#SCHEDULE_CLOSED}.
 */
public sealed interface Schedule extends AutoCloseable permits ScheduleFacade {
    /** Creates a schedule with a thread per processor and a fixed step of 1/60 s. */
    static Schedule of(World world) {
        return builder(world).build();
    }

    /** Starts configuring a schedule. */
    static Builder builder(World world) {
        return new ScheduleBuilder(world);
    }

    /** Returns the world that the systems run on. */
    World world();

    /**
     * Starts describing a system.
     *
     * @throws ColonnadeException {@link SchedulerError#DUPLICATE_SYSTEM} if another has the name
     */
    SystemBuilder system(String name);

    /**
     * Keeps a grid current from now on, with the entities that have its position and carried fields. It is rebuilt, on
     * the workers, when it is needed after they have changed. Call this outside systems, and between frames if a
     * system already declares the grid. Ending the subscription {@linkplain Grid#clear clears} the grid.
     */
    default Subscription keepCurrent(Grid grid) {
        return keepCurrent(grid, Query.all());
    }

    /**
     * As {@link #keepCurrent(Grid)}, with only the entities that match a query. It replaces an earlier one.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if the query asks about changes or other entities
     */
    Subscription keepCurrent(Grid grid, Query entities);

    /**
     * Removes a system, and runs its {@code onDetach} callbacks.
     *
     * @throws ColonnadeException {@link SchedulerError#UNKNOWN_SYSTEM} if none has the name, as do {@link #move} and
     *     {@link #prioritize}
     */
    void remove(String system);

    /**
     * Installs a plugin, unless an equal one is installed.
     *
     * @throws ColonnadeException {@link SchedulerError#DUPLICATE_PLUGIN} if an unequal one of its class is,
     *     {@link SchedulerError#MISSING_PLUGIN} if one that it needs is not, or {@link SchedulerError#PLUGIN_FAILED} if
     *     its {@code install} throws. What that had added is then removed.
     */
    void install(Plugin plugin);

    /** Returns the installed plugins. */
    Plugins plugins();

    /** Moves a system to another phase. */
    void move(String system, Phase phase);

    /** Gives a system another priority. */
    void prioritize(String system, int priority);

    /**
     * Runs the pending {@code onInitialize} callbacks in order and waits for each. A frame does so by itself.
     *
     * @throws ColonnadeException {@link SchedulerError#CALLBACK_FAILED} if one fails. It is tried again the next time.
     */
    void initialize();

    /**
     * Does what {@link #initialize} does, then compiles every lifted system and waits for the JIT, which may take
     * seconds. Call it behind a loading screen, once the world has entities, so that the first frame is as quick as the
     * later ones. It changes no result.
     */
    void warmUp();

    /**
     * Runs one frame, in which {@code dt} seconds have passed: finite, and not negative.
     *
     * @throws ColonnadeException {@link SchedulerError#SYSTEM_FAILED} if a system threw: it was rolled back and the
     *     rest of its phase ran. {@link CoreError#COMMAND_FAILED} and {@link SchedulerError#CALLBACK_FAILED} end a
     *     frame likewise. The later phases were skipped, and the next frame runs normally.
     *     {@link SchedulerError#INVALID_SYSTEM} and {@link SchedulerError#MISSING_SERVICE} come before any system runs.
     *     {@link CoreError#INVALID_ARGUMENT} if the frame would overflow the clock, which then stays as it was.
     */
    void advance(double dt);

    /**
     * Runs frames of exactly one fixed step each, whatever the time scale. It stops at the first that fails, as
     * {@link #advance} describes.
     */
    void step(int frames);

    /**
     * Runs fixed steps alone, to replay or catch up without drawing. Each takes the inbox's tasks and the state requests,
     * and runs {@link Phase#FIXED_UPDATE}. No other phase runs, nor any hook but {@link #onStepEnd}, no frame is counted, and {@code alpha} stays. It
     * stops at the first that fails, as {@link #advance} describes.
     */
    void stepFixed(int steps);

    /**
     * Takes no fixed step while a condition holds, so that {@code alpha} stands still. The other phases run with their
     * usual {@code dt}. It is asked after the frame-start hooks and before each step, also by {@link #step} and
     * {@link #stepFixed}, and cannot change the world.
     */
    Subscription pauseWhile(Predicate<World> condition);

    /** Calls back at the start of each frame, after the inbox. The hook changes the world directly. */
    Subscription onFrameStart(Consumer<World> hook);

    /** Calls back after {@link Phase#POST_UPDATE}, with the frame's {@code dt}. The hook changes the world directly. */
    Subscription onPostUpdate(ObjDoubleConsumer<World> hook);

    /**
     * Calls back once for each fixed step, when its commands have been played and the clock counts it. For a frame's last
     * step that is after the post-update hooks, so that what the other phases made of the step is there too.
     */
    Subscription onStepEnd(Consumer<World> hook);

    /** Returns the switches and the settings of the systems' groups. */
    Groups groups();

    /** Returns the clock. */
    Clock clock();

    /** Returns the host's objects that systems may need. */
    Services services();

    /** Returns the way in for other threads. */
    Inbox inbox();

    /** Returns the reports and traces of the schedule and its world. Any thread may call it. */
    Inspector inspector();

    /**
     * Describes, for people, each phase's worker groups, what separates them, what rollback copies, and what is SIMD.
     * The wording may change.
     */
    String explain();

    /** Detaches the systems and stops the schedule's own threads; during a frame, at its end. The world stays open. */
    @Override
    void close();

    /** Configures a schedule. A setting out of range is refused with {@link CoreError#INVALID_ARGUMENT}. */
    sealed interface Builder permits ScheduleBuilder {
        /** Sets how many threads work, the calling one included, from 1 to 1,024. With 1, no worker is started. */
        Builder threads(int count);

        /** Makes the workers' threads, in place of daemon platform threads. */
        Builder threadFactory(ThreadFactory factory);

        /** Uses a pool that several schedules share, in place of threads of its own. */
        Builder workers(WorkerPool pool);

        /** Sets the seconds per {@link Phase#FIXED_UPDATE} step; by default 1/60. */
        Builder fixedStep(double seconds);

        /** Sets the most fixed steps in one frame; by default 8. A backlog beyond them is dropped. */
        Builder maxStepsPerFrame(int steps);

        /** Says whether lifted systems run as vector code; by default {@link Simd#AUTO}. */
        Builder simd(Simd choice);

        /**
         * Says whether each chunk goes through consecutive lifted {@code update} systems while it is in cache, as
         * it does by default. Only speed depends on it.
         */
        Builder fusion(boolean fuse);

        /** Creates the schedule and starts its threads. */
        Schedule build();
    }
}
