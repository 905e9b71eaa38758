package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each expected log was recorded from bevy-ts 0.1.0, whose rules for relations are the same. */
class RelationTracesTest extends WorldFixture {
    private final Hierarchy tree = world.hierarchy();
    private final Edges targets = world.edges(Relation.of("Targets"));
    private final Map<String, Entity> byLabel = new TreeMap<>();
    private final List<String> log = new ArrayList<>();

    @Test
    void childrenKeepTheirOrderInEveryTraversal() {
        spawn("root", "a", "b", "c", "a1", "a2", "b1");
        attach("root", "b", "a", "c");
        attach("a", "a1", "a2");
        attach("b", "b1");
        children("root");
        breadth("root");
        ancestors("a2");
        ancestors("root");
        reorder("c", "a", "b");
        children("root");
        breadth("root");
        attach("b", "a");
        children("root");
        children("b");
        ancestors("a2");

        assertThat(log)
                .containsExactly(
                        "children of root [b, a, c]",
                        "breadth [b, a, c, b1, a1, a2]",
                        "ancestors [a, root]",
                        "ancestors []",
                        "children of root [c, a, b]",
                        "breadth [c, a, b, a1, a2, b1]",
                        "children of root [c, b]",
                        "children of b [b1, a]",
                        "ancestors [a, b, root]");
    }

    @Test
    void badEditsAreRejected() {
        spawn("root", "a", "b", "a1");
        attach("root", "a", "b");
        attach("a", "a1");
        attach("a1", "root");
        parent("root");
        attach("a", "a");
        parent("a");
        attach("a1", "a");
        parent("a");
        reorder("b");
        reorder("b", "b");
        reorder("b", "a1");
        children("root");
        reorder("b", "a");
        children("root");

        assertThat(log)
                .containsExactly(
                        "rejected",
                        "parent of root none",
                        "rejected",
                        "parent of a root",
                        "rejected",
                        "parent of a root",
                        "rejected",
                        "rejected",
                        "rejected",
                        "children of root [a, b]",
                        "children of root [b, a]");
    }

    @Test
    void despawnIsRecursiveAndCutsGeneralEdges() {
        spawn("root", "a", "b", "a1", "a1x", "archer", "tower");
        attach("root", "a", "b");
        attach("a", "a1");
        attach("a1", "a1x");
        aim("archer", "a1x");
        aim("a1", "tower");
        target("archer");
        sources("tower");
        world.despawn(entity("a"));
        living();
        children("root");
        target("archer");
        sources("tower");
        world.despawn(entity("root"));
        living();

        assertThat(log)
                .containsExactly(
                        "target of archer a1x",
                        "sources of tower [a1]",
                        "alive [archer, b, root, tower]",
                        "children of root [b]",
                        "target of archer none",
                        "sources of tower []",
                        "alive [archer, tower]");
    }

    @Test
    void reverseLookupFollowsEveryEdit() {
        spawn("a", "b", "x", "y");
        aim("a", "x");
        aim("b", "x");
        sources("x");
        aim("a", "y");
        target("a");
        sources("x");
        sources("y");
        aim("y", "a");
        target("y");
        targets.unrelate(entity("b"));
        targets.unrelate(entity("b"));
        target("b");
        sources("x");
        world.despawn(entity("y"));
        target("a");
        sources("a");
        living();

        assertThat(log)
                .containsExactly(
                        "sources of x [a, b]",
                        "target of a y",
                        "sources of x [b]",
                        "sources of y [a]",
                        "target of y a",
                        "target of b none",
                        "sources of x []",
                        "target of a none",
                        "sources of a []",
                        "alive [a, b, x]");
    }

    private void spawn(String... labels) {
        Stream.of(labels).forEach(label -> byLabel.put(label, world.spawn(new Name(label))));
    }

    private void attach(String parent, String... children) {
        Stream.of(children).forEach(child -> edit(() -> tree.attach(entity(child), entity(parent))));
    }

    private void reorder(String... children) {
        edit(() -> tree.reorder(
                entity("root"), Stream.of(children).map(this::entity).toList()));
    }

    private void aim(String source, String target) {
        targets.relate(entity(source), entity(target));
    }

    private void edit(Runnable change) {
        try {
            change.run();
        } catch (ColonnadeException _) {
            log.add("rejected");
        }
    }

    private void children(String parent) {
        log.add("children of " + parent + " " + labels(tree.children(entity(parent))));
    }

    private void breadth(String root) {
        log.add("breadth " + labels(tree.descendantsBreadthFirst(entity(root))));
    }

    private void ancestors(String of) {
        log.add("ancestors " + labels(tree.ancestors(entity(of))));
    }

    private void parent(String of) {
        log.add("parent of " + of + " "
                + tree.parent(entity(of)).map(this::label).orElse("none"));
    }

    private void target(String of) {
        log.add("target of " + of + " "
                + targets.target(entity(of)).map(this::label).orElse("none"));
    }

    private void sources(String of) {
        log.add("sources of " + of + " " + labels(targets.sources(entity(of))));
    }

    private void living() {
        log.add("alive "
                + labels(byLabel.values().stream().filter(world::isAlive).toList()));
    }

    private Entity entity(String label) {
        return Objects.requireNonNull(byLabel.get(label));
    }

    private String label(Entity entity) {
        return String.valueOf(world.get(entity, Name.class).text());
    }

    private List<String> labels(List<Entity> entities) {
        return entities.stream().map(this::label).toList();
    }
}
