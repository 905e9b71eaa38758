package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.kernel.Agents.Bond;
import dev.colonnade.scheduler.kernel.Agents.Cargo;
import dev.colonnade.scheduler.kernel.Agents.Place;
import dev.colonnade.scheduler.kernel.Agents.Tally;
import dev.colonnade.scheduler.kernel.Samples.Mark;
import dev.colonnade.scheduler.kernel.Samples.Mode;
import dev.colonnade.scheduler.kernel.Samples.Ping;
import dev.colonnade.scheduler.kernel.Samples.Target;
import dev.colonnade.scheduler.kernel.Samples.Vec;
import dev.colonnade.scheduler.kernel.WalkGenerator.Lambda;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Generated loops over neighbours and links lift, and do just what they do when called. The default count uses each
 * statement. Set {@code walks.seed} and {@code walks.count} for others, and {@code walks.only} to run one.
 */
class WalkDifferentialTest {
    private static final int STATEMENTS_PER_LAMBDA = 2;
    private static final long SEED = Long.getLong("walks.seed", 0);
    private static final int COUNT =
            Integer.getInteger("walks.count", Math.ceilDiv(WalkGenerator.STATEMENTS.size(), STATEMENTS_PER_LAMBDA));
    private static final Integer ONLY = Integer.getInteger("walks.only");
    private static final List<Mode> MODES = List.of(Mode.values());

    @Test
    void generatedLoopsLiftAndDoWhatTheyDoWhenCalled(@TempDir Path folder) throws Exception {
        List<Lambda> lambdas = generate();
        var factories = new GeneratedLambdas(
                lambdas.stream().map(Lambda::source).toList(),
                number -> number % 3 == 1,
                "import static " + Agents.class.getName() + ".*;",
                "",
                folder);
        List<String> faults = new ArrayList<>();
        int inLanes = 0;
        for (int i = 0; i < COUNT; i++) {
            if (ONLY != null && ONLY != i) {
                continue;
            }
            try {
                List<String> explanations =
                        twins(i, lambdas.get(i), factories.get(i)).assertLifts().explanations();
                assertThat(explanations).allMatch(text -> text.contains("neighbours") || text.contains("links ("));
                inLanes +=
                        explanations.stream().anyMatch(text -> text.contains("in lanes") && !text.contains("at a time"))
                                ? 1
                                : 0;
            } catch (AssertionError | RuntimeException | LinkageError e) {
                faults.add("Lambda %d of seed %d: %s%n%s%n"
                        .formatted(i, SEED, e, lambdas.get(i).source()));
            }
        }
        assertThat(faults).isEmpty();
        if (ONLY == null && SimdSupport.obstacle(Simd.EAGER) == null && LaneEmitter.lanes() > 2) {
            assertThat(inLanes).as("lambdas with a row in each lane").isGreaterThanOrEqualTo(COUNT / 5);
        }
    }

    private static List<Lambda> generate() {
        Random random = new Random(SEED);
        List<String> deck = new ArrayList<>();
        List<Lambda> lambdas = new ArrayList<>();
        for (int i = 0; i < COUNT; i++) {
            List<String> featured = new ArrayList<>();
            while (featured.size() < STATEMENTS_PER_LAMBDA) {
                if (deck.isEmpty()) {
                    deck.addAll(WalkGenerator.STATEMENTS);
                    Collections.shuffle(deck, random);
                }
                featured.add(deck.removeLast());
            }
            lambdas.add(WalkGenerator.generate(random, i % 5 == 4, i % 3 == 2, featured));
        }
        return lambdas;
    }

    private static Twins twins(int index, Lambda lambda, Method factory) {
        long seed = new SplittableRandom(SEED * 1_000_003 + index).nextLong();
        Random random = new Random(seed);
        float k = random.nextInt(12) == 0 ? 40 : 1 + random.nextInt(4) * 0.5f;
        int n = random.nextInt(3);
        // One world in many has more rows than a chunk, and than a batch.
        int rows = index % 50 == 49 ? 13_000 : 140;
        int side = (int) Math.pow(rows * (1 + random.nextInt(4)), 1.0 / lambda.axes()) + 2;
        Class<?>[] parameters = lambda.isForEach()
                ? new Class<?>[] {Tally.class, Place.class}
                : new Class<?>[] {Tally.class, Place.class, Entity.class};
        Twins twins = Twins.capturing(
                        seen -> Shape.call(() -> factory.invoke(null, k, n, new Vec(1, 2), seen)), parameters)
                .seed(seed)
                .rows(rows)
                .with(Cargo.class, random.nextBoolean() ? 0.9 : 1)
                .with(Target.class, 0.5)
                .with(Mark.class, 0.7)
                .prepared(world -> buildGrid(world, lambda.axes(), side, new Random(seed + 1)))
                .beforeFrame((world, frame) -> scatter(world, side, new Random(seed + frame * 977L)))
                .declaring(system -> system.readsResource(Grid.class).looksUp(Target.class, Cargo.class, Mark.class));
        if (lambda.isForEach()) {
            twins.comparingEvents(Ping.class).declaring(system -> system.emits(Ping.class));
        }
        if (random.nextInt(4) == 0) {
            twins.declaring(system -> system.where(Query.all().with(Mark.class)));
        }
        return twins;
    }

    private static void buildGrid(World world, int axes, int side, Random random) {
        world.define(Component.of(Mark.class).sparse());
        var place = Component.of(Place.class);
        Grid.Builder grid = Grid.builder(world).cellSize(List.of(0.7, 1.0, 2.0).get(random.nextInt(3)));
        for (int axis = 0; axis < axes; axis++) {
            Field field = random.nextBoolean()
                    ? place.floatField("xyz".substring(axis, axis + 1))
                    : place.doubleField("uvw".substring(axis, axis + 1));
            grid = random.nextInt(3) > 0 ? grid.wrappedAxis(field, -1, side - 1) : grid.axis(field, 0, side - 3);
        }
        grid.carry(Component.of(Cargo.class).fields().toArray(Field[]::new)).build();
    }

    /** Spreads the agents evenly, on the cells' borders or in a clump. A few are nowhere, or out of bounds. */
    private static void scatter(World world, int side, Random random) {
        int layout = random.nextInt(4);
        boolean hasStrays = random.nextInt(8) == 0;
        List<Entity> entities = world.select(Query.all().with(Place.class)).entities();
        for (Entity entity : entities) {
            double[] at = new double[3];
            for (int axis = 0; axis < at.length; axis++) {
                double spread = layout == 0 ? random.nextInt(side) : random.nextDouble(side - 0.01);
                at[axis] = (layout == 1 && random.nextInt(entities.size()) < 70 ? spread / side : spread) - 1;
            }
            at[0] += random.nextInt(60) == 0 ? Double.NaN : hasStrays && random.nextInt(9) == 0 ? side : 0;
            float sight = random.nextInt(entities.size()) < 3 ? side : random.nextInt(5) * 0.5f;
            world.set(entity, new Place((float) at[0], (float) at[1], (float) at[2], at[0], at[1], at[2], sight));
            if (world.has(entity, Cargo.class)) {
                world.set(entity, cargo(random, entities));
            }
        }
        link(world, entities, random);
        world.set(entities.getFirst(), new Disabled());
        world.resources().get(Grid.class).rebuild(world.select(Query.all()));
    }

    /** Adds a few links or many. The second entity gets more than a step of them. */
    private static void link(World world, List<Entity> entities, Random random) {
        for (int i = random.nextBoolean() ? 50 : 2 * entities.size(); i > 0; i--) {
            Entity from = entities.get(i % 3 == 0 ? 1 : random.nextInt(entities.size()));
            Entity to = entities.get(random.nextInt(entities.size()));
            if (from.index() != to.index()) {
                Mode mode = MODES.get(i % MODES.size());
                world.links(Agents.BONDS).set(from, to, new Bond(random.nextFloat(), random.nextLong(), mode, "bond"));
                world.links(Agents.CONTACTS).add(from, to);
            }
            if (from.index() < to.index()) {
                world.hierarchy().attach(to, from);
            }
        }
    }

    private static Cargo cargo(Random random, List<Entity> entities) {
        return new Cargo(
                random.nextFloat(-9, 9),
                random.nextGaussian(),
                random.nextInt(),
                random.nextLong(),
                (short) random.nextInt(),
                (byte) random.nextInt(),
                (char) random.nextInt(),
                random.nextBoolean(),
                MODES.get(random.nextInt(MODES.size())),
                entities.get(random.nextInt(entities.size())));
    }
}
