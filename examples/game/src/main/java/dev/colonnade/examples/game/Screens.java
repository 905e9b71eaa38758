package dev.colonnade.examples.game;

import dev.colonnade.core.Prefab;
import dev.colonnade.core.World;
import dev.colonnade.examples.game.Player.Health;
import dev.colonnade.examples.game.Swarm.Lure;
import dev.colonnade.json.Scene;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.States;
import java.util.List;

/** Leads from the menu into a level, and through its pause and its end. */
record Screens() implements Plugin {
    enum Screen {
        MENU,
        LEVEL
    }

    enum Play {
        RUNNING,
        PAUSED,
        LOST
    }

    /** The resource that says which level the menu points at. */
    record Choice(int index) {
        Choice moved(int by) {
            return new Choice(Math.floorMod(index + by, Levels.ALL.size()));
        }

        Levels.Level level() {
            return Levels.ALL.get(index);
        }
    }

    static final StateMachine<Screen> SCREEN = StateMachine.of(Screen.class).enteringDefault();
    static final StateMachine<Play> PLAY = StateMachine.of(Play.class).within(SCREEN, Screen.LEVEL);

    @Override
    public List<Class<? extends Plugin>> needs() {
        return List.of(Player.class);
    }

    @Override
    public void install(Schedule schedule) {
        var world = schedule.world();
        world.resources().set(new Choice(0));
        var states = States.install(schedule, SCREEN, PLAY);
        states.onEnter(SCREEN, Screen.MENU, _ -> show(world, Levels.TITLE));
        states.onEnter(
                SCREEN,
                Screen.LEVEL,
                _ -> show(world, world.resources().get(Choice.class).level().scene()));
        schedule.pauseWhile(PLAY.is(Play.PAUSED).or(PLAY.is(Play.LOST)));
        world.hooks().onSet(Health.class, (_, health) -> {
            if (health.left() == 0) {
                states.request(PLAY, Play.LOST);
            }
        });

        schedule.system("keys").in(Phase.PRE_UPDATE).readsEvents(Key.class).run(frame -> {
            for (Key key : frame.events(Key.class)) {
                states.find(PLAY)
                        .ifPresentOrElse(play -> inLevel(key, play, states, frame), () -> inMenu(key, states, frame));
            }
        });
    }

    private static void show(World world, Scene scene) {
        // A faulty scene is refused before the world is cleared.
        Prefab level = scene.toPrefab(world);
        world.clear();
        world.resources().set(new Lure(Vec.ZERO));
        world.spawn(level);
    }

    private static void inMenu(Key key, States states, Frame frame) {
        switch (key) {
            case UP -> frame.setResource(frame.resource(Choice.class).moved(-1));
            case DOWN -> frame.setResource(frame.resource(Choice.class).moved(1));
            case START -> states.request(SCREEN, Screen.LEVEL);
            default -> {}
        }
    }

    private static void inLevel(Key key, Play play, States states, Frame frame) {
        switch (key) {
            case BACK -> states.request(SCREEN, Screen.MENU);
            case PAUSE -> {
                if (play != Play.LOST) {
                    states.request(PLAY, play == Play.PAUSED ? Play.RUNNING : Play.PAUSED);
                }
            }
            case BUILD -> {
                if (play == Play.RUNNING) {
                    frame.commands().run(Player::build);
                }
            }
            default -> {}
        }
    }
}
