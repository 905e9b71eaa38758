package dev.colonnade.states.stack;

import dev.colonnade.core.World;
import dev.colonnade.core.spi.Annex;
import dev.colonnade.states.StateError;
import java.util.ArrayList;
import java.util.List;

/** The pushdown machines of one world. */
public final class Automata {
    private final Annex annex;
    private final List<Automaton<?>> all = new ArrayList<>();

    private Automata(Annex annex) {
        this.annex = annex;
    }

    public static Automata of(World world) {
        Annex annex = Annex.of(world);
        return annex.attach(Automata.class, () -> new Automata(annex));
    }

    public void checkUnused(PushdownSpec<?> spec) {
        for (Automaton<?> other : all) {
            if (other.spec.name().equals(spec.name()) || other.spec.key().equals(spec.key())) {
                throw StateError.ALREADY_DEFINED.because(
                        "The world already has the pushdown machine '" + other.spec.name() + "', with the key " + other.spec.key().getSimpleName() + ".",
                        "Give each machine a name and a key of its own.");
            }
        }
    }

    public <S extends Enum<S>> Automaton<S> add(PushdownSpec<S> spec) {
        Automaton<S> automaton = new Automaton<>(spec, annex);
        all.add(automaton);
        return automaton;
    }
}
