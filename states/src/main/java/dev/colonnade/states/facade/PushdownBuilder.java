package dev.colonnade.states.facade;

import dev.colonnade.core.Component;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.Behaviour;
import dev.colonnade.states.Move;
import dev.colonnade.states.Pushdown;
import dev.colonnade.states.StateError;
import dev.colonnade.states.stack.PushdownSpec;
import dev.colonnade.states.table.Variants;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects a pushdown machine's settings. */
public final class PushdownBuilder<S extends Enum<S>> implements Pushdown.Builder<S> {
    private static final int DEFAULT_DEPTH = 8;

    private final Class<?> key;
    private final Map<S, Behaviour<S>> behaviours;
    private Variants<S> states;
    private @Nullable S first;
    private int depth = DEFAULT_DEPTH;

    public PushdownBuilder(Class<?> key, Class<S> type) {
        this.key = Component.of(key).type();
        this.states = Variants.of(type);
        this.behaviours = new EnumMap<>(type);
    }

    @Override
    public Pushdown.Builder<S> named(String name) {
        states = states.named(name);
        return this;
    }

    @Override
    public Pushdown.Builder<S> state(S state, Behaviour<S> behaviour) {
        if (behaviours.putIfAbsent(
                        Objects.requireNonNull(state, "state"), Objects.requireNonNull(behaviour, "behaviour"))
                != null) {
            throw StateError.ALREADY_DEFINED.because(
                    states.machine() + "." + state + " already has a behaviour.", "Give each state one.");
        }
        return this;
    }

    @Override
    public Pushdown.Builder<S> startingIn(S state) {
        first = Objects.requireNonNull(state, "state");
        return this;
    }

    @Override
    public Pushdown.Builder<S> depth(int most) {
        depth = PushdownSpec.checkDepth(most);
        return this;
    }

    @Override
    public Pushdown.Builder<S> allowing(S from, S to) {
        states = states.allowing(from, to);
        return this;
    }

    @Override
    public Pushdown<S> install(Schedule schedule) {
        Behaviour<S> waiting = (_, _, _) -> Move.stay();
        List<Behaviour<S>> all = states.values().stream()
                .map(state -> behaviours.getOrDefault(state, waiting))
                .toList();
        return new PushdownFacade<>(schedule, new PushdownSpec<>(key, states, all, first, depth));
    }
}
