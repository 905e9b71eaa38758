package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.SampleWorld.Charge;
import dev.colonnade.core.SampleWorld.Color;
import dev.colonnade.core.SampleWorld.Everything;
import dev.colonnade.core.SampleWorld.Health;
import dev.colonnade.core.SampleWorld.Point;
import dev.colonnade.core.SampleWorld.Score;
import dev.colonnade.core.SampleWorld.Tag;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SnapshotTest {
    record Sprite(Object texture) {}

    record Targets(Entity inside, Entity outside, Entity dead) {}

    private final World source = World.create();
    private final World target = World.create();

    @AfterEach
    void close() {
        source.close();
        target.close();
    }

    @Test
    void fileOfFormatVersionOneStillOpens() throws IOException {
        try (var file = Objects.requireNonNull(getClass().getResourceAsStream("version-1.snapshot"));
                var world = SampleWorld.empty(World.builder());
                var expected = SampleWorld.filled(World.builder())) {
            Snapshot.read(file).restore(world);
            Entity root = world.resources().get(Score.class).leader();
            List<Entity> children = world.hierarchy().children(root);
            assertThat(children).extracting(Entity::index).containsExactly(6, 5, 3, 1);
            assertThat(world.get(children.getFirst(), Everything.class)).isEqualTo(SampleWorld.everything(root));
            assertThat(world.resources().get(Duration.class)).hasMinutes(1);
            assertThat(world.stats().seed()).isEqualTo(42);
            assertThat(Snapshots.bytes(world)).isEqualTo(Snapshots.bytes(expected));
        }
    }

    @Test
    void restoredWorldReusesSlotsInTheSameOrder() {
        List<Entity> five =
                Stream.generate(() -> source.spawn(new Tag())).limit(5).toList();
        List<Entity> dead = List.of(five.get(3), five.get(0), five.get(4));
        dead.forEach(source::despawn);
        Snapshot.of(source).restore(target);
        for (int i = 0; i < 4; i++) {
            assertThat(target.spawn(new Tag())).isEqualTo(source.spawn(new Tag()));
        }
        assertThat(dead).noneMatch(target::isAlive);
    }

    @Test
    void importedReferenceToAnOutsiderNeverReachesAStranger() {
        source.despawn(source.spawn(new Tag()));
        Entity y = source.spawn(new Health(7));
        Entity outside = source.spawn(new Tag());
        Entity dead = source.spawn(new Tag());
        Entity x = source.spawn(new Targets(y, outside, dead));
        source.despawn(dead);
        target.spawnMany(100, Tag.class, _ -> new Tag());

        List<Entity> some = Snapshot.of(source, List.of(x, y)).importInto(target);
        List<Entity> all = Snapshot.of(source).importInto(target);

        assertThat(target.get(some.get(0), Targets.class))
                .isEqualTo(new Targets(some.get(1), Entity.NONE, Entity.NONE));
        assertThat(target.get(all.get(2), Targets.class)).isEqualTo(new Targets(all.get(0), all.get(1), Entity.NONE));
    }

    @Test
    void addHooksOfAnImportSeeTheRewrittenHandles() {
        Entity y = source.spawn(new Health(7));
        Entity x = source.spawn(new Targets(y, y, y));
        target.spawnMany(10, Tag.class, _ -> new Tag());
        List<Health> seen = new ArrayList<>();
        target.hooks().onAdd(Targets.class, (_, targets) -> seen.add(target.get(targets.inside(), Health.class)));
        Snapshot.of(source, List.of(x, y)).importInto(target);
        assertThat(seen).containsExactly(new Health(7));
    }

    @Test
    void restoreLeavesTransientsOutAndFiresNoHook() {
        source.define(Component.of(Sprite.class).notSaved());
        Entity drawn = source.spawn(new Point(1, 1), new Sprite("image"));
        Entity plain = source.spawn(new Point(2, 2));
        target.define(Resource.of(Sprite.class).notSaved());
        target.resources().set(new Sprite("atlas"));
        target.resources().set(new Health(1));
        target.spawn(new Point(0, 0));
        List<Entity> calls = new ArrayList<>();
        target.hooks().onAdd(Point.class, (entity, _) -> calls.add(entity));
        target.hooks().onRemove(Point.class, (entity, _) -> calls.add(entity));

        Snapshot.of(source).restore(target);

        assertThat(target.select(Query.all().without(Sprite.class)).entities()).containsExactly(drawn, plain);
        assertThat(target.resources().find(Sprite.class)).contains(new Sprite("atlas"));
        assertThat(target.resources().find(Health.class)).isEmpty();
        assertThat(calls).isEmpty();
        assertThat(Snapshot.hash(target)).isEqualTo(Snapshot.hash(source));
    }

    @Test
    void valuesPassTheConstructorThenTheDecoderThenTheValidator() {
        record Raw(int points) {}
        source.define(Component.of(Raw.class).named("Health"));
        source.spawnMany(5000, Raw.class, i -> new Raw(i == 77 ? -1 : i));
        Entity bad = source.select(Query.all()).entities().get(77);
        target.define(Component.of(Health.class)
                .decodedBy(health -> health.points() == 13_000
                        ? new Decoder.Refused<>(List.of(new Issue("points", "is unlucky")))
                        : new Decoder.Accepted<>(new Health(health.points() % 10_000)))
                .validatedBy(
                        health -> health.points() > 5000 ? List.of(new Issue("points", "is too high")) : List.of()));
        try (var plain = SampleWorld.empty(World.builder())) {
            assertRefused(
                    CoreError.INVALID_VALUE,
                    () -> Snapshot.of(source).restore(plain),
                    "Health of " + bad,
                    "points is negative");
        }
        source.set(bad, new Raw(13_000));
        assertRefused(
                CoreError.INVALID_VALUE,
                () -> Snapshot.of(source).restore(target),
                "Health of " + bad,
                "points: is unlucky");
        source.set(bad, new Raw(6000));
        assertRefused(
                CoreError.INVALID_VALUE,
                () -> Snapshot.of(source).importInto(target),
                "Health of " + bad,
                "points: is too high");
        assertThat(target.stats().entities()).isZero();
        source.set(bad, new Raw(10_003));
        Snapshot.of(source).restore(target);
        assertThat(target.get(bad, Health.class)).isEqualTo(new Health(3));
    }

    @Test
    void constructorOfANestedRecordChecksToo() {
        record Raw(int points) {}
        record Before(Raw health) {}
        record After(Health health) {}
        source.define(Component.of(Before.class).named("After"));
        Entity bad = source.spawn(new Before(new Raw(-1)));
        target.define(Component.of(After.class));
        assertRefused(CoreError.INVALID_VALUE, () -> Snapshot.of(source).restore(target), "After of " + bad);
    }

    @Test
    void referenceWithoutACodecIsRefusedByNameButCanBeHashed() {
        long empty = Snapshot.hash(source);
        source.spawn(new Sprite("image"));
        assertRefused(CoreError.NO_CODEC, () -> Snapshot.of(source), "Sprite.texture", "withCodec(Object.class");
        assertThat(Snapshot.hash(source)).isNotEqualTo(empty);
        target.resources().set(Duration.ZERO);
        assertRefused(CoreError.NO_CODEC, () -> Snapshot.of(target), "Duration");
    }

    @Test
    void hashTreatsAllNansAlikeAndSeesEveryOtherChange() {
        source.spawn(new Point(Float.NaN, 0));
        target.spawn(new Point(Float.intBitsToFloat(0xFFC0_0123), 0));
        assertThat(Snapshot.hash(target)).isEqualTo(Snapshot.hash(source));

        Entity first = source.select(Query.all()).entities().getFirst();
        Entity second = source.spawn(Color.RED);
        source.define(Component.of(Charge.class).sparse());
        Stream<Runnable> changes = Stream.of(
                () -> {},
                () -> source.set(first, new Point(Float.NaN, -0f)),
                () -> source.set(second, Color.BLUE),
                () -> source.set(second, new Charge(0)),
                () -> source.hierarchy().attach(first, second),
                () -> source.resources().set(new Health(1)),
                () -> source.despawn(source.spawn()));
        List<Long> hashes = changes.map(change -> {
                    change.run();
                    return Snapshot.hash(source);
                })
                .toList();
        assertThat(hashes).extracting(hash -> hash >>> 32).doesNotHaveDuplicates();
        assertThat(hashes).extracting(Long::intValue).doesNotHaveDuplicates();
    }

    @Test
    void runningOutOfBudgetAnywhereChangesNothing() {
        source.define(Component.of(Charge.class).sparse());
        source.spawnMany(20_000, Point.class, i -> new Point(i, i));
        List<Entity> all = source.select(Query.all()).entities();
        all.stream().skip(1).forEach(entity -> source.hierarchy().attach(entity, all.getFirst()));
        source.select(Query.all()).set(new Charge(1));
        Snapshot large = Snapshot.of(source);
        Set<String> outcomes = new HashSet<>();
        for (long budget = 512 << 10; budget < 4 << 20; budget += 256 << 10) {
            try (var world = SampleWorld.filled(World.builder().memoryBudget(budget))) {
                List<Checkpoint> checkpoint = new ArrayList<>();
                outcomes.add("import " + succeeds(world, () -> large.importInto(world)));
                outcomes.add("restore " + succeeds(world, () -> large.restore(world)));
                outcomes.add("checkpoint " + succeeds(world, () -> checkpoint.add(Checkpoint.of(world))));
                checkpoint.forEach(Checkpoint::close);
            }
        }
        assertThat(outcomes).hasSize(6);
    }

    @Test
    void handleClaimedAfterACheckpointIsDeadAfterTheRewind() {
        source.despawn(source.spawn(new Tag()));
        try (var checkpoint = Checkpoint.of(source)) {
            CommandBuffer buffer = source.newCommandBuffer();
            buffer.spawn(new Tag());
            checkpoint.rewind();
            assertRefused(CoreError.EXPIRED, buffer::apply, "before a restore or a rewind");
            assertThat(List.of(source.spawn(new Tag()), source.spawn(new Tag())))
                    .extracting(Entity::index)
                    .containsExactly(0, 1);
        }
    }

    @Test
    void hooksFireInTheSameOrderInAWorldThatMetTheTypesInAnother() {
        List<Object> calls = new ArrayList<>();
        Stream.of(Tag.class, Health.class)
                .forEach(type -> source.hooks().onRemove(type, (_, value) -> calls.add(value)));
        Stream.of(Health.class, Tag.class)
                .forEach(type -> target.hooks().onRemove(type, (_, value) -> calls.add(value)));
        Entity entity = source.spawn(new Tag(), new Health(1));
        Snapshot.of(source).restore(target);
        source.despawn(entity);
        target.despawn(entity);
        assertThat(calls).containsExactly(new Health(1), new Tag(), new Health(1), new Tag());
    }

    @Test
    void misuseIsRefusedWithTheRemedy() {
        Entity entity = source.spawn(new Tag());
        Snapshot whole = Snapshot.of(source);
        Checkpoint checkpoint = Checkpoint.of(source);
        source.select(Query.all()).forEach(_ -> {
            assertRefused(CoreError.STRUCTURAL_CHANGE, () -> whole.restore(source), "restore a snapshot");
            assertRefused(CoreError.STRUCTURAL_CHANGE, () -> whole.importInto(source), "import a snapshot");
            assertRefused(CoreError.STRUCTURAL_CHANGE, checkpoint::rewind, "rewind");
        });
        assertRefused(
                CoreError.SNAPSHOT_MISMATCH,
                () -> Snapshot.of(source, List.of(entity)).restore(target),
                "importInto");
        assertRefused(CoreError.INVALID_ARGUMENT, () -> Snapshot.of(source, List.of(entity, entity)), "twice");
        assertRefused(CoreError.DEAD_ENTITY, () -> Snapshot.of(source, List.of(Entity.NONE)));
        checkpoint.close();
        assertRefused(CoreError.CLOSED, checkpoint::rewind, "checkpoint is closed");
    }

    private static boolean succeeds(World world, Runnable action) {
        byte[] before = Snapshots.bytes(world);
        try {
            action.run();
            return true;
        } catch (ColonnadeException e) {
            assertThat(e.code()).isEqualTo(CoreError.OUT_OF_MEMORY);
            assertThat(Arrays.mismatch(Snapshots.bytes(world), before)).isEqualTo(-1);
            return false;
        }
    }
}
