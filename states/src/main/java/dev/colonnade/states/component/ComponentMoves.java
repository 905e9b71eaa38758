package dev.colonnade.states.component;

import dev.colonnade.core.Selection;
import dev.colonnade.core.attachment.EnumValues;
import dev.colonnade.states.StateComponent;
import dev.colonnade.states.Transition;
import dev.colonnade.states.table.Variants;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/** An enum component's transition table. */
public record ComponentMoves<E extends Enum<E>>(Class<E> type, Variants<E> variants) implements StateComponent<E> {
    @Override
    public StateComponent<E> allowing(E from, E to) {
        return new ComponentMoves<>(type, variants.allowing(from, to));
    }

    @Override
    public boolean allows(E from, E to) {
        return variants.allows(variants.indexOf(from), variants.indexOf(to));
    }

    @Override
    public Transition<E> transition(E from, E to) {
        variants.checkAllows(variants.indexOf(from), variants.indexOf(to));
        return new CheckedMove<>(type, from, to);
    }

    @Override
    public Map<E, Integer> count(Selection selection) {
        Map<E, Integer> counts = new EnumMap<>(type);
        variants.values().forEach(value -> counts.put(value, EnumValues.count(selection, value)));
        return Collections.unmodifiableMap(counts);
    }
}
