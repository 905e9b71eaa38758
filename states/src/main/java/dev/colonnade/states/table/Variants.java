package dev.colonnade.states.table;

import dev.colonnade.core.CoreError;
import dev.colonnade.memory.Bits;
import dev.colonnade.states.StateError;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A machine's name, variants and transition table.
 *
 * @param moves a bit per pair of indices; an empty table allows every move
 */
public record Variants<S>(String machine, List<S> values, Map<S, Integer> indices, Bits moves) {
    public static final int MAX = 256;

    public static <E extends Enum<E>> Variants<E> of(Class<E> type) {
        return of(Objects.requireNonNull(type, "type").getSimpleName(), List.of(type.getEnumConstants()));
    }

    public static <S> Variants<S> of(String machine, List<S> values) {
        Objects.requireNonNull(machine, "name");
        if (Objects.requireNonNull(values, "variants").isEmpty()) {
            throw StateError.DEFAULT_REQUIRED.because(
                    "Machine '" + machine + "' has no variants.", "Give it at least one.");
        }
        if (values.size() > MAX) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "Machine '" + machine + "' has " + values.size() + " variants, and a byte holds " + MAX + ".",
                    "Split it into two machines.");
        }
        Map<S, Integer> indices = new HashMap<>();
        for (S value : values) {
            if (indices.putIfAbsent(Objects.requireNonNull(value, "variants"), indices.size()) != null) {
                throw StateError.ALREADY_DEFINED.because(
                        "Machine '" + machine + "' has the variant '" + value + "' twice.", "List it once.");
            }
        }
        return new Variants<>(machine, List.copyOf(values), indices, Bits.EMPTY);
    }

    public Variants<S> named(String name) {
        return new Variants<>(Objects.requireNonNull(name, "name"), values, indices, moves);
    }

    public Variants<S> allowing(S from, S to) {
        return new Variants<>(machine, values, indices, moves.with(indexOf(from) * MAX + indexOf(to)));
    }

    public int size() {
        return values.size();
    }

    public S get(int index) {
        return values.get(index);
    }

    /** Returns the names that snapshots know the variants by. */
    public List<String> names() {
        return values.stream()
                .map(value -> value instanceof Enum<?> constant ? constant.name() : value.toString())
                .toList();
    }

    public int indexOf(S value) {
        Integer index = indices.get(value);
        if (index == null) {
            throw StateError.INVALID_VARIANT.because(
                    "Machine '" + machine + "' has no variant '" + value + "'.", "Its variants are " + values + ".");
        }
        return index;
    }

    public boolean allows(int from, int to) {
        return moves.has(from * MAX + to) || moves.equals(Bits.EMPTY);
    }

    public void checkAllows(int from, int to) {
        if (!allows(from, to)) {
            List<S> allowed = IntStream.range(0, size())
                    .filter(other -> allows(from, other))
                    .mapToObj(this::get)
                    .toList();
            throw StateError.FORBIDDEN_MOVE.because(
                    "Machine '" + machine + "' may not move from " + get(from) + " to " + get(to) + ", only to "
                            + allowed + ".",
                    "Take one of those, or add the move with allowing(from, to).");
        }
    }
}
