package dev.colonnade.core.snapshot.format;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A list as a snapshot holds it. Each element is null, or a value for each of the field's members. */
public record StoredList(StoredField field, List<@Nullable Object @Nullable []> elements) {
    static @Nullable StoredList read(StoredField field, BlockReader in) {
        int length = in.readLength();
        List<@Nullable Object @Nullable []> elements = new ArrayList<>();
        while (elements.size() < length) {
            elements.add(in.readFlag() ? readElement(field.members(), in) : null);
        }
        return length == Format.NULL ? null : new StoredList(field, elements);
    }

    /** Returns the elements for a conversion: a lone {@code value} as it is, and other fields as a map by path. */
    public List<@Nullable Object> toList() {
        List<String> names = field.members().stream().map(field::nameOf).toList();
        List<@Nullable Object> list = new ArrayList<>();
        for (@Nullable Object[] element : elements) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            for (int i = 0; element != null && i < element.length; i++) {
                fields.put(names.get(i), element[i] instanceof StoredList inner ? inner.toList() : element[i]);
            }
            list.add(element == null ? null : names.equals(List.of("value")) ? fields.get("value") : fields);
        }
        return list;
    }

    private static @Nullable Object[] readElement(List<StoredField> members, BlockReader in) {
        @Nullable Object[] values = new Object[members.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = members.get(i).readValue(in);
        }
        return values;
    }
}
