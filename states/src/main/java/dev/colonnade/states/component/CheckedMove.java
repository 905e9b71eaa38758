package dev.colonnade.states.component;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Selection;
import dev.colonnade.core.World;
import dev.colonnade.core.attachment.EnumValues;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.states.Transition;

/** A move that its table allows. As a record, one held in a static final field is a constant to the JIT. */
public record CheckedMove<E extends Enum<E>>(Class<E> type, E from, E to) implements Transition<E> {
    @Override
    public Outcome<E> apply(World world, Entity entity) {
        E actual = world.get(entity, type);
        if (actual == from) {
            world.set(entity, to);
        }
        return new Outcome<>(actual == from, actual);
    }

    @Override
    public Outcome<E> apply(Frame frame, Entity entity) {
        E actual = frame.get(entity, type);
        if (actual == from) {
            frame.set(entity, to);
        }
        return new Outcome<>(actual == from, actual);
    }

    @Override
    public int apply(Selection selection) {
        return EnumValues.replace(selection, from, to);
    }

    @Override
    public String toString() {
        return from + " -> " + to;
    }
}
