package dev.colonnade.json.form;

import dev.colonnade.core.Codec;
import dev.colonnade.core.Component;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How the values of a declared type look in a scene. */
public sealed interface Form {
    /** A primitive, its wrapper, a string, an enum or an entity. */
    record Scalar(Class<?> type, boolean mayBeNull) implements Form {}

    /** A reference that a codec saves: its bytes in Base64 or, if it holds entities, an array of those bytes and their names. */
    record Coded(Codec<Object> codec) implements Form {}

    /** An array or a list. */
    record Sequence(Class<?> type, Form element) implements Form {}

    /**
     * A record, as an object with one for each nested record.
     *
     * @param fields the form of each of the descriptor's fields, by path and in its order
     * @param nested the paths of the nested records
     */
    record Struct(Component<?> descriptor, Map<String, Form> fields, Set<String> nested) implements Form {
        public List<String> paths() {
            return List.copyOf(fields.keySet());
        }
    }

    /** A reference without a codec, which can only be null. */
    record Unsaved(Type type) implements Form {}
}
