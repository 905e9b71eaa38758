package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Tag;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelationsTest extends WorldFixture {
    private final Hierarchy tree = world.hierarchy();
    private final Edges likes = world.edges(Relation.of("likes"));
    private final Entity a = world.spawn(new Tag());
    private final Entity b = world.spawn(new Tag());
    private final Entity c = world.spawn(new Tag());

    @Test
    void edgeThatWouldCloseALoopIsRefusedWithItsEntities() {
        tree.attach(b, a);
        tree.attach(c, b);
        CommandBuffer commands = world.newCommandBuffer();
        commands.relate(b, Relation.PARENT, b);

        assertRefused(CoreError.INVALID_EDGE, () -> tree.attach(b, b), b.toString());
        assertRefused(CoreError.COMMAND_FAILED, commands::apply, b.toString(), "itself");
        assertRefused(CoreError.INVALID_EDGE, () -> tree.attach(a, c), a.toString(), c.toString(), "cycle");
        assertThat(tree.ancestors(c)).containsExactly(b, a);
    }

    @Test
    void edgesOfDespawnedDescendantsNeverRebindToNewEntities() {
        Edges fears = world.edges(Relation.of("fears"));
        tree.attach(b, a);
        likes.relate(c, a);
        fears.relate(c, b);
        world.despawn(a);
        List<Entity> successors = List.of(world.spawn(), world.spawn());

        assertThat(successors).extracting(Entity::index).containsExactlyInAnyOrder(a.index(), b.index());
        assertThat(world.isAlive(c)).isTrue();
        for (Edges edges : List.of(likes, fears, world.edges(Relation.PARENT))) {
            assertThat(edges.target(c)).isEmpty();
            assertThat(successors).flatMap(edges::sources).isEmpty();
        }
    }

    @Test
    void despawnTakesChildrenFirst() {
        Entity grandchild = world.spawn(new Tag(), new Disabled());
        tree.attach(b, a);
        tree.attach(c, a);
        tree.attach(grandchild, b);
        List<Entity> order = new ArrayList<>();
        world.hooks().onDespawn(Tag.class, (entity, _) -> order.add(entity));
        with(Tag.class).despawn();

        assertThat(order).containsExactly(grandchild, b, c, a);
    }

    @Test
    void hierarchiesAreIndependentAndMayFormALoopTogether() {
        Hierarchy owners = world.hierarchy(Relation.hierarchy("owner"));
        tree.attach(b, a);
        owners.attach(a, b);
        assertThat(List.of(tree.root(b), owners.root(a), tree.root(c))).containsExactly(a, b, c);
        world.despawn(b);

        assertThat(with().entities()).containsExactly(c);
    }

    @Test
    void oneNameCannotBeBothAHierarchyAndAGeneralRelation() {
        assertRefused(CoreError.ALREADY_DEFINED, () -> world.hierarchy(Relation.hierarchy("likes")), "'likes'");
        assertRefused(CoreError.INVALID_ARGUMENT, () -> world.hierarchy(Relation.of("likes")), "general relation");
    }

    @Test
    void edgesNeverCreateArchetypes() {
        tree.attach(b, a);
        likes.relate(c, a);

        assertThat(world.stats().archetypes()).isOne();
        assertThat(with().entities()).containsExactly(a, b, c);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void chainOfAMillionIsBuiltFromEitherEndWalkedAndDespawned(boolean fromTheRoot) {
        List<Entity> chain = spawnPoints(1_000_000);
        Entity root = chain.getFirst();
        Entity leaf = chain.getLast();
        for (int step = 1; step < chain.size(); step++) {
            int child = fromTheRoot ? step : chain.size() - step;
            tree.attach(chain.get(child), chain.get(child - 1));
        }

        assertThat(tree.root(leaf)).isEqualTo(root);
        assertThat((Object) tree.descendants(root)).isEqualTo(chain.subList(1, chain.size()));
        assertThat(tree.descendantsBreadthFirst(root)).hasSize(999_999);
        assertThat(tree.ancestors(leaf)).hasSize(999_999);
        assertRefused(CoreError.INVALID_EDGE, () -> tree.attach(root, leaf));
        world.despawn(root);
        assertThat(alive()).isEqualTo(3);
    }

    @Test
    void wideFamilyKeepsItsOrderAsChildrenLeaveFromAnywhere() {
        List<Entity> children = spawnPoints(200_000);
        children.forEach(child -> tree.attach(child, a));
        children.reversed().stream().filter(child -> child.index() % 2 == 0).forEach(tree::detach);

        assertThat((Object) tree.children(a))
                .isEqualTo(children.stream()
                        .filter(child -> child.index() % 2 != 0)
                        .toList());
    }
}
