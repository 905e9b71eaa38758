package dev.colonnade.core.replication;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.memory.IntList;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.jspecify.annotations.Nullable;

/** A packet that has been read and checked whole, in this world's handles. Reading it changes nothing. */
final class Update {
    /** A change to one entity's components. With a remote handle it is whole: the values are all that the entity has. */
    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
    record Entry(long handle, long remote, int[] codes, Object[] values) {}

    /** A source's edge, with target 0 if it has none. */
    record Edge(long source, long target, int laterSiblings) {}

    /** All of a source's links of one kind, each with its record if they carry one. */
    record Targets(int kind, long source, int remoteSlot, Map<Long, @Nullable Object> records) {}

    /** The remote slots whose entities go. */
    final IntList gone = new IntList();

    final List<Entry> entries = new ArrayList<>();
    final List<List<Edge>> edges = new ArrayList<>();
    final List<Targets> links = new ArrayList<>();

    /** The handles that the world's next claims will return, one for each new entity. */
    long[] spawned = {};

    /** The slots of the entities that some field names. */
    final IntHashSet named = new IntHashSet();

    private final Protocol protocol;
    private final Replicas replicas;
    private final PacketInput in;
    private final boolean isFull;

    /** The handle for each remote slot that the packet lists as a member, or 0 for one that goes. */
    private final SlotMap listed = new SlotMap();

    /** The sender's handles of the entities that come whole, in order of slot. */
    private final LongArrayList whole = new LongArrayList();

    private final List<int[]> shapes = new ArrayList<>();

    /** Whether the packet builds on an entity that the client has despawned. */
    private boolean needsLost;

    private Update(Protocol protocol, Replicas replicas, PacketInput in) {
        this.protocol = protocol;
        this.replicas = replicas;
        this.in = in;
        this.isFull = in.base == 0;
        Stream.of(protocol.relations).forEach(_ -> edges.add(new ArrayList<>()));
    }

    /** Returns null if only a full packet can help. */
    static @Nullable Update read(Protocol protocol, Replicas replicas, PacketInput in) {
        Update update = new Update(protocol, replicas, in);
        // Constructors, codecs and validators are the user's code, which must not take the foreseen handles.
        protocol.storage.guard.enterIteration();
        try (Arena arena = Arena.ofConfined()) {
            update.readMembers();
            update.readEntries(new ValueReader(in, update::name, arena));
            in.checkEnd();
            update.finish();
        } catch (ColonnadeException e) {
            if (!update.needsLost) {
                throw e;
            }
        } finally {
            protocol.storage.guard.leaveIteration();
        }
        protocol.storage.guard.checkOpen();
        return update.needsLost ? null : update;
    }

    private void readMembers() {
        IntList fresh = new IntList();
        for (int slot = in.readSlotAfter(-1); slot >= 0; slot = in.readSlotAfter(slot)) {
            long generation = in.readNumber(0xFFFF_FFFFL);
            long remote = generation << 32 | slot;
            long handle = replicas.handleOf(slot);
            boolean stays = generation != 0 && replicas.remoteOf(handle) == remote;
            listed.put(slot, stays ? handle : 0);
            if (!stays && handle != 0) {
                gone.add(slot);
                needsLost |= !isFull && replicas.remoteOf(handle) == 0;
            }
            if (generation != 0) {
                whole.add(remote);
            }
            if (generation != 0 && !stays) {
                fresh.add(slot);
            }
        }
        protocol.storage.entities.checkLimit(fresh.size());
        spawned = new long[fresh.size()];
        protocol.storage.entities.upcomingHandles(spawned, 0);
        for (int i = 0; i < spawned.length; i++) {
            listed.put(fresh.get(i), spawned[i]);
        }
    }

    private void readEntries(ValueReader values) {
        int next = 0;
        for (int slot = in.readSlotAfter(-1); slot >= 0; slot = in.readSlotAfter(slot)) {
            boolean isWhole = next < whole.size() && (int) whole.get(next) == slot;
            readEntry(slot, isWhole ? whole.get(next++) : 0, values);
        }
        PacketInput.check(next == whole.size(), "an entity has no entry");
    }

    private void readEntry(int slot, long remote, ValueReader reader) {
        long handle = handleOf(slot);
        int[] codes = readShape();
        List<Object> values = new ArrayList<>();
        // Of a whole entity that is here already, the edges and links that the packet leaves out are cut.
        boolean replaces = remote != 0 && protocol.storage.entities.locationOf(handle) >= 0;
        int unmentioned = protocol.firstRelation;
        for (int code : codes) {
            int part = code / 2;
            for (; replaces && unmentioned < part; unmentioned++) {
                readEdges(unmentioned, false, slot, reader);
            }
            if (part >= protocol.firstRelation) {
                readEdges(part, code % 2 == 1, slot, reader);
                unmentioned = part + 1;
            } else if (code % 2 == 1) {
                values.add(reader.read(protocol.schema(part)));
            }
        }
        for (; replaces && unmentioned < protocol.parts; unmentioned++) {
            readEdges(unmentioned, false, slot, reader);
        }
        entries.add(new Entry(handle, remote, codes, values.toArray()));
    }

    private int[] readShape() {
        int number = in.readCount(shapes.size());
        if (number == shapes.size()) {
            IntList codes = new IntList();
            for (int count = in.readCount(protocol.parts); codes.size() < count; ) {
                int code = in.readCount(2 * protocol.parts - 1);
                PacketInput.check(codes.isEmpty() || code / 2 > codes.getLast() / 2, "its parts are out of order");
                codes.add(code);
            }
            shapes.add(codes.toArray());
        }
        return shapes.get(number);
    }

    private void readEdges(int part, boolean present, int slot, ValueReader reader) {
        long source = handleOf(slot);
        if (part < protocol.firstLink) {
            int kind = part - protocol.firstRelation;
            long target = present ? targetOf(slot, in.readCount(EntityTable.MAX_ENTITIES - 1)) : 0;
            boolean ordered = present && protocol.relations[kind].relation.isHierarchy();
            edges.get(kind).add(new Edge(source, target, ordered ? in.readCount(Integer.MAX_VALUE) : 0));
            return;
        }
        int kind = part - protocol.firstLink;
        Schema schema = protocol.schemas[part];
        Map<Long, @Nullable Object> records = new LinkedHashMap<>();
        int target = present ? in.readSlotAfter(protocol.links[kind].isDirected() ? -1 : slot) : -1;
        for (; target >= 0; target = in.readSlotAfter(target)) {
            records.put(targetOf(slot, target), schema == null ? null : reader.read(schema));
        }
        links.add(new Targets(kind, source, slot, records));
    }

    private long targetOf(int source, int target) {
        PacketInput.check(source != target, "an entity is its own target");
        return handleOf(target);
    }

    private long name(int remoteSlot) {
        long handle = handleOf(remoteSlot);
        named.add((int) handle);
        return handle;
    }

    private long handleOf(int remoteSlot) {
        long handle = listed.get(remoteSlot);
        if (handle == 0 && !isFull && !listed.has(remoteSlot)) {
            handle = replicas.handleOf(remoteSlot);
            needsLost |= handle != 0 && replicas.remoteOf(handle) == 0;
        }
        PacketInput.check(handle != 0, "it names an entity that was never sent");
        return handle;
    }

    private void finish() {
        if (isFull) {
            IntStream.of(replicas.remoteSlots())
                    .filter(slot -> !listed.has(slot))
                    .forEach(gone::add);
        }
        for (int kind = 0; kind < edges.size(); kind++) {
            if (protocol.relations[kind].relation.isHierarchy()
                    && !edges.get(kind).isEmpty()) {
                checkForest(protocol.relations[kind], edges.get(kind));
            }
        }
    }

    /** Climbs from each moved child through the parents to be, past no entity twice. */
    private void checkForest(EdgeTable hierarchy, List<Edge> moves) {
        IntIntHashMap parents = new IntIntHashMap();
        moves.forEach(
                edge -> parents.put((int) edge.source(), edge.target() == 0 ? EdgeTable.NONE : (int) edge.target()));
        for (int i = 0; i < gone.size(); i++) {
            long handle = replicas.handleOf(gone.get(i));
            if (replicas.remoteOf(handle) != 0) {
                parents.put((int) handle, EdgeTable.NONE);
            }
        }
        IntIntHashMap climbs = new IntIntHashMap();
        for (int climb = 0; climb < moves.size(); climb++) {
            int at = (int) moves.get(climb).source();
            for (;
                    at != EdgeTable.NONE && !climbs.containsKey(at);
                    at = parents.getIfAbsent(at, hierarchy.target(at))) {
                climbs.put(at, climb);
            }
            PacketInput.check(climbs.getIfAbsent(at, -1) != climb, "a hierarchy has a cycle");
        }
    }
}
