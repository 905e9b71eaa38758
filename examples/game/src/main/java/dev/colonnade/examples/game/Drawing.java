package dev.colonnade.examples.game;

import static dev.colonnade.examples.game.Screens.PLAY;
import static dev.colonnade.examples.game.Screens.SCREEN;

import dev.colonnade.core.Query;
import dev.colonnade.examples.game.Player.Health;
import dev.colonnade.examples.game.Player.Score;
import dev.colonnade.examples.game.Player.Ship;
import dev.colonnade.examples.game.Screens.Choice;
import dev.colonnade.examples.game.Screens.Play;
import dev.colonnade.examples.game.Screens.Screen;
import dev.colonnade.examples.game.Swarm.Enemy;
import dev.colonnade.examples.game.Weapons.Turret;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Schedule;
import java.util.List;

/** Draws the world and the text over it, in one batch of instances. */
final class Drawing implements Plugin {
    /** A line that shows at the bottom of the screen. */
    record Notice(String text) {}

    private static final Query BODIES = Query.all().without(Enemy.class, Turret.class, Ship.class);
    private static final Query TOPS = Query.all().anyOf(Turret.class, Ship.class);

    private static final int WHITE = 0xFFF0F4FF;
    private static final int GREY = 0xFF98A0C0;
    private static final int GREEN = 0xFF80FFB0;
    private static final int SHADE = 0xA8020308;

    private final Batch batch = new Batch();
    private final StringBuilder line = new StringBuilder();

    @Override
    public List<Class<? extends Plugin>> needs() {
        return List.of(Screens.class);
    }

    @Override
    public void install(Schedule schedule) {
        schedule.world().define(Sprite.class, Notice.class);
        schedule.groups().configure("draw").in(Phase.RENDER);
        schedule.groups().configure("text").in(Phase.RENDER).after("draw").before("present");

        schedule.system("sprites").group("draw").needs(Display.class).run(frame -> {
            batch.begin(frame.service(Display.class), frame.select(Query.all()).count());
            batch.add(frame.select(Swarm.ENEMIES));
            batch.add(frame.select(BODIES));
            batch.add(frame.select(TOPS));
        });
        schedule.system("health").group("text").forEach(Health.class, (_, health, _) -> health(health));
        schedule.system("score").group("text").forEach(Score.class, (_, score, _) -> score(score));
        schedule.system("menu")
                .group("text")
                .runIf(SCREEN.is(Screen.MENU))
                .run(frame -> menu(frame.resource(Choice.class)));
        schedule.system("paused")
                .group("text")
                .runIf(PLAY.is(Play.PAUSED))
                .run(_ -> banner("PAUSED", "P RESUME   F5 SAVE   F9 LOAD   ESC MENU"));
        schedule.system("lost")
                .group("text")
                .runIf(PLAY.is(Play.LOST))
                .run(_ -> banner("OVERRUN", "F9 LOAD   ESC MENU"));
        schedule.system("notice")
                .group("text")
                .forEach(Notice.class, (_, notice, _) -> batch.text(notice.text(), 0, 410, 5, WHITE));
        schedule.system("present")
                .in(Phase.RENDER)
                .needs(Display.class)
                .run(frame -> batch.end(frame.service(Display.class), (1 - frame.alpha()) * Game.STEP));
    }

    private void health(Health health) {
        for (int i = 0; i < 25; i++) {
            batch.square(15 * (i - 12), -415, 12.5f, i < 25 * health.left() ? GREEN : SHADE);
        }
    }

    private void score(Score score) {
        line.setLength(0);
        batch.text(line.append("SCORE ").append(score.points()), -400, -415, 5, WHITE);
        line.setLength(0);
        batch.text(line.append("TOWERS ").append(score.gold() / Player.TOWER_PRICE), 400, -415, 5, WHITE);
    }

    private void menu(Choice choice) {
        banner("SWARM", "ENTER PLAY   ARROWS FLY   SPACE BUILD   P PAUSE   F5 SAVE   F9 LOAD");
        for (int i = 0; i < Levels.ALL.size(); i++) {
            batch.text(Levels.ALL.get(i).name(), 0, 110 + 60 * i, 7.5f, i == choice.index() ? GREEN : GREY);
        }
    }

    private void banner(String title, String keys) {
        batch.square(0, 0, Display.WIDTH, SHADE);
        batch.text(title, 0, -130, 25, WHITE);
        batch.text(keys, 0, 10, 5, GREY);
    }
}
