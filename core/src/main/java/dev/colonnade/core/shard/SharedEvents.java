package dev.colonnade.core.shard;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.event.EventReader;
import dev.colonnade.core.event.EventStream;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.memory.Mix;
import dev.colonnade.memory.Raw;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Gives every shard all events, in the order of one world. Between shards an entity field is a key. Within one it is the
 * handle of the entity or of its copy, or else a {@linkplain ShardRegion#farHandle far} one.
 */
final class SharedEvents {
    /** An event on its way. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Sent(int system, long issuer, EventStream stream, long[] cells) {}

    /** An entity field of a retained event. */
    private record Mention(EventStream stream, int row, int leaf, long key) {}

    /** What stands for {@link Entity#NONE} among keys. */
    private static final long NO_ENTITY = Mix.of(Long.MIN_VALUE);

    private final Engine engine;
    private final Residents residents;
    private final List<Long> farKeys = new ArrayList<>();
    private final Map<Long, Long> farHandles = new HashMap<>();

    SharedEvents(Engine engine, Residents residents) {
        this.engine = engine;
        this.residents = residents;
    }

    /** Publishes the events that some systems have emitted on any shard. */
    void publish(List<SystemState> systems, Messages messages) {
        byte[] own = Messages.write(out -> engine.publisher.publish(event -> Messages.use(out, _ -> {
            out.writeInt(systems.indexOf(event.system()));
            out.writeLong(event.issuer());
            out.writeInt(event.buffer().stream.id);
            write(out, event.buffer().stream, event.buffer().rows, event.position());
        })));
        List<Sent> events = new ArrayList<>();
        for (byte[] message : messages.gather(Messages.Topic.EVENTS, own)) {
            Messages.read(message, in -> {
                while (in.available() > 0) {
                    events.add(read(in, in.readInt(), in.readLong(), engine.streams.withId(in.readInt())));
                }
            });
        }
        events.sort(Comparator.comparingInt(Sent::system).thenComparingLong(Sent::issuer));
        append(events);
    }

    /** Makes a change that gives entities other handles, and keeps the retained events pointing at the same ones. */
    void across(Runnable change) {
        List<Mention> mentions = new ArrayList<>();
        for (EventStream stream : engine.streams.all()) {
            for (int leaf = 0; leaf < stream.layout.leaves().size(); leaf++) {
                for (int row = (int) (stream.oldest - stream.origin);
                        kindOf(stream, leaf) == LeafKind.ENTITY && row < stream.rows.size();
                        row++) {
                    mentions.add(new Mention(stream, row, leaf, cell(stream, stream.rows, row, leaf)));
                }
            }
        }
        change.run();
        farKeys.clear();
        farHandles.clear();
        resolve(mentions);
    }

    /** Writes what each reader has yet to read. */
    void save(DataOutput out) throws IOException {
        for (EventStream stream : streamsWithReaders()) {
            long first = stream.end();
            out.writeInt(stream.readers.size());
            for (EventReader<?> reader : stream.readers) {
                long next = Math.max(reader.place().cursor(), stream.oldest);
                out.writeInt((int) (stream.end() - next));
                first = Math.min(first, next);
            }
            for (long event = first; event < stream.end(); event++) {
                write(out, stream, stream.rows, (int) (event - stream.origin));
            }
        }
    }

    void restore(DataInput in) throws IOException {
        for (EventStream stream : streamsWithReaders()) {
            int[] unread = new int[stream.readers.size()];
            if (in.readInt() != unread.length) {
                throw CoreError.SNAPSHOT_MISMATCH.because(
                        "Other systems read " + stream.description + " than when the shard was saved.",
                        "Install the same systems.");
            }
            for (int i = 0; i < unread.length; i++) {
                unread[i] = in.readInt();
            }
            List<Sent> events = new ArrayList<>();
            for (int count = IntStream.of(unread).max().orElse(0); count > 0; count--) {
                events.add(read(in, 0, 0, stream));
            }
            append(events);
            for (int i = 0; i < unread.length; i++) {
                stream.readers.get(i).moveTo(stream.end() - unread[i]);
            }
        }
    }

    private List<EventStream> streamsWithReaders() {
        return engine.streams.all().stream()
                .filter(stream -> !stream.readers.isEmpty())
                .toList();
    }

    private void write(DataOutput out, EventStream stream, Table rows, int row) throws IOException {
        if (stream.layout.hasReferences()) {
            throw ShardRegion.refusal(
                    "send or save " + stream.description + ", which have a reference",
                    "Use numbers, enums and entities.");
        }
        for (int leaf = 0; leaf < stream.layout.leaves().size(); leaf++) {
            out.writeLong(cell(stream, rows, row, leaf));
        }
    }

    private static Sent read(DataInput in, int system, long issuer, EventStream stream) throws IOException {
        long[] cells = new long[stream.layout.leaves().size()];
        for (int leaf = 0; leaf < cells.length; leaf++) {
            cells[leaf] = in.readLong();
        }
        return new Sent(system, issuer, stream, cells);
    }

    private void append(List<Sent> events) {
        List<Mention> mentions = new ArrayList<>();
        for (Sent event : events) {
            Table rows = event.stream.rows;
            rows.extend(rows.nextRow(), 1);
            for (int leaf = 0; leaf < event.cells.length; leaf++) {
                store(event.stream, rows.size() - 1, leaf, event.cells[leaf]);
                if (kindOf(event.stream, leaf) == LeafKind.ENTITY) {
                    mentions.add(new Mention(event.stream, rows.size() - 1, leaf, event.cells[leaf]));
                }
            }
        }
        resolve(mentions);
    }

    private void resolve(List<Mention> mentions) {
        Set<Long> keys = new HashSet<>();
        mentions.forEach(mention -> keys.add(mention.key));
        Map<Long, Entity> held = residents.find(keys);
        held.put(NO_ENTITY, Entity.NONE);
        for (Mention mention : mentions) {
            Entity entity = held.get(mention.key);
            store(mention.stream, mention.row, mention.leaf, entity != null ? entity.toLong() : farHandle(mention.key));
        }
    }

    private long farHandle(long key) {
        return farHandles.computeIfAbsent(key, _ -> {
            farKeys.add(key);
            return ShardRegion.farHandle(farKeys.size() - 1);
        });
    }

    /** Returns a cell as it is sent. A handle that has died gets a key that no entity has. */
    private long cell(EventStream stream, Table rows, int row, int leaf) {
        Chunk chunk = rows.chunkOf(row);
        long bits = Raw.getBits(
                chunk.data,
                chunk.offset(1 + leaf, row & Chunk.ROW_MASK),
                kindOf(stream, leaf).width());
        if (kindOf(stream, leaf) != LeafKind.ENTITY) {
            return bits;
        }
        if (ShardRegion.isFar(bits) && bits <= farKeys.size()) {
            return farKeys.get((int) bits - 1);
        }
        int location = engine.storage.entities.locationOf(bits);
        return location >= 0
                ? engine.storage.identities.keyAt(location)
                : bits == 0 ? NO_ENTITY : Mix.of(NO_ENTITY, bits);
    }

    private static void store(EventStream stream, int row, int leaf, long bits) {
        Chunk chunk = stream.rows.chunkOf(row);
        Raw.setBits(
                chunk.data,
                chunk.offset(1 + leaf, row & Chunk.ROW_MASK),
                kindOf(stream, leaf).width(),
                bits);
    }

    private static LeafKind kindOf(EventStream stream, int leaf) {
        return stream.layout.leaves().get(leaf).kind();
    }
}
