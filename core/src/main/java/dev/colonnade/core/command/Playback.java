package dev.colonnade.core.command;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.change.TaskSpans;
import dev.colonnade.core.mutation.HookTable;
import dev.colonnade.core.mutation.Mutator;
import dev.colonnade.core.storage.Storage;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries commands out. */
public final class Playback {
    /** The number of commands dropped because their entity was dead. */
    public long skipped;

    final Mutator mutator;
    private final World world;
    private final boolean strict;

    public Playback(World world, Mutator mutator, boolean strict) {
        this.world = world;
        this.mutator = mutator;
        this.strict = strict;
    }

    /** Plays the threads' commands in the order of a serial run, but for those of failed systems, and counts them. */
    public int playAll(List<SystemCommands> buffers, List<ColonnadeException> failures) {
        int played = 0;
        for (int next; (next = TaskSpans.earliest(buffers, buffer -> buffer.spans)) >= 0; ) {
            SystemCommands buffer = buffers.get(next);
            SystemState systemState = buffer.spans.systemState();
            for (int i = buffer.spans.start(), end = buffer.spans.end(buffer.commands.size());
                    !systemState.failed && i < end;
                    i++, played++) {
                play(buffer.commands.get(i), systemState, failures);
            }
            buffer.spans.advance();
        }
        for (int i = 0; i < buffers.size(); i++) {
            buffers.get(i).commands.clear();
            buffers.get(i).spans.clear();
        }
        return played;
    }

    void play(Command command, @Nullable SystemState issuer, List<ColonnadeException> failures) {
        try {
            if (isAlive(command)) {
                apply(command);
            }
        } catch (Throwable e) {
            if (failures.size() >= HookTable.FAILURES_KEPT) {
                return;
            }
            failures.add(CoreError.COMMAND_FAILED.because(
                    "A " + command.getClass().getSimpleName() + " command"
                            + (issuer == null ? "" : " of system '" + issuer.name + "'") + " failed: " + e,
                    "See the cause. The other commands were played back.",
                    e));
        }
    }

    private boolean isAlive(Command command) {
        return (!(command instanceof Command.Aimed aimed) || isAlive(aimed.entity()))
                && (!(command instanceof Command.Relate relate) || isAlive(relate.target()));
    }

    private boolean isAlive(Entity entity) {
        if (world.isAlive(entity)) {
            return true;
        }
        if (strict) {
            throw Storage.dead(entity.toLong());
        }
        skipped++;
        return false;
    }

    private void apply(Command command) {
        switch (command) {
            case Command.Spawn spawn -> mutator.spawnAs(spawn.claimed(), spawn.components());
            case Command.SpawnLater later -> {
                Entity entity = world.spawn(later.components());
                Consumer<Entity> onSpawn = later.onSpawn();
                if (onSpawn != null) {
                    onSpawn.accept(entity);
                }
            }
            case Command.Despawn despawn -> world.despawn(despawn.entity());
            case Command.Put put -> world.set(put.entity(), put.component());
            case Command.Remove remove -> world.remove(remove.entity(), remove.type());
            case Command.Update<?> update -> update.applyTo(world);
            case Command.Relate relate -> world.edges(relate.relation()).relate(relate.entity(), relate.target());
            case Command.Unrelate unrelate -> world.edges(unrelate.relation()).unrelate(unrelate.entity());
            case Command.Run run -> run.action().accept(world);
        }
    }
}
