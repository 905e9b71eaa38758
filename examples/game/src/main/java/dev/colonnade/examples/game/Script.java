package dev.colonnade.examples.game;

import java.util.List;

/** Stands in for a player: it starts the first level, flies in a square, builds, pauses, saves and loads. */
final class Script {
    private static final List<Vec> COURSE = List.of(new Vec(1, 1), new Vec(-1, 1), new Vec(-1, -1), new Vec(1, -1));
    private static final int FRAMES_PER_LEG = 45;

    private Script() {}

    /** Plays one frame, of exactly one step. */
    static void play(Game game, int frame) {
        switch (frame) {
            case 1 -> game.press(Key.START);
            case 60 -> game.press(Key.BUILD);
            case 70, 80 -> game.press(Key.PAUSE);
            case 75 -> game.press(Key.SAVE);
            case 78 -> game.press(Key.LOAD);
            default -> {}
        }
        game.hold(COURSE.get(frame / FRAMES_PER_LEG % COURSE.size()));
        game.schedule.step(1);
    }
}
