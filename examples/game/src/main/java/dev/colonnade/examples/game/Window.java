package dev.colonnade.examples.game;

import static dev.colonnade.examples.game.Screens.SCREEN;
import static org.lwjgl.glfw.GLFW.*;

import dev.colonnade.examples.game.Screens.Screen;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Optional;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.opengl.GL;

/** A GLFW window, with the keyboard and the main loop. */
final class Window implements AutoCloseable {
    private static final Map<Integer, Key> KEYS = Map.of(
            GLFW_KEY_LEFT, Key.LEFT,
            GLFW_KEY_RIGHT, Key.RIGHT,
            GLFW_KEY_UP, Key.UP,
            GLFW_KEY_DOWN, Key.DOWN,
            GLFW_KEY_ENTER, Key.START,
            GLFW_KEY_SPACE, Key.BUILD,
            GLFW_KEY_P, Key.PAUSE,
            GLFW_KEY_ESCAPE, Key.BACK,
            GLFW_KEY_F5, Key.SAVE,
            GLFW_KEY_F9, Key.LOAD);

    final GlDisplay display;

    private final long handle;

    private Window(long handle) {
        this.handle = handle;
        glfwMakeContextCurrent(handle);
        glfwSwapInterval(1);
        GL.createCapabilities();
        display = new GlDisplay();
        int[] width = {0}, height = {0};
        glfwGetFramebufferSize(handle, width, height);
        display.resize(width[0], height[0]);
        glfwSetFramebufferSizeCallback(handle, (_, across, down) -> display.resize(across, down));
    }

    /** Opens a window, unless there is no display with OpenGL 3.3. */
    static Optional<Window> open() {
        if (!glfwInit()) {
            return Optional.empty();
        }
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        long handle = glfwCreateWindow(Display.PIXELS_ACROSS, Display.PIXELS_DOWN, "Swarm", 0, 0);
        if (handle == 0) {
            glfwTerminate();
            return Optional.empty();
        }
        return Optional.of(new Window(handle));
    }

    /** Plays until the window is closed, by Escape in the menu too, or for a number of frames. */
    void play(Game game, long frames) {
        // The callback only queues, since an exception could not pass through GLFW.
        var pressed = new ArrayDeque<Key>();
        glfwSetKeyCallback(handle, (_, code, _, action, _) -> {
            if (action == GLFW_PRESS && KEYS.containsKey(code)) {
                pressed.add(KEYS.get(code));
            }
        });
        double before = glfwGetTime();
        for (long frame = 0; frame < frames && !glfwWindowShouldClose(handle); frame++) {
            glfwPollEvents();
            for (Key key = pressed.poll(); key != null; key = pressed.poll()) {
                if (key == Key.BACK && SCREEN.is(Screen.MENU).test(game.world)) {
                    glfwSetWindowShouldClose(handle, true);
                }
                game.press(key);
            }
            game.hold(new Vec(held(GLFW_KEY_RIGHT) - held(GLFW_KEY_LEFT), held(GLFW_KEY_DOWN) - held(GLFW_KEY_UP)));

            double now = glfwGetTime();
            game.schedule.advance(now - before);
            before = now;
            glfwSwapBuffers(handle);
        }
    }

    private int held(int code) {
        return glfwGetKey(handle, code) == GLFW_PRESS ? 1 : 0;
    }

    @Override
    public void close() {
        Callbacks.glfwFreeCallbacks(handle);
        glfwTerminate();
    }
}
