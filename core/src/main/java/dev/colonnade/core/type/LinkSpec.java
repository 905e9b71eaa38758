package dev.colonnade.core.type;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Link;
import java.util.Objects;
import java.util.Optional;

/** A kind of link. */
public record LinkSpec<T>(String name, boolean isDirected, Optional<Class<T>> type) implements Link<T> {
    public LinkSpec {
        Objects.requireNonNull(name, "name");
    }

    public static Link<Void> of(String name) {
        return new LinkSpec<>(name, true, Optional.empty());
    }

    public static <T> Link<T> of(String name, Class<T> type) {
        for (Leaf leaf : Shapes.layout(type).leaves()) {
            if (leaf.kind() == LeafKind.REFERENCE && leaf.type() != String.class) {
                throw CoreError.NOT_A_COMPONENT.because(
                        "A link cannot carry " + type.getSimpleName() + ", whose field '" + leaf.path() + "' is a "
                                + leaf.type().getSimpleName() + ".",
                        "Use primitives, enums, strings, entities and records of those. Keep other data on an entity.");
            }
        }
        return new LinkSpec<>(name, true, Optional.of(type));
    }

    @Override
    public Link<T> undirected() {
        return new LinkSpec<>(name, false, type);
    }

    /** Returns the expression that makes this description. */
    @Override
    public String toString() {
        return source(name, type.map(Class::getSimpleName), isDirected);
    }

    /** Returns the expression that makes a description, for errors. */
    public static String source(String name, Optional<String> type, boolean isDirected) {
        return "Link.of(\"" + name + "\""
                + type.map(each -> ", " + each + ".class").orElse("") + ")" + (isDirected ? "" : ".undirected()");
    }
}
