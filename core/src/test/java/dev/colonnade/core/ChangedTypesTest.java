package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Loading into a program whose names, versions or constructors differ from those that saved. */
class ChangedTypesTest {
    record Distance(int length) {}

    record Clamped(int length) {
        Clamped {
            length = Math.min(length, 100);
        }
    }

    record Ends(long from, long to) {}

    record Both(Distance distance, Ends ends) implements Bundle {}

    private static final Relation HELD_BY = Relation.of("heldBy");

    @AutoClose
    private final World old = World.create();

    @AutoClose
    private final World world = World.create();

    @Test
    void unknownNamesAreRefusedWithTheCallThatDefinesThem() {
        old.define(Component.of(Clamped.class).version(3));
        Entity hero = old.spawn(new Distance(1), new Clamped(2));
        Entity sword = old.spawn();
        old.edges(HELD_BY).relate(sword, hero);
        old.hierarchy(Relation.hierarchy("owner")).attach(sword, hero);
        old.hierarchy().attach(sword, hero);
        old.resources().set(new Ends(1, 2));
        Snapshot saved = Snapshots.detached(old);

        assertRefused(
                CoreError.SNAPSHOT_MISMATCH,
                () -> saved.restore(world),
                "world.define(Component.of(Clamped.class).version(3), Distance.class, Resource.of(Ends.class), Relation.of(\"heldBy\"), Relation.hierarchy(\"owner\"))");
        world.define(
                Component.of(Clamped.class).version(3),
                Distance.class,
                Resource.of(Ends.class),
                Relation.of("heldBy"),
                Relation.hierarchy("owner"));
        saved.restore(world);

        assertThat(Snapshot.hash(world)).isEqualTo(Snapshot.hash(old));
    }

    @Test
    void renamedRelationIsRefusedUntilItIsMigratedOrDropped() {
        Entity sword = old.spawn();
        Entity hero = old.spawn();
        old.edges(HELD_BY).relate(sword, hero);
        old.hierarchy().attach(hero, sword);
        Edges carriedBy = world.edges(Relation.of("carriedBy"));
        Snapshot saved = Snapshot.of(old);

        assertRefused(CoreError.SNAPSHOT_MISMATCH, () -> saved.restore(world), "heldBy");
        assertRefused(CoreError.SNAPSHOT_MISMATCH, () -> saved.importInto(world), "heldBy");
        assertRefused(
                CoreError.SNAPSHOT_MISMATCH,
                () -> saved.migratedBy(Migrations.none().renameRelation("heldBy", "caried"))
                        .restore(world),
                "caried");
        saved.migratedBy(Migrations.none().renameRelation("heldBy", "carriedBy"))
                .restore(world);
        assertThat(carriedBy.target(sword)).contains(hero);

        saved.migratedBy(Migrations.none().dropRelation("heldBy")).restore(world);
        assertThat(Snapshot.of(world).contents().relations()).isEqualTo(Map.of(Relation.PARENT, 1));
    }

    @Test
    void manyAreDefinedAllOrNone() {
        List<Descriptor<?>> before = world.descriptors();
        assertRefused(CoreError.NOT_A_COMPONENT, () -> world.define(Distance.class, String.class));
        assertRefused(CoreError.INVALID_ARGUMENT, () -> world.define(Distance.class, "Ends"), "Cannot define Ends");
        assertRefused(
                CoreError.ALREADY_DEFINED,
                () -> world.define(
                        Distance.class, HELD_BY, Component.of(Ends.class).named("Distance")));
        assertRefused(
                CoreError.ALREADY_DEFINED, () -> world.define(Distance.class, HELD_BY, Relation.hierarchy("heldBy")));
        assertThat(world.descriptors()).isEqualTo(before);

        world.define(Both.class, Component.of(Ends.class).sparse(), Relation.hierarchy("heldBy"));
        world.define(Ends.class, Distance.class, Relation.hierarchy("heldBy"));
        assertThat(world.descriptors())
                .endsWith(Component.of(Distance.class), Component.of(Ends.class).sparse());
    }

    @Test
    void eachVersionGetsItsOwnConversionAndTodaysGetsNone() {
        Migrations toMillimetres = Migrations.none()
                .convert("Distance", 1, Distance.class, fields -> new Distance(fields.get("length", int.class) * 1000))
                .convert("Distance", 2, Distance.class, fields -> new Distance(fields.get("length", int.class) * 10));
        world.define(
                Component.of(Distance.class).version(3),
                Resource.of(Distance.class).version(3));
        List<Integer> loaded = new ArrayList<>();
        for (int version = 1; version <= 3; version++) {
            try (var saver = World.create()) {
                saver.define(
                        Component.of(Distance.class).version(version),
                        Resource.of(Distance.class).version(version));
                Entity entity = saver.spawn(new Distance(2));
                saver.resources().set(new Distance(2));
                Snapshot saved = Snapshots.detached(saver);
                assertThat(saved.contents().components().getFirst().version()).isEqualTo(version);
                saved.migratedBy(toMillimetres).restore(world);
                assertThat(world.resources().get(Distance.class)).isEqualTo(world.get(entity, Distance.class));
                loaded.add(world.get(entity, Distance.class).length());
            }
        }
        assertThat(loaded).containsExactly(2000, 20, 2);
    }

    @Test
    void otherVersionWithoutAConversionIsRefused() {
        old.spawn(new Distance(2));
        world.define(Component.of(Distance.class).version(2));
        world.spawn(new Distance(2));

        assertRefused(
                CoreError.SNAPSHOT_MISMATCH,
                () -> Snapshot.of(old)
                        .migratedBy(Migrations.none().dropUnknown())
                        .restore(world),
                "convert(\"Distance\", 1, Distance.class");
        assertRefused(
                CoreError.SNAPSHOT_MISMATCH, () -> Snapshot.of(world).importInto(old), "has version 2 of Distance");
        assertRefused(
                CoreError.INVALID_ARGUMENT, () -> Component.of(Distance.class).version(0), "version 0");
    }

    @Test
    void conversionOfAUnitAloneIsNeverSkipped() {
        old.spawn(new Distance(2));
        Snapshot saved = Snapshot.of(old)
                .migratedBy(Migrations.none().convert("Distance", Distance.class, _ -> new Distance(2000)));

        assertRefused(CoreError.SNAPSHOT_MISMATCH, () -> saved.restore(world), "Distance with .version(2)");
    }

    @Test
    void columnsHoldWhatTheConstructorBuilt() {
        Entity entity = old.spawn(new Distance(9999));
        Component<Clamped> clamped = Component.of(Clamped.class).named("Distance");
        world.define(clamped);

        Snapshot.of(old).restore(world);
        Entity copy = Snapshot.of(old).importInto(world).getFirst();

        assertThat(List.of(entity, copy)).allMatch(each -> world.get(each, clamped.intField("length")) == 100);
    }

    @Test
    void constructorThatOnlyMovesItsArgumentsRunsToo() {
        record Point(long from, long to) {
            @SuppressWarnings("UnusedMethod") // The restore calls it.
            Point(long from, long to) {
                this.from = from;
                this.to = from;
            }
        }
        Entity entity = old.spawn(new Ends(1, 2));
        Component<Point> point = Component.of(Point.class).named("Ends");
        world.define(point);

        Snapshot.of(old).restore(world);

        assertThat(world.get(entity, point.longField("to"))).isOne();
    }
}
