package dev.colonnade.core.snapshot.checkpoint;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.event.EventStream;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.section.Images;
import dev.colonnade.core.spi.Image;
import dev.colonnade.core.spi.Section;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.ChunkStore;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.core.type.TypeUser;
import java.util.List;
import java.util.Optional;

/** A checkpoint: an image of each part of a world. The change clock runs on, since only the order of ticks matters. */
public final class WorldImage {
    private final Engine engine;
    private final WorldInternals internals;
    private final List<Image> own;
    private final Images<Section> sections;
    private final Subscription typeUse;
    private boolean closed;

    private WorldImage(Engine engine, WorldInternals internals) {
        this.engine = engine;
        this.internals = internals;
        ChunkStore store = new ChunkStore(engine.storage.pool);
        this.sections = new Images<>(internals.sections::all, Section::newImage, _ -> {});
        this.own = List.of(
                new EntitiesImage(engine.storage, store),
                new Images<>(
                        engine.relations::tables,
                        edges -> new EdgesImage(edges, engine.storage.pool),
                        EdgeTable::release),
                new Images<>(engine.relations::linkTables, LinksImage::new, LinkTable::release),
                new Images<>(engine.streams::all, stream -> new StreamImage(stream, store), EventStream::clear),
                new ReferencesImage(engine),
                sections);
        this.typeUse = engine.storage.types.addUser(new TypeUser() {
            @Override
            public Optional<String> useOf(Class<?> type) {
                return Optional.of("Close the world's checkpoints, which may hold it");
            }
        });
    }

    public static WorldImage of(Engine engine, WorldInternals internals) {
        WorldImage image = new WorldImage(engine, internals);
        try {
            image.capture();
        } catch (RuntimeException | Error e) {
            image.close();
            throw e;
        }
        return image;
    }

    public void capture() {
        check("take a checkpoint");
        internals.sections.all().forEach(Section::prepare);
        own.forEach(Image::prepareCapture);
        own.forEach(Image::capture);
    }

    public void rewind() {
        check("rewind");
        for (Section section : internals.sections.all()) {
            if (!sections.covers(section)) {
                throw CoreError.SNAPSHOT_MISMATCH.because(
                        "The checkpoint is older than this world's '" + section.name() + "'.",
                        "Take checkpoints once the schedule is created and its states are installed.");
            }
        }
        List<Archetype> before = List.copyOf(engine.storage.archetypes.all());
        try {
            own.forEach(Image::prepareRewind);
        } catch (RuntimeException | Error e) {
            engine.storage.archetypes.arrange(before);
            engine.storage.tables().forEach(Table::trim);
            throw e;
        }
        own.forEach(Image::rewind);
        engine.observers.announceRewind();
    }

    public void close() {
        if (!closed && !internals.isClosed()) {
            internals.checkReachable();
            own.forEach(Image::release);
            typeUse.unsubscribe();
        }
        closed = true;
    }

    private void check(String operation) {
        if (closed) {
            throw CoreError.CLOSED.because("The checkpoint is closed.", "Close it after its last use.");
        }
        internals.checkBetweenFrames(operation);
    }
}
