package dev.colonnade.core.selection;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Query;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.memory.Bits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts and replaces the values of enum components within one selection. */
public final class EnumColumns {
    private final LiveSelection selection;
    private final Selections owner;
    private final Query query;
    private final Map<Enum<?>, Matcher> byValue = new HashMap<>();
    private final Map<Class<?>, Matcher> byType = new HashMap<>();

    EnumColumns(LiveSelection selection, Selections owner, Query query) {
        this.selection = selection;
        this.owner = owner;
        this.query = query;
    }

    /** Returns how many of the entities hold a value. */
    public int count(Enum<?> value) {
        owner.checkReadable(List.of(value.getDeclaringClass()));
        return selection.count(holding(value));
    }

    /** Gives another value to the entities that hold one, as an ordinary write, and returns their number. */
    public int replace(Enum<?> from, Enum<?> to) {
        ComponentType type = writable(from.getDeclaringClass());
        type.validate(to);
        EnumSwap swap = new EnumSwap(owner.access, type, from, to);
        Matcher rows = swap.needsExactMasks() ? holding(from) : having(from.getDeclaringClass());
        selection.forEachChunk(rows, cursor -> swap.apply(cursor.chunk(), rows.filtersRows ? cursor.mask : null));
        selection.outdateIndexes(Bits.EMPTY.with(type.id));
        owner.mutator.hooks.settle();
        return swap.moved;
    }

    void dropCaches() {
        byValue.clear();
        byType.clear();
    }

    private Matcher holding(Enum<?> value) {
        return byValue.computeIfAbsent(value, _ -> owner.matcher(query.is(value)));
    }

    private Matcher having(Class<?> component) {
        return byType.computeIfAbsent(component, _ -> owner.matcher(query.with(component)));
    }

    private ComponentType writable(Class<?> component) {
        Access access = owner.access;
        if (!access.onWorker) {
            access.storage.guard.checkWritable();
            return access.storage.types.component(component);
        }
        SystemState systemState = access.requireSystem();
        String name = component.getSimpleName();
        if (systemState.split) {
            throw CoreError.UNDECLARED_ACCESS.because(
                    "System '" + systemState.name + "' is split by chunk, but wrote " + name + " on a whole selection.",
                    "Write the entity that it is visiting, or use a run system.");
        }
        ComponentType type = access.storage.types.peek(Shapes.layout(component));
        if (type == null || !systemState.writes.has(type.id)) {
            throw systemState.undeclared("wrote " + name, ".writes(" + name + ".class)", access.storage.types);
        }
        return type;
    }
}
