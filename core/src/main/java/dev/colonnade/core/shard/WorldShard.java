package dev.colonnade.core.shard;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Shard;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.command.RecordedCommand;
import dev.colonnade.core.command.SystemCommands;
import dev.colonnade.core.snapshot.save.IdentityHash;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.system.Sharding;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.memory.Bits;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;

/** A shard: what its user asks of it, and what it does at each moment of a frame. */
public final class WorldShard implements Shard, Sharding {
    private final World world;
    private final WorldInternals internals;
    private final Storage storage;
    private final ShardRegion region;
    private final Messages messages;
    private final Residents residents;
    private final SharedEvents events;
    private final Halo halo;

    /** The systems that have run since the last playback, and those of the running group that may emit for entities. */
    private final List<SystemState> ran = new ArrayList<>();

    private final List<SystemState> emitting = new ArrayList<>();
    private boolean failed;

    public WorldShard(World world, Peers peers, double width, long[] load) {
        this.world = world;
        this.internals = WorldInternals.of(world);
        this.storage = internals.engine.storage;
        if (!(width >= 0 && Double.isFinite(width)) || peers.shard() < 0 || peers.shard() >= peers.shards()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "Shard " + peers.shard() + " of " + peers.shards() + " has a halo of " + width + ".",
                    "Number the shards from 0, and give a finite halo of 0 or more.");
        }
        if (storage.region != null || storage.entities.slots() > 0 || internals.hasSystems()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The world is already in use.", "Make it a shard right after creating it.");
        }
        world.define(
                Component.of(ShardRegion.Copy.class).named("colonnade.Copy").notSaved());
        this.region = new ShardRegion(
                peers.shard(), peers.shards(), width, load.clone(), storage.types.component(ShardRegion.Copy.class));
        this.messages = new Messages(peers);
        this.residents = new Residents(internals.engine, region);
        this.events = new SharedEvents(internals.engine, residents);
        this.halo = new Halo(world, region, residents, events, messages);
        storage.region = region;
        internals.sharding = this;
    }

    @Override
    public boolean owns(double coordinate) {
        return region.owns(region.shard, region.layers().layerOf().applyAsInt(coordinate));
    }

    @Override
    public List<Integer> borders() {
        var _ = region.layers();
        return IntStream.rangeClosed(0, region.shards).mapToObj(region::border).toList();
    }

    @Override
    public void start() {
        checkReady();
        residents.checkPortable();
        List<Entity> foreign = select(false);
        events.across(() -> foreign.reversed().forEach(world::despawn));
        residents.checkDistinct();
        checkAgreement();
    }

    @Override
    public void step(Runnable frame) {
        checkReady();
        try {
            frame.run();
            halo.handOver();
            checkAgreement();
        } catch (RuntimeException | Error e) {
            failed = true;
            throw e;
        }
    }

    @Override
    public long[] countByLayer() {
        checkReady();
        int first = region.border(region.shard);
        long[] own = new long[region.border(region.shard + 1) - first];
        residents.forEach((_, layer) -> own[Math.clamp((long) layer - first, 0, own.length - 1)]++);
        return gather(own);
    }

    @Override
    public long hash() {
        checkReady();
        try (IdentityHash hash = new IdentityHash(internals)) {
            return IdentityHash.join(
                    LongStream.of(gather(new long[] {hash.ofEntities()})).sum(), hash.ofGlobals());
        }
    }

    @Override
    public void save(OutputStream out) {
        checkReady();
        Snapshot.of(world).write(out);
        byte[] unread = Messages.write(events::save);
        Messages.use(new DataOutputStream(out), data -> {
            data.writeInt(checksum(unread));
            data.write(unread);
        });
    }

    @Override
    public void restore(List<? extends InputStream> parts) {
        checkReady();
        if (parts.isEmpty()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "There is no part to restore.", "Give each that overlaps the region.");
        }
        List<Snapshot> shares = new ArrayList<>();
        for (InputStream part : parts) {
            Snapshot.read(part).restore(world);
            shares.add(Snapshot.of(world, select(true)));
        }
        world.clear();
        shares.forEach(share -> share.importInto(world));
        Messages.use(new DataInputStream(parts.getLast()), in -> {
            int expected = in.readInt();
            byte[] unread = in.readAllBytes();
            if (checksum(unread) != expected) {
                throw CoreError.DAMAGED_SNAPSHOT.because("A shard's saved events are damaged.", "Use an earlier set.");
            }
            Messages.read(unread, events::restore);
        });
        start();
    }

    @Override
    public void prepare(SystemState system) {
        Bits seen = system.lookups.union(storage.indexes.followedThrough(system.readsResources));
        if (!failed && system.split && !seen.equals(Bits.EMPTY)) {
            storage.guard.replicating(false, () -> halo.provide(seen));
        }
    }

    @Override
    public void committing(SystemState system) {
        if (region.overreached) {
            throw region.pastHalo("search its grid");
        }
        ran.add(system);
        halo.noteWritten(system.writes);
        if (system.split && !system.emits.equals(Bits.EMPTY)) {
            emitting.add(system);
        }
    }

    @Override
    public void fail() {
        failed = true;
    }

    @Override
    public void publish() {
        if (failed || emitting.isEmpty()) {
            internals.engine.publisher.publish();
        } else {
            events.publish(emitting, messages);
        }
        emitting.clear();
    }

    @Override
    public int play(List<SystemCommands> buffers, List<ColonnadeException> failures) {
        List<RecordedCommand> commands = RecordedCommand.take(buffers);
        int[] played = {0};
        if (!failed) {
            CommandRouter router = new CommandRouter(world, region, halo, residents, ran, failures);
            storage.guard.replicating(false, () -> played[0] = router.play(commands, messages));
            failed = !failures.isEmpty();
        }
        ran.clear();
        // None is left to play, so this only empties the buffers.
        return played[0] + internals.playback.playAll(buffers, failures);
    }

    @Override
    public List<byte[]> gather(byte[] own) {
        return failed ? List.of(own) : messages.gather(Messages.Topic.TOTALS, own);
    }

    private long[] gather(long[] own) {
        ByteBuffer bytes = ByteBuffer.allocate(own.length * Long.BYTES);
        bytes.asLongBuffer().put(own);
        return gather(bytes.array()).stream()
                .map(ByteBuffer::wrap)
                .flatMapToLong(part ->
                        LongStream.range(0, part.capacity() / Long.BYTES).map(i -> part.getLong((int) i * Long.BYTES)))
                .toArray();
    }

    private List<Entity> select(boolean inRegion) {
        List<Entity> found = new ArrayList<>();
        residents.forEach((entity, layer) -> {
            if (region.owns(region.shard, layer) == inRegion) {
                found.add(entity);
            }
        });
        return found;
    }

    /** Throws if the resources, the states or the clock differ from those of a neighbour. */
    private void checkAgreement() {
        int[] neighbours = region.neighbours();
        if (neighbours.length == 0) {
            return;
        }
        SortedMap<String, Long> own;
        try (IdentityHash hash = new IdentityHash(internals)) {
            own = hash.ofGlobals();
        }
        byte[] message = Messages.write(out -> {
            for (Map.Entry<String, Long> global : own.entrySet()) {
                out.writeUTF(global.getKey());
                out.writeLong(global.getValue());
            }
        });
        for (byte[] other :
                messages.swap(Messages.Topic.TOTALS, neighbours, Collections.nCopies(neighbours.length, message))) {
            Messages.read(other, in -> {
                while (in.available() > 0) {
                    String name = in.readUTF();
                    if (!Objects.equals(own.get(name), in.readLong())) {
                        throw ShardRegion.refusal(
                                "let " + name + " differ between shards",
                                "Compute it from reductions, events and other resources, and keep no handle in it.");
                    }
                }
            });
        }
    }

    private void checkReady() {
        internals.checkBetweenFrames("use a shard");
        var _ = region.layers();
        if (!storage.identities.areUsed()) {
            throw ShardRegion.refusal("do without an identity", "Define a component with asIdentity().");
        }
        if (failed) {
            throw ShardRegion.refusal("go on after a failure", "Start all shards again, from what they last saved.");
        }
    }

    private static int checksum(byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }
}
