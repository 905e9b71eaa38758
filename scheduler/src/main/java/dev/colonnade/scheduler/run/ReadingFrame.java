package dev.colonnade.scheduler.run;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.ByteField;
import dev.colonnade.core.CharField;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.EntityField;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.Field;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Link;
import dev.colonnade.core.Linked;
import dev.colonnade.core.LongField;
import dev.colonnade.core.Lookup;
import dev.colonnade.core.Relation;
import dev.colonnade.core.ShortField;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Reduction;
import dev.colonnade.scheduler.clock.Distributions;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the frames have in common: they leave reading by handle to their thread's context or to the world. */
public non-sealed interface ReadingFrame extends Frame, Distributions {
    Lookup lookup();

    @Override
    default void count(Reduction.OfLong<?> reduction) {
        reduce(reduction, 1);
    }

    @Override
    default boolean isAlive(Entity entity) {
        return lookup().isAlive(entity);
    }

    @Override
    default boolean has(Entity entity, Class<?> type) {
        return lookup().has(entity, type);
    }

    @Override
    default <T> T get(Entity entity, Class<T> type) {
        return lookup().get(entity, type);
    }

    @Override
    default <T> Optional<T> find(Entity entity, Class<T> type) {
        return lookup().find(entity, type);
    }

    @Override
    default float get(Entity entity, FloatField field) {
        return lookup().get(entity, field);
    }

    @Override
    default double get(Entity entity, DoubleField field) {
        return lookup().get(entity, field);
    }

    @Override
    default int get(Entity entity, IntField field) {
        return lookup().get(entity, field);
    }

    @Override
    default long get(Entity entity, LongField field) {
        return lookup().get(entity, field);
    }

    @Override
    default short get(Entity entity, ShortField field) {
        return lookup().get(entity, field);
    }

    @Override
    default byte get(Entity entity, ByteField field) {
        return lookup().get(entity, field);
    }

    @Override
    default char get(Entity entity, CharField field) {
        return lookup().get(entity, field);
    }

    @Override
    default boolean get(Entity entity, BooleanField field) {
        return lookup().get(entity, field);
    }

    @Override
    default Entity get(Entity entity, EntityField field) {
        return lookup().get(entity, field);
    }

    @Override
    default <E extends Enum<E>> E get(Entity entity, EnumField<E> field) {
        return lookup().get(entity, field);
    }

    @Override
    default Optional<Entity> entityWith(Field field, @Nullable Object value) {
        return lookup().entityWith(field, value);
    }

    @Override
    default List<Entity> entitiesWith(Field field, @Nullable Object value) {
        return lookup().entitiesWith(field, value);
    }

    @Override
    default <T> Linked<T> linked(Entity source, Link<T> link) {
        return lookup().linked(source, link);
    }

    @Override
    default <T> Linked<T> sources(Entity target, Link<T> link) {
        return lookup().sources(target, link);
    }

    @Override
    default Linked<Void> sources(Entity target, Relation relation) {
        return lookup().sources(target, relation);
    }

    @Override
    default Linked<Void> children(Entity parent) {
        return lookup().children(parent);
    }
}
