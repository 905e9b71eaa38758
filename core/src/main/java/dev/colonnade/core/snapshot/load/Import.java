package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.snapshot.format.BlockReader;
import dev.colonnade.core.snapshot.format.Catalog;
import dev.colonnade.core.snapshot.schema.HandleRewriter;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.spi.Section;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.memory.Raw;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Adds a snapshot's entities to a world, under new handles. */
public final class Import {
    private final Destination destination;
    private final Engine engine;
    private final Storage world;
    private final BlockReader in;

    /** Announces the imported edges that have hooks. */
    private final List<Runnable> watchedEdges = new ArrayList<>();

    /** For each stored slot the handle that its entity gets, or 0 if it has none. */
    private long[] handles = new long[0];

    public Import(Destination destination, BlockReader in) {
        this.destination = destination;
        this.engine = destination.engine();
        this.world = engine.storage;
        this.in = in;
    }

    public List<Entity> run() {
        world.guard.checkStructural(
                "import a snapshot",
                "Import it with frame.commands().run(snapshot::importInto), or outside systems and iterations.");
        if (engine.mutator.hooks.isFiring()) {
            throw CoreError.STRUCTURAL_CHANGE.because(
                    "A hook tried to import a snapshot.", "Import it after the call that fired the hook.");
        }
        Catalog catalog = Catalog.read(in);
        if (!destination.knowsEntitiesOf(catalog)) {
            destination.internals().sections.all().forEach(Section::prepare);
        }
        destination.checkKnown(catalog, List.of());
        List<LoadedLinks> links;
        try (PendingLoad pending = new PendingLoad(in, world)) {
            new EntitiesReader(destination, catalog, pending, false).read();
            // The resources.
            in.skipPart();
            chooseHandles(pending.storage.entities, catalog.entities());
            HandleRewriter rewriter = new HandleRewriter(
                    in.version() == 1 && !catalog.isWholeWorld()
                            ? Import::refuseUnnumbered
                            : entity -> Entity.fromLong(replacement(entity.toLong(), pending)));
            pending.forEachType((table, type) -> rewriteFields(table, type, pending, rewriter));
            new LoadValidator(pending).vetComponents();
            new SectionInput(destination, pending, slot -> handles[slot]).readSections(true);
            reserve(pending);

            IntStream.range(0, catalog.entities()).forEach(_ -> world.entities.claim());
            pending.storage.tables().forEach(this::copy);
            pending.relations.forEach(edges ->
                    forEachEdge(edges, (source, target) -> link(engine.relations.of(edges.relation), source, target)));
            links = pending.links;
            links.forEach(kind -> kind.finishImport(engine.access.tick()));
            pending.applySections();
        } catch (IllegalStateException e) {
            throw engine.storage.guard.explain(e);
        }
        List<Entity> entities = LongStream.of(handles)
                .filter(handle -> handle != 0)
                .mapToObj(Entity::fromLong)
                .toList();
        engine.mutator.announceSpawns(entities.stream().mapToInt(Entity::index).toArray(), () -> {
            watchedEdges.forEach(Runnable::run);
            links.forEach(kind -> kind.announceImport(engine));
        });
        return entities;
    }

    /** Works out what the world's next claims will return, without making them. */
    private void chooseHandles(EntityTable stored, int count) {
        world.entities.reserve(count);
        handles = new long[stored.slots()];
        var living = IntStream.range(0, stored.slots())
                .filter(slot -> stored.locationAt(slot) >= 0)
                .iterator();
        world.entities.forEachUpcoming(
                count,
                slot -> handles[living.nextInt()] =
                        slot < world.entities.slots() ? world.entities.handleAt(slot) : EntityTable.firstHandle(slot));
    }

    private long replacement(long handle, PendingLoad pending) {
        return pending.storage.entities.locationOf(handle) < 0 ? Entity.NONE.toLong() : handles[(int) handle];
    }

    /** Version 1 renumbered a selection's entities and left the handles inside references, so nothing joins the two. */
    private static Entity refuseUnnumbered(Entity handle) {
        if (handle.equals(Entity.NONE)) {
            return handle;
        }
        throw Destination.mismatch(
                "A codec's bytes hold " + handle
                        + ", and a selection in format version 1 does not say which of its entities that was.",
                "Save the selection again, or drop or convert the field.");
    }

    private void rewriteFields(Table table, ComponentType component, PendingLoad pending, HandleRewriter rewriter) {
        RowList rows = RowList.of(table);

        Schema type = pending.schema(component);
        IntStream.range(0, component.leafCount)
                .filter(leaf -> type.forms().get(leaf).mayHoldHandles())
                .forEach(leaf -> rows.forEach((cells, row) -> {
                    if (type.leaves().get(leaf).kind() == LeafKind.ENTITY) {
                        long at = type.offset(cells, leaf, row);
                        Raw.setLong(cells.data, at, replacement(Raw.getLong(cells.data, at), pending));
                        return;
                    }
                    @Nullable Object[] column = cells.references[type.column(cells, leaf)];
                    try {
                        column[row] = rewriter.rewrite(type, type.forms().get(leaf), column[row]);
                    } catch (RuntimeException | AssertionError e) {
                        throw pending.failed(type.name(leaf), cells, row, "rewriting its handles", e);
                    }
                }));
    }

    /** Takes all the memory that the copies and the edges need, and last adds the links. */
    private void reserve(PendingLoad pending) {
        List<Archetype> before = List.copyOf(world.archetypes.all());
        try {
            for (Table table : pending.storage.tables()) {
                if (table.size() > 0) {
                    counterpart(table).reserve(table.size());
                }
                for (int row = 0; table instanceof SparseTable sparse && row < table.size(); row++) {
                    world.sparse(sparse.type)
                            .reserveFor((int) handles[table.chunkOf(row).entityIndex(row & Chunk.ROW_MASK)]);
                }
            }
            pending.relations.forEach(edges -> forEachEdge(edges, engine.relations.of(edges.relation)::reserve));
            pending.links.forEach(links -> links.importLinks(handles, world.entities.slots() + handles.length));
        } catch (RuntimeException e) {
            pending.links.forEach(links -> links.undoImport(world.entities.slots()));
            world.archetypes.arrange(before);
            world.tables().forEach(Table::trim);
            throw e;
        }
    }

    private void link(EdgeTable edges, int source, int target) {
        edges.link(source, target, engine.access.tick());
        if (engine.mutator.edgeHooks.watches(edges)) {
            watchedEdges.add(() -> engine.mutator.edgeHooks.related(edges, source, target));
        }
    }

    private void copy(Table loaded) {
        for (int at = 0; at < loaded.size(); ) {
            Table target = counterpart(loaded);
            Chunk source = loaded.chunkOf(at);
            Chunk sink = target.chunkOf(target.size());
            int row = at & Chunk.ROW_MASK;
            int start = sink.size;
            int count = Math.min(source.size - row, Chunk.ROWS - start);
            target.self.copy(source, row, sink, start, count);
            for (int i = 0; i < count; i++) {
                target.append((int) handles[source.entityIndex(row + i)]);
            }
            target.format.types.forEach(type -> engine.access.stampAdded(type, sink, start, start + count));
            at += count;
        }
    }

    private Table counterpart(Table loaded) {
        return loaded instanceof SparseTable sparse
                ? world.sparse(sparse.type)
                : world.archetypes.of(((Archetype) loaded).signature);
    }

    /** Visits the loaded edges, as the world's slots. */
    private void forEachEdge(EdgeTable edges, EdgeTable.Visitor visitor) {
        EdgeTable.Visitor renumbering = (source, target) -> visitor.visit((int) handles[source], (int) handles[target]);
        IntStream.range(0, handles.length).forEach(target -> edges.forEachTo(target, renumbering));
    }
}
