package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random operations on a server, over a channel that drops, repeats and reorders packets and acknowledgements. */
class ReplicationProperties {
    enum Team {
        RED,
        BLUE
    }

    record Spot(int x, float y) {}

    record Aim(Entity target, String note) {}

    @SuppressWarnings("ArrayRecordComponent") // It is modified in place.
    record Squad(List<Entity> members, int[] scores) {}

    record Mark(long value) {}

    record Flag() {}

    record Secret(int value) {}

    record Debt(int amount, Entity witness) {}

    private static final Relation LIKES = Relation.of("likes");
    private static final Link<Debt> OWES = Link.of("owes", Debt.class);
    private static final Link<Void> KNOWS = Link.of("knows").undirected();
    private static final List<Class<?>> TYPES =
            List.of(Team.class, Spot.class, Aim.class, Squad.class, Mark.class, Flag.class, Disabled.class);
    private static final Replication SHARED = Replication.of(
            Team.class,
            Spot.class,
            Aim.class,
            Squad.class,
            Mark.class,
            Flag.class,
            Relation.PARENT,
            LIKES,
            OWES,
            KNOWS);
    private static final Query ALL = Query.all().includingDisabled();
    private static final List<Query> QUERIES =
            List.of(ALL, Query.all(), ALL.is(Team.RED), ALL.without(Secret.class), ALL.with(Mark.class));

    @Property(tries = 25, seed = "22")
    void eachAppliedPacketLeavesTheClientAsTheSelectionWasWhenItWasMade(@ForAll long seed) {
        try (var server = World.create();
                var client = World.create()) {
            var run = new Run(server, client, new SplittableRandom(seed));
            for (int round = 0; round < 60; round++) {
                run.round();
            }
            run.settle();
        }
    }

    private record Sent(ByteBuffer bytes, Map<Entity, List<Object>> state, long hash) {}

    private static final class Run {
        final World server;
        final World client;
        final SplittableRandom random;
        final Checkpoint serverPast;
        final Checkpoint clientPast;
        final List<Sent> packets = new ArrayList<>();
        final List<Long> acknowledgements = new ArrayList<>();
        Snapshot saved;
        Replication.Sender sender;
        Replication.Receiver receiver;
        Query query = ALL;

        Run(World server, World client, SplittableRandom random) {
            this.server = server;
            this.client = client;
            this.random = random;
            server.define(Component.of(Mark.class).sparse());
            client.define(Component.of(Spot.class).requires(new Flag()));
            // The two worlds' handles differ.
            IntStream.range(0, 3).forEach(_ -> client.despawn(client.spawn()));
            server.spawnMany(random.nextInt(100), Spot.class, i -> new Spot(i, i));
            sender = SHARED.sender(server);
            receiver = SHARED.receiver(client);
            serverPast = Checkpoint.of(server);
            clientPast = Checkpoint.of(client);
            saved = Snapshot.of(server);
        }

        void round() {
            for (int i = random.nextInt(20); i > 0; i--) {
                change();
            }
            disturb();
            packets.add(send());
            for (int i = random.nextInt(3); i > 0; i--) {
                deliver(recent(packets));
                acknowledgements.add(receiver.acknowledgement());
                if (random.nextInt(4) > 0) {
                    sender.acknowledge(recent(acknowledgements));
                }
            }
        }

        /** One packet may be needed to learn that a full one is. */
        void settle() {
            deliver(send());
            sender.acknowledge(receiver.acknowledgement());
            assertThat(deliver(send())).isTrue();
        }

        private Sent send() {
            return new Sent(
                    ByteBuffer.wrap(sender.packet(query)),
                    describe(server, query, entity -> entity),
                    SHARED.hash(server, query));
        }

        @SuppressWarnings("ByteBufferBackingArray") // It wraps a whole array.
        private boolean deliver(Sent sent) {
            boolean applied = receiver.apply(sent.bytes().array());
            if (applied) {
                assertThat(describe(
                                client, ALL, entity -> receiver.remote(entity).orElseThrow()))
                        .isEqualTo(sent.state());
                assertThat(SHARED.hash(client, ALL)).isEqualTo(sent.hash());
            }
            return applied;
        }

        private void disturb() {
            switch (random.nextInt(120)) {
                case 0, 1, 2 -> serverPast.capture();
                case 3 -> serverPast.rewind();
                case 4, 5 -> saved = Snapshot.of(server);
                case 6 -> saved.restore(server);
                case 7, 8 -> clientPast.capture();
                case 9 -> clientPast.rewind();
                case 10 -> sender = SHARED.sender(server);
                case 11 -> receiver = SHARED.receiver(client);
                case 12 -> client.select(ALL.is(Team.BLUE)).despawn();
                case 13 -> server.select(ALL.is(Team.BLUE)).despawn();
                case 14, 15 -> server.select(ALL.is(Team.RED)).set(value());
                case 16, 17 -> server.select(ALL.with(Flag.class)).remove(pick(TYPES));
                case 18 -> server.shrink();
                case 19 -> server.links(KNOWS).clear();
                case 20, 21, 22, 23, 24, 25 -> query = pick(QUERIES);
                default -> {}
            }
        }

        private void change() {
            Entity a = entity();
            Entity b = entity();
            switch (random.nextInt(a.equals(b) ? 11 : 20)) {
                case 0, 1 -> server.spawn(value());
                case 2 -> server.despawn(a);
                case 3, 4, 5, 6 -> server.set(a, value());
                case 7 -> server.remove(a, pick(TYPES));
                case 8 -> server.find(a, Squad.class).ifPresent(squad -> squad.scores()[0]++);
                case 9 ->
                    server.edges(random.nextBoolean() ? LIKES : Relation.PARENT).unrelate(a);
                case 10 ->
                    server.hierarchy()
                            .parent(a)
                            .ifPresent(parent -> server.hierarchy()
                                    .reorder(
                                            parent,
                                            server.hierarchy().children(parent).reversed()));
                case 11, 12 -> {
                    Entity parent = random.nextBoolean()
                            ? b
                            : server.hierarchy().parent(b).orElse(b);
                    if (!parent.equals(a)
                            && !server.hierarchy().ancestors(parent).contains(a)) {
                        server.hierarchy().attach(a, parent);
                    }
                }
                case 13 -> server.edges(LIKES).relate(a, b);
                case 14, 15 -> server.links(OWES).set(a, b, new Debt(random.nextInt(), entity()));
                case 16, 17 -> server.links(KNOWS).add(a, b);
                case 18 ->
                    server.links(KNOWS).targets(a).stream()
                            .limit(1)
                            .forEach(other -> server.links(KNOWS).remove(a, other));
                default -> server.links(OWES).removeAll(a);
            }
        }

        private Object value() {
            return switch (random.nextInt(9)) {
                case 0, 1 -> pick(List.of(Team.values()));
                case 2 -> new Spot(random.nextInt(), random.nextFloat());
                case 3 -> new Aim(entity(), "é" + (char) 0xD800 + random.nextInt(9));
                case 4 -> new Squad(List.of(entity(), entity()), new int[] {random.nextInt()});
                case 5 -> new Mark(random.nextLong());
                case 6 -> new Flag();
                case 7 -> new Secret(1);
                default -> new Disabled();
            };
        }

        private Entity entity() {
            List<Entity> all = server.select(ALL).entities();
            return all.isEmpty() ? server.spawn() : pick(all);
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }

        private <T> T recent(List<T> sent) {
            return pick(sent.subList(Math.max(0, sent.size() - (random.nextInt(10) == 0 ? 30 : 3)), sent.size()));
        }
    }

    /** Lists all that a selection holds, in the server's handles. */
    private static Map<Entity, List<Object>> describe(World world, Query query, UnaryOperator<Entity> toServer) {
        Set<Entity> selected = new HashSet<>(world.select(query).entities());
        UnaryOperator<Entity> name = entity -> selected.contains(entity) ? toServer.apply(entity) : Entity.NONE;
        Map<Entity, List<Object>> state = new HashMap<>();
        for (Entity entity : selected) {
            List<Object> facts = new ArrayList<>();
            TYPES.forEach(type -> world.find(entity, type)
                    .ifPresent(value -> facts.add(
                            switch (value) {
                                case Aim aim -> new Aim(name.apply(aim.target()), aim.note());
                                case Squad squad ->
                                    List.of(squad.members().stream().map(name).toList(), squad.scores()[0]);
                                default -> value;
                            })));
            facts.add(world.hierarchy().children(entity).stream()
                    .filter(selected::contains)
                    .map(name)
                    .toList());
            facts.add(world.edges(LIKES).target(entity).map(name).orElse(Entity.NONE));
            facts.add(world.links(KNOWS).targets(entity).stream()
                    .filter(selected::contains)
                    .map(name)
                    .collect(Collectors.toSet()));
            facts.add(world.links(OWES).targets(entity).stream()
                    .filter(selected::contains)
                    .collect(Collectors.toMap(name, target -> {
                        Debt debt = world.links(OWES).find(entity, target).orElseThrow();
                        return new Debt(debt.amount(), name.apply(debt.witness()));
                    })));
            state.put(name.apply(entity), facts);
        }
        return state;
    }
}
