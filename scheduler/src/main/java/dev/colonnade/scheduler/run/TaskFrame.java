package dev.colonnade.scheduler.run;

import dev.colonnade.core.Commands;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Events;
import dev.colonnade.core.Lookup;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Selection;
import dev.colonnade.core.World;
import dev.colonnade.core.system.HasThreadContext;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.InlineBarrier;
import dev.colonnade.scheduler.Reduction;
import dev.colonnade.scheduler.clock.DrawCache;
import dev.colonnade.scheduler.clock.Draws;
import dev.colonnade.scheduler.kernel.Rehearsable;
import dev.colonnade.scheduler.system.LiveSystem;
import dev.colonnade.scheduler.system.ReductionTotals;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One thread's tick and frame, pointed at the task that it is running. */
final class TaskFrame implements ReadingFrame, HasThreadContext, Rehearsable {
    private static final int NO_ENTITY = -1;

    /** A copy of the generator for each draw would make a user's lambda too large to inline, and so allocate its records. */
    private static final MethodHandle DRAW = InlineBarrier.neverInlined(MethodHandles.lookup(), "draw");

    private static final MethodHandle DRAW_TWO = InlineBarrier.neverInlined(MethodHandles.lookup(), "drawTwo");

    final int worker;
    final ThreadContext threadContext;
    private final World world;
    private final PhaseTime phaseTime;
    private final ServiceTable services;
    private final ReductionTotals.Partial partial = new ReductionTotals.Partial();
    private final DrawCache drawCache = new DrawCache();
    private @Nullable SystemRun run;
    private int task;
    private boolean drawsPerEntity;
    private int drawingFor;
    private long drawingKey;
    private int draws;
    private boolean rehearsing;

    TaskFrame(int worker, ThreadContext threadContext, World world, PhaseTime phaseTime, ServiceTable services) {
        this.worker = worker;
        this.threadContext = threadContext;
        this.world = world;
        this.phaseTime = phaseTime;
        this.services = services;
    }

    /** Starts one of a run's tasks, which {@link #leave} must end. */
    void enter(SystemRun system, int number, boolean onWorker) {
        run = system;
        task = number;
        drawsPerEntity = number != SystemRun.PRELUDE && system.system.pass != null;
        drawingFor = NO_ENTITY;
        drawingKey = ThreadContext.NO_KEY;
        // The prelude's numbers must differ from those of a body that also draws for no entity.
        draws = number == SystemRun.PRELUDE ? Integer.MIN_VALUE : 0;
        partial.open(system.system.reductionTotals, number);
        threadContext.frame = this;
        threadContext.seedOffspring(number == SystemRun.PRELUDE ? ~system.randomKey : system.randomKey);
        threadContext.enter(system.system.binding, system.firstTask + number, onWorker);
    }

    void leave() {
        partial.close(running().system.reductionTotals, task);
        threadContext.leave();
        run = null;
    }

    @Override
    public void setRehearsing(boolean value) {
        rehearsing = value;
        drawingFor = NO_ENTITY;
    }

    @Override
    public ThreadContext threadContext() {
        return threadContext;
    }

    @Override
    public float dt() {
        return phaseTime.dt;
    }

    @Override
    public double dtDouble() {
        return phaseTime.dtDouble;
    }

    @Override
    public long step() {
        return phaseTime.step;
    }

    @Override
    public float alpha() {
        return phaseTime.alpha;
    }

    @Override
    public int randomInt() {
        try {
            return (int) DRAW.invokeExact(this);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    @Override
    public long randomLong() {
        try {
            return (long) DRAW_TWO.invokeExact(this);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    @Override
    public double randomDouble() {
        long bits = randomLong();
        return Draws.toDouble((int) (bits >>> 32), (int) bits);
    }

    @Override
    public float randomFloat(Entity entity, int draw) {
        return Draws.toFloat(Draws.bits(running().randomKey, threadContext.keyOf(entity), draw));
    }

    @Override
    public <T> T service(Class<T> type) {
        Objects.requireNonNull(type, "type");
        LiveSystem system = running().system;
        if (!system.definition.services.contains(type)) {
            throw CoreError.UNDECLARED_ACCESS.because(
                    "System '" + system.name + "' used the service " + type.getSimpleName()
                            + ", which it did not declare.",
                    "Add .needs(" + type.getSimpleName() + ".class).");
        }
        return services.get(type);
    }

    @Override
    public void reduce(Reduction.OfLong<?> reduction, long value) {
        running();
        acting();
        partial.add(reduction, value);
    }

    @Override
    public void reduce(Reduction.OfDouble<?> reduction, double value) {
        running();
        acting();
        partial.add(reduction, value);
    }

    @Override
    public <R> void reduce(Reduction.OfValue<R> reduction, R value) {
        Objects.requireNonNull(value, "value");
        running();
        acting();
        partial.add(reduction, value);
    }

    @Override
    public World world() {
        acting().checkWorldReachable();
        return world;
    }

    @Override
    public Commands commands() {
        return acting().commands();
    }

    @Override
    public Selection select(Query query) {
        return acting().select(query);
    }

    @Override
    public void set(Entity entity, Object component) {
        acting().set(entity, component);
    }

    @Override
    public void setResource(Object value) {
        acting().setResource(value);
    }

    @Override
    public void emit(Object event) {
        acting().emit(event);
    }

    @Override
    public <T> Events<T> events(Class<T> type) {
        return threadContext.events(type);
    }

    @Override
    public Events<Entity> removals(Class<?> type) {
        return threadContext.removals(type);
    }

    @Override
    public <T> T resource(Class<T> type) {
        return threadContext.resource(type);
    }

    @Override
    public Optional<Entity> target(Entity source, Relation relation) {
        return threadContext.target(source, relation);
    }

    @Override
    public Lookup lookup() {
        return threadContext;
    }

    private int draw() {
        long key = running().randomKey;
        int entity = drawsPerEntity ? threadContext.currentEntityIndex() : NO_ENTITY;
        if (entity != drawingFor) {
            drawingFor = entity;
            drawingKey = threadContext.currentKey();
            draws = 0;
        }
        return drawCache.bits(key, drawingKey, draws++);
    }

    /** Finds the entity once for both halves. */
    @SuppressWarnings("UnusedMethod") // Called through DRAW_TWO.
    private long drawTwo() {
        long first = draw();
        return first << 32 | Integer.toUnsignedLong(drawCache.bits(running().randomKey, drawingKey, draws++));
    }

    private ThreadContext acting() {
        if (rehearsing) {
            throw new IllegalStateException("The lambda has an effect that its class file does not show");
        }
        return threadContext;
    }

    private SystemRun running() {
        if (run == null) {
            throw ThreadContext.expired();
        }
        return run;
    }
}
