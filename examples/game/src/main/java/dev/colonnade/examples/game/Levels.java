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
import dev.colonnade.examples.game.Swarm.Nest;
import dev.colonnade.examples.game.Weapons.Blast;
import dev.colonnade.examples.game.Weapons.Turret;
import java.util.List;

/** All that the game places in its world, as plain data. */
final class Levels {
    record Level(String name, Prefab scene) {}

    private static final int EMBER = 0x00B03810;
    private static final int ROSE = 0x00A01850;
    private static final int VIOLET = 0x005028C0;
    private static final int AMBER = 0x00A06810;

    static final Prefab ENEMY =
            Prefab.of(new Enemy(), new Position(Vec.ZERO), Motion.STILL, new Sprite(Shape.DART, 2.2f, EMBER));

    static final Prefab SHOT = Prefab.of(new Seeker(400, 9), new Lifetime(2.5f), new Sprite(Shape.DART, 8, 0xFFC8FFFF));
    static final Prefab BLAST = Prefab.of(new Blast(), new Lifetime(0.5f), new Sprite(Shape.RING, 12, 0x0090F0FF));

    static final Prefab TURRET =
            Prefab.of(new Turret(0.6f), new Seeker(330, 10), new Sprite(Shape.GUN, 17, 0xFFB0F4FF));
    static final Prefab TOWER = Prefab.of(new Sprite(Shape.DISC, 22, 0xFF12485C))
            .child(TURRET.with(new Mount(new Vec(-9, 0))))
            .child(TURRET.with(new Mount(new Vec(9, 0)), new Turret(0.7f)));

    static final Prefab SHIP =
            Prefab.of(new Ship(190), new Health(1), new Position(Vec.ZERO), new Sprite(Shape.DART, 20, 0xFF80FFB0));

    static final Prefab TITLE = Prefab.of().child(nest(-480, 0, 0.5f, VIOLET)).child(nest(480, 0, 0.5f, EMBER));

    private static final Prefab START =
            Prefab.of(new Score(0, Player.TOWER_PRICE)).child(SHIP);

    static final List<Level> ALL = List.of(
            new Level(
                    "CROSSROADS",
                    START.child(nest(-640, -330, 0.25f, EMBER))
                            .child(nest(640, -330, 0.25f, VIOLET))
                            .child(nest(640, 330, 0.25f, AMBER))
                            .child(nest(-640, 330, 0.25f, ROSE))
                            .child(tower(-110, -70))
                            .child(tower(110, -70))
                            .child(tower(110, 70))
                            .child(tower(-110, 70))),
            new Level(
                    "PINCER",
                    START.child(nest(-700, 0, 0.5f, ROSE))
                            .child(nest(700, 0, 0.5f, AMBER))
                            .child(tower(0, -80))
                            .child(tower(0, 80))));

    private Levels() {}

    private static Prefab nest(float x, float y, float share, int colour) {
        return Prefab.of(new Nest(share, new Sprite(Shape.DART, 2.2f, colour)), new Position(new Vec(x, y)));
    }

    private static Prefab tower(float x, float y) {
        return TOWER.with(new Mount(new Vec(x, y)));
    }
}
