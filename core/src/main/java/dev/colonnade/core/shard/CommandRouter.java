package dev.colonnade.core.shard;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import dev.colonnade.core.attachment.StateRequest;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.command.Playback;
import dev.colonnade.core.command.RecordedCommand;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.system.WorldInternals;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Plays one phase's commands on the shards that they concern, in the order of one world. What an entity issued goes to
 * its target's shard. A system that runs once issues the same on every shard, and each keeps what is its own.
 */
final class CommandRouter {
    private record Due(int system, long issuer, Runnable change) {}

    private record Arrived(int system, long issuer, long target, Consumer<Entity> change) {}

    private final World world;
    private final Storage storage;
    private final Playback playback;
    private final ShardRegion region;
    private final Halo halo;
    private final Residents residents;
    private final List<SystemState> systems;
    private final List<ColonnadeException> failures;
    private final List<Due> due = new ArrayList<>();
    private final List<Long> spawnedEverywhere = new ArrayList<>();
    private final ByteArrayOutputStream forNeighbours = new ByteArrayOutputStream();
    private final ByteArrayOutputStream forAll = new ByteArrayOutputStream();

    /** Takes the systems that have run since the last playback, in order. */
    CommandRouter(
            World world,
            ShardRegion region,
            Halo halo,
            Residents residents,
            List<SystemState> systems,
            List<ColonnadeException> failures) {
        this.world = world;
        this.storage = WorldInternals.of(world).engine.storage;
        this.playback = WorldInternals.of(world).playback;
        this.region = region;
        this.halo = halo;
        this.residents = residents;
        this.systems = systems;
        this.failures = failures;
    }

    int play(List<RecordedCommand> commands, Messages messages) {
        commands.forEach(this::route);
        halo.drop();
        if (systems.stream().anyMatch(system -> system.split)) {
            int[] neighbours = region.neighbours();
            receiveAimed(messages.swap(
                    Messages.Topic.COMMANDS,
                    neighbours,
                    Collections.nCopies(neighbours.length, forNeighbours.toByteArray())));
            messages.gather(Messages.Topic.COMMANDS, forAll.toByteArray()).forEach(this::receiveRequests);
        }
        due.sort(Comparator.comparingInt(Due::system).thenComparingLong(Due::issuer));
        due.forEach(each -> each.change.run());
        for (long handle : spawnedEverywhere) {
            if (storage.entities.locationOf(handle) >= 0 && !region.owns(region.shard, residents.layerOf(handle))) {
                world.despawn(Entity.fromLong(handle));
            }
        }
        return due.size();
    }

    private void route(RecordedCommand command) {
        command.checkShardable();
        boolean ofEntity = command.system().split;
        Long remote = command.isAimed() ? halo.keyOfCopy(command.handle()) : null;
        if (command.isAimed() && ShardRegion.isFar(command.handle())) {
            if (ofEntity) {
                throw region.pastHalo("aim a command of system '" + command.system().name + "'");
            }
        } else if (remote != null) {
            if (ofEntity) {
                send(forNeighbours, command, out -> {
                    out.writeLong(remote);
                    command.write(out);
                });
            }
        } else if (ofEntity && command.action() instanceof StateRequest request) {
            send(forAll, command, out -> {
                out.writeUTF(request.machine());
                out.writeInt(request.variant());
                out.writeBoolean(request.forced());
            });
        } else if (ofEntity && command.action() != null) {
            throw command.refusal(
                    "run code on the whole world for one entity", "Emit an event, and read it in a run system.");
        } else {
            due.add(new Due(systems.indexOf(command.system()), command.issuer(), () -> playHere(command)));
        }
    }

    private void playHere(RecordedCommand command) {
        if (command.action() != null) {
            storage.guard.replicating(true, () -> command.play(playback, failures));
        } else if (command.isAimed() || command.system().split) {
            command.play(playback, failures);
        } else {
            storage.entities.reserve(1);
            int slot = command.handle() != 0 ? (int) command.handle() : storage.entities.upcoming();
            command.play(playback, failures);
            if (slot < storage.entities.slots()) {
                spawnedEverywhere.add(storage.entities.handleAt(slot));
            }
        }
    }

    private void send(OutputStream post, RecordedCommand command, Messages.Work<DataOutputStream> body) {
        Messages.use(new DataOutputStream(post), out -> {
            out.writeInt(systems.indexOf(command.system()));
            out.writeLong(command.issuer());
            body.on(out);
        });
    }

    /** Both neighbours get every command, and the one that owns the target plays it. */
    private void receiveAimed(List<byte[]> messages) {
        List<Arrived> arrived = new ArrayList<>();
        Set<Long> targets = new HashSet<>();
        for (byte[] message : messages) {
            Messages.read(message, in -> {
                while (in.available() > 0) {
                    arrived.add(new Arrived(
                            in.readInt(),
                            in.readLong(),
                            in.readLong(),
                            RecordedCommand.read(in, world, storage.types)));
                    targets.add(arrived.getLast().target);
                }
            });
        }
        Map<Long, Entity> own = residents.find(targets);
        for (Arrived command : arrived) {
            Entity target = own.get(command.target);
            if (target != null) {
                due.add(new Due(command.system, command.issuer, () -> {
                    if (playback.isAlive(target.toLong())) {
                        command.change.accept(target);
                    }
                }));
            }
        }
    }

    private void receiveRequests(byte[] message) {
        Messages.read(message, in -> {
            while (in.available() > 0) {
                int system = in.readInt();
                long issuer = in.readLong();
                StateRequest request = new StateRequest(in.readUTF(), in.readInt(), in.readBoolean());
                due.add(new Due(system, issuer, () -> request.accept(world)));
            }
        });
    }
}
