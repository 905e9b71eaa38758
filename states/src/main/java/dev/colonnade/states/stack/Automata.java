package dev.colonnade.states.stack;

import dev.colonnade.core.World;
import dev.colonnade.core.spi.Annex;
import dev.colonnade.states.StateError;
import java.util.Map;
import java.util.TreeMap;

/** The pushdown machines of one world. */
public final class Automata {
    private final World world;
    private final Map<String, Automaton<?>> byName = new TreeMap<>();

    private Automata(World world) {
        this.world = world;
    }

    public static Automata of(World world) {
        return Annex.of(world).attach(Automata.class, () -> new Automata(world));
    }

    public void checkUnused(PushdownSpec<?> spec) {
        for (Automaton<?> other : byName.values()) {
            if (other.spec.name().equals(spec.name()) || other.spec.key().equals(spec.key())) {
                throw StateError.ALREADY_DEFINED.because(
                        "The world already has the pushdown machine '" + other.spec.name() + "', with the key "
                                + other.spec.key().getSimpleName() + ".",
                        "Give each machine a name and a key of its own.");
            }
        }
    }

    public <S extends Enum<S>> Automaton<S> add(PushdownSpec<S> spec) {
        Annex annex = Annex.of(world);
        if (byName.isEmpty()) {
            annex.addSection(new StacksSection(world, byName.values()));
        }
        Automaton<S> automaton = new Automaton<>(spec, annex);
        byName.put(spec.name(), automaton);
        return automaton;
    }
}
