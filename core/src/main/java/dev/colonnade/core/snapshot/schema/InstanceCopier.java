package dev.colonnade.core.snapshot.schema;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.prefab.ReferenceCopier;
import dev.colonnade.core.type.ComponentType;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Copies a reference for a new entity as a checkpoint would, and replaces its handles as an import would. */
public final class InstanceCopier implements ReferenceCopier {
    private final Map<ComponentType, Schema> schemas = new HashMap<>();

    @Override
    public @Nullable Object copy(
            ComponentType type, int leaf, @Nullable Object value, UnaryOperator<Entity> replacement) {
        if (value == null || value instanceof String) {
            return value;
        }
        Schema schema = schemas.computeIfAbsent(type, Schema::of);
        FieldForm form = schema.forms().get(leaf);
        if (type.descriptor.isTransient() && form instanceof FieldForm.Unstorable) {
            return value;
        }
        try {
            Object copy = new Copier().copy(type.descriptor, form.path(), form.type(), value);
            return new HandleRewriter(replacement).rewrite(schema, form, copy);
        } catch (ColonnadeException e) {
            if (e.code() != CoreError.NO_CODEC && e.code() != CoreError.SNAPSHOT_MISMATCH) {
                throw e;
            }
            throw CoreError.NO_CODEC.because(
                    schema.name(leaf) + " holds a " + value.getClass().getTypeName()
                            + ", which cannot be copied for a new entity.",
                    "Define " + type.name() + " with .withCodec(" + form.type().getSimpleName()
                            + ".class, ...), whose rewriteHandles replaces any entities inside. To share the object,"
                            + " define it with .notSaved() and no codec.",
                    e);
        }
    }

    @Override
    public void forget(Set<Class<?>> types) {
        schemas.clear();
    }
}
