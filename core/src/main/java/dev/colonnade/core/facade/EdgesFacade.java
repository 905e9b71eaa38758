package dev.colonnade.core.facade;

import dev.colonnade.core.Edges;
import dev.colonnade.core.Entity;
import dev.colonnade.core.mutation.EdgeEditor;
import dev.colonnade.core.relation.EdgeWalker;
import dev.colonnade.core.storage.Storage;
import java.util.List;
import java.util.Optional;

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

    EdgeWalker walker() {
        Storage storage = editor.access().storage;
        storage.guard.checkReachable();
        return new EdgeWalker(editor.table(), storage.entities);
    }
}
