package dev.colonnade.examples.epidemic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.colonnade.core.Query;
import dev.colonnade.data.Input;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EpidemicTest {
    /** Three chunks, so that threads share the work. */
    private static final Scenario TOWN = new Scenario(9000, 3, false, 1);

    @Test
    void aMixedPopulationFollowsTheFinalSizeEquation() {
        try (var epidemic = new Epidemic(new Scenario(50_000, 2, true, 1), 1)) {
            double solution = 1;
            for (int i = 0; i < 100; i++) {
                solution = 1 - Math.exp(-2 * solution);
            }
            assertThat(finish(epidemic).everInfected()).isCloseTo(solution, within(0.015));
            assertThat(epidemic.undoLockdowns()).isFalse();
        }
    }

    @Test
    void theChecksumDependsOnTheSeedAndNotOnTheThreads() {
        assertThat(checksum(TOWN, 1))
                .isEqualTo(checksum(TOWN, 3))
                .isNotEqualTo(checksum(new Scenario(9000, 3, false, 2), 1));
    }

    @Test
    void clinicsLastAsLongAsALockdownAndRewindingShowsWhatItSaved() {
        try (var epidemic = new Epidemic(TOWN, 1)) {
            var clinics = epidemic.world().select(Query.all().with(Lockdown.Clinic.class));
            var policies = new ArrayList<Lockdown.Policy>();
            Epidemic.Day day;
            do {
                day = epidemic.nextDay();
                policies.add(day.policy());
                assertThat(clinics.count()).isEqualTo(day.policy() == Lockdown.Policy.LOCKDOWN ? 9 : 0);
            } while (!day.census().isOver());
            assertThat(policies).containsSequence(Lockdown.Policy.LOCKDOWN, Lockdown.Policy.OPEN);

            assertThat(epidemic.undoLockdowns()).isTrue();
            assertThat(epidemic.nextDay().number()).isEqualTo(policies.indexOf(Lockdown.Policy.LOCKDOWN) + 1);
            assertThat(finish(epidemic).everInfected())
                    .isGreaterThan(day.census().everInfected() + 0.05);
        }
    }

    @Test
    void theCommandWritesTheCurvesAndEndsWithTheShareAndTheChecksum(@TempDir Path folder) throws IOException {
        var csv = folder.resolve("my curves.csv");
        var image = folder.resolve("my curves.png");
        var out = new StringWriter();
        assertThat(execute(
                        out,
                        "epidemic",
                        "--agents",
                        "1000",
                        "--days",
                        "30",
                        "--csv",
                        csv.toString(),
                        "--image",
                        image.toString()))
                .isZero();
        assertThat(out.toString()).containsPattern("ever infected: 0\\.\\d{4}\\Rchecksum: [0-9a-f]{8}\\R$");
        assertThat(Files.readAllLines(csv))
                .hasSize(31)
                .first()
                .isEqualTo("day,susceptible,exposed,infectious,recovered,policy");
        assertThat(ImageIO.read(image.toFile()).getWidth()).isEqualTo(1000);
    }

    @Test
    void aPopulationIsLoadedAndItsDaysRecorded(@TempDir Path folder) throws IOException {
        record Counts(long step, int susceptible, int infectious) {}
        var people = Files.writeString(
                folder.resolve("people.csv"), "X;Y;Health\n-7,5;0;infectious\n900;3;Susceptible\n1;2;susceptible\n");
        var log = folder.resolve("run.parquet");
        String[] arguments = {
            "epidemic",
            "--population",
            people.toString(),
            "--record",
            log.toString(),
            "--days",
            "1",
            "--csv",
            folder + "/c.csv",
            "--image",
            folder + "/c.png"
        };
        var out = new StringWriter();
        assertThat(execute(out, arguments)).isZero();
        assertThat(Input.of(log).read(Counts.class)).hasSize(2).startsWith(new Counts(0, 2, 1));

        Files.writeString(people, "x,y,health\n1,2,exposed\n1,2,ill\n");
        assertThat(execute(out, arguments)).isEqualTo(1);
        assertThat(out.toString()).contains("Row 2", "column 'health': 'ill'").doesNotContain("\tat ");
    }

    @Test
    void anImpossibleR0IsRefusedByName() {
        var out = new StringWriter();
        assertThat(execute(out, "epidemic", "--r0", "NaN")).isEqualTo(2);
        assertThat(out.toString()).contains("--r0 must be from 0 to 30");
    }

    private static int execute(StringWriter out, String... arguments) {
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(out))
                .execute(arguments);
    }

    private static Census finish(Epidemic epidemic) {
        return Stream.generate(() -> epidemic.nextDay().census())
                .filter(Census::isOver)
                .findFirst()
                .orElseThrow();
    }

    private static String checksum(Scenario scenario, int threads) {
        try (var epidemic = new Epidemic(scenario, threads)) {
            for (int day = 0; day < 60; day++) {
                epidemic.nextDay();
            }
            return epidemic.checksum();
        }
    }
}
