package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.Link;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EdgeSystemsTest {
    enum Health {
        SUSCEPTIBLE,
        INFECTIOUS,
        RECOVERED
    }

    record Exposure(int infections) {}

    record Person(Health health, Exposure exposure) implements Bundle {}

    record Morale(int points) {}

    private static final Link<Void> CONTACTS = Link.of("contacts").undirected();
    private static final Relation MEMBER_OF = Relation.of("member of");
    private static final EnumField<Health> HEALTH = Component.of(Health.class).enumField("value", Health.class);

    private final World world = World.create();
    private final Schedule schedule = Schedule.builder(world).threads(2).build();

    @AfterEach
    void close() {
        world.close();
    }

    /**
     * Each case infects each contact with probability T, once. With a Poisson number of contacts of mean k, the share s
     * that is ever infected solves s = 1 - exp(-kTs), which for kT = 2 is 0.7968. Its deviation here is 0.005.
     */
    @Test
    void anEpidemicOnARandomNetworkReachesItsTheoreticalFinalSize() {
        int people = 20_000;
        world.spawnMany(
                people,
                Person.class,
                i -> new Person(i < 20 ? Health.INFECTIOUS : Health.SUSCEPTIBLE, new Exposure(0)));
        List<Entity> all = world.select(Query.all()).entities();
        SplittableRandom random = new SplittableRandom(1);
        int[] first = random.ints(4L * people, 0, people).toArray();
        world.links(CONTACTS)
                .addAll(
                        first.length,
                        i -> all.get(first[i]),
                        i -> all.get((first[i] + random.nextInt(1, people)) % people));
        schedule.system("expose").looksUp(Health.class).update(Exposure.class, Entity.class, (_, self, tick) -> {
            int infections = 0;
            for (var other = tick.linked(self, CONTACTS); other.next(); ) {
                infections += other.get(HEALTH) == Health.INFECTIOUS && tick.chance(0.25) ? 1 : 0;
            }
            return new Exposure(infections);
        });
        schedule.system("progress")
                .update(
                        Health.class,
                        Exposure.class,
                        (health, exposure, _) -> health != Health.SUSCEPTIBLE
                                ? Health.RECOVERED
                                : exposure.infections() > 0 ? Health.INFECTIOUS : health);

        while (world.select(Query.all().is(Health.INFECTIOUS)).count() > 0) {
            schedule.step(1);
        }

        assertThat(world.select(Query.all().is(Health.RECOVERED)).count() / (double) people)
                .isCloseTo(0.7968, within(0.015));
    }

    @Test
    void aWorkerReadsTheOtherEndOnlyIfItLooksTheTypeUp() {
        world.links(CONTACTS).add(world.spawn(new Exposure(0)), world.spawn(Health.RECOVERED));
        schedule.system("peek").update(Exposure.class, Entity.class, (exposure, self, tick) -> {
            var other = tick.linked(self, CONTACTS);
            return other.next() && other.get(HEALTH) == Health.RECOVERED ? new Exposure(1) : exposure;
        });
        assertThatThrownBy(() -> schedule.step(1)).hasMessageContaining(".looksUp(Health.class)");
    }

    @Test
    void everyFormOfSystemFollowsATargetsSourcesAsTheyComeAndGo() {
        world.spawnMany(9000, Morale.class, _ -> new Morale(0));
        List<Entity> all = world.select(Query.all()).entities();
        Entity horde = world.spawn();
        Query members = Query.all().related(MEMBER_OF, horde);
        var points = Component.of(Morale.class).intField("points");
        schedule.system("lifted").where(members).update(Morale.class, (morale, _) -> new Morale(morale.points() + 1));
        schedule.system("each")
                .where(members)
                .shuffled()
                .forEach(Morale.class, (entity, morale, frame) -> frame.set(entity, new Morale(morale.points() + 10)));
        schedule.system("columns").columns(members.write(Morale.class), (rows, _) -> {
            var column = rows.write(points);
            IntStream.range(0, rows.size()).forEach(row -> column.set(row, column.get(row) + 100));
        });
        schedule.system("run")
                .concurrent()
                .query(members)
                .run(frame -> frame.select(members)
                        .forEach(entity -> frame.commands()
                                .update(entity, Morale.class, morale -> new Morale(morale.points() + 1000))));

        // A few drive the query, and many are found by a scan.
        IntStream.range(0, 9).forEach(i -> world.edges(MEMBER_OF).relate(all.get(1000 * i), horde));
        schedule.step(1);
        IntStream.range(0, 4500).forEach(i -> world.edges(MEMBER_OF).relate(all.get(2 * i), horde));
        schedule.step(1);
        world.despawn(horde);
        world.edges(MEMBER_OF).relate(all.get(1), world.spawn());
        schedule.step(1);

        assertThat(all.stream().map(entity -> world.get(entity, points)).toList())
                .isEqualTo(IntStream.range(0, 9000)
                        .mapToObj(i -> i % 1000 == 0 ? 2222 : i % 2 == 0 ? 1111 : 0)
                        .toList());
    }

    @Test
    void rootsAndParentsAreFoundInTheBuiltInHierarchy() {
        Entity top = world.spawn();
        Entity middle = world.spawn();
        Entity leaf = world.spawn();
        Entity single = world.spawn();
        world.hierarchy().attach(middle, top);
        world.hierarchy().attach(leaf, middle);
        assertThat(world.select(Query.all().isRoot()).entities()).containsExactly(top, single);
        assertThat(world.select(Query.all().hasChildren()).entities()).containsExactly(top, middle);
        assertThatThrownBy(
                        () -> world.select(Query.all().changed(Relation.PARENT)).count())
                .hasMessageContaining("no system is running");
    }

    @Test
    void aRenderingSystemIsShownTheEdgesThatARewindCut() {
        Entity child = world.spawn();
        Entity parent = world.spawn();
        List<Entity> seen = new ArrayList<>();
        schedule.system("mirror")
                .seesRewinds(true)
                .where(Query.all().changed(Relation.PARENT))
                .forEach((entity, _) -> seen.add(entity));
        schedule.step(1);
        try (Checkpoint checkpoint = Checkpoint.of(world)) {
            world.hierarchy().attach(child, parent);
            schedule.step(1);
            seen.clear();
            checkpoint.rewind();
            schedule.step(1);
        }
        assertThat(seen).contains(child);
    }

    @Test
    void aDespawnIsNotedAfterARewindToBeforeAnySystemAsked() {
        world.spawnMany(2000, Morale.class, Morale::new);
        List<Entity> all = world.select(Query.all()).entities();
        world.links(CONTACTS).add(all.getFirst(), all.getLast());
        List<Entity> seen = new ArrayList<>();
        try (Checkpoint checkpoint = Checkpoint.of(world)) {
            world.links(CONTACTS).clear();
            schedule.system("watch").where(Query.all().changed(CONTACTS)).forEach((entity, _) -> seen.add(entity));
            schedule.step(1);
            checkpoint.rewind();
        }
        schedule.step(1);
        seen.clear();
        world.despawn(all.getFirst());
        world.spawn();
        schedule.step(1);
        assertThat(seen).containsExactly(all.getLast());
    }
}
