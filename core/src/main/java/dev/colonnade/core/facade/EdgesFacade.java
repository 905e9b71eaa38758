package dev.colonnade.core.facade;

import dev.colonnade.core.Edges;
import dev.colonnade.core.Entity;
import dev.colonnade.core.mutation.EdgeEditor;
import dev.colonnade.core.relation.EdgeWalker;
import dev.colonnade.core.storage.Guard;
import dev.colonnade.core.storage.Storage;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;

/** One relation's edges. */
public record EdgesFacade(EdgeEditor editor) implements Edges {
    @Override
    public void relate(Entity source, Entity target) {
        editor.relate(source.toLong(), target.toLong());
    }

    @Override
    public boolean unrelate(Entity source) {
        return editor.unrelate(source.toLong());
    }

    @Override
    public Optional<Entity> target(Entity source) {
        return walker().target(source);
    }

    @Override
    public List<Entity> sources(Entity target) {
        return walker().sources(target);
    }

    @Override
    public int size() {
        return walker().table().size();
    }

    @Override
    public void forEach(BiConsumer<Entity, Entity> visitor) {
        Objects.requireNonNull(visitor, "visitor");
        EdgeWalker walker = walker();
        Guard guard = editor.access().storage.guard;
        guard.iterate(() -> walker.forEach((source, target) -> {
            visitor.accept(source, target);
            guard.checkOpen();
        }));
    }

    EdgeWalker walker() {
        Storage storage = editor.access().storage;
        storage.guard.checkReachable();
        return new EdgeWalker(editor.table(), storage.entities);
    }
}
