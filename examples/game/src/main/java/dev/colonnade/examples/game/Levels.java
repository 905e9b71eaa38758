package dev.colonnade.examples.game;

import dev.colonnade.core.Prefab;
import dev.colonnade.examples.game.Homing.Seeker;
import dev.colonnade.examples.game.Movement.Lifetime;
import dev.colonnade.examples.game.Movement.Motion;
import dev.colonnade.examples.game.Movement.Mount;
import dev.colonnade.examples.game.Movement.Position;
import dev.colonnade.examples.game.Player.Health;
import dev.colonnade.examples.game.Player.Score;
import dev.colonnade.examples.game.Player.Ship;
import dev.colonnade.examples.game.Sprite.Shape;
import dev.colonnade.examples.game.Swarm.Enemy;
import dev.colonnade.examples.game.Weapons.Blast;
import dev.colonnade.examples.game.Weapons.Turret;
import dev.colonnade.json.Scene;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** All that the game places in its world: its prefabs, and the scenes among its resources that arrange them. */
final class Levels {
    record Level(String name, Scene scene) {}

    static final Prefab ENEMY =
            Prefab.of(new Enemy(), new Position(Vec.ZERO), Motion.STILL, new Sprite(Shape.DART, 2.2f, 0x00B03810));

    static final Prefab SHOT = Prefab.of(new Seeker(400, 9), new Lifetime(2.5f), new Sprite(Shape.DART, 8, 0xFFC8FFFF));
    static final Prefab BLAST = Prefab.of(new Blast(), new Lifetime(0.5f), new Sprite(Shape.RING, 12, 0x0090F0FF));

    static final Prefab TURRET =
            Prefab.of(new Turret(0.6f), new Seeker(330, 10), new Sprite(Shape.GUN, 17, 0xFFB0F4FF));
    static final Prefab TOWER = Prefab.of(new Sprite(Shape.DISC, 22, 0xFF12485C))
            .child(TURRET.with(new Mount(new Vec(-9, 0))))
            .child(TURRET.with(new Mount(new Vec(9, 0)), new Turret(0.7f)));

    static final Prefab SHIP =
            Prefab.of(new Ship(190), new Health(1), new Position(Vec.ZERO), new Sprite(Shape.DART, 20, 0xFF80FFB0));

    private static final Prefab START =
            Prefab.of(new Score(0, Player.TOWER_PRICE)).child(SHIP);

    static final Scene TITLE = read("title.json");

    static final List<Level> ALL =
            List.of(new Level("CROSSROADS", read("crossroads.json")), new Level("PINCER", read("pincer.json")));

    private Levels() {}

    private static Scene read(String file) {
        try (InputStream in = Levels.class.getResourceAsStream(file)) {
            return Scene.read(in, file).withPrefab("start", START).withPrefab("tower", TOWER);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
