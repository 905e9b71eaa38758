package dev.colonnade.core.facade;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Links;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.mutation.LinkEditor;
import dev.colonnade.core.relation.Adjacency;
import dev.colonnade.core.relation.LinkTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/** One kind of link. It finds its table for each call, since undefining the record's type drops that. */
public record LinksFacade<T>(Engine engine, Link<T> link) implements Links<T> {
    @Override
    public boolean add(Entity source, Entity target) {
        return editor().set(source.toLong(), target.toLong(), null);
    }

    @Override
    public boolean set(Entity source, Entity target, T value) {
        return editor().set(source.toLong(), target.toLong(), Objects.requireNonNull(value, "value"));
    }

    @Override
    public void addAll(int count, IntFunction<Entity> sources, IntFunction<Entity> targets) {
        editor().setAll(count, sources, targets, null);
    }

    @Override
    public void setAll(
            int count, IntFunction<Entity> sources, IntFunction<Entity> targets, IntFunction<? extends T> values) {
        editor().setAll(count, sources, targets, Objects.requireNonNull(values, "values"));
    }

    @Override
    public boolean remove(Entity source, Entity target) {
        return editor().remove(source.toLong(), target.toLong());
    }

    @Override
    public void removeAll(Entity entity) {
        editor().removeAll(entity.toLong());
    }

    @Override
    public void clear() {
        editor().clear();
    }

    @Override
    public boolean has(Entity source, Entity target) {
        return rowOf(source, target) != Adjacency.ABSENT;
    }

    @Override
    public Optional<T> find(Entity source, Entity target) {
        int row = rowOf(source, target);
        return row == Adjacency.ABSENT || link.type().isEmpty() ? Optional.empty() : Optional.of(valueAt(table(), row));
    }

    @Override
    public List<Entity> targets(Entity source) {
        return list(source, false);
    }

    @Override
    public List<Entity> sources(Entity target) {
        return list(target, true);
    }

    @Override
    public int countTargets(Entity source) {
        return count(source, false);
    }

    @Override
    public int countSources(Entity target) {
        return count(target, true);
    }

    @Override
    public int size() {
        return table().size();
    }

    @Override
    public void forEach(BiConsumer<Entity, Entity> visitor) {
        Objects.requireNonNull(visitor, "visitor");
        visit((source, target, _) -> visitor.accept(entityAt(source), entityAt(target)));
    }

    @Override
    public void forEach(ValueVisitor<? super T> visitor) {
        Objects.requireNonNull(visitor, "visitor");
        editor().checkCarries(true);
        LinkTable table = table();
        visit((source, target, row) -> visitor.visit(entityAt(source), entityAt(target), valueAt(table, row)));
    }

    private void visit(LinkTable.Visitor visitor) {
        LinkTable table = table();
        engine.storage.guard.iterate(() -> table.forEach(engine.storage.entities.slots(), (source, target, row) -> {
            visitor.visit(source, target, row);
            engine.storage.guard.checkOpen();
        }));
    }

    private List<Entity> list(Entity entity, boolean backwards) {
        List<Entity> found = new ArrayList<>();
        if (count(entity, backwards) > 0) {
            table().lists(backwards).forEach(entity.index(), (other, _) -> found.add(entityAt(other)));
        }
        return Collections.unmodifiableList(found);
    }

    private int count(Entity entity, boolean backwards) {
        Adjacency lists = table().lists(backwards);
        return isAlive(entity) ? lists.count(entity.index()) : 0;
    }

    private int rowOf(Entity source, Entity target) {
        Adjacency lists = table().lists(false);
        return isAlive(source) && isAlive(target) ? lists.find(source.index(), target.index()) : Adjacency.ABSENT;
    }

    private T valueAt(LinkTable table, int row) {
        return link.type()
                .orElseThrow()
                .cast(Objects.requireNonNull(table.values).read(row));
    }

    private boolean isAlive(Entity entity) {
        return engine.storage.entities.locationOf(entity.toLong()) >= 0;
    }

    private Entity entityAt(int slot) {
        return engine.storage.entities.entityAt(slot);
    }

    private LinkTable table() {
        engine.storage.guard.checkReachable();
        return engine.relations.of(link);
    }

    private LinkEditor editor() {
        engine.storage.guard.checkReachable();
        return engine.mutator.links(link);
    }
}
