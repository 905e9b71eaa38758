package dev.colonnade.scheduler.run;

import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Stream;

/** Frame hooks in the order of registration. A dispatch keeps the list that it started with. */
public final class HookList {
    /** Gives each registration an identity of its own. */
    private static final class Entry {
        final ObjDoubleConsumer<World> hook;

        Entry(ObjDoubleConsumer<World> hook) {
            this.hook = hook;
        }
    }

    private final String description;
    private List<Entry> entries = List.of();

    HookList(String description) {
        this.description = description;
    }

    public Subscription add(ObjDoubleConsumer<World> hook) {
        Entry entry = new Entry(Objects.requireNonNull(hook, "hook"));
        entries = Stream.concat(entries.stream(), Stream.of(entry)).toList();
        return () ->
                entries = entries.stream().filter(other -> !other.equals(entry)).toList();
    }

    void dispatch(World world, double dt) {
        List<Entry> current = entries;
        for (int i = 0; i < current.size(); i++) {
            try {
                current.get(i).hook.accept(world, dt);
            } catch (Throwable e) {
                throw CallbackFailure.of(description, e);
            }
        }
    }
}
