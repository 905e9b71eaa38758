package dev.colonnade.states.world;

import dev.colonnade.memory.Bits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a machine takes from others.
 *
 * @param parent the machine that it exists within, if any
 * @param within the indices of the parent's variants in which it exists
 * @param sources the machines that it is computed from
 * @param results its variant for each combination of theirs, the last source counting fastest
 */
record Dependence(@Nullable MachineSpec<?> parent, Bits within, List<MachineSpec<?>> sources, List<Integer> results) {
    static final Dependence NONE = new Dependence(null, Bits.EMPTY, List.of(), List.of());

    /** Returns the parent and the sources. */
    List<MachineSpec<?>> machines() {
        List<MachineSpec<?>> all = new ArrayList<>(sources);
        if (parent != null) {
            all.addFirst(parent);
        }
        return all;
    }
}
