package dev.colonnade.bench.soak;

import static dev.colonnade.bench.soak.Broken.require;
import static dev.colonnade.bench.soak.Broken.requireEqual;
import static dev.colonnade.bench.soak.Colony.EVERYONE;

import dev.colonnade.bench.soak.Ledger.Line;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Hierarchy;
import dev.colonnade.core.World;
import java.util.BitSet;

/** Compares every entity of a colony with its ledger, after a frame that succeeded. */
record Audit(Colony colony, World world, Ledger ledger) {
    static void of(Colony colony) {
        new Audit(colony, colony.world, colony.ledger).run();
    }

    private void run() {
        requireEqual(world.stats().entities(), colony.entities(), "population", "the world");
        colony.pasture.audit();
        colony.caravan.audit();
        BitSet visited = new BitSet();
        world.select(EVERYONE).forEach(Being.class, (entity, being) -> {
            visited.set(entity.index());
            Line line = ledger.find(entity).orElseThrow(() -> new Broken(entity + " was never born"));
            checkValues(line, being);
            checkTraits(line);
            checkEdges(line);
        });
        requireEqual(visited.cardinality(), ledger.size(), "population", "an iteration");

        for (Trait trait : Trait.values()) {
            int expected = (int) ledger.lines().filter(line -> line.has(trait)).count();
            requireEqual(world.select(EVERYONE.with(trait.type)).count(), expected, "count", trait);
        }
        Colony.Season season = colony.states.current(Colony.SEASON);
        world.select(EVERYONE)
                .forEach(
                        Colony.Seasonal.class,
                        (entity, seasonal) -> requireEqual(seasonal.season(), season, "season", entity));
    }

    private void checkValues(Line line, Being being) {
        Entity entity = line.entity();
        requireEqual(being.serial().number(), line.serial(), "serial", entity);
        require(world.entitiesWith(Colony.SERIAL, line.serial()).contains(entity), "the index has lost an entity");
        requireEqual(being.velocity(), Being.of(line.serial()).velocity(), "velocity", entity);
        requireEqual(being.age().runs(), ledger.runs - line.born(), "age", entity);
        requireEqual(world.get(entity, Being.Score.class).points(), line.score(), "score", entity);
        requireEqual(being.echo().points(), line.score(), "echo", entity);
        require(!world.isAlive(Entity.fromLong(entity.toLong() - (1L << 32))), "a stale handle is alive");
    }

    private void checkTraits(Line line) {
        Entity entity = line.entity();
        for (Trait trait : Trait.values()) {
            Object expected = !line.has(trait)
                    ? null
                    : trait == Trait.BRAIN
                            ? new Trait.Brain(colony.acts.stack(entity).size())
                            : trait.value.apply(line.serial());
            requireEqual(world.find(entity, trait.type).orElse(null), expected, "trait", entity);
        }
    }

    private void checkEdges(Line line) {
        Entity entity = line.entity();
        Hierarchy tree = world.hierarchy();
        // A parent takes its children along, and a rival only cuts its edges.
        requireEqual(tree.parent(entity).orElse(Entity.NONE), line.parent(), "parent", entity);
        requireEqual(
                world.edges(Colony.RIVAL).target(entity),
                ledger.find(line.rival()).map(Line::entity),
                "rival",
                entity);
        requireEqual(
                world.links(Colony.GRUDGE).targets(entity),
                ledger.find(line.rival()).map(Line::entity).stream().toList(),
                "grudges",
                entity);
        require(
                line.parent().equals(Entity.NONE)
                        || tree.children(line.parent()).contains(entity),
                "a parent has lost a child");
    }
}
