package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.Migrations;
import dev.colonnade.core.snapshot.format.StoredField;
import dev.colonnade.core.snapshot.format.StoredType;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.type.ComponentType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads one stored type's columns into the rows of the type that it has become, or with none skips them. */
record TypeReader(StoredType stored, @Nullable Schema target, List<Consumer<RowList>> steps) {
    static TypeReader skipping(StoredType stored, PendingLoad pending) {
        return new TypeReader(
                stored,
                null,
                stored.columns().stream().map(field -> skip(field, pending)).toList());
    }

    static TypeReader of(StoredType stored, Schema target, MigrationSpec migrations, PendingLoad pending) {
        if (stored.count() == 0) {
            // Only empty archetypes name it, so there is no value that its fields or its version could get wrong.
            return new TypeReader(stored, target, skipping(stored, pending).steps());
        }
        Migrations.Conversion conversion = migrations.conversion(stored).orElse(null);
        checkVersion(stored, target, conversion != null);
        if (conversion != null) {
            return new TypeReader(
                    stored, target, List.of(new Converter(stored, target, conversion.function(), pending)::read));
        }
        FieldMatcher matcher = new FieldMatcher(target, migrations);
        matcher.checkDefaults();
        int[] leaves = matcher.match(stored.columns(), target.forms());
        BitSet filled = new BitSet();
        List<Consumer<RowList>> steps = new ArrayList<>();
        for (int i = 0; i < leaves.length; i++) {
            StoredField field = stored.columns().get(i);
            if (leaves[i] == FieldMatcher.NOWHERE) {
                steps.add(skip(field, pending));
            } else {
                filled.set(leaves[i]);
                steps.add(new FieldReader(target, leaves[i], matcher, pending).from(field));
            }
        }
        for (int leaf = filled.nextClearBit(0); leaf < target.forms().size(); leaf = filled.nextClearBit(leaf + 1)) {
            steps.add(new FieldReader(target, leaf, matcher, pending).fromDefault());
        }
        return new TypeReader(stored, target, steps);
    }

    @Nullable
    ComponentType component() {
        return target == null ? null : target.component();
    }

    void read(RowList rows) {
        steps.forEach(step -> step.accept(rows));
    }

    /** Refuses values that may mean something else now, and a conversion that could not tell them from today's. */
    private static void checkVersion(StoredType stored, Schema target, boolean isConverted) {
        int now = target.descriptor().version();
        if (!isConverted && stored.version() != now) {
            throw Destination.mismatch(
                    "The snapshot has version " + stored.version() + " of " + stored.name()
                            + ", and this world has version " + now + " of " + target.name() + ".",
                    (stored.version() > now
                                    ? "Define it with .version(" + stored.version() + "), or convert"
                                    : "Convert")
                            + " it with migratedBy(Migrations.none().convert(\"" + stored.name() + "\", "
                            + stored.version() + ", "
                            + target.descriptor().type().getSimpleName() + ".class, fields -> ...)).");
        }
        if (isConverted
                && stored.version() == now
                && stored.name().equals(target.name())
                && shape(stored.columns()).equals(shape(target.fields()))) {
            throw Destination.mismatch(
                    "There is a conversion for version " + now + " of " + stored.name()
                            + ", which still has that version and the stored fields, so old values cannot be told from new ones.",
                    "Define " + target.name() + " with .version(" + (now + 1L) + ").");
        }
    }

    private static Consumer<RowList> skip(StoredField field, PendingLoad pending) {
        return rows -> rows.forEach((_, _) -> field.readValue(pending.in));
    }

    /** Leaves out the order of fields and of constants, which never matters. */
    private static Set<List<Object>> shape(List<StoredField> fields) {
        return fields.stream()
                .map(field ->
                        List.of(field.path(), field.kind(), Set.copyOf(field.constants()), shape(field.members())))
                .collect(Collectors.toSet());
    }
}
