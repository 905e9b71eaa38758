package dev.colonnade.states.stack;

import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.core.attachment.WorldAttachments;
import dev.colonnade.states.Pushdown;
import dev.colonnade.states.StateError;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The pushdown machines of one world. */
public final class Automata {
    private final World world;
    private final Map<String, Automaton<?>> byName = new TreeMap<>();
    private Subscription saving = () -> {};

    private Automata(World world) {
        this.world = world;
    }

    public static Automata of(World world) {
        return WorldAttachments.of(world).attach(Automata.class, () -> new Automata(world));
    }

    public List<Pushdown<?>> installed() {
        return byName.values().stream()
                .<Pushdown<?>>map(automaton -> Objects.requireNonNull(automaton.facade))
                .toList();
    }

    /** Throws unless a machine is new, or can take over the stacks of one whose system has left its schedule. */
    public void checkInstallable(PushdownSpec<?> spec) {
        for (Automaton<?> other : byName.values()) {
            boolean collides =
                    other.spec.name().equals(spec.name()) || other.spec.key().equals(spec.key());
            if (collides && !(other.detached && other.spec.hasStacksLike(spec))) {
                throw StateError.ALREADY_DEFINED.because(
                        "The world already has the pushdown machine '" + other.spec.name() + "', with the key "
                                + other.spec.key().getSimpleName() + ".",
                        other.detached
                                ? "To install it again, keep its name, key, enum and depth."
                                : "Give each machine a name and a key of its own. To install it again, first close its schedule or remove its system.");
            }
        }
    }

    public <S extends Enum<S>> Automaton<S> add(PushdownSpec<S> spec) {
        WorldAttachments attachments = WorldAttachments.of(world);
        if (byName.isEmpty()) {
            saving = attachments.addSection(new StacksSection(world, byName.values()));
        }
        Automaton<?> predecessor = byName.get(spec.name());
        if (predecessor != null) {
            predecessor.hooks.forEach(Subscription::unsubscribe);
        }
        Automaton<S> automaton =
                new Automaton<>(spec, predecessor == null ? new Stacks(attachments, spec.depth()) : predecessor.stacks);
        byName.put(spec.name(), automaton);
        List<Subscription> parts = attachments.pluginParts();
        if (parts != null && predecessor == null) {
            parts.add(() -> remove(automaton));
        }
        return automaton;
    }

    /** Drops a machine with its stacks, unless another has taken them over. */
    private void remove(Automaton<?> automaton) {
        if (byName.remove(automaton.spec.name(), automaton)) {
            automaton.stacks.release();
            if (byName.isEmpty()) {
                saving.unsubscribe();
            }
        }
    }
}
