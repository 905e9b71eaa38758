package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@SuppressWarnings("SameNameButDifferent") // Snapshots match old and new types by name.
class MigrationsTest {
    interface Old {
        enum Job {
            IDLE,
            MINING,
            FISHING
        }

        record Spot(float x, float y) {}

        record Unit(short hp, Spot at, Job job, String note) {}

        record Rank(int level) {}
    }

    enum Job {
        RESTING,
        FISHING,
        DIGGING,
        IDLE
    }

    record Spot(double y, double x) {}

    record Worker(
            Job job,
            Spot place,
            long health,
            int armour,
            boolean flying,
            Entity boss,
            @Nullable String title) {}

    record Rank(String title) {}

    private static final Migrations TO_WORKER = Migrations.none()
            .renameType("Unit", "Worker")
            .renameField("Worker", "hp", "health")
            .renameField("Worker", "at", "place")
            .dropField("Worker", "note");

    private final World old = World.create();
    private final World world = World.create();
    private final Entity unit = old.spawn(new Old.Unit((short) -3, new Old.Spot(1, 2), Old.Job.MINING, "note"));

    @AfterEach
    void close() {
        old.close();
        world.close();
    }

    @Test
    void renamesWideningAndDefaultsApplyToComponentsResourcesAndRelations() {
        old.resources().set(new Old.Unit((short) 1, new Old.Spot(0, 0), Old.Job.IDLE, ""));
        Entity fan = old.spawn();
        old.edges(Relation.of("likes")).relate(fan, unit);
        world.define(Component.of(Worker.class));
        world.define(Resource.of(Worker.class));
        world.define(Relation.of("admires"));
        restore(TO_WORKER
                .renameConstant("Worker", "job", "MINING", "DIGGING")
                .defaultValue("Worker", "armour", 5)
                .renameRelation("likes", "admires"));
        assertThat(world.get(unit, Worker.class))
                .isEqualTo(new Worker(Job.DIGGING, new Spot(2, 1), -3, 5, false, Entity.NONE, null));
        assertThat(world.resources().get(Worker.class).job()).isEqualTo(Job.IDLE);
        assertThat(world.edges(Relation.of("admires")).target(fan)).contains(unit);
    }

    @Test
    void unknownNameIsAnErrorUnlessDropped() {
        world.define(Component.of(Worker.class));
        assertRefused(CoreError.SNAPSHOT_MISMATCH, () -> restore(Migrations.none()), "does not know: Unit");
        assertRefused(
                CoreError.SNAPSHOT_MISMATCH,
                () -> restore(Migrations.none().renameType("Unit", "Worker")),
                "Worker.hp");
        assertRefused(CoreError.SNAPSHOT_MISMATCH, () -> restore(TO_WORKER), "Worker.job of " + unit, "MINING");
        assertRefused(
                CoreError.INVALID_ARGUMENT,
                () -> restore(TO_WORKER.defaultValue("Worker", "armour", "thick")),
                "Worker.armour",
                "Integer");
        assertRefused(CoreError.NO_SUCH_FIELD, () -> restore(TO_WORKER.defaultValue("Worker", "armor", 1)), "armor");

        restore(Migrations.none().renameType("Unit", "Worker").dropUnknown());
        assertThat(world.get(unit, Worker.class))
                .isEqualTo(new Worker(Job.RESTING, new Spot(0, 0), 0, 0, false, Entity.NONE, null));
        restore(Migrations.none().dropType("Unit"));
        assertThat(world.select(Query.all().without(Worker.class)).entities()).containsExactly(unit);
    }

    @Test
    void droppingATypeMergesItsTablesWithoutLosingARow() {
        record Both(Old.Spot spot, Old.Rank rank) implements Bundle {}
        old.despawn(unit);
        old.spawnMany(3000, Old.Spot.class, i -> new Old.Spot(i, 0));
        old.spawnMany(6000, Both.class, i -> new Both(new Old.Spot(3000 + i, 0), new Old.Rank(i)));
        world.define(Component.of(Spot.class));
        restore(Migrations.none().dropUnknown());
        List<Integer> xs = new ArrayList<>();
        world.select(Query.all()).forEach(Spot.class, (_, spot) -> xs.add((int) spot.x()));
        assertThat((Object) xs).isEqualTo(IntStream.range(0, 9000).boxed().toList());
    }

    @Test
    void conversionRunsOnTheOldShapeAndIsNeverSkipped() {
        old.set(unit, new Old.Rank(2));
        world.define(Component.of(Rank.class));
        Migrations dropping = Migrations.none().dropType("Unit");
        record Level(String level) {}
        try (var other = World.create()) {
            other.define(Component.of(Level.class).named("Rank"));
            assertRefused(
                    CoreError.SNAPSHOT_MISMATCH,
                    () -> Snapshots.detached(old).migratedBy(dropping).restore(other),
                    "Rank.level is stored as int");
        }
        assertRefused(
                CoreError.INVALID_VALUE,
                () -> restore(
                        dropping.convert("Rank", Rank.class, fields -> new Rank(fields.get("level", String.class)))),
                "Rank of " + unit,
                "level=int");
        Migrations converting =
                dropping.convert("Rank", Rank.class, fields -> new Rank("*".repeat(fields.get("level", int.class))));
        restore(converting);
        assertRefused(
                CoreError.SNAPSHOT_MISMATCH,
                () -> Snapshots.detached(world).migratedBy(converting).restore(world),
                "Rank with .version(2)");
        assertThat(world.get(unit, Rank.class)).isEqualTo(new Rank("**"));
    }

    @Test
    void typeMayChangeBetweenSparseAndTableStorage() {
        old.define(Component.of(Old.Rank.class).sparse());
        List<Entity> entities = IntStream.range(0, 9)
                .mapToObj(i -> old.spawn(new Old.Spot(i, 0)))
                .toList();
        IntStream.of(7, 2, 5).forEach(i -> old.set(entities.get(i), new Old.Rank(i)));
        world.define(Component.of(Old.Rank.class));
        world.define(Component.of(Old.Spot.class).sparse());
        restore(Migrations.none().dropType("Unit"));
        for (Entity entity : entities) {
            assertThat(world.find(entity, Old.Rank.class)).isEqualTo(old.find(entity, Old.Rank.class));
            assertThat(world.get(entity, Old.Spot.class)).isEqualTo(old.get(entity, Old.Spot.class));
        }
    }

    private void restore(Migrations migrations) {
        Snapshots.detached(old).migratedBy(migrations).restore(world);
    }
}
