package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Issue;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.kernel.Forms.Form;
import dev.colonnade.scheduler.kernel.LambdaGenerator.Kind;
import dev.colonnade.scheduler.kernel.LambdaGenerator.Lambda;
import dev.colonnade.scheduler.kernel.Samples.Boost;
import dev.colonnade.scheduler.kernel.Samples.Count;
import dev.colonnade.scheduler.kernel.Samples.Last;
import dev.colonnade.scheduler.kernel.Samples.Mark;
import dev.colonnade.scheduler.kernel.Samples.Mode;
import dev.colonnade.scheduler.kernel.Samples.Peer;
import dev.colonnade.scheduler.kernel.Samples.Ping;
import dev.colonnade.scheduler.kernel.Samples.Rules;
import dev.colonnade.scheduler.kernel.Samples.Scattered;
import dev.colonnade.scheduler.kernel.Samples.Sum;
import dev.colonnade.scheduler.kernel.Samples.Target;
import dev.colonnade.scheduler.kernel.Samples.Vec;
import dev.colonnade.scheduler.kernel.Samples.Vetted;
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
 * Generated lambdas lift, and do just what they do when called. The default count uses each of the {@link Forms}. Set
 * {@code differential.seed} and {@code differential.count} for others, and {@code differential.only} to run one.
 */
class DifferentialTest {
    private static final int FORMS_PER_LAMBDA = 3;
    private static final int LAMBDAS_PER_CLASS = GeneratedLambdas.PER_CLASS;
    private static final long SEED = Long.getLong("differential.seed", 0);
    private static final int COUNT =
            Integer.getInteger("differential.count", Math.ceilDiv(Forms.FEATURED.size(), FORMS_PER_LAMBDA));
    private static final Integer ONLY = Integer.getInteger("differential.only");

    /** By chance, a lambda throws for every row, or has an effect that depends on what earlier rows wrote. */
    private static final String FAIR_REFUSAL =
            "not lifted: .*, (divides by zero|throws \\w+|draws with a bound below 1|.*an array that it also writes.*)\\n";

    private static final List<Query> FILTERS = List.of(
            Query.all().is(Mode.RUN),
            Query.all().with(Mark.class),
            Query.all().without(Mark.class),
            Query.all().changed(Peer.class),
            Query.all().parentHas(Target.class));

    @Test
    void generatedLambdasLiftAndDoWhatTheyDoWhenCalled(@TempDir Path folder) throws Exception {
        List<Lambda> lambdas = generate();
        var factories = new GeneratedLambdas(
                lambdas.stream().map(Lambda::source).toList(),
                number -> usesEcj(number * LAMBDAS_PER_CLASS),
                "",
                Forms.HELPERS,
                folder);
        List<String> faults = new ArrayList<>();
        int failing = 0;
        int refused = 0;
        for (int i = 0; i < COUNT; i++) {
            if (ONLY != null && ONLY != i) {
                continue;
            }
            Method factory = factories.get(i);
            try {
                Twins.Outcome outcome = twins(i, lambdas.get(i), factory).assertSame();
                failing += outcome.failed() ? 1 : 0;
                for (String explanation : outcome.explanations()) {
                    if (explanation.contains("not lifted")) {
                        assertThat(explanation).containsPattern(FAIR_REFUSAL);
                        refused++;
                        break;
                    }
                }
            } catch (AssertionError | RuntimeException | LinkageError e) {
                faults.add("Lambda %d, %s, from %s: %s%n%s%n"
                        .formatted(
                                i,
                                lambdas.get(i).kind(),
                                usesEcj(i) ? "ecj" : "javac",
                                e,
                                lambdas.get(i).source()));
            }
        }
        if (!faults.isEmpty()) {
            throw new AssertionError("%d of %d lambdas of seed %d are at fault:%n%n%s"
                    .formatted(faults.size(), COUNT, SEED, String.join("\n", faults)));
        }
        if (ONLY == null && COUNT >= 100) {
            assertThat(failing).as("lambdas that throw in some frame").isBetween(COUNT / 10, COUNT * 2 / 3);
            assertThat(refused).as("lambdas that did not lift").isLessThanOrEqualTo(COUNT / 20);
        }
    }

    private static List<Lambda> generate() {
        Random random = new Random(SEED);
        List<Form> deck = new ArrayList<>();
        List<Lambda> lambdas = new ArrayList<>();
        for (int i = 0; i < COUNT; i++) {
            List<Form> featured = new ArrayList<>();
            while (featured.size() < FORMS_PER_LAMBDA) {
                if (deck.isEmpty()) {
                    deck.addAll(Forms.FEATURED);
                    Collections.shuffle(deck, random);
                }
                featured.add(deck.removeLast());
            }
            // Each compiler gets each of these.
            if (usesEcj(i) || usesEcj(i + LAMBDAS_PER_CLASS)) {
                int turn = i / (5 * LAMBDAS_PER_CLASS) * LAMBDAS_PER_CLASS + i % LAMBDAS_PER_CLASS;
                featured.add(Forms.CONTROL.get(turn % Forms.CONTROL.size()));
            }
            lambdas.add(LambdaGenerator.generate(
                    random.nextLong(), List.of(Kind.values()).get(i % Kind.values().length), featured));
        }
        return lambdas;
    }

    private static boolean usesEcj(int lambda) {
        return lambda / LAMBDAS_PER_CLASS % 5 == 4;
    }

    private static Twins twins(int index, Lambda lambda, Method factory) {
        long seed = SEED * 1_000_003 + index;
        Random random = new Random(new SplittableRandom(seed).nextLong());
        float k = random.nextInt(12) - 1.5f;
        int n = random.nextInt(8) - 1;
        Twins twins = Twins.capturing(
                        seen -> Shape.call(() -> factory.invoke(null, k, n, new Vec(-0f, 3), seen)),
                        lambda.parameters().toArray(Class<?>[]::new))
                .seed(seed)
                .prepared(DifferentialTest::define)
                .with(Target.class, 0.9)
                .with(Mark.class, 0.6)
                .declaring(system -> system.readsResource(Rules.class).looksUp(Target.class, Mark.class));
        boolean hostile = random.nextBoolean();
        twins.beforeFrame((world, frame) -> disturb(world, frame, hostile));
        if (index % 47 == 0) {
            // More rows than one run of a chunk has.
            twins.rows(6500).frames(2);
        }
        if (lambda.kind() == Kind.SPARSE) {
            twins.with(Scattered.class, 0.8);
        }
        if (lambda.kind().isForEach()) {
            twins.with(Boost.class, 0.7)
                    .comparingEvents(Ping.class)
                    .comparingResources(Count.class, Sum.class, Last.class)
                    .declaring(system -> system.emits(Ping.class).reduces(Samples.COUNT, Samples.SUM, Samples.LAST));
        }
        if (lambda.kind() == Kind.CONCURRENT) {
            twins.declaring(system -> system.concurrent());
        }
        if (random.nextInt(4) == 0) {
            Query filter = FILTERS.get(random.nextInt(FILTERS.size()));
            twins.with(Mode.class, 1).declaring(system -> system.where(filter));
        }
        return twins;
    }

    private static void define(World world) {
        world.define(Component.of(Mark.class).sparse());
        world.define(Component.of(Scattered.class).sparse());
        world.define(Component.of(Vetted.class)
                .validatedBy(
                        value -> Samples.isRefused(value.n()) ? List.of(new Issue("n.i", "is unlucky")) : List.of()));
    }

    /** Gives each frame other rules, and the filters something to tell apart. */
    private static void disturb(World world, int frame, boolean hostile) {
        world.resources().set(hostile && frame == 1 ? Rules.hostile() : Rules.sane(frame));
        List<Entity> entities = world.select(Query.all().with(Peer.class)).entities();
        for (int i = 1; i < entities.size(); i++) {
            Entity entity = entities.get(i);
            if (frame == 0 && i % 3 == 0) {
                world.hierarchy().attach(entity, entities.get(i - 1));
            } else if (frame == 0 && i % 41 == 0) {
                world.set(entity, new Disabled());
            } else if (i % 7 < frame * 2) {
                world.set(entity, world.get(entity, Peer.class));
            }
        }
    }
}
