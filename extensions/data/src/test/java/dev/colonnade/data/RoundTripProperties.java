package dev.colonnade.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.data.table.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RoundTripProperties {
    record Chosen() {}

    record Name(String text) {}

    /** Its field takes the name of another component's presence. */
    record Owner(boolean hasName) {}

    @Property(tries = 3, seed = "20")
    void aSelectionWrittenAndLoadedHasTheSameValues(@ForAll long seed) throws IOException {
        var random = new SplittableRandom(seed);
        Path folder = Files.createTempDirectory("it's [a] *");
        try (var world = World.create()) {
            if (random.nextBoolean()) {
                world.define(Component.of(Sample.class).sparse());
            }
            for (int left = random.nextInt(4000); left > 0; left--) {
                Entity entity = world.spawn(Sample.random(random));
                if (random.nextInt(4) > 0) {
                    world.set(entity, new Chosen());
                }
            }
            Query chosen = Query.all().with(Chosen.class);
            var expected = values(world, world.select(chosen).entities());
            for (String name : List.of("a.parquet", "a.csv")) {
                try (var other = World.create()) {
                    assertThat(Output.to(folder.resolve(name)).write(world, chosen, Sample.class))
                            .isEqualTo(expected.size());
                    var loaded = values(
                            other, Input.of(folder.resolve(name)).withHandles().spawn(other, Sample.class));
                    assertThat(loaded).hasSameSizeAs(expected);
                    for (int row = 0; row < loaded.size(); row++) {
                        assertThat(loaded.get(row)).as(name).isEqualTo(expected.get(row));
                    }
                }
            }
        } finally {
            Folders.delete(folder);
        }
    }

    @Property(tries = 1, seed = "20")
    void entitiesLackAfterALoadWhatTheyLackedBefore(@ForAll long seed) throws IOException {
        var random = new SplittableRandom(seed);
        Class<?>[] types = {Sample.class, Name.class, Chosen.class, Sample.Mood.class, Owner.class};
        Path folder = Files.createTempDirectory("mixed");
        try (var world = World.create()) {
            world.define(Component.of(Name.class).sparse());
            for (int i = 0; i < 300; i++) {
                world.spawn(Stream.of(
                                sampleWithAHandle(random),
                                new Name(i % 2 == 0 ? null : "a"),
                                new Chosen(),
                                Sample.Mood.CALM,
                                new Owner(i % 3 == 0))
                        .filter(_ -> random.nextBoolean())
                        .toArray());
            }
            var expected = describe(world, world.select(Query.all()).entities(), types);
            for (String name : List.of("a.parquet", "a.csv")) {
                try (var other = World.create()) {
                    Output.to(folder.resolve(name)).write(world, Query.all(), types);
                    var loaded = Input.of(folder.resolve(name)).withHandles().spawn(other, types);
                    assertThat(describe(other, loaded, types)).as(name).isEqualTo(expected);
                }
            }
        } finally {
            Folders.delete(folder);
        }
    }

    @Property(tries = 2, seed = "20")
    void aTableOfOneTextKeepsItsBlankRows(@ForAll long seed) throws IOException {
        var random = new SplittableRandom(seed);
        var names =
                Stream.generate(() -> new Name(Sample.text(random))).limit(500).toList();
        Path file = Files.createTempFile("names", ".csv");
        try {
            Output.to(file).write(Name.class, names);
            assertThat(Input.of(file).read(Name.class)).isEqualTo(names);
        } finally {
            Files.delete(file);
        }
    }

    /** No entity has a negative index, and a prefab takes those for stand-ins. */
    private static Sample sampleWithAHandle(SplittableRandom random) {
        return Stream.generate(() -> Sample.random(random))
                .filter(sample -> sample.friend().index() >= 0)
                .findFirst()
                .orElseThrow();
    }

    private static List<Object> describe(World world, List<Entity> entities, Class<?>[] types) {
        return entities.stream()
                .flatMap(entity -> Stream.of(types).map(type -> world.find(entity, type)))
                .<Object>map(found -> found.map(value -> value instanceof Sample sample ? sample.comparable() : value))
                .toList();
    }

    private static List<List<Object>> values(World world, List<Entity> entities) {
        return entities.stream()
                .map(entity -> world.get(entity, Sample.class).comparable())
                .toList();
    }
}
