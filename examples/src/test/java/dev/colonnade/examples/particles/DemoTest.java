package dev.colonnade.examples.particles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Query;
import dev.colonnade.examples.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    /** Three chunks, so that threads share the work. */
    private static final int PARTICLES = 8_500;

    private static String checksum(long seed, int threads) {
        try (var simulation = new Simulation(seed, threads)) {
            simulation.populate(PARTICLES);
            for (int frame = 0; frame < 12; frame++) {
                simulation.step();
            }
            assertThat(simulation.world().stats().entities()).isEqualTo(PARTICLES);
            assertThat(simulation.world().select(Query.all()).entities())
                    .as("respawned particles")
                    .anyMatch(entity -> entity.generation() > 1);
            return simulation.checksum();
        }
    }

    @Test
    void theChecksumDependsOnTheSeedAndNotOnTheThreads() {
        assertThat(checksum(7, 1))
                .isEqualTo(checksum(7, 2))
                .isEqualTo(checksum(7, 8))
                .isNotEqualTo(checksum(8, 1));
    }

    @Test
    void aWallTurnsOnlyWhatIsStillLeaving() {
        var outside = new Position(2, 0);
        assertThat(new Velocity(1, 1).bounced(outside)).isEqualTo(new Velocity(-0.8f, 1));
        assertThat(new Velocity(-1, 1).bounced(outside)).isEqualTo(new Velocity(-1, 1));
    }

    @Test
    void theCommandReportsAndWritesAPicture(@TempDir Path folder) throws IOException {
        var image = folder.resolve("my picture.png");
        var out = new StringWriter();
        int code = Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(new StringWriter()))
                .execute("demo", "--entities", "2000", "--frames", "5", "--image", image.toString());
        assertThat(code).isZero();
        assertThat(out.toString())
                .contains("entities: 2,000", "over 5 frames")
                .containsPattern("(?m)^checksum: [0-9a-f]{8}$");
        var picture = ImageIO.read(image.toFile());
        int[] pixels = picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth());
        assertThat(Arrays.stream(pixels).distinct().count()).isGreaterThan(100);
    }
}
