package dev.colonnade.examples.epidemic;

import dev.colonnade.core.FloatField;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.data.DataError;
import dev.colonnade.data.Input;
import dev.colonnade.examples.epidemic.Epidemic.Agent;
import java.util.List;
import java.util.SplittableRandom;

/** Makes the world that an epidemic starts in. */
final class Population {
    private Population() {}

    static World random(Scenario scenario) {
        var world = World.builder().seed(scenario.seed()).build();
        var random = new SplittableRandom(scenario.seed());
        float side = scenario.side();
        int cases = scenario.firstCases();
        world.spawnMany(
                scenario.agents(),
                Agent.class,
                i -> new Agent(Position.anywhere(random, side), i < cases ? Health.INFECTIOUS : Health.SUSCEPTIBLE));
        return world;
    }

    /** Loads an agent from each row. The positions will be stretched anyway, so their last digits may be rounded. */
    static World load(Input input, long seed) {
        var world = World.builder().seed(seed).build();
        try {
            var agents = input.rounding().spawn(world, Agent.class);
            if (agents.isEmpty()) {
                throw DataError.BAD_TABLE.because("The population has no rows.", "Add a row for each agent.");
            }
            // A validator would do this too, but then check every later move as well.
            for (int row = 0; row < agents.size(); row++) {
                for (FloatField axis : List.of(Position.X, Position.Y)) {
                    float value = world.get(agents.get(row), axis);
                    if (!Float.isFinite(value)) {
                        throw DataError.BAD_VALUE.because(
                                "Row " + (row + 1) + " of the population, column '" + axis.path() + "': " + value
                                        + " is no place.",
                                "Correct the cell.");
                    }
                }
            }
            return world;
        } catch (RuntimeException e) {
            world.close();
            throw e;
        }
    }

    /** Stretches the positions, in whatever unit they are, to fill the square. */
    static void stretch(World world, float side) {
        var agents = world.select(Query.all().write(Position.class));
        for (FloatField axis : List.of(Position.X, Position.Y)) {
            double least = agents.min(axis);
            double extent = agents.max(axis) - least;
            // Half a unit stays free at each edge, or the wrap would put the outermost agents in one place.
            double scale = extent == 0 ? 0 : (side - 1) / extent;
            agents.columns(rows -> {
                var column = rows.write(axis);
                for (int row = 0; row < rows.size(); row++) {
                    column.set(row, (float) (0.5 + (column.get(row) - least) * scale));
                }
            });
        }
    }
}
