package dev.colonnade.scheduler.facade;

import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Clock;
import dev.colonnade.scheduler.Groups;
import dev.colonnade.scheduler.Inbox;
import dev.colonnade.scheduler.Inspector;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Services;
import dev.colonnade.scheduler.SystemBuilder;
import dev.colonnade.scheduler.inspect.Inspection;
import dev.colonnade.scheduler.plan.Explanation;
import dev.colonnade.scheduler.plugin.PluginRegistry;
import dev.colonnade.scheduler.run.FrameLoop;
import dev.colonnade.scheduler.spi.ScheduleInternals;
import java.lang.ref.Reference;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The schedule. */
public final class ScheduleFacade implements Schedule, ScheduleInternals {
    private final FrameLoop loop;
    private final Inspection inspection;
    private @Nullable PluginRegistry plugins;

    ScheduleFacade(FrameLoop loop) {
        this.loop = loop;
        this.inspection = new Inspection(loop);
        loop.observer = inspection;
        if (loop.settings.ownsPool()) {
            // The world keeps the loop, whose clock is in its snapshots. Without this object, though, no frame can run.
            loop.settings.pool().stopWith(this);
        }
    }

    @Override
    public World world() {
        return loop.world;
    }

    @Override
    public SystemBuilder system(String name) {
        return new SystemBuilderFacade(usable().registry.add(name));
    }

    @Override
    public Subscription keepCurrent(Grid grid, Query entities) {
        Objects.requireNonNull(grid, "grid");
        Objects.requireNonNull(entities, "entities");
        return usable().internals.keepCurrent(grid, entities);
    }

    @Override
    public void remove(String system) {
        usable().registry.remove(system);
    }

    @Override
    public void install(Plugin plugin) {
        plugins().install(plugin);
    }

    @Override
    public PluginRegistry plugins() {
        loop.checkUsable();
        if (plugins == null) {
            plugins = new PluginRegistry(this, loop);
        }
        return plugins;
    }

    @Override
    public void move(String system, Phase phase) {
        Objects.requireNonNull(phase, "phase");
        usable().registry.edit(system, definition -> definition.moveTo(phase));
    }

    @Override
    public void prioritize(String system, int priority) {
        usable().registry.edit(system, definition -> definition.priority = priority);
    }

    @Override
    public void initialize() {
        loop.initialize();
    }

    @Override
    public void warmUp() {
        loop.warmUp();
    }

    @Override
    public void advance(double dt) {
        try {
            loop.advance(dt);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public void step(int frames) {
        try {
            loop.step(frames);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public void stepFixed(int steps) {
        try {
            loop.stepFixed(steps);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public Subscription pauseWhile(Predicate<World> condition) {
        return loop.internals.guarded(usable().pauses.add(Objects.requireNonNull(condition, "condition")));
    }

    @Override
    public Subscription onLoneStepStart(Consumer<World> hook) {
        return loop.internals.guarded(usable().loneStepHooks.add((world, _) -> hook.accept(world)));
    }

    @Override
    public boolean isPaused() {
        return loop.pauses.anyHolds(loop.world);
    }

    @Override
    public boolean isStepping() {
        return loop.isStepping();
    }

    @Override
    public Subscription onFrameStart(Consumer<World> hook) {
        Objects.requireNonNull(hook, "hook");
        return loop.internals.guarded(usable().frameStartHooks.add((world, _) -> hook.accept(world)));
    }

    @Override
    public Subscription onStepEnd(Consumer<World> hook) {
        Objects.requireNonNull(hook, "hook");
        return loop.internals.guarded(usable().stepEndHooks.add((world, _) -> hook.accept(world)));
    }

    @Override
    public Subscription beforeFixedStep(Consumer<World> hook) {
        return loop.internals.guarded(usable().stepHooks.add((world, _) -> hook.accept(world)));
    }

    @Override
    public Subscription onPostUpdate(ObjDoubleConsumer<World> hook) {
        return loop.internals.guarded(usable().postUpdateHooks.add(hook));
    }

    @Override
    public Groups groups() {
        return usable().groups;
    }

    @Override
    public Clock clock() {
        return usable().clock;
    }

    @Override
    public Services services() {
        return usable().services;
    }

    @Override
    public Inbox inbox() {
        return loop.inbox;
    }

    @Override
    public Inspector inspector() {
        return inspection;
    }

    @Override
    public String explain() {
        return Explanation.of(
                usable().internals.isInFrame() ? loop.registry.planned() : loop.registry.join(),
                loop.settings.fusion());
    }

    @Override
    public void close() {
        loop.close();
    }

    private FrameLoop usable() {
        loop.checkUsable();
        return loop;
    }
}
