package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ReplicationTest {
    enum Team {
        RED,
        BLUE
    }

    record Position(float x, float y) {}

    record Health(int points) {
        Health {
            if (points < 0) {
                throw new IllegalArgumentException("negative health");
            }
        }
    }

    record Aim(Entity target) {}

    @SuppressWarnings("ArrayRecordComponent") // Arrays are sent too.
    record Sheet(String name, boolean ready, Team team, long[] scores, List<Aim> aims) {}

    record Friends(Set<Entity> all) {}

    private static final Link<Health> BOND = Link.of("bond", Health.class);
    private static final Replication SHARED =
            Replication.of(Position.class, Health.class, Aim.class, Sheet.class, Relation.PARENT, BOND);
    private static final Query ALL = Query.all();

    private final World server = World.builder().build();
    private final World client = World.builder().build();

    @AfterEach
    void close() {
        server.close();
        client.close();
    }

    @Test
    void packetForOnePercentTakesAtMostOneAndAHalfTimesTheValuesPlusFourBytesAnEntity() {
        server.spawnMany(1_000_000, Position.class, i -> new Position(i, i));
        var sender = SHARED.sender(server);
        var receiver = SHARED.receiver(client);
        // An emptied copy of the first packet earns its acknowledgement, and spares the client a million spawns.
        receiver.apply(withBody(sender.packet(ALL), new int[] {0, 0}));
        sender.acknowledge(receiver.acknowledgement());
        List<Entity> all = server.select(ALL).entities();
        new Random(1)
                .ints(0, all.size())
                .distinct()
                .limit(10_000)
                .forEach(i -> server.set(all.get(i), new Position(-1, i)));

        assertThat(sender.packet(ALL).length).isBetween(10_000 * 8, 10_000 * (8 * 3 / 2 + 4));
    }

    @Test
    void despawnSendsNothingForTheEntityThatMovesIntoItsRow() {
        server.spawnMany(10_000, Position.class, i -> new Position(i, i));
        var sender = SHARED.sender(server);
        var receiver = SHARED.receiver(client);
        deliver(sender, receiver);
        server.despawn(server.select(ALL).entities().getFirst());

        assertThat(deliver(sender, receiver)).isEqualTo(17 + 2);
        assertThat(SHARED.hash(client, ALL)).isEqualTo(SHARED.hash(server, ALL));
    }

    @Test
    void entityThatTakesAnotherOnesSlotAndRowIsANewEntity() {
        var sender = SHARED.sender(server);
        var receiver = SHARED.receiver(client);
        for (Object value : List.of(new Position(1, 2), Team.RED)) {
            Entity old = server.spawn(value);
            deliver(sender, receiver);
            Entity oldCopy = receiver.local(old).orElseThrow();
            server.despawn(old);
            Entity next = server.spawn(value);
            deliver(sender, receiver);

            assertThat(client.isAlive(oldCopy)).isFalse();
            assertThat(receiver.local(old)).isEmpty();
            assertThat(receiver.local(next).flatMap(receiver::remote)).contains(next);
        }
    }

    @Test
    void everyFlippedBitAndEveryCutIsRefusedAndChangesNothing() {
        byte[] packet = samplePacket();
        var receiver = SHARED.receiver(client);
        long before = Snapshot.hash(client);
        for (int bit = 0; bit < packet.length * 8; bit++) {
            byte[] damaged = packet.clone();
            damaged[bit / 8] ^= (byte) (1 << (bit % 8));
            assertRefused(CoreError.DAMAGED_PACKET, () -> receiver.apply(damaged));
        }
        for (int length = 0; length < packet.length; length++) {
            byte[] cut = Arrays.copyOf(packet, length);
            assertRefused(CoreError.DAMAGED_PACKET, () -> receiver.apply(cut));
        }
        assertThat(Snapshot.hash(client)).isEqualTo(before);
        assertThat(receiver.apply(packet)).isTrue();
        assertThat(receiver.apply(packet)).isFalse();
    }

    @Test
    void forgedPacketWithAGoodChecksumIsAppliedOrChangesNothing() {
        byte[] packet = samplePacket();
        var random = new Random(22);
        Set<ErrorCode> codes = new HashSet<>();
        for (int i = 0; i < 1000; i++) {
            byte[] forged = packet.clone();
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                forged[random.nextInt(forged.length - 4)] = (byte) random.nextInt(random.nextBoolean() ? 6 : 256);
            }
            var receiver = SHARED.receiver(client);
            long before = Snapshot.hash(client);
            try {
                receiver.apply(sealed(forged));
            } catch (ColonnadeException e) {
                codes.add(e.code());
                assertThat(Snapshot.hash(client)).isEqualTo(before);
            }
        }
        assertThat(codes)
                .containsExactlyInAnyOrder(
                        CoreError.DAMAGED_PACKET, CoreError.PACKET_MISMATCH, CoreError.INVALID_VALUE);
    }

    @Test
    void falseLengthsCyclesAndFarSlotsCostNoMemory() {
        var receiver = SHARED.receiver(client);
        // The parts are Aim, Disabled, Health, Position, Sheet, the hierarchy and the links.
        int[] hugeName = {1, 1, 0, 1, 0, 1, 9, 0xFF, 0xFF, 0xFF, 0xFF, 7, 0};
        assertRefused(CoreError.DAMAGED_PACKET, () -> receiver.apply(forge(hugeName)), "longer than the packet");
        int[] cycle = {1, 1, 1, 1, 0, 1, 0, 1, 11, 1, 0, 1, 0, 0, 0, 0};
        assertRefused(CoreError.DAMAGED_PACKET, () -> receiver.apply(forge(cycle)), "cycle");

        try (var small = World.builder().memoryBudget(1 << 20).build()) {
            int[] lastSlot = {0x80, 0x80, 0x80, 0x80, 4, 1, 0, 0x80, 0x80, 0x80, 0x80, 4, 0, 0, 0};
            assertThat(SHARED.receiver(small).apply(forge(lastSlot))).isTrue();
            assertThat(small.select(ALL).count()).isOne();
        }
    }

    @Test
    void constructorsDecodersAndValidatorsRunBeforeAnythingChanges() {
        client.define(Component.of(Position.class)
                .decodedBy(p -> new Decoder.Accepted<>(new Position(p.x(), Math.min(p.y(), 9))))
                .validatedBy(p -> p.x() < 0 ? List.of(new Issue("x", "is off the map")) : List.of()));
        var sender = SHARED.sender(server);
        var receiver = SHARED.receiver(client);
        Entity first = server.spawn(new Position(1, 50), new Health(1));
        Entity second = server.spawn(new Position(-1, 0));
        long before = Snapshot.hash(client);

        assertRefused(CoreError.INVALID_VALUE, () -> deliver(sender, receiver), "Position", "off the map");
        int[] negativeHealth = {1, 1, 0, 1, 0, 1, 5, 0xFF, 0xFF, 0xFF, 0xFF, 0};
        assertRefused(CoreError.INVALID_VALUE, () -> receiver.apply(forge(negativeHealth)), "negative health");
        assertThat(Snapshot.hash(client)).isEqualTo(before);

        server.despawn(second);
        deliver(sender, receiver);
        assertThat(client.get(receiver.local(first).orElseThrow(), Position.class))
                .isEqualTo(new Position(1, 9));
    }

    @Test
    void hooksFindTheEntitiesThatFieldsNameAndTheirFailuresStopNothing() {
        Entity hunter = server.spawn(new Health(1));
        server.set(hunter, new Aim(server.spawn(new Health(2))));
        List<Boolean> alive = new ArrayList<>();
        client.hooks().onAdd(Aim.class, (_, aim) -> alive.add(client.isAlive(aim.target())));
        client.hooks().onAdd(Health.class, (_, _) -> {
            client.spawn(Team.RED);
            throw new IllegalStateException("broken hook");
        });
        var receiver = SHARED.receiver(client);

        assertRefused(CoreError.HOOK_FAILED, () -> deliver(SHARED.sender(server), receiver), "broken hook");
        assertThat(alive).containsExactly(true);
        assertThat(SHARED.hash(client, ALL.with(Replica.class))).isEqualTo(SHARED.hash(server, ALL));
    }

    @Test
    void clientKeepsItsOwnComponentsEdgesAndEntitiesThroughAFullPacket() {
        Entity original = server.spawn(new Health(1));
        var receiver = SHARED.receiver(client);
        deliver(SHARED.sender(server), receiver);
        Entity replica = receiver.local(original).orElseThrow();
        Entity scene = client.spawn(new Health(7));
        client.set(replica, Team.BLUE);
        client.set(replica, new Position(0, 0));
        client.hierarchy().attach(replica, scene);
        client.links(BOND).set(replica, scene, new Health(3));

        deliver(SHARED.sender(server), receiver);
        assertThat(client.has(replica, Team.class)).isTrue();
        assertThat(client.has(replica, Position.class)).isFalse();
        assertThat(client.hierarchy().parent(replica)).contains(scene);
        assertThat(client.links(BOND).has(replica, scene)).isTrue();
        assertThat(receiver.remote(scene)).isEmpty();
    }

    @Test
    void nextPacketCompletesOneThatTheClientsBudgetCutShort() {
        server.spawnMany(50_000, Position.class, i -> new Position(i, i));
        try (var small = World.builder().memoryBudget(1 << 20).build()) {
            var sender = SHARED.sender(server);
            var receiver = SHARED.receiver(small);
            assertRefused(CoreError.OUT_OF_MEMORY, () -> deliver(sender, receiver));
            server.clear();
            server.spawn(new Position(1, 1));
            deliver(sender, receiver);
            assertThat(SHARED.hash(small, ALL)).isEqualTo(SHARED.hash(server, ALL));
        }
    }

    @Test
    void veryNextPacketPutsRightWhateverStepTheBudgetStopped() {
        Set<Long> halfStates = new HashSet<>();
        for (int budget = 72 << 10; budget < 600 << 10; budget += budget / 8) {
            try (var source = World.create();
                    var small = World.builder().memoryBudget(budget).build()) {
                source.spawnMany(20, Health.class, Health::new);
                var sender = SHARED.sender(source);
                var receiver = SHARED.receiver(small);
                deliver(sender, receiver);
                List<Entity> added = tangle(source);
                try {
                    deliver(sender, receiver);
                } catch (ColonnadeException e) {
                    assertThat(e.code()).isEqualTo(CoreError.OUT_OF_MEMORY);
                    assertThat(e.getMessage().contains("Nothing was changed"))
                            .isNotEqualTo(e.getMessage().contains("only in part"));
                    halfStates.add(SHARED.hash(small, ALL));
                    sender.acknowledge(receiver.acknowledgement());
                }
                added.forEach(entity -> source.hierarchy().children(entity).forEach(source.hierarchy()::detach));
                added.forEach(source::despawn);
                deliver(sender, receiver);

                assertThat(SHARED.hash(small, ALL)).isEqualTo(SHARED.hash(source, ALL));
            }
        }
        assertThat(halfStates).hasSizeGreaterThan(4);
    }

    @Test
    void changesAreFoundAcrossChunksWhoeverWroteBesideThem() {
        server.spawnMany(3 * 4096 + 10, Position.class, i -> new Position(i, i));
        List<Entity> all = new ArrayList<>(server.select(ALL).entities());
        var sender = SHARED.sender(server);
        var receiver = SHARED.receiver(client);
        var otherSender = SHARED.sender(server);
        deliver(sender, receiver);
        var random = new Random(5);
        for (int round = 0; round < 12; round++) {
            for (int i = 0; i < 200; i++) {
                server.set(all.get(random.nextInt(all.size())), new Position(-round, i));
                if (i == 100 && round % 3 == 0) {
                    // It moves the clock, so that neighbouring rows get different ticks.
                    otherSender.packet(ALL);
                }
            }
            for (int i = 0; i < round; i++) {
                int at = i == 0 ? all.size() - 1 : random.nextInt(all.size());
                server.despawn(all.remove(at));
                all.add(server.spawn(new Position(i, round)));
            }

            assertThat(deliver(sender, receiver)).isBetween(190 * 10, 220 * 12);
            assertThat(SHARED.hash(client, ALL)).isEqualTo(SHARED.hash(server, ALL));
        }
    }

    @Test
    void codecsHandlesAreMappedAndItsFailureLosesNoChange() {
        boolean[] broken = {false};
        Codec<Set<Entity>> codec = new Codec<>() {
            @Override
            public void write(Set<Entity> value, DataOutput out) throws IOException {
                if (broken[0]) {
                    throw new IOException("broken codec");
                }
                out.writeLong(value.iterator().next().toLong());
            }

            @Override
            public Set<Entity> read(DataInput in) throws IOException {
                return Set.of(Entity.fromLong(in.readLong()));
            }

            @Override
            public Set<Entity> rewriteHandles(Set<Entity> value, UnaryOperator<Entity> replacement) {
                return Set.of(replacement.apply(value.iterator().next()));
            }
        };
        @SuppressWarnings("unchecked") // A class literal has no type arguments.
        var friends = Component.of(Friends.class).withCodec((Class<Set<Entity>>) (Class<?>) Set.class, codec);
        server.define(friends);
        client.define(friends);
        client.spawn();
        var shared = Replication.of(Friends.class, Health.class);
        var sender = shared.sender(server);
        var receiver = shared.receiver(client);
        deliver(sender, receiver);
        Entity friend = server.spawn(new Health(1));
        Entity owner = server.spawn(new Friends(Set.of(friend)));
        broken[0] = true;
        assertRefused(CoreError.INVALID_VALUE, () -> sender.packet(ALL), "Friends.all", "broken codec");
        broken[0] = false;
        deliver(sender, receiver);

        assertThat(client.get(receiver.local(owner).orElseThrow(), Friends.class)
                        .all())
                .containsExactly(receiver.local(friend).orElseThrow());
    }

    @Test
    void orderOfChildrenArrivesHoweverManyParentsWereReordered() {
        List<Entity> parents = Stream.generate(server::spawn).limit(300).toList();
        parents.forEach(parent ->
                IntStream.range(0, 2).forEach(i -> server.hierarchy().attach(server.spawn(new Health(i)), parent)));
        var sender = SHARED.sender(server);
        var receiver = SHARED.receiver(client);
        deliver(sender, receiver);
        parents.forEach(parent -> server.hierarchy()
                .reorder(parent, server.hierarchy().children(parent).reversed()));
        deliver(sender, receiver);

        assertThat(parents)
                .allSatisfy(parent -> assertThat(client.hierarchy()
                                .children(receiver.local(parent).orElseThrow()))
                        .map(child -> client.get(child, Health.class).points())
                        .containsExactly(1, 0));
    }

    @Test
    void namedReplicationsShareAWorld() {
        server.spawn(new Health(1));
        var north = SHARED.named("north");
        var first = north.receiver(client);
        deliver(north.sender(server), first);
        deliver(SHARED.sender(server), SHARED.receiver(client));
        assertThat(client.select(ALL).count()).isEqualTo(2);

        deliver(north.sender(server), north.receiver(client));
        assertThat(client.select(ALL).count()).isEqualTo(2);
        assertRefused(CoreError.EXPIRED, () -> deliver(north.sender(server), first), "newer receiver");
    }

    @Test
    void misuseNamesItsCause() {
        assertRefused(CoreError.INVALID_ARGUMENT, () -> Replication.of(new Health(1)), "Health[points=1]");
        assertRefused(CoreError.INVALID_ARGUMENT, () -> Replication.of(Replica.class), "Replica");
        assertRefused(CoreError.NO_CODEC, () -> Replication.of(Friends.class).sender(server), "Friends.all");
        var sender = SHARED.sender(server);
        client.define(Component.of(Health.class).version(2));
        var receiver = SHARED.receiver(client);
        assertRefused(CoreError.PACKET_MISMATCH, () -> deliver(sender, receiver), "versions");
        server.spawn(new Health(1));
        assertRefused(CoreError.STRUCTURAL_CHANGE, () -> server.select(ALL).forEach(_ -> sender.packet(ALL)));
        server.undefine(Position.class);
        assertRefused(CoreError.EXPIRED, () -> sender.packet(ALL), "Position");
        client.close();
        assertRefused(CoreError.CLOSED, () -> receiver.apply(new byte[0]));
    }

    @Test
    void hashByValueCountsValuesAndEdgesButNoOrderHandleOrResource() {
        Entity a = server.spawn(new Health(1), new Position(1, 1));
        Entity b = server.spawn(new Health(2), new Aim(a));
        client.despawn(client.spawn());
        client.resources().set(Team.RED);
        Entity otherB = client.spawn(new Health(2));
        client.set(otherB, new Aim(client.spawn(new Position(1, 1), new Health(1))));
        assertThat(Snapshot.hashByValue(client, ALL)).isEqualTo(Snapshot.hashByValue(server, ALL));

        List<Runnable> changes = List.of(
                () -> {},
                () -> server.set(b, new Aim(b)),
                () -> {
                    server.set(a, new Health(2));
                    server.set(b, new Health(1));
                },
                () -> server.set(a, Team.RED),
                () -> server.hierarchy().attach(a, b),
                () -> server.links(BOND).set(a, b, new Health(1)),
                () -> server.links(BOND).set(a, b, new Health(2)),
                server::spawn);
        Set<Long> hashes = new HashSet<>();
        for (Runnable change : changes) {
            change.run();
            assertThat(hashes.add(Snapshot.hashByValue(server, ALL))).isTrue();
        }
    }

    /** Despawns and changes some entities, and ties them by fields, edges and links to new ones, which it returns. */
    private static List<Entity> tangle(World world) {
        List<Entity> old = world.select(ALL).entities();
        old.subList(0, 5).forEach(world::despawn);
        List<Entity> added = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            Entity kept = old.get(5 + i % 15);
            added.add(i % 2 == 0 ? world.spawn(new Position(i, i)) : world.spawn(new Aim(added.getLast())));
            world.set(kept, new Health(i));
            world.hierarchy().attach(kept, added.getLast());
            world.links(BOND).set(added.getLast(), kept, new Health(i));
        }
        return added;
    }

    private byte[] samplePacket() {
        Entity a = server.spawn(new Health(1), new Position(1, 2));
        Entity b = server.spawn(new Aim(a), new Sheet("b", true, Team.BLUE, new long[] {1}, List.of(new Aim(a))));
        server.hierarchy().attach(a, b);
        server.hierarchy().attach(b, server.spawn());
        server.links(BOND).set(a, b, new Health(5));
        return SHARED.sender(server).packet(ALL);
    }

    private byte[] forge(int[] body) {
        return withBody(SHARED.sender(server).packet(ALL), body);
    }

    /** Returns a sender's first packet with other bytes after its header of 11. */
    private static byte[] withBody(byte[] first, int[] body) {
        byte[] packet = Arrays.copyOf(first, 11 + body.length + 4);
        IntStream.range(0, body.length).forEach(i -> packet[11 + i] = (byte) body[i]);
        return sealed(packet);
    }

    private static byte[] sealed(byte[] packet) {
        var checksum = new CRC32C();
        checksum.update(packet, 0, packet.length - 4);
        ByteBuffer.wrap(packet).order(ByteOrder.LITTLE_ENDIAN).putInt(packet.length - 4, (int) checksum.getValue());
        return packet;
    }

    /** Returns the packet's size. */
    private static int deliver(Replication.Sender sender, Replication.Receiver receiver) {
        byte[] packet = sender.packet(ALL);
        assertThat(receiver.apply(packet)).isTrue();
        sender.acknowledge(receiver.acknowledgement());
        return packet.length;
    }
}
