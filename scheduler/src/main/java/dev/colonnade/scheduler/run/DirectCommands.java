package dev.colonnade.scheduler.run;

import dev.colonnade.core.CommandBuffer;
import dev.colonnade.core.Commands;
import dev.colonnade.core.World;
import dev.colonnade.core.attachment.WorldAttachments;
import org.jspecify.annotations.Nullable;

/** The commands of a world's callbacks that run outside any system. They wait while an iteration is under way. */
public final class DirectCommands {
    private final World world;
    private final WorldAttachments attachments;
    private @Nullable CommandBuffer waiting;
    private int depth;

    private DirectCommands(World world, WorldAttachments attachments) {
        this.world = world;
        this.attachments = attachments;
    }

    public static DirectCommands of(World world) {
        WorldAttachments attachments = WorldAttachments.of(world);
        return attachments.attach(DirectCommands.class, () -> new DirectCommands(world, attachments));
    }

    public Commands commands() {
        if (waiting == null) {
            waiting = world.newCommandBuffer();
        }
        return waiting;
    }

    public void enterCallback() {
        depth++;
    }

    public void leaveCallback() {
        depth--;
        applyIfPossible();
    }

    public void applyIfPossible() {
        CommandBuffer due = waiting;
        if (due != null && depth == 0 && !attachments.isIterating()) {
            waiting = null;
            due.apply();
        }
    }

    /** Forgets the commands of a past that a rewind has undone. */
    void drop() {
        waiting = null;
    }
}
