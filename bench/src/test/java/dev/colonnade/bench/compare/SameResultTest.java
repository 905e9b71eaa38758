package dev.colonnade.bench.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.colonnade.bench.compare.library.Artemis;
import dev.colonnade.bench.compare.library.Libraries;
import dev.colonnade.bench.compare.library.PlainArrays;
import dev.colonnade.bench.compare.measure.JvmLibrary;
import dev.colonnade.bench.compare.measure.Library;
import dev.colonnade.bench.compare.workload.EverydayRules;
import dev.colonnade.bench.compare.workload.Workload;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class SameResultTest {
    /** More than one chunk of any library, and no multiple of a vector's length. */
    private static final int ENTITIES = 5_003;
    /** Enough frames for the game's entities to die, respawn and plan twice. */
    private static final int STEADY_FRAMES = 20;

    /** C++ fuses their multiplications and additions, and has a sine of its own for floats. */
    private static final Set<Workload> ROUNDED_IN_CPP = Set.of(Workload.TRIGONOMETRY, Workload.LOOKUP);
    /** As much as one entity's x being off by 0.01. */
    private static final long ROUNDING = EverydayRules.digest(0.01f, 0);

    private static final List<Library> LIBRARIES = Libraries.all();
    private static final Library REFERENCE = new Artemis();

    static Stream<Arguments> cells() {
        return LIBRARIES.stream()
                .flatMap(library -> Stream.of(Workload.values())
                        .filter(workload ->
                                workload != Workload.FULL_GC && library.takes(workload) && REFERENCE.takes(workload))
                        // Ashley is only too slow or too large for its missing rows, so it takes them all at this size.
                        .filter(workload -> !(library instanceof PlainArrays)
                                || library.whyNot(workload).isEmpty())
                        .map(workload -> Arguments.of(library.id(), workload, library)));
    }

    static Stream<JvmLibrary> jvmLibraries() {
        return LIBRARIES.stream()
                .filter(library ->
                        library.whyNot(Workload.ADD_REMOVE_COLUMNS).isEmpty() && library instanceof JvmLibrary)
                .map(JvmLibrary.class::cast);
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("cells")
    void everyLibraryComputesTheSameResult(String id, Workload workload, Library library) throws IOException {
        if (id.startsWith("entt") && System.getenv("ENTT_INCLUDE") == null) {
            library.whyNot(workload).ifPresent(reason -> assumeTrue(false, reason));
        }
        // One frame of the small systems is already 25 of the game.
        boolean repeats = workload.kind() == Workload.Kind.STEADY && workload != Workload.SMALL_SYSTEMS;
        int runs = repeats ? STEADY_FRAMES / workload.framesPerRun() : 1;
        long tolerance = id.startsWith("entt") && ROUNDED_IN_CPP.contains(workload) ? ROUNDING : 0;
        assertThat(library.checksum(library.formOf(workload), ENTITIES, runs))
                .isCloseTo(REFERENCE.checksum(workload, ENTITIES, runs), within(tolerance));
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.MATCH_NONE,
            names = {"FULL_GC", "ADD_REMOVE_.*", "FLOCKING_.*", "SCHELLING_.*", "WOLFSHEEP_.*"})
    void theChecksumShowsThatTheWorkWasDone(Workload workload) throws IOException {
        assertThat(REFERENCE.checksum(workload, ENTITIES, 1)).isNotEqualTo(REFERENCE.checksum(workload, ENTITIES, 0));
    }

    /** Adding and removing leaves no trace, so this looks between the two. */
    @ParameterizedTest
    @MethodSource("jvmLibraries")
    void everyEntityGetsItsShield(JvmLibrary library) {
        try (var swarm = library.swarm(ENTITIES)) {
            swarm.spawn(ENTITIES);
            long bare = swarm.checksum();
            swarm.addShields();
            assertThat(swarm.checksum() - bare).isEqualTo(ENTITIES * (ENTITIES - 1L) / 2);
        }
    }
}
