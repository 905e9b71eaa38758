package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PrefabsTest {
    record Life(int points) {}

    record Aim(Entity at) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Bag(int[] slots) {}

    record Notes(Map<String, String> byKey) {}

    private static final Prefab TURRET = Prefab.of(new Aim(Prefab.ref("barrel")))
            .child(Prefab.of(new Life(1)).named("barrel"));
    private static final Prefab TANK =
            Prefab.of(new Life(50)).child(TURRET.named("front")).child(TURRET.named("rear"));

    private final World world = World.create();
    private final Hierarchy tree = world.hierarchy();

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void aPartThatIsUsedTwiceRefersToItsOwnMembers() {
        Map<String, Entity> named = world.spawnNamed(TANK);

        assertThat(named).containsOnlyKeys("front", "rear");
        named.values()
                .forEach(turret -> assertThat(tree.children(turret))
                        .containsExactly(world.get(turret, Aim.class).at()));
    }

    @Test
    void aVariantLeavesItsOriginalAsItWas() {
        Prefab boss = TANK.with(new Life(500)).withMember("front", turret -> turret.with(new Life(7)));
        Entity strong = world.spawn(boss, new Aim(Prefab.ref("front")));
        Entity plain = world.spawn(TANK);

        assertThat(world.get(strong, Life.class)).isEqualTo(new Life(500));
        assertThat(world.get(world.get(strong, Aim.class).at(), Life.class)).isEqualTo(new Life(7));
        assertThat(tree.descendants(strong)).hasSize(4);
        assertThat(world.get(plain, Life.class)).isEqualTo(new Life(50));
        assertThat(world.has(tree.children(plain).getFirst(), Life.class)).isFalse();
    }

    @Test
    void sourcesPointAtTheRootInTheOrderGiven() {
        Relation crew = Relation.of("crew");
        Prefab manned = TANK.relateFrom(crew, Prefab.ref("rear")).relateFrom(crew, Prefab.ref("front"));
        Entity tank = world.spawn(manned);

        assertThat(world.edges(crew).sources(tank))
                .hasSize(2)
                .isEqualTo(tree.children(tank).reversed());
        assertRefused(
                CoreError.INVALID_EDGE, () -> world.spawn(manned.relateFrom(crew, Prefab.ref("rear"))), "two targets");
        assertRefused(CoreError.INVALID_EDGE, () -> world.spawn(TANK.relateFrom(crew, tank)), "no member");
    }

    @Test
    void whatAPrefabIsWithoutIsNotRequiredOfIt() {
        world.define(Component.of(Aim.class).requires(new Life(3)));
        Prefab frail = Prefab.of(new Aim(Entity.NONE)).without(Life.class);

        assertThat(world.has(world.spawn(frail), Life.class)).isFalse();
        assertThat(world.get(world.spawn(frail.with(new Life(4))), Life.class)).isEqualTo(new Life(4));
    }

    @Test
    void faultyPrefabsAreRefusedWhole() {
        Entity dead = world.spawn();
        world.despawn(dead);
        Prefab a = Prefab.of().named("a");
        assertRefused(
                CoreError.INVALID_ARGUMENT, () -> world.spawn(TANK, new Aim(Prefab.ref("frnt"))), "Aim.at", "front");
        assertRefused(
                CoreError.INVALID_ARGUMENT, () -> world.spawn(TANK.with(new Aim(Prefab.ref("barrel")))), "'barrel'");
        assertRefused(CoreError.INVALID_ARGUMENT, () -> world.spawn(TANK, new Life(1), new Life(2)), "twice");
        assertRefused(CoreError.DEAD_ENTITY, () -> world.spawn(TANK.relate(Relation.PARENT, dead)));
        assertRefused(CoreError.DEAD_ENTITY, () -> world.copy(dead));
        assertRefused(
                CoreError.INVALID_EDGE,
                () -> world.spawn(Prefab.of().child(a).relate(Relation.PARENT, Prefab.ref("a"))),
                "its own ancestor");
        assertRefused(
                CoreError.INVALID_EDGE, () -> world.spawn(a.relate(Relation.of("likes"), Prefab.ref("a"))), "itself");
        assertRefused(
                CoreError.INVALID_ARGUMENT,
                () -> world.spawnMany(3, TANK, i -> i < 2 ? new Life(i) : new Aim(dead)),
                "instance 2");
        assertRefused(CoreError.NOT_A_COMPONENT, () -> world.spawn(new Life(1), TANK), "first argument");
        assertThat(world.stats().entities()).isZero();
    }

    @Test
    void aValidatorRefusesTheWholeSpawn() {
        world.define(Component.of(Life.class)
                .validatedBy(life -> life.points() < 1 ? List.of(new Issue("points", "is below 1")) : List.of()));
        assertRefused(CoreError.INVALID_VALUE, () -> world.spawn(TANK.child(Prefab.of(new Life(0)))));
        assertRefused(CoreError.INVALID_VALUE, () -> world.spawnMany(5000, TANK, i -> new Life(4999 - i)));
        assertThat(world.stats().entities()).isZero();
    }

    @Test
    void aFullBudgetLeavesNoPartOfAnInstance() {
        for (int kilobytes = 100; kilobytes < 1500; kilobytes += 170) {
            try (var small = World.builder().memoryBudget(kilobytes << 10).build()) {
                small.define(Component.of(Aim.class).sparse());
                List<Entity> roots = new ArrayList<>();
                List<Link<Void>> kinds = List.of(Link.of("fuels"), Link.of("aims"));
                Prefab tank = TANK.link(kinds.get(0), Prefab.ref("front")).link(kinds.get(1), Prefab.ref("rear"));
                assertRefused(CoreError.OUT_OF_MEMORY, () -> small.spawnMany(100_000, tank));
                assertRefused(CoreError.OUT_OF_MEMORY, () -> {
                    while (roots.size() < 100_000) {
                        roots.add(small.spawn(tank));
                    }
                });
                assertThat(small.stats().entities()).isEqualTo(5 * roots.size());
                kinds.forEach(kind -> assertThat(small.links(kind).size()).isEqualTo(roots.size()));
                assertThat(roots)
                        .allMatch(root -> small.hierarchy().descendants(root).size() == 4);
            }
        }
    }

    @Test
    void eachOfManyInstancesGetsItsOwnOverride() {
        List<Entity> roots = world.spawnMany(9000, TANK, Life::new);

        assertThat(roots.stream().map(root -> world.get(root, Life.class).points()))
                .hasSize(9000)
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(world.spawnMany(0, TANK)).isEmpty();
    }

    @Test
    void hooksSeeTheWholeInstance() {
        List<Integer> sizes = new ArrayList<>();
        world.hooks()
                .onAdd(
                        Life.class,
                        (entity, _) ->
                                sizes.add(tree.descendants(tree.root(entity)).size()));
        world.spawn(TANK);

        assertThat(sizes).containsExactly(4, 4, 4);
    }

    @Test
    void hooksHearOfEachEdgeAndLinkOnce() {
        Link<Void> pipe = Link.of("pipe").undirected();
        List<String> log = new ArrayList<>();
        world.hooks().onRelate(Relation.PARENT, (_, _) -> log.add("edge"));
        world.hooks().onLink(pipe, (_, _) -> log.add("link"));
        world.copy(world.spawn(Prefab.of().child(Prefab.of().named("tap")).link(pipe, Prefab.ref("tap"))));

        assertThat(log).containsExactly("edge", "link", "edge", "link");
    }

    @Test
    void instancesAndCopiesShareNoArray() {
        Prefab porter = Prefab.of(new Bag(new int[] {1}));
        Entity first = world.spawn(porter);
        Entity twin = world.copy(first);
        world.get(first, Bag.class).slots()[0] = 9;

        assertThat(world.get(twin, Bag.class).slots()).containsExactly(1);
        assertThat(world.get(world.spawn(porter), Bag.class).slots()).containsExactly(1);
    }

    @Test
    void whatCannotBeCopiedIsRefusedUnlessItIsNotSaved() {
        Notes notes = new Notes(new HashMap<>());
        assertRefused(CoreError.NO_CODEC, () -> world.spawn(Prefab.of(notes)), "Notes.byKey", "notSaved");
        try (var other = World.create()) {
            other.define(Component.of(Notes.class).notSaved());
            assertThat(other.get(other.spawn(Prefab.of(notes)), Notes.class).byKey())
                    .isSameAs(notes.byKey());
        }
    }

    @Test
    void aCopyIsTheLastChildOfTheSameParentAndFollowsEveryHierarchy() {
        Relation owner = Relation.hierarchy("owner");
        Entity depot = world.spawn();
        Entity tank = world.spawn(TANK.child(owner, Prefab.of(new Life(3))).relate(Relation.PARENT, depot));
        Entity twin = world.copy(tank, new Life(2));

        assertThat(tree.children(depot)).containsExactly(tank, twin);
        assertThat(world.get(twin, Life.class)).isEqualTo(new Life(2));
        assertThat(world.hierarchy(owner).children(twin))
                .hasSize(1)
                .doesNotContainAnyElementsOf(world.hierarchy(owner).children(tank));
    }

    @Test
    void aCommandThatNeedsADeadEntityIsSkipped() {
        Entity depot = world.spawn();
        CommandBuffer commands = world.newCommandBuffer();
        commands.despawn(depot);
        Entity tank = commands.spawn(TANK.relate(Relation.PARENT, depot));
        commands.copy(depot);
        commands.apply();

        assertThat(world.isAlive(tank)).isFalse();
        assertThat(world.stats().entities()).isZero();
        assertThat(world.stats().skippedCommands()).isEqualTo(2);
    }

    @Test
    void aSceneMayBeVeryWideOrVeryDeep() {
        Prefab wide = Prefab.of();
        Prefab deep = Prefab.of();
        for (int i = 0; i < 20_000; i++) {
            wide = wide.beside(
                    Prefab.of(new Aim(Prefab.ref("e" + (i + 1) % 20_000))).named("e" + i));
            deep = Prefab.of().child(deep);
        }
        Map<String, Entity> named = world.spawnNamed(wide);

        assertThat(world.get(named.getOrDefault("e19999", Entity.NONE), Aim.class)
                        .at())
                .isEqualTo(named.get("e0"));
        assertThat(tree.descendants(world.copy(world.spawn(deep)))).hasSize(20_000);
    }
}
