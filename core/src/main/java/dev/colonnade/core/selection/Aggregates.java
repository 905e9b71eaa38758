package dev.colonnade.core.selection;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Field;
import dev.colonnade.core.Query;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.selection.Aggregator.Operation;
import dev.colonnade.core.type.Fields;
import dev.colonnade.core.type.LeafKind;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The sums, means, extremes and counts of one selection. They ignore its order. */
final class Aggregates {
    private final LiveSelection selection;
    private final Selections owner;
    private final Query query;
    private final Map<Class<?>, Matcher> holders = new HashMap<>();

    Aggregates(LiveSelection selection, Selections owner, Query query) {
        this.selection = selection;
        this.owner = owner;
        this.query = query;
    }

    double sum(Field field) {
        return ofNumbers(Operation.SUM, field).sum();
    }

    long wholeSum(Field field) {
        Aggregator total = ofNumbers(Operation.SUM, field);
        if (!total.fitsLong()) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "The sum of " + FieldColumns.name(field) + " is about " + total.sum() + ", too large for a long.",
                    "Call sum((Field) field), which returns a double.");
        }
        return total.wholeSum();
    }

    double mean(Field field) {
        Aggregator total = ofNumbers(Operation.SUM, field);
        return total.sum() / total.count();
    }

    double extreme(Operation operation, Field field) {
        return ofNumbers(operation, field).extreme();
    }

    <E extends Enum<E>> Map<E, Integer> countBy(Class<E> type, Class<?> component, int leaf) {
        Aggregator total = run(Operation.COUNT_BY, component, leaf);
        Map<E, Integer> counts = new EnumMap<>(type);
        int ordinal = 0;
        for (E constant : type.getEnumConstants()) {
            counts.put(constant, total.countOf(ordinal++));
        }
        return Collections.unmodifiableMap(counts);
    }

    private Aggregator ofNumbers(Operation operation, Field field) {
        LeafKind kind = FieldColumns.kind(Objects.requireNonNull(field, "field"));
        if (kind == LeafKind.ENUM || kind == LeafKind.ENTITY) {
            throw CoreError.INVALID_ARGUMENT.because(
                    FieldColumns.name(field) + " is not a number.",
                    "Name a number or a boolean, or use countBy for an enum.");
        }
        return run(operation, field.component(), Fields.placeOf(field).leaf());
    }

    private Aggregator run(Operation operation, Class<?> component, int leaf) {
        owner.checkReadable(List.of(component));
        Matcher rows = holders.get(component);
        if (rows == null) {
            rows = owner.matcher(query.with(component));
            holders.put(component, rows);
        }
        Aggregator aggregator = owner.aggregator();
        aggregator.start(operation, owner.access.storage.types.component(component), leaf);
        selection.forEachStoredRun(rows, aggregator);
        aggregator.finish();
        return aggregator;
    }
}
