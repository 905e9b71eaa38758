package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.snapshot.format.StoredField;
import dev.colonnade.core.snapshot.format.StoredType;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.type.ComponentType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads one stored type's columns into the rows of the type that it has become, or with none skips them. */
record TypeReader(StoredType stored, @Nullable Schema target, List<Consumer<RowList>> steps) {
    static TypeReader skipping(StoredType stored, Stage stage) {
        return new TypeReader(
                stored,
                null,
                stored.columns().stream().map(field -> skip(field, stage)).toList());
    }

    static TypeReader of(StoredType stored, Schema target, MigrationSpec migrations, Stage stage) {
        List<StoredField> fields = target.fields();
        boolean current =
                stored.name().equals(target.name()) && shape(stored.columns()).equals(shape(fields));
        MigrationSpec.Conversion conversion =
                migrations.conversion(stored.name()).orElse(null);
        if (conversion != null && !current) {
            return new TypeReader(
                    stored, target, List.of(new Converter(stored, target, conversion.function(), stage)::read));
        }
        List<String> paths = fields.stream().map(StoredField::path).toList();
        for (String path : migrations.defaulted(target.name())) {
            if (!paths.contains(path)) {
                throw CoreError.NO_SUCH_FIELD.because(
                        target.name() + " has no field '" + path + "' to give a default.",
                        "Its fields are: " + paths + ".");
            }
        }
        BitSet filled = new BitSet();
        List<Consumer<RowList>> steps = new ArrayList<>();
        for (StoredField field : stored.columns()) {
            Optional<String> path = migrations.fieldPath(target.name(), field.path());
            int leaf = path.map(paths::indexOf).orElse(-1);
            if (leaf < 0 && path.isPresent() && !migrations.dropsUnknown()) {
                throw Destination.mismatch(
                        "The snapshot has the field " + target.name() + "." + path.get() + ", and the class has only "
                                + paths + ".",
                        "Give migrations that rename or drop it.");
            }
            if (leaf < 0) {
                steps.add(skip(field, stage));
            } else if (filled.get(leaf)) {
                throw Destination.mismatch(
                        "Two of the snapshot's fields would become " + target.name(leaf) + ".", "Drop or rename one.");
            } else {
                filled.set(leaf);
                steps.add(new FieldReader(target, leaf, fields.get(leaf), migrations, stage).from(field));
            }
        }
        for (int leaf = filled.nextClearBit(0); leaf < paths.size(); leaf = filled.nextClearBit(leaf + 1)) {
            steps.add(new FieldReader(target, leaf, fields.get(leaf), migrations, stage).fromDefault());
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

    private static Consumer<RowList> skip(StoredField field, Stage stage) {
        return rows -> rows.forEach((_, _) -> field.readValue(stage.in));
    }

    /** Leaves out the order of fields and of constants, which never matters. */
    private static Set<List<Object>> shape(List<StoredField> fields) {
        return fields.stream()
                .map(field -> List.of(field.path(), field.kind(), Set.copyOf(field.constants())))
                .collect(Collectors.toSet());
    }
}
