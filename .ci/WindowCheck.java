import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.event.KeyEvent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javax.imageio.ImageIO;

/** Plays the game's real window with real key presses, and checks what the screen shows. See check-game. */
class WindowCheck {
    static final Rectangle SCREEN = new Rectangle(1280, 720);
    /** Where the game draws the title of a banner, the second level's name, the health bar, and a ship that flew left. */
    static final Rectangle TITLE = new Rectangle(340, 200, 600, 110);

    static final Rectangle SECOND_LEVEL = new Rectangle(540, 480, 200, 32);
    static final Rectangle HEALTH = new Rectangle(480, 20, 320, 16);
    static final Rectangle LEFT_OF_CENTRE = new Rectangle(0, 345, 500, 30);

    static final int WHITE = 0xF0F4FF;
    static final int GREEN = 0x80FFB0;
    static final int TURRET = 0xB0F4FF;

    Robot robot;
    Process game;

    void main(String[] command) throws Exception {
        Path folder = Files.createTempDirectory("swarm");
        Path save = folder.resolve("saved.snapshot"), image = folder.resolve("last.png");
        var line = new ArrayList<>(List.of(command));
        line.addAll(List.of("--save", save.toString(), "--image", image.toString()));
        robot = new Robot();
        game = new ProcessBuilder(line).inheritIO().start();
        try {
            play(save);
            if (!game.waitFor(1, TimeUnit.MINUTES) || game.exitValue() != 0) {
                throw new AssertionError("Escape in the menu did not end the game cleanly.");
            }
            var last = ImageIO.read(image.toFile());
            if (count(last.getRGB(TITLE.x, TITLE.y, TITLE.width, TITLE.height, null, 0, TITLE.width), WHITE) < 10_000) {
                throw new AssertionError("--image did not save the menu.");
            }
        } finally {
            game.destroy();
            Files.deleteIfExists(save);
            Files.deleteIfExists(image);
            Files.delete(folder);
        }
    }

    void play(Path save) {
        await("the menu shows", () -> showsBanner() && count(pixels(SECOND_LEVEL), GREEN) == 0);
        tap(KeyEvent.VK_DOWN);
        await("Down picks the second level", () -> count(pixels(SECOND_LEVEL), GREEN) > 1000);
        tap(KeyEvent.VK_UP);
        tap(KeyEvent.VK_ENTER);
        await("Enter starts a level", () -> !showsBanner() && count(pixels(HEALTH), GREEN) > 2000);
        await(
                "the swarm glows",
                () -> Arrays.stream(pixels(SCREEN)).filter(this::isEmber).count() > 20_000);
        await("turrets show", () -> count(pixels(SCREEN), TURRET) > 200);

        tap(KeyEvent.VK_P);
        await("P pauses", this::showsBanner);
        int[] paused = pixels(SCREEN);
        robot.delay(1500);
        if (!Arrays.equals(paused, pixels(SCREEN))) {
            throw new AssertionError("The paused picture moved.");
        }
        int[] field = pixels(TITLE);
        tap(KeyEvent.VK_F5);
        await("F5 saves", () -> Files.exists(save));

        tap(KeyEvent.VK_P);
        robot.keyPress(KeyEvent.VK_LEFT);
        await("Left flies the ship", () -> !showsBanner() && count(pixels(LEFT_OF_CENTRE), GREEN) > 50);
        robot.keyRelease(KeyEvent.VK_LEFT);
        tap(KeyEvent.VK_SPACE);
        await("Space builds a tower there", () -> count(pixels(LEFT_OF_CENTRE), 0x12485C) > 200);

        tap(KeyEvent.VK_F9);
        await("F9 brings the saved picture back", () -> showsBanner() && Arrays.equals(field, pixels(TITLE)));
        tap(KeyEvent.VK_ESCAPE);
        await("Escape leads to the menu", () -> count(pixels(SECOND_LEVEL), 0x98A0C0) > 1000);
        tap(KeyEvent.VK_ESCAPE);
    }

    boolean showsBanner() {
        return count(pixels(TITLE), WHITE) > 10_000;
    }

    boolean isEmber(int pixel) {
        return (pixel >> 16 & 0xFF) > 2 * (pixel & 0xFF) + 30;
    }

    int[] pixels(Rectangle area) {
        return robot.createScreenCapture(area).getRGB(0, 0, area.width, area.height, null, 0, area.width);
    }

    long count(int[] pixels, int colour) {
        return Arrays.stream(pixels)
                .filter(pixel -> (pixel & 0xFFFFFF) == colour)
                .count();
    }

    void tap(int key) {
        robot.keyPress(key);
        robot.keyRelease(key);
    }

    void await(String promise, BooleanSupplier holds) {
        Instant deadline = Instant.now().plusSeconds(120);
        while (!holds.getAsBoolean()) {
            if (!game.isAlive() || Instant.now().isAfter(deadline)) {
                throw new AssertionError("Expected that " + promise + ".");
            }
            robot.delay(200);
        }
        IO.println("ok: " + promise);
    }
}
