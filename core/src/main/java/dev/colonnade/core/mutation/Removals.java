package dev.colonnade.core.mutation;

import dev.colonnade.core.Disabled;
import dev.colonnade.core.event.EventStream;
import dev.colonnade.core.event.EventStreams;
import dev.colonnade.core.mutation.WritePlan.Member;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Tells hooks and removal logs about components that are about to go. */
final class Removals {
    private final Storage storage;
    final HookTable hooks;
    private final EventStreams streams;

    Removals(Storage storage, HookTable hooks, EventStreams streams) {
        this.storage = storage;
        this.hooks = hooks;
        this.streams = streams;
    }

    /** Returns whether anything may want to hear of a despawn. */
    boolean areWatched() {
        return hooks.any() || !streams.loggedTypes().isEmpty();
    }

    /** Returns whether anything wants to hear of the despawn of the entity in a slot and a row. */
    boolean areWatched(int slot, int row) {
        if (hooks.any() && hooks.applyTo(slot, (Archetype) storage.chunks.at(row).table)) {
            return true;
        }
        List<ComponentType> logged = streams.loggedTypes();
        for (int i = 0; i < logged.size(); i++) {
            if (storage.locate(logged.get(i), slot, row) >= 0) {
                return true;
            }
        }
        return false;
    }

    boolean areWatched(WritePlan plan) {
        if (!plan.hasDisabledTag && streams.loggedTypes().isEmpty()) {
            return plan.hooked;
        }
        for (Member member = plan.first; member != null; member = member.next) {
            if (isLogged(member.type)) {
                return true;
            }
        }
        return plan.hooked;
    }

    boolean areWatched(ComponentType type) {
        return hooks.has(type) || isLogged(type);
    }

    private boolean isLogged(ComponentType type) {
        return streams.removalLog(type) != null || (isDisabledTag(type) && streams.enabling.areWaiting());
    }

    void reserve(ComponentType type, int count) {
        EventStream log = streams.removalLog(type);
        if (log != null) {
            log.reserveNotices(count);
        }
    }

    void announce(ComponentType type, int slot) {
        hooks.fire(HookTable.Moment.REMOVE, type, slot);
        log(type, slot);
        if (isDisabledTag(type)) {
            streams.enabling.noteEnabled(storage.entities.handleAt(slot));
        }
    }

    /** Fires the despawn hooks of some entities in order, or throws for lack of memory to {@link #announceRemovals}. */
    void announceDespawns(IntArrayList slots) {
        List<ComponentType> logged = streams.loggedTypes();
        for (int type = 0; type < logged.size(); type++) {
            int holders = 0;
            for (int i = 0; i < slots.size(); i++) {
                holders += storage.locate(logged.get(type), slots.get(i)) >= 0 ? 1 : 0;
            }
            reserve(logged.get(type), holders);
        }
        for (int i = 0; hooks.any() && i < slots.size(); i++) {
            fireAll(HookTable.Moment.DESPAWN, slots.get(i));
        }
    }

    /** Announces the loss of every component of some entities whose despawns have been announced. */
    void announceRemovals(IntArrayList slots) {
        for (int i = 0; i < slots.size(); i++) {
            int slot = slots.get(i);
            fireAll(HookTable.Moment.REMOVE, slot);
            List<ComponentType> logged = streams.loggedTypes();
            for (int type = 0; type < logged.size(); type++) {
                if (storage.locate(logged.get(type), slot) >= 0) {
                    log(logged.get(type), slot);
                }
            }
        }
    }

    // Loops by index, since a despawn must allocate nothing.
    private void fireAll(HookTable.Moment moment, int slot) {
        List<ComponentType> types = hooks.types();
        for (int i = 0; i < types.size(); i++) {
            hooks.fire(moment, types.get(i), slot);
        }
    }

    private static boolean isDisabledTag(ComponentType type) {
        return type.layout.type() == Disabled.class;
    }

    private void log(ComponentType type, int slot) {
        EventStream log = streams.removalLog(type);
        if (log != null) {
            log.publish(storage.entities.entityAt(slot));
        }
    }
}
