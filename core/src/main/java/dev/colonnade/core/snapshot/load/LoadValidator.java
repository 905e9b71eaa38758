package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Decoder;
import dev.colonnade.core.Issue;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.Constructors;
import java.util.Optional;
import java.util.stream.Collectors;

/** Runs each loaded value through its constructor, its decoder and its validator. */
record LoadValidator(PendingLoad pending) {
    void vetComponents() {
        pending.forEachType((table, type) -> {
            if (type.validated
                    || type.descriptor.decoder().isPresent()
                    || Constructors.mayInterfere(type.layout.root())) {
                Schema schema = pending.schema(type);
                RowList.of(table).forEach((cells, row) -> vet(schema, cells, row));
            }
        });
    }

    /** Returns the value to use, and stores it, since a constructor or a decoder may have changed it. */
    Object vet(Schema type, Cells cells, int row) {
        String issues;
        try {
            switch (decode(type, type.read(cells, row))) {
                case Decoder.Accepted<Object>(Object value) -> {
                    type.write(cells, row, value);
                    type.rules().validate(value);
                    return value;
                }
                case Decoder.Refused<Object> refused ->
                    issues = refused.issues().stream().map(Issue::toString).collect(Collectors.joining("; "));
            }
        } catch (RuntimeException | AssertionError e) {
            throw pending.refused(
                    type.name(), cells, row, e instanceof ColonnadeException known ? known.detail() : e.toString(), e);
        }
        throw pending.refused(type.name(), cells, row, issues, null);
    }

    @SuppressWarnings("unchecked") // The value is of the described class.
    private static Decoder.Result<Object> decode(Schema type, Object value) {
        Optional<? extends Decoder<?>> decoder = type.descriptor().decoder();
        return decoder.isPresent() ? ((Decoder<Object>) decoder.get()).decode(value) : new Decoder.Accepted<>(value);
    }
}
