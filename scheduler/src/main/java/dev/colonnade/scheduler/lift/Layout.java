package dev.colonnade.scheduler.lift;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Entity;
import java.lang.classfile.TypeKind;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** How a parameter's value is spread over columns, in the order that {@code ColumnKernel} lays down. */
sealed interface Layout {
    /** A primitive, an enum or a stored {@code Entity}. */
    record Cell(Class<?> type, Column column) implements Layout {}

    /** A component, a bundle or a nested record. */
    record Fields(Class<?> type, List<Layout> members) implements Layout {}

    /** A field that lives on the heap. Its one value stands for whatever the row holds. */
    record Reference(Value.Opaque value) implements Layout {}

    /** The row's own handle. */
    record Handle() implements Layout {}

    /** Lays out a parameter or a bundle's member, and appends its columns to a list. */
    static Layout of(Class<?> type, List<Column> columns) {
        return type == Entity.class ? new Handle() : field(type, type.getSimpleName(), columns);
    }

    private static Layout field(Class<?> type, String name, List<Column> columns) {
        if (type.isRecord()) {
            List<Layout> members = new ArrayList<>();
            for (RecordComponent member : type.getRecordComponents()) {
                members.add(
                        Bundle.class.isAssignableFrom(type)
                                ? of(member.getType(), columns)
                                : field(member.getType(), name + "." + member.getName(), columns));
            }
            return new Fields(type, members);
        }
        TypeKind kind = type.isEnum() ? TypeKind.BYTE : type == Entity.class ? TypeKind.LONG : TypeKind.from(type);
        TypeKind cell = kind == TypeKind.BOOLEAN ? TypeKind.BYTE : kind == TypeKind.CHAR ? TypeKind.SHORT : kind;
        columns.add(new Column(columns.size(), cell));
        return kind == TypeKind.REFERENCE
                ? new Reference(new Value.Opaque("the reference " + name))
                : new Cell(type, columns.getLast());
    }
}
