package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.Resource;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.event.EventStream;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.resource.ResourceStore;
import dev.colonnade.core.snapshot.format.BlockReader;
import dev.colonnade.core.snapshot.format.Catalog;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.spi.Section;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.Cells;
import java.lang.foreign.Arena;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Replaces a world's contents by a snapshot's. */
public record Restore(Destination destination, BlockReader in) {
    /** Returns the snapshot's catalog. */
    public Catalog run() {
        Engine engine = destination.engine();
        destination.internals().checkBetweenFrames("restore a snapshot");
        Catalog catalog = Catalog.read(in);
        if (!catalog.isWholeWorld()) {
            throw Destination.mismatch(
                    "The snapshot holds a selection of entities, not a whole world.", "Use importInto.");
        }
        destination.internals().sections.all().forEach(Section::prepare);
        destination.checkKnown(catalog, catalog.resources());
        try (PendingLoad pending = new PendingLoad(in, engine.storage)) {
            List<TypeReader> resourceTypes = destination.bind(catalog.resources(), Resource.class, pending);
            new EntitiesReader(destination, catalog, pending, true).read();
            new LoadValidator(pending).vetComponents();
            Map<Class<?>, Object> resources = readResources(resourceTypes, pending);
            new SectionInput(destination, pending, pending.storage.entities::handleAt).readSections(false);

            pending.relations.forEach(
                    edges -> engine.relations.of(edges.relation).edits().prepareFor(edges));
            pending.links.forEach(links -> links.own.edits().prepareFor(links.loaded));

            engine.seed = catalog.seed();
            replaceEntities(engine, pending);
            replaceResources(engine.resources, resources);
            engine.streams.all().forEach(EventStream::clear);
            pending.applySections();
        } catch (IllegalStateException e) {
            throw engine.storage.guard.explain(e);
        }
        return catalog;
    }

    private Map<Class<?>, Object> readResources(List<TypeReader> types, PendingLoad pending) {
        Map<Class<?>, Object> values = new LinkedHashMap<>();
        try (Arena arena = Arena.ofConfined()) {
            for (TypeReader type : types) {
                Schema target = type.target();
                RowList value = target == null ? RowList.of(new Cells()) : target.scratch(arena);
                type.read(value);
                if (target != null) {
                    value.forEach((cells, row) ->
                            values.put(target.descriptor().type(), new LoadValidator(pending).vet(target, cells, row)));
                }
            }
        }
        in.endPart();
        return values;
    }

    private static void replaceEntities(Engine engine, PendingLoad pending) {
        engine.storage.takeOver(pending.storage);
        for (Table table : engine.storage.tables()) {
            for (int number = 0; table.format.hasTicks() && number < table.chunkCount(); number++) {
                Chunk chunk = table.chunk(number);
                table.format.types.forEach(type -> engine.access.stampAdded(type, chunk, 0, chunk.size));
            }
        }
        engine.relations.tables().forEach(EdgeTable::release);
        pending.relations.forEach(edges -> engine.relations.of(edges.relation).takeOver(edges));
        engine.relations.linkTables().forEach(LinkTable::releaseLinks);
        pending.links.forEach(links -> links.own.takeOver(links.loaded));
    }

    private static void replaceResources(ResourceStore store, Map<Class<?>, Object> values) {
        store.all().stream().filter(cell -> !cell.descriptor.isTransient()).forEach(cell -> cell.value = null);
        values.forEach((type, value) -> store.of(type).value = value);
    }
}
