package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LinksTest extends WorldFixture {
    enum Mood {
        CALM,
        ANGRY
    }

    record Stance(int warmth, String note) {}

    record Every(float f, double d, int i, long l, short s, byte b, char c, boolean z, Entity e, Mood m) {}

    record Route(List<Entity> stops) {}

    private static final Link<Void> KNOWS = Link.of("knows").undirected();
    private static final Link<Void> FOLLOWS = Link.of("follows");
    private static final Link<Stance> STANCE = Link.of("stance", Stance.class);

    private final Entity a = world.spawn();
    private final Entity b = world.spawn();
    private final Entity c = world.spawn();

    static List<Entity> walked(Linked<?> walk) {
        List<Entity> found = new ArrayList<>();
        while (walk.next()) {
            found.add(walk.entity());
        }
        return found;
    }

    @Test
    void badLinksAreRefusedAndChangeNothing() {
        Links<Stance> stances = world.links(STANCE);
        Entity dead = world.spawn();
        world.despawn(dead);
        Stance warm = new Stance(1, "");
        assertRefused(CoreError.INVALID_EDGE, () -> stances.set(a, a, warm), "stance", "itself");
        assertRefused(CoreError.DEAD_ENTITY, () -> stances.set(a, dead, warm));
        assertRefused(CoreError.INVALID_ARGUMENT, () -> stances.add(a, b), "carries a record", "set");
        assertRefused(CoreError.DEAD_ENTITY, () -> stances.setAll(2, _ -> a, i -> i == 0 ? b : dead, _ -> warm));
        assertRefused(CoreError.STRUCTURAL_CHANGE, () -> stances.setAll(1, _ -> a, _ -> world.spawn(), _ -> warm));
        assertRefused(CoreError.INVALID_ARGUMENT, () -> world.links(KNOWS).addAll(-1, _ -> a, _ -> b));
        assertRefused(CoreError.LIMIT_EXCEEDED, () -> world.links(KNOWS).addAll((1 << 28) + 1, _ -> a, _ -> b));
        assertRefused(CoreError.ALREADY_DEFINED, () -> world.links(STANCE.undirected()), "same name");
        assertRefused(CoreError.ALREADY_DEFINED, () -> world.define(FOLLOWS, FOLLOWS.undirected()));
        assertRefused(CoreError.NOT_A_COMPONENT, () -> Link.of("route", Route.class), "stops");
        assertThat(stances.size()).isZero();
        assertThat(world.linkTypes()).containsExactly(KNOWS, STANCE);
    }

    @Test
    void aRecordPassesItsComponentsValidator() {
        world.define(
                STANCE,
                Component.of(Stance.class)
                        .validatedBy(stance -> stance.warmth() > 9 ? List.of(new Issue("warmth", "hot")) : List.of()));
        world.links(STANCE).set(a, b, new Stance(1, "x"));
        assertRefused(CoreError.INVALID_VALUE, () -> world.links(STANCE).set(a, b, new Stance(10, "")), "hot");
        assertThat(world.links(STANCE).find(a, b)).contains(new Stance(1, "x"));
    }

    @Test
    void aWalkReadsEveryKindOfFieldOfTheOtherEnd() {
        Component<Every> type = Component.of(Every.class);
        Every value = new Every(1.5f, -2.5, -3, -4L << 40, (short) -5, (byte) -6, '\uffee', true, c, Mood.ANGRY);
        world.set(b, value);
        world.links(KNOWS).add(b, a);
        Linked<Void> other = world.linked(a, KNOWS);
        assertRefused(CoreError.EXPIRED, other::entity, "next()");
        assertThat(other.next()).isTrue();
        assertThat(new Every(
                        other.get(type.floatField("f")),
                        other.get(type.doubleField("d")),
                        other.get(type.intField("i")),
                        other.get(type.longField("l")),
                        other.get(type.shortField("s")),
                        other.get(type.byteField("b")),
                        other.get(type.charField("c")),
                        other.get(type.booleanField("z")),
                        other.get(type.entityField("e")),
                        other.get(type.enumField("m", Mood.class))))
                .isEqualTo(value)
                .isEqualTo(other.get(Every.class));
        assertThat(other.has(Stance.class)).isFalse();
        assertRefused(CoreError.MISSING_COMPONENT, () -> other.get(Stance.class));
        assertRefused(CoreError.INVALID_ARGUMENT, other::value, "no record");
        assertThat(other.next()).isFalse();
        assertThat(other.next()).isFalse();
    }

    @Test
    void aWalkGoesOnWhileItsEntitiesAreDespawnedAndTheWorldShrinks() {
        List<Entity> many = spawnPoints(1000);
        world.links(KNOWS).addAll(many.size(), _ -> a, many::get);
        many.forEach(child -> world.hierarchy().attach(child, b));
        List<Entity> seen = new ArrayList<>();
        Linked<Void> children = world.children(b);
        for (Linked<Void> other = world.linked(a, KNOWS); other.next(); ) {
            assertThat(children.next()).isTrue();
            assertThat(children.entity()).isEqualTo(other.entity());
            seen.add(other.entity());
            world.despawn(other.entity());
            if (seen.size() % 400 == 0) {
                world.shrink();
            }
        }
        assertThat(seen).isEqualTo(many);
    }

    @Test
    void aWalkExpiresWhereItCouldMislead() {
        world.links(STANCE).set(a, b, new Stance(1, ""));
        Linked<Stance> other = world.linked(a, STANCE);
        assertThat(other.next()).isTrue();
        world.links(STANCE).remove(a, b);
        world.links(STANCE).set(c, b, new Stance(2, ""));
        assertRefused(CoreError.EXPIRED, other::value, "cut");

        world.hierarchy().attach(b, a);
        world.hierarchy().attach(c, a);
        Linked<Void> children = world.children(a);
        assertThat(children.next()).isTrue();
        world.hierarchy().attach(c, b);
        assertRefused(CoreError.EXPIRED, children::next, "cut");

        Snapshot.of(world).restore(world);
        assertRefused(CoreError.EXPIRED, other::next, "restored");
        Linked<Stance> late = world.sources(b, STANCE);
        world.close();
        assertRefused(CoreError.CLOSED, late::next);
    }

    /** Anything quadratic would take many minutes. */
    @Test
    void aHubOfAMillionIsBuiltAndTakenApartALinkAtATime() {
        List<Entity> leaves = spawnPoints(1_000_000);
        Links<Void> follows = world.links(FOLLOWS);
        leaves.reversed().forEach(leaf -> follows.add(leaf, a));
        assertThat(walked(world.sources(a, FOLLOWS)).equals(leaves)).isTrue();
        leaves.subList(0, 300_000).forEach(world::despawn);
        leaves.subList(300_000, 600_000).forEach(leaf -> follows.remove(leaf, a));
        assertThat(follows.countSources(a)).isEqualTo(400_000);
        world.despawn(a);
        assertThat(follows.size()).isZero();
        assertThat(follows.targets(leaves.getLast())).isEmpty();
    }

    @Test
    void aMillionLinksTakeAtMost24BytesEachHoweverTheyAreAdded() {
        List<Entity> agents = spawnPoints(200_000);
        SplittableRandom random = new SplittableRandom(1);
        int[] from = random.ints(1_000_000, 0, 200_000).toArray();
        int[] to = IntStream.of(from)
                .map(i -> (i + random.nextInt(1, 200_000)) % 200_000)
                .toArray();

        long before = world.stats().offHeapBytes();
        world.links(KNOWS).addAll(from.length, i -> agents.get(from[i]), i -> agents.get(to[i]));
        long bulk = world.stats().offHeapBytes();
        Links<Void> follows = world.links(FOLLOWS);
        IntStream.range(0, from.length).forEach(i -> follows.add(agents.get(from[i]), agents.get(to[i])));
        long single = world.stats().offHeapBytes();

        assertThat(follows.size()).isGreaterThan(999_000);
        assertThat(bulk - before).isLessThan(14_000_000);
        assertThat(single - bulk).isLessThan(24_000_000);
    }

    @Test
    void shrinkingGivesBackWhatCutLinksHeld() {
        List<Entity> agents = spawnPoints(400);
        Links<Stance> stances = world.links(STANCE);
        world.shrink();
        long before = world.stats().offHeapBytes();
        stances.setAll(40_000, i -> agents.get(i / 200), i -> agents.get(200 + i % 200), i -> new Stance(i, "s"));
        agents.subList(1, 200).forEach(stances::removeAll);
        world.shrink();
        assertThat(world.stats().offHeapBytes() - before).isLessThan(400_000);
        assertThat(stances.find(agents.getFirst(), agents.getLast())).contains(new Stance(199, "s"));
        assertThat(stances.size()).isEqualTo(200);
    }

    @Test
    void whatTheBudgetRefusesLeavesTheLinksAsTheyWere() {
        try (World small = World.builder().memoryBudget(1 << 20).build()) {
            List<Entity> all =
                    IntStream.range(0, 1000).mapToObj(_ -> small.spawn()).toList();
            Links<Stance> stances = small.links(STANCE);
            stances.set(all.get(0), all.get(500), new Stance(-1, "kept"));
            long hash = Snapshot.hash(small);
            assertRefused(
                    CoreError.OUT_OF_MEMORY,
                    () -> stances.setAll(
                            100_000, i -> all.get(i / 500), i -> all.get(500 + i % 500), i -> new Stance(i, "")));
            assertThat(Snapshot.hash(small)).isEqualTo(hash);

            int[] added = {0};
            assertRefused(CoreError.OUT_OF_MEMORY, () -> {
                for (; ; added[0]++) {
                    stances.set(all.get(added[0] % 500), all.get(500 + added[0] / 500), new Stance(1, ""));
                }
            });
            assertThat(stances.size()).isEqualTo(added[0]).isGreaterThan(5000);
            assertThat(all.stream().mapToInt(stances::countSources).sum()).isEqualTo(added[0]);
            small.clear();
            assertThat(stances.size()).isZero();
        }
    }

    @Test
    void aWorldListsItsRelationsAndStreamsTheirEdges() {
        Relation likes = Relation.of("likes");
        world.define(likes, KNOWS);
        world.hierarchy().attach(c, a);
        world.hierarchy().attach(b, a);
        world.links(KNOWS).add(c, a);
        assertThat(world.relations()).containsSubsequence(likes, Relation.PARENT);
        List<Entity> ends = new ArrayList<>();
        world.edges(Relation.PARENT).forEach((child, parent) -> ends.addAll(List.of(child, parent)));
        world.links(KNOWS).forEach((first, second) -> ends.addAll(List.of(first, second)));
        assertThat(ends).containsExactly(c, a, b, a, a, c);
        assertThat(world.edges(Relation.PARENT).size()).isEqualTo(2);
        assertRefused(
                CoreError.STRUCTURAL_CHANGE, () -> world.links(KNOWS).forEach((first, _) -> world.despawn(first)));
    }

    @Test
    void aRecordsTypeIsUndefinedOnlyOnceNoLinkCarriesIt() {
        Links<Stance> stances = world.links(STANCE);
        stances.set(a, b, new Stance(1, ""));
        assertRefused(CoreError.INVALID_ARGUMENT, () -> world.undefine(Stance.class), "stance");
        stances.clear();
        world.undefine(Stance.class);
        assertThat(world.linkTypes()).isEmpty();
        stances.set(b, a, new Stance(2, ""));
        assertThat(walked(world.linked(b, STANCE))).containsExactly(a);
    }

    @Test
    void hooksReadTheLinkAndTheirEditsWaitForTheCallToEnd() {
        Links<Stance> stances = world.links(STANCE);
        List<Stance> cut = new ArrayList<>();
        world.hooks().onLink(STANCE, (source, target) -> {
            if (!stances.has(target, source)) {
                stances.set(target, source, stances.find(source, target).orElseThrow());
                assertThat(stances.has(target, source)).isFalse();
            }
        });
        Subscription cuts = world.hooks()
                .onUnlink(
                        STANCE,
                        (source, target) -> cut.add(stances.find(source, target).orElseThrow()));
        stances.set(a, b, new Stance(1, ""));
        world.despawn(b);
        assertThat(cut).containsExactly(new Stance(1, ""), new Stance(1, ""));
        cuts.unsubscribe();
        stances.set(a, c, new Stance(2, ""));
        stances.clear();
        assertThat(cut).hasSize(2);
    }

    @Test
    void aHookThatThrowsDoesNotStopTheEdit() {
        world.hooks().onRelate(Relation.PARENT, (_, _) -> {
            throw new IllegalStateException("no");
        });
        assertRefused(CoreError.HOOK_FAILED, () -> world.hierarchy().attach(b, a));
        assertThat(world.hierarchy().parent(b)).contains(a);
    }

    @Test
    void aRecordThatExpiresIsRefused() {
        record Contact(float seconds) {}
        Link<Contact> contacts = Link.of("contacts", Contact.class);
        Component<Contact> expiring = Component.of(Contact.class).expiresAfter("seconds");
        assertThatThrownBy(() -> world.define(contacts, expiring)).hasMessageContaining("which expires");
        world.define(expiring);
        assertThatThrownBy(() -> world.links(contacts)).hasMessageContaining("which expires");
        assertThat(world.linkTypes()).isEmpty();
    }
}
