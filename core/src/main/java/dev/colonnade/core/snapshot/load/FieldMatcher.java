package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.snapshot.format.StoredField;
import dev.colonnade.core.snapshot.format.StoredKind;
import dev.colonnade.core.snapshot.format.StoredList;
import dev.colonnade.core.snapshot.schema.Copier;
import dev.colonnade.core.snapshot.schema.FieldForm;
import dev.colonnade.core.snapshot.schema.Schema;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs a type's stored fields with those that it has now, as the migrations say, and translates their values. */
record FieldMatcher(Schema type, MigrationSpec migrations) {
    /** The position of a stored field that is dropped, or of a stored constant that no longer exists. */
    static final int NOWHERE = -1;

    /** Turns what {@link StoredField#readValue} returned into a value of the field as it is now. */
    @FunctionalInterface
    interface Translation {
        @Nullable
        Object apply(@Nullable Object stored) throws IOException;
    }

    /** Refuses a default for a field that the type lacks, which is most likely misspelt. */
    void checkDefaults() {
        List<String> paths = type.fields().stream().flatMap(FieldMatcher::paths).toList();
        for (String path : migrations.defaulted(type.name())) {
            if (!paths.contains(path)) {
                throw CoreError.NO_SUCH_FIELD.because(
                        type.name() + " has no field '" + path + "' to give a default.",
                        "Its fields are: " + paths + ".");
            }
        }
    }

    /** Returns, for each stored field, its position among the present ones. */
    int[] match(List<StoredField> stored, List<FieldForm> now) {
        List<String> paths = now.stream().map(FieldForm::path).toList();
        BitSet filled = new BitSet();
        int[] positions = new int[stored.size()];
        for (int i = 0; i < positions.length; i++) {
            Optional<String> path =
                    migrations.fieldPath(type.name(), stored.get(i).path());
            positions[i] = path.map(paths::indexOf).orElse(NOWHERE);
            if (positions[i] == NOWHERE) {
                if (path.isPresent() && !migrations.dropsUnknown()) {
                    throw Destination.mismatch(
                            "The snapshot has the field " + type.name() + "." + path.get() + ", and the class has only "
                                    + paths + ".",
                            "Give migrations that rename or drop it.");
                }
            } else if (filled.get(positions[i])) {
                throw Destination.mismatch(
                        "Two of the snapshot's fields would become " + name(now.get(positions[i])) + ".",
                        "Drop or rename one.");
            } else {
                filled.set(positions[i]);
            }
        }
        return positions;
    }

    /** Returns the way from a stored field's values to a present one's, or throws if there is none. */
    Translation translation(StoredField stored, FieldForm now) {
        StoredField described = now.stored();
        if (stored.kind() != described.kind() && !stored.kind().widensTo(described.kind())) {
            if (now instanceof FieldForm.Unstorable unstorable) {
                throw type.noCodec(unstorable);
            }
            throw Destination.mismatch(
                    name(now) + " is stored as " + stored.kind() + ", which does not fit into " + described.kind()
                            + ".",
                    (stored.kind() == StoredKind.BYTES ? "Define it with the codec that saved it, or give" : "Give")
                            + " migrations that convert " + type.name() + ", or drop the field.");
        }
        return switch (now) {
            case FieldForm.Plain plain when plain.kind() == StoredKind.ENUM -> constants(stored, plain);
            case FieldForm.Plain plain when plain.kind() == stored.kind() -> value -> value;
            case FieldForm.Plain plain -> value -> plain.kind().box(plain.kind().bits(value));
            case FieldForm.Coded coded -> value -> value == null ? null : coded.decode((byte[]) value);
            case FieldForm.Primitives array -> primitives(stored, array);
            case FieldForm.Sequence sequence -> elements(stored, sequence);
            case FieldForm.Unstorable unstorable ->
                value -> {
                    if (value != null) {
                        throw type.noCodec(unstorable);
                    }
                    return null;
                };
        };
    }

    /** Returns the present ordinal of each stored constant. One that is gone is a fault only where a value has it. */
    int[] ordinals(StoredField stored, FieldForm now) {
        List<String> constants = now.stored().constants();
        int fallback = migrations.dropsUnknown() && !constants.isEmpty()
                ? (int) StoredKind.ENUM.bits(defaults(now).get())
                : NOWHERE;
        return stored.constants().stream()
                .mapToInt(name -> constants.indexOf(migrations.constantName(type.name(), now.path(), name)))
                .map(ordinal -> ordinal == NOWHERE ? fallback : ordinal)
                .toArray();
    }

    ColonnadeException unknownConstant(FieldForm now, String owner, String constant) {
        return Destination.mismatch(
                name(now) + owner + " is " + constant + ", which is not one of "
                        + now.stored().constants() + ".",
                "Give migrations that rename the constant.");
    }

    /** Supplies the values of a field that the snapshot lacks. Each gets an array or a list of its own. */
    Supplier<@Nullable Object> defaults(FieldForm form) {
        Object value = migrations.defaultOf(type.name(), form.path()).orElse(null);
        if (value == null) {
            Object zero = zero(form);
            return () -> zero;
        }
        Class<?> expected = MethodType.methodType(form.type()).wrap().returnType();
        if (!expected.isInstance(value)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The default of " + name(form) + " is the "
                            + value.getClass().getSimpleName() + " " + value + ".",
                    "Give a value of the field's own type, " + expected.getSimpleName() + ".");
        }
        return form instanceof FieldForm.Plain || form instanceof FieldForm.Unstorable
                ? () -> value
                : () -> new Copier().copy(type.descriptor(), form.path(), form.type(), value);
    }

    String name(FieldForm form) {
        return type.name() + "." + form.path();
    }

    private Translation constants(StoredField stored, FieldForm.Plain now) {
        int[] ordinals = ordinals(stored, now);
        Object[] constants = now.type().getEnumConstants();
        Map<String, Integer> byName = new HashMap<>();
        IntStream.range(0, ordinals.length)
                .forEach(i -> byName.put(stored.constants().get(i), ordinals[i]));
        return name -> {
            int ordinal = byName.getOrDefault(name, NOWHERE);
            if (ordinal == NOWHERE) {
                throw unknownConstant(now, "", String.valueOf(name));
            }
            return constants[ordinal];
        };
    }

    private Translation primitives(StoredField stored, FieldForm.Primitives now) {
        Translation element = translation(stored.members().getFirst(), now.element());
        return array -> {
            if (array == null || array.getClass() == now.type()) {
                return array;
            }
            Object wider = Array.newInstance(now.element().type(), Array.getLength(array));
            for (int i = 0; i < Array.getLength(array); i++) {
                Array.set(wider, i, element.apply(Array.get(array, i)));
            }
            return wider;
        };
    }

    private Translation elements(StoredField stored, FieldForm.Sequence now) {
        int[] positions = match(stored.members(), now.members());
        int[] sources = new int[now.members().size()];
        Arrays.fill(sources, NOWHERE);
        IntStream.range(0, positions.length)
                .filter(i -> positions[i] != NOWHERE)
                .forEach(i -> sources[positions[i]] = i);
        List<Translation> members = new ArrayList<>();
        for (int i = 0; i < sources.length; i++) {
            if (sources[i] == NOWHERE) {
                Supplier<@Nullable Object> defaults = defaults(now.members().get(i));
                members.add(_ -> defaults.get());
            } else {
                members.add(translation(
                        stored.members().get(sources[i]), now.members().get(i)));
            }
        }
        return list -> {
            if (list == null) {
                return null;
            }
            List<@Nullable Object> elements = new ArrayList<>();
            @Nullable Object[] parts = new Object[sources.length];
            for (@Nullable Object[] element : ((StoredList) list).elements()) {
                for (int i = 0; element != null && i < parts.length; i++) {
                    parts[i] = members.get(i).apply(sources[i] == NOWHERE ? null : element[sources[i]]);
                }
                elements.add(element == null ? null : now.join(parts));
            }
            return now.collect(elements);
        };
    }

    private static @Nullable Object zero(FieldForm form) {
        if (form.type().isEnum() && form instanceof FieldForm.Plain) {
            return Stream.of(form.type().getEnumConstants()).findFirst().orElse(null);
        }
        return form instanceof FieldForm.Plain plain ? plain.kind().box(0) : null;
    }

    private static Stream<String> paths(StoredField field) {
        return Stream.concat(Stream.of(field.path()), field.members().stream().flatMap(FieldMatcher::paths));
    }
}
