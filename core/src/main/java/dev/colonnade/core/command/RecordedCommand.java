package dev.colonnade.core.command;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.change.TaskSpans;
import dev.colonnade.core.mutation.WritePlan;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.TypeRegistry;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One command of a system, as a shard sees it: to be played here, sent to its target's shard, or refused. */
public final class RecordedCommand {
    private final TaskSpans.Entry<SystemCommands> entry;
    private final CommandLog.Page page;
    private final int index;
    private final int run;

    private RecordedCommand(TaskSpans.Entry<SystemCommands> entry) {
        this.entry = entry;
        this.page = entry.buffer().log.pageOf(entry.position());
        this.index = entry.position() & CommandLog.PAGE_MASK;
        this.run = page.runOf(index);
    }

    /** Lists the threads' commands in the order of playback. They are valid until {@link Playback#playAll}. */
    public static List<RecordedCommand> take(List<SystemCommands> buffers) {
        return TaskSpans.byIssuer(buffers, buffer -> buffer.spans, buffer -> buffer.log.size()).stream()
                .map(RecordedCommand::new)
                .toList();
    }

    /** Reads what {@link #write} wrote, as the change to make to the target. */
    public static Consumer<Entity> read(DataInput in, World world, TypeRegistry types) throws IOException {
        Command kind = Command.valueOf(in.readUTF());
        List<Layout> layouts = new ArrayList<>();
        List<Object> values = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            Layout layout = named(in.readUTF(), types);
            layouts.add(layout);
            if (kind == Command.SET) {
                PackedValues packed = new PackedValues(0);
                int at = packed.push(layout);
                for (int word = 0; word < layout.words(); word++) {
                    packed.words[at + word] = in.readInt();
                }
                values.add(layout.codec().unpack(packed, at));
            }
        }
        return switch (kind) {
            case SET -> target -> values.forEach(value -> world.set(target, value));
            case REMOVE -> target -> layouts.forEach(layout -> world.remove(target, layout.type()));
            default -> world::despawn;
        };
    }

    public SystemState system() {
        return entry.system();
    }

    public long issuer() {
        return entry.issuer();
    }

    public boolean isAimed() {
        return kind().aimed;
    }

    /** Returns the handle that it is aimed at, or that a spawn has claimed, or else 0. */
    public long handle() {
        return page.entities[index];
    }

    /** Returns the code of a {@code run} command, or null for another kind. */
    public @Nullable Object action() {
        return kind() == Command.RUN ? page.callbacks[index] : null;
    }

    /** Throws for a kind that no shard can play. */
    public void checkShardable() {
        switch (kind()) {
            case RELATE, UNRELATE, LINK, UNLINK -> throw refusal("edit edges or links", "Store the other's identity.");
            case TRIGGER -> throw refusal("trigger observers", "Emit an event.");
            case SPAWN_AND_CALL -> throw refusal("call back after a spawn", "Give the spawn all its components.");
            default -> {
                if (page.subjects[run] instanceof Instance instance && instance.model() instanceof Entity) {
                    throw refusal("copy an entity", "Spawn it from its components.");
                }
            }
        }
    }

    public void play(Playback playback, List<ColonnadeException> failures) {
        var _ = playback.play(entry.buffer().log, entry.position(), entry.position() + 1, system(), failures);
        playback.mutator.runs.finish();
    }

    /** Writes an aimed command without its target. */
    public void write(DataOutput out) throws IOException {
        Object subject = page.subjects[run];
        if (kind() == Command.UPDATE) {
            throw refusal(
                    "send a function to the shard of another entity",
                    "Emit an event, and update its target in a run system.");
        }
        if (subject instanceof Throwable failure) {
            throw Handles.unchecked(failure);
        }
        List<Layout> layouts = subject instanceof WritePlan plan
                ? plan.layouts()
                : subject instanceof Class<?> type ? Shapes.of(type).layouts() : List.of();
        int at = page.valueStarts[run]
                + (subject instanceof WritePlan plan ? (index - page.starts[run]) * plan.words : 0);
        out.writeUTF(kind().name());
        out.writeInt(layouts.size());
        for (Layout layout : layouts) {
            if (kind() == Command.SET && layout.hasReferences()) {
                throw refusal(
                        "set " + layout.type().getSimpleName() + ", which has a reference, on another entity",
                        "Emit an event, and set it in a run system.");
            }
            out.writeUTF(layout.type().getName());
            for (int word = 0; kind() == Command.SET && word < layout.words(); word++) {
                out.writeInt(page.values.words[at++]);
            }
        }
    }

    public ColonnadeException refusal(String what, String remedy) {
        return ShardRegion.refusal(what + ", as a command of system '" + system().name + "' does", remedy);
    }

    private Command kind() {
        return page.kinds[run];
    }

    private static Layout named(String name, TypeRegistry types) {
        return types.components().stream()
                .map(type -> type.layout)
                .filter(layout -> layout.type().getName().equals(name))
                .findFirst()
                .orElseThrow(() -> ShardRegion.refusal(
                        "receive a " + name + ", which this shard has not met", "Pass its class to world.define."));
    }
}
