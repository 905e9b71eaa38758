package dev.colonnade.core.conflict;

import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.memory.Bits;
import java.util.Optional;
import java.util.function.IntFunction;

/** Decides from their declarations alone which systems would race. */
public final class Conflicts {
    private Conflicts() {}

    /** Returns the name of a type that a worker system both writes and looks up, which would be a race. */
    public static Optional<String> racingLookup(SystemBinding system) {
        SystemState own = system.systemState;
        return own.worker ? first(own.writes, own.lookups, system::componentName) : Optional.empty();
    }

    /** Says why a system cannot run beside an earlier one, if it cannot. */
    public static Optional<String> between(SystemBinding system, SystemBinding earlier) {
        Engine engine = system.engine;
        SystemState own = system.systemState;
        SystemState other = earlier.systemState;
        Bits resourcesWritten = own.writesResources.union(own.produces);
        Bits otherResourcesWritten = other.writesResources.union(other.produces);
        IntFunction<String> resource =
                id -> "the resource " + engine.resources.withId(id).descriptor.name();
        return first(other.writes, own.reads.union(own.lookups), system::componentName)
                .or(() -> first(own.writes, other.reads.union(other.lookups), system::componentName))
                .or(() -> first(otherResourcesWritten, own.readsResources.union(resourcesWritten), resource))
                .or(() -> first(resourcesWritten, other.readsResources, resource))
                .or(() -> first(
                        other.emits,
                        own.readsEvents,
                        id -> "the events "
                                + engine.streams.withId(id).layout.type().getSimpleName()))
                .or(() -> Optional.of("the memory budget").filter(_ -> spendsBudget(system) || spendsBudget(earlier)));
    }

    /** Returns whether a system reads components of entities other than the one that it is visiting. */
    public static boolean readsOtherEntities(SystemBinding system) {
        return !system.systemState.lookups.equals(Bits.EMPTY);
    }

    /** Such a system runs alone, so that the order of the requests, and so what fits, is always the same. */
    private static boolean spendsBudget(SystemBinding system) {
        return system.engine.storage.hasBudget()
                && system.systemState.writesResources.stream()
                        .anyMatch(id -> system.engine.resources.withId(id).holdsGrid);
    }

    private static Optional<String> first(Bits a, Bits b, IntFunction<String> name) {
        return a.stream().filter(b::has).mapToObj(name).findFirst();
    }
}
