package dev.colonnade.examples.game;

import static dev.colonnade.examples.game.Screens.PLAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.examples.game.Drawing.Notice;
import dev.colonnade.examples.game.Movement.Motion;
import dev.colonnade.examples.game.Movement.Position;
import dev.colonnade.examples.game.Player.Health;
import dev.colonnade.examples.game.Player.Score;
import dev.colonnade.examples.game.Player.Ship;
import dev.colonnade.examples.game.Screens.Play;
import dev.colonnade.examples.game.Swarm.Enemy;
import dev.colonnade.examples.game.Swarm.Nest;
import dev.colonnade.examples.game.Weapons.Blast;
import dev.colonnade.examples.game.Weapons.Reloading;
import dev.colonnade.examples.game.Weapons.Shot;
import dev.colonnade.examples.game.Weapons.Turret;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class GameTest {
    private static final int ENEMIES = 5000;

    @TempDir
    Path folder;

    private final SoftwareDisplay display = new SoftwareDisplay();
    private final List<String> complaints = new ArrayList<>();

    private Game game(int enemies, long seed, int threads) {
        return new Game(new Game.Settings(enemies, seed, threads, folder.resolve("saved")), display, complaints::add);
    }

    /** Returns a game in its first level. */
    private Game started(int enemies) {
        var game = game(enemies, 1, 2);
        press(game, Key.START);
        return game;
    }

    /** A key is read in one frame, and the state that it requests comes with the next. */
    private static void press(Game game, Key key) {
        game.press(key);
        game.schedule.step(2);
    }

    private static int count(Game game, Class<?> type) {
        return game.world.select(Query.all().with(type)).count();
    }

    private static Entity first(Game game, Class<?> type) {
        return game.world.select(Query.all().with(type)).entities().getFirst();
    }

    @Test
    void everyUpdateLifts() {
        try (var game = started(100)) {
            String plan = game.schedule.explain();
            assertThat(plan.lines().filter(line -> line.contains(": update")))
                    .as(plan)
                    .hasSize(8)
                    .allMatch(line -> line.matches(".*; (SIMD|lifted, scalar).*"));
        }
    }

    /** Steady means that nothing is born or dies: all flocks, aims, moves and is drawn, but the turrets hold their fire. */
    @Test
    void aSteadyFrameAllocatesUnderAKilobyte() throws InterruptedException {
        assumeTrue(
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent(),
                "Without SIMD, a lambda may run in place of its kernel.");
        try (var game = game(ENEMIES, 1, 1)) {
            press(game, Key.START);
            game.world.select(Query.all().with(Turret.class)).set(new Reloading(Float.POSITIVE_INFINITY));
            game.hold(new Vec(1, 0));
            var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            // The vector loops warm up in the background, so the first quiet stretch counts.
            long bytes = Long.MAX_VALUE;
            for (int stretch = 0; stretch < 1000 && bytes >= 1024; stretch++) {
                game.world.set(first(game, Ship.class), new Health(1));
                long before = threads.getCurrentThreadAllocatedBytes();
                game.schedule.step(20);
                bytes = (threads.getCurrentThreadAllocatedBytes() - before) / 20;
                Thread.sleep(50);
            }
            assertThat(PLAY.is(Play.RUNNING).test(game.world)).isTrue();
            assertThat(bytes).isLessThan(1024);
        }
    }

    @Test
    void theScriptEndsAlikeAtAnyThreadCount() {
        assertThat(checksum(1, 1))
                .isEqualTo(checksum(1, 2))
                .isEqualTo(checksum(1, 8))
                .isNotEqualTo(checksum(2, 1));
        assertThat(complaints).isEmpty();
    }

    private long checksum(long seed, int threads) {
        try (var game = game(ENEMIES, seed, threads)) {
            for (int frame = 0; frame < 150; frame++) {
                Script.play(game, frame);
            }
            assertThat(game.world.get(first(game, Score.class), Score.class).points())
                    .isPositive();
            return Snapshot.hash(game.world);
        }
    }

    @Test
    void aShotChasesAnEnemyAndItsHitReachesTheScore() {
        try (var game = started(0)) {
            var enemy = game.world.spawn(new Enemy(), new Position(new Vec(-300, -200)), new Motion(Vec.UP, 60));
            game.schedule.step(120);
            assertThat(game.world.isAlive(enemy)).isFalse();
            assertThat(game.world.get(first(game, Score.class), Score.class).points())
                    .isOne();
            game.schedule.step(180);
            assertThat(count(game, Shot.class) + count(game, Blast.class)).isZero();
        }
    }

    @Test
    void aTowerCostsGoldAndCarriesItsTurrets() {
        try (var game = started(0)) {
            int turrets = count(game, Turret.class);
            game.world.set(first(game, Ship.class), new Position(new Vec(300, 40)));
            game.schedule.step(1);
            press(game, Key.BUILD);
            press(game, Key.BUILD);
            var built = new ArrayList<Vec>();
            game.world
                    .select(Query.all().with(Turret.class))
                    .forEach(Position.class, (_, place) -> built.add(place.at()));
            assertThat(built).hasSize(turrets + 2).contains(new Vec(291, 40), new Vec(309, 40));
        }
    }

    @Test
    void aPausedPictureStandsStill() {
        try (var game = started(1000)) {
            game.schedule.advance(0.02);
            press(game, Key.PAUSE);
            int[] paused = pixels();
            game.schedule.advance(0.123);
            assertThat(Arrays.mismatch(pixels(), paused)).isNegative();
            press(game, Key.PAUSE);
            int[] running = pixels();
            game.schedule.advance(0.123);
            assertThat(Arrays.mismatch(pixels(), running)).isNotNegative();
        }
    }

    private int[] pixels() {
        var picture = display.picture();
        return picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth());
    }

    @Test
    void aBittenShipLosesAndEscapeLeadsBackToTheMenu() {
        try (var game = started(0)) {
            game.world.set(first(game, Ship.class), new Health(0.01f));
            game.world.spawnMany(500, Prefab.of(new Enemy(), new Position(Vec.ZERO), new Motion(Vec.UP, 1)));
            game.schedule.step(3);
            press(game, Key.PAUSE);
            assertThat(PLAY.is(Play.LOST).test(game.world)).isTrue();
            press(game, Key.BACK);
            assertThat(count(game, Ship.class) + count(game, Turret.class)).isZero();
            press(game, Key.DOWN);
            press(game, Key.START);
            assertThat(count(game, Nest.class)).isEqualTo(2);
            assertThat(PLAY.is(Play.RUNNING).test(game.world)).isTrue();
        }
    }

    @Test
    void aSavedGameGoesOnFromTheMenuOfAnother() {
        try (var saved = started(1000);
                var loaded = game(1000, 2, 1)) {
            saved.schedule.step(100);
            saved.press(Key.SAVE);
            loaded.schedule.step(3);
            loaded.press(Key.SAVE);
            loaded.press(Key.LOAD);
            saved.schedule.step(150);
            loaded.schedule.step(150);
            assertThat(complaints).isEmpty();
            assertThat(Snapshot.hash(loaded.world)).isEqualTo(Snapshot.hash(saved.world));
        }
    }

    @Test
    void aMissingOrForeignSaveIsReportedAndTheGameGoesOn() throws IOException {
        try (var game = started(100)) {
            press(game, Key.LOAD);
            Files.writeString(folder.resolve("saved"), "a shopping list");
            press(game, Key.LOAD);
            assertThat(complaints).hasSize(2);
            assertThat(game.world.get(first(game, Notice.class), Notice.class).text())
                    .isEqualTo("CANNOT LOAD");
            assertThat(count(game, Enemy.class)).isEqualTo(100);
        }
    }

    @Test
    void theHeadlessCommandDrawsTheShipAndEndsWithAChecksum() throws IOException {
        var out = new StringWriter();
        Path image = folder.resolve("frame.png");
        int status = Main.commandLine()
                .setOut(new PrintWriter(out))
                .execute("game", "--headless", "--enemies", "1000", "--frames", "3", "--image", image.toString());
        assertThat(status).isZero();
        assertThat(out.toString().lines().toList().getLast()).matches("checksum: [0-9a-f]{16}");
        var picture = ImageIO.read(image.toFile());
        assertThat(picture.getRGB(Display.PIXELS_ACROSS / 2 + 2, Display.PIXELS_DOWN / 2 + 2))
                .isEqualTo(0xFF80FFB0);
    }
}
