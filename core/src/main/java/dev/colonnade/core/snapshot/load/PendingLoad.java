package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.snapshot.format.BlockReader;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.spi.Section;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Guard;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.ComponentType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What has been read of a snapshot, held beside the world. Closing it gives back all that the world did not take. */
final class PendingLoad implements AutoCloseable {
    final BlockReader in;
    final Storage storage;
    final List<EdgeTable> relations = new ArrayList<>();
    final List<LoadedLinks> links = new ArrayList<>();

    private final Deque<Section.Change> changes = new ArrayDeque<>();
    private final Map<ComponentType, Schema> schemas = new HashMap<>();
    private final Guard guard;

    /** Freezes the world's structure, since constructors, codecs and validators are the user's code. */
    PendingLoad(BlockReader in, Storage world) {
        this.in = in;
        this.storage = new Storage(world);
        this.guard = world.guard;
        guard.enterIteration();
    }

    /** Reads a living entity's slot. */
    int readEntity() {
        return requireAlive(in.readInt());
    }

    int requireAlive(int slot) {
        in.check(
                slot >= 0 && slot < storage.entities.slots() && storage.entities.locationAt(slot) >= 0,
                "it refers to an entity that it does not hold");
        return slot;
    }

    /** Visits each type of each loaded table, those of links' records too. */
    void forEachType(BiConsumer<Table, ComponentType> action) {
        storage.tables().forEach(table -> table.format.types.forEach(type -> action.accept(table, type)));
        for (LoadedLinks kind : links) {
            if (kind.loaded.values != null) {
                action.accept(kind.loaded.values.rows(), kind.loaded.values.type);
            }
        }
    }

    void add(Section.Change change) {
        changes.add(change);
    }

    void applySections() {
        while (!changes.isEmpty()) {
            changes.remove().apply();
        }
    }

    /** Returns the words that name a row's entity, and none for a resource. */
    String owner(Cells cells, int row) {
        return cells instanceof Chunk chunk ? " of " + storage.entities.entityAt(chunk.entityIndex(row)) : "";
    }

    ColonnadeException refused(String what, Cells cells, int row, String reason, @Nullable Throwable cause) {
        String detail = "The snapshot's " + what + owner(cells, row) + " is refused: " + reason;
        String hint = "Repair such values with a decoder or a conversion; nothing was changed.";
        return cause == null
                ? CoreError.INVALID_VALUE.because(detail, hint)
                : CoreError.INVALID_VALUE.because(detail, hint, cause);
    }

    /** Returns the error for a failure of the user's code. A mismatch already says what is wrong, and what to do. */
    ColonnadeException failed(String what, Cells cells, int row, String culprit, Throwable failure) {
        return failure instanceof ColonnadeException known
                        && (known.code() == CoreError.SNAPSHOT_MISMATCH || known.code() == CoreError.NO_CODEC)
                ? known
                : refused(what, cells, row, culprit + " threw " + failure, failure);
    }

    Schema schema(ComponentType type) {
        return schemas.computeIfAbsent(type, Schema::of);
    }

    @Override
    public void close() {
        guard.leaveIteration();
        if (!guard.isClosed()) {
            changes.forEach(Section.Change::discard);
            relations.forEach(EdgeTable::release);
            links.forEach(kind -> kind.loaded.release());
            storage.tables().forEach(Table::release);
            storage.entities.release();
        }
    }
}
