package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Charge;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Stunned;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportsTest extends WorldFixture {
    private static final Relation LIKES = Relation.of("likes");

    @Test
    void savedListBringsItsSparseComponentsAndOnlyTheEdgesWithinIt() {
        Entity outsider = world.spawn(new Charge(1, "out"));
        Entity parent = world.spawn(new Point(1, 0));
        Entity child = world.spawn(new Charge(2, "in"));
        world.hierarchy().attach(child, parent);
        world.hierarchy().attach(parent, outsider);
        world.edges(LIKES).relate(child, outsider);
        Snapshot saved = Snapshot.of(world, List.of(child, parent));
        List<Entity> copies = saved.importInto(world);

        assertThat(saved.contents().relations()).containsEntry(Relation.PARENT, 1);
        assertThat(world.get(copies.getFirst(), Charge.class)).isEqualTo(new Charge(2, "in"));
        assertThat(with(Charge.class).count()).isEqualTo(3);
        assertThat(world.hierarchy().ancestors(copies.getFirst())).containsExactly(copies.getLast());
        assertThat(world.edges(LIKES).target(copies.getFirst())).isEmpty();
    }

    @Test
    void importOfSeveralChunksFillsUpAPartOfOne() {
        int count = 9_000;
        List<Entity> originals = spawnPoints(count);
        world.set(originals.get(8_500), new Stunned());
        List<Entity> copies = Snapshot.of(world).importInto(world);

        assertThat(copies.stream()
                        .mapToInt(copy -> world.get(copy, Point.class).x())
                        .toArray())
                .isEqualTo(IntStream.range(0, count).toArray());
        assertThat(with(Stunned.class).entities()).containsExactly(originals.get(8_500), copies.get(8_500));
    }

    @Test
    void snapshotOnTheHeapCanBeSavedToAFile(@TempDir Path folder) {
        Entity entity = world.spawn(new Point(1, 2));
        Snapshot.of(world, List.of(entity)).save(folder.resolve("prefab"));

        Entity copy = Snapshot.at(folder.resolve("prefab")).importInto(world).getFirst();
        assertThat(world.get(copy, Point.class)).isEqualTo(new Point(1, 2));
    }
}
