package dev.colonnade.scheduler.spi;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Commands;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Events;
import dev.colonnade.core.Lookup;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Selection;
import dev.colonnade.core.World;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.memory.Mix;
import dev.colonnade.scheduler.Reduction;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.clock.Draws;
import dev.colonnade.scheduler.run.ReadingFrame;
import java.util.Optional;

/** The frame of one callback outside a system. It has no cursors and no declarations, so no events or reductions. */
final class DirectFrame implements ReadingFrame {
    /** Keeps its numbers apart from those that the system of the same name draws in the same frame. */
    private static final int FIRST_DRAW = 1 << 30;

    private final DirectFrames source;
    private final Entity subject;
    private int draws = FIRST_DRAW;
    private boolean expired;

    DirectFrame(DirectFrames source, Entity subject) {
        this.source = source;
        this.subject = subject;
    }

    void expire() {
        expired = true;
    }

    @Override
    public World world() {
        return usable().world;
    }

    @Override
    public float dt() {
        return 0;
    }

    @Override
    public double dtDouble() {
        return 0;
    }

    @Override
    public long step() {
        return source.clock.frames();
    }

    @Override
    public float alpha() {
        return Math.min((float) source.clock.alpha(), Math.nextDown(1f));
    }

    @Override
    public int randomInt() {
        return source.drawCache.bits(key(), keyOf(subject), draws++);
    }

    @Override
    public float randomFloat(Entity entity, int draw) {
        return Draws.toFloat(Draws.bits(key(), keyOf(entity), draw));
    }

    @Override
    public Commands commands() {
        return usable().commands();
    }

    @Override
    public Selection select(Query query) {
        return world().select(query);
    }

    @Override
    public void set(Entity entity, Object component) {
        world().set(entity, component);
    }

    @Override
    public <T> T resource(Class<T> type) {
        return world().resources().get(type);
    }

    @Override
    public void setResource(Object value) {
        world().resources().set(value);
    }

    @Override
    public void emit(Object event) {
        world().emit(event);
    }

    @Override
    public <T> T service(Class<T> type) {
        return usable().services
                .find(type)
                .orElseThrow(() -> SchedulerError.MISSING_SERVICE.because(
                        "A callback of '" + source.name + "' needs the service " + type.getSimpleName() + ".",
                        "Give it to schedule.services().provide first."));
    }

    @Override
    public Optional<Entity> target(Entity entity, Relation relation) {
        return world().edges(relation).target(entity);
    }

    @Override
    public <T> Events<T> events(Class<T> type) {
        throw onlyInSystems("read events");
    }

    @Override
    public Events<Entity> removals(Class<?> type) {
        throw onlyInSystems("read removals");
    }

    @Override
    public void reduce(Reduction.OfLong<?> reduction, long value) {
        throw onlyInSystems("added to a reduction");
    }

    @Override
    public void reduce(Reduction.OfDouble<?> reduction, double value) {
        throw onlyInSystems("added to a reduction");
    }

    @Override
    public <R> void reduce(Reduction.OfValue<R> reduction, R value) {
        throw onlyInSystems("added to a reduction");
    }

    @Override
    public Lookup lookup() {
        return world();
    }

    private DirectFrames usable() {
        if (expired) {
            throw ThreadContext.expired();
        }
        return source;
    }

    private long keyOf(Entity entity) {
        return WorldInternals.of(world()).threadContext(0).keyOf(entity);
    }

    private long key() {
        return Mix.of(Mix.of(WorldInternals.of(world()).seed(), source.name), step());
    }

    private ColonnadeException onlyInSystems(String attempt) {
        return CoreError.UNDECLARED_ACCESS.because(
                "A callback of '" + source.name + "' " + attempt + " while no system was running.",
                "Do that only in a callback that always runs in a system, such as an update.");
    }
}
