package dev.colonnade.bench.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.bench.compare.library.ColonnadeModel;
import dev.colonnade.bench.compare.mason.Mason;
import dev.colonnade.bench.compare.workload.ModelTrial;
import dev.colonnade.bench.compare.workload.Workload;
import dev.colonnade.examples.models.Experiment;
import dev.colonnade.examples.models.Flocking;
import dev.colonnade.examples.models.FlockingExperiment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jmh.util.ListStatistics;

/** Over many seeds, each agent model's statistics are those of its version in MASON. */
@Tag("slow")
class AgreementTest {
    private static final int SEEDS = Integer.getInteger("agreement.seeds", 30);
    private static final double STANDARD_ERRORS = 3.5;

    static Stream<Experiment> experiments() {
        return Stream.concat(
                Stream.of(Workload.values())
                        .filter(workload -> workload.id().endsWith("-small"))
                        .flatMap(workload -> workload.experiment().stream()),
                Stream.of(flocking(5, true)));
    }

    @ParameterizedTest
    @MethodSource("experiments")
    void theMeansDifferByNoMoreThanChance(Experiment experiment) {
        assertThat(differences(experiment, experiment))
                .isNotEmpty()
                .allSatisfy((name, errors) -> assertThat(errors).as(name).isLessThan(STANDARD_ERRORS));
    }

    @Test
    void slightlyDifferentRulesWouldShow() {
        assertThat(differences(flocking(5, false), flocking(4, false)).values())
                .anyMatch(errors -> errors > STANDARD_ERRORS);
    }

    private static Experiment flocking(double sight, boolean atOnce) {
        return new FlockingExperiment(new Flocking(200, 100, sight, atOnce), 40);
    }

    /** Returns how many standard errors lie between the means of each figure. */
    private static Map<String, Double> differences(Experiment inColonnade, Experiment inMason) {
        var ours = sample(seed -> new ColonnadeModel(inColonnade, seed, 1));
        var theirs = sample(seed -> Mason.start(inMason, seed));
        assertThat(ours.keySet()).isEqualTo(theirs.keySet());
        Map<String, Double> differences = new HashMap<>();
        ours.forEach((name, our) -> {
            ListStatistics their = theirs.get(name);
            double difference = Math.abs(our.getMean() - their.getMean());
            double error = Math.sqrt((our.getVariance() + their.getVariance()) / SEEDS);
            differences.put(name, difference == 0 ? 0 : difference / error);
        });
        return differences;
    }

    private static Map<String, ListStatistics> sample(LongFunction<ModelTrial> model) {
        Map<String, ListStatistics> figures = new HashMap<>();
        for (long seed = 1; seed <= SEEDS; seed++) {
            try (var trial = model.apply(seed)) {
                trial.run();
                trial.statistics()
                        .forEach((name, value) -> figures.computeIfAbsent(name, _ -> new ListStatistics())
                                .addValue(value));
            }
        }
        return figures;
    }
}
