package dev.colonnade.examples.game;

import static dev.colonnade.examples.game.Screens.SCREEN;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.examples.game.Drawing.Notice;
import dev.colonnade.examples.game.Key.Stick;
import dev.colonnade.examples.game.Movement.Lifetime;
import dev.colonnade.examples.game.Screens.Screen;
import dev.colonnade.scheduler.Schedule;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The whole game, behind what a host calls: keys go in, and frames come out on a display. */
final class Game implements AutoCloseable {
    static final float STEP = 1f / 60;

    final World world;
    final Schedule schedule;

    private final Path saveFile;
    private final Consumer<String> complaints;

    /** What a player can choose at the start. */
    record Settings(int enemies, long seed, int threads, Path saveFile) {}

    Game(Settings settings, Display display, Consumer<String> complaints) {
        this.saveFile = settings.saveFile();
        this.complaints = complaints;
        world = World.builder().seed(settings.seed()).build();
        // A slow machine slows the game down, and does not fall further behind with every frame.
        schedule = Schedule.builder(world)
                .threads(settings.threads())
                .fixedStep(STEP)
                .maxStepsPerFrame(3)
                .build();
        schedule.services().provide(Display.class, display);
        schedule.install(new Movement());
        schedule.install(new Swarm(settings.enemies()));
        schedule.install(new Homing());
        schedule.install(new Weapons());
        schedule.install(new Player());
        schedule.install(new Screens());
        schedule.install(new Drawing());
    }

    /** Takes a key between two frames, which is when a world can be replaced by a saved one. */
    void press(Key key) {
        try {
            switch (key) {
                case SAVE -> save();
                case LOAD -> {
                    Snapshot.at(saveFile).restore(world);
                    announce("LOADED");
                }
                default -> world.emit(key);
            }
        } catch (ColonnadeException refusal) {
            complaints.accept(refusal.detail() + " " + refusal.hint());
            announce("CANNOT " + key);
        }
    }

    void hold(Vec direction) {
        world.resources().set(new Stick(direction));
    }

    /** The menu is not saved, so that a slip there cannot overwrite a game. */
    private void save() {
        if (SCREEN.is(Screen.LEVEL).test(world)) {
            Snapshot.save(world, saveFile);
            announce("SAVED");
        }
    }

    private void announce(String text) {
        world.select(Query.all().with(Notice.class)).despawn();
        world.spawn(new Notice(text), new Lifetime(2));
    }

    @Override
    public void close() {
        world.close();
    }
}
