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

    /** What one or more systems touch. A system conflicts with a union just if it does with one of its parts. */
    public record Footprint(
            Bits reads, Bits writes, Bits resourcesRead, Bits resourcesWritten, Bits emits, boolean spendsBudget) {
        public static Footprint of(SystemBinding system) {
            SystemState own = system.systemState;
            return new Footprint(
                    own.reads.union(own.lookups).union(readThroughIndexes(system)),
                    own.writes,
                    own.readsResources,
                    own.writesResources.union(own.produces),
                    own.emits,
                    Conflicts.spendsBudget(system));
        }

        public Footprint union(Footprint other) {
            return new Footprint(
                    reads.union(other.reads),
                    writes.union(other.writes),
                    resourcesRead.union(other.resourcesRead),
                    resourcesWritten.union(other.resourcesWritten),
                    emits.union(other.emits),
                    spendsBudget || other.spendsBudget);
        }
    }

    /** Returns the name of a type that a worker system both writes and looks up, which would be a race. */
    public static Optional<String> racingLookup(SystemBinding system) {
        SystemState own = system.systemState;
        return own.worker ? first(own.writes, own.lookups, system::componentName) : Optional.empty();
    }

    /** Says why a system cannot run beside some earlier ones, if it cannot. */
    public static Optional<String> between(SystemBinding system, Footprint other) {
        Engine engine = system.engine;
        Footprint own = Footprint.of(system);
        IntFunction<String> resource =
                id -> "the resource " + engine.resources.withId(id).descriptor.name();
        return first(other.writes, own.reads, system::componentName)
                .or(() -> first(own.writes, other.reads, system::componentName))
                .or(() -> first(other.resourcesWritten, own.resourcesRead.union(own.resourcesWritten), resource))
                .or(() -> first(own.resourcesWritten, other.resourcesRead, resource))
                .or(() -> first(
                        other.emits,
                        system.systemState.readsEvents,
                        id -> "the events "
                                + engine.streams.withId(id).layout.type().getSimpleName()))
                .or(() -> Optional.of("the memory budget").filter(_ -> own.spendsBudget || other.spendsBudget));
    }

    /** Returns whether a system reads components of entities other than the one that it is visiting. */
    public static boolean readsOtherEntities(SystemBinding system) {
        return !system.systemState.lookups.union(readThroughIndexes(system)).equals(Bits.EMPTY);
    }

    private static Bits readThroughIndexes(SystemBinding system) {
        SystemState own = system.systemState;
        return system.engine.storage.indexes.followedThrough(own.readsResources.union(own.writesResources));
    }

    /** Such a system runs alone, so that the order of the requests, and so what fits, is always the same. */
    private static boolean spendsBudget(SystemBinding system) {
        return system.engine.storage.hasBudget()
                && system.systemState.writesResources.stream()
                        .anyMatch(id -> system.engine.resources.withId(id).holdsGrid);
    }

    private static Optional<String> first(Bits a, Bits b, IntFunction<String> name) {
        return a.intersects(b) ? a.stream().filter(b::has).mapToObj(name).findFirst() : Optional.empty();
    }
}
