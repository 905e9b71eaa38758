package dev.colonnade.scheduler.spi;

import dev.colonnade.core.Commands;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Clock;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Services;
import dev.colonnade.scheduler.clock.DrawCache;
import dev.colonnade.scheduler.run.DirectCommands;
import java.util.function.Consumer;

/** Gives a frame to callbacks that run outside any system. It changes the world directly, and its {@code dt} is 0. */
public final class DirectFrames {
    final World world;
    final Clock clock;
    final Services services;
    final String name;
    final DrawCache drawCache = new DrawCache();

    private final DirectCommands commands;

    /** The name takes a system's place in random numbers and in errors. */
    public DirectFrames(Schedule schedule, String name) {
        this.world = schedule.world();
        this.clock = schedule.clock();
        this.services = schedule.services();
        this.name = name;
        this.commands = DirectCommands.of(world);
        schedule.onFrameStart(_ -> commands.applyIfPossible());
    }

    /** Calls back for an entity, then applies the commands. During an iteration they wait, at most for the next frame. */
    public void run(Entity entity, Consumer<Frame> callback) {
        DirectFrame frame = new DirectFrame(this, entity);
        commands.enterCallback();
        try {
            callback.accept(frame);
        } finally {
            frame.expire();
            commands.leaveCallback();
        }
    }

    Commands commands() {
        return commands.commands();
    }
}
