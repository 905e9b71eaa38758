package dev.colonnade.bench.jmh;

import static dev.colonnade.bench.jmh.Bodies.DT;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Maths;
import dev.colonnade.scheduler.Schedule;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Everyday work that is more than arithmetic, each kind as a user would first write its systems, and on plain arrays. */
@SuppressWarnings("FloatCast") // A pixel is the whole part of each coordinate.
public enum OrdinaryWork {
    /** Turns, and moves along the heading with {@code (float) Math.sin} and {@code cos}. */
    TURN_WITH_MATH {
        @Override
        Version onColonnade(Schedule schedule, int entities) {
            spawnAndTurnShips(schedule, entities);
            schedule.system("move").update(Position.class, Heading.class, Engine.class, (p, h, e, tick) -> {
                float distance = e.speed() * tick.dt();
                return new Position(
                        p.x() + (float) Math.cos(h.radians()) * distance,
                        p.y() + (float) Math.sin(h.radians()) * distance);
            });
            return showing(schedule, Position.class, p -> blend(p.x(), p.y()));
        }

        @Override
        Version onArrays(int entities) {
            float[] x = column(entities, OrdinaryWork::firstX);
            float[] y = column(entities, OrdinaryWork::firstY);
            float[] heading = column(entities, OrdinaryWork::firstHeading);
            float[] turnRate = column(entities, OrdinaryWork::turnRate);
            float[] speed = column(entities, OrdinaryWork::speed);
            Runnable frame = () -> {
                for (int i = 0; i < x.length; i++) {
                    heading[i] += turnRate[i] * DT;
                    float distance = speed[i] * DT;
                    x[i] += (float) Math.cos(heading[i]) * distance;
                    y[i] += (float) Math.sin(heading[i]) * distance;
                }
            };
            return showing(frame, entities, i -> blend(x[i], y[i]));
        }
    },

    /** The same with {@link Maths}. The arrays still use {@code Math}, so the results differ in their last bits. */
    TURN_WITH_MATHS {
        @Override
        Version onColonnade(Schedule schedule, int entities) {
            spawnAndTurnShips(schedule, entities);
            schedule.system("move").update(Position.class, Heading.class, Engine.class, (p, h, e, tick) -> {
                float distance = e.speed() * tick.dt();
                return new Position(
                        p.x() + Maths.cos(h.radians()) * distance, p.y() + Maths.sin(h.radians()) * distance);
            });
            return showing(schedule, Position.class, p -> blend(p.x(), p.y()));
        }

        @Override
        Version onArrays(int entities) {
            return TURN_WITH_MATH.onArrays(entities);
        }
    },

    /** Finds each entity's tile, on a map that repeats sideways and ends above and below. A resource gives its size. */
    CLAMP_AND_REMAINDER {
        @Override
        Version onColonnade(Schedule schedule, int entities) {
            schedule.world().resources().set(tileMap());
            for (int i = 0; i < entities; i++) {
                schedule.world().spawn(firstPosition(i), new Tile(0, 0));
            }
            schedule.system("locate").readsResource(TileMap.class).update(Tile.class, Position.class, (_, p, tick) -> {
                TileMap map = tick.resource(TileMap.class);
                return new Tile(
                        (int) Math.floor(p.x() / map.tileSize()) % map.columns(),
                        Math.clamp((int) Math.floor(p.y() / map.tileSize()), 0, map.rows() - 1));
            });
            return showing(schedule, Tile.class, tile -> blend(tile.column(), tile.row()));
        }

        @Override
        Version onArrays(int entities) {
            TileMap map = tileMap();
            float[] x = column(entities, OrdinaryWork::firstX);
            float[] y = column(entities, OrdinaryWork::firstY);
            int[] column = new int[entities];
            int[] row = new int[entities];
            Runnable frame = () -> {
                for (int i = 0; i < x.length; i++) {
                    column[i] = (int) Math.floor(x[i] / map.tileSize()) % map.columns();
                    row[i] = Math.clamp((int) Math.floor(y[i] / map.tileSize()), 0, map.rows() - 1);
                }
            };
            return showing(frame, entities, i -> blend(column[i], row[i]));
        }
    },

    /** Steers towards a random other entity. The arrays find its row in a table, as they must if rows can move. */
    STEER {
        @Override
        Version onColonnade(Schedule schedule, int entities) {
            World world = schedule.world();
            Entity[] all = new Entity[entities];
            Arrays.setAll(all, i -> world.spawn(firstPosition(i), new Velocity(0, 0), new Target(Entity.NONE)));
            int[] targets = targets(entities);
            for (int i = 0; i < entities; i++) {
                world.set(all[i], new Target(all[targets[i]]));
            }
            schedule.system("steer")
                    .looksUp(Position.class)
                    .update(Velocity.class, Position.class, Target.class, (v, p, target, tick) -> {
                        Position goal = tick.get(target.entity(), Position.class);
                        float dx = goal.x() - p.x();
                        float dy = goal.y() - p.y();
                        float pull = tick.dt() / (float) Math.sqrt(dx * dx + dy * dy + 1);
                        return new Velocity(v.x() + dx * pull, v.y() + dy * pull);
                    });
            return showing(schedule, Velocity.class, v -> blend(v.x(), v.y()));
        }

        @Override
        Version onArrays(int entities) {
            float[] x = column(entities, OrdinaryWork::firstX);
            float[] y = column(entities, OrdinaryWork::firstY);
            float[] vx = new float[entities];
            float[] vy = new float[entities];
            int[] targets = targets(entities);
            int[] rowOf = IntStream.range(0, entities).toArray();
            Runnable frame = () -> {
                for (int i = 0; i < x.length; i++) {
                    int goal = rowOf[targets[i]];
                    float dx = x[goal] - x[i];
                    float dy = y[goal] - y[i];
                    float pull = DT / (float) Math.sqrt(dx * dx + dy * dy + 1);
                    vx[i] += dx * pull;
                    vy[i] += dy * pull;
                }
            };
            return showing(frame, entities, i -> blend(vx[i], vy[i]));
        }
    },

    /** Counts down, and replaces one entity in a thousand through commands. The arrays overwrite its row. */
    RESPAWN {
        @Override
        Version onColonnade(Schedule schedule, int entities) {
            for (int i = 0; i < entities; i++) {
                schedule.world().spawn(firstPosition(i), new Life(firstLife(i)));
            }
            schedule.system("age").update(Life.class, (life, _) -> new Life(life.frames() - 1));
            schedule.system("respawn").forEach(Life.class, Position.class, (entity, life, p, frame) -> {
                if (life.frames() == 0) {
                    frame.commands().despawn(entity);
                    frame.commands().spawn(new Position(p.y(), p.x()), new Life(LIFE_SPAN));
                }
            });
            return new Version(() -> schedule.advance(DT), () -> {
                var values = DoubleStream.builder();
                schedule.world()
                        .select(Query.all())
                        .forEach(Life.class, Position.class, (_, life, p) -> values.add(blend(p.x(), life.frames())));
                return values.build().sorted().toArray();
            });
        }

        @Override
        Version onArrays(int entities) {
            float[] x = column(entities, OrdinaryWork::firstX);
            float[] y = column(entities, OrdinaryWork::firstY);
            int[] life =
                    IntStream.range(0, entities).map(OrdinaryWork::firstLife).toArray();
            Runnable frame = () -> {
                for (int i = 0; i < life.length; i++) {
                    if (--life[i] == 0) {
                        float oldX = x[i];
                        x[i] = y[i];
                        y[i] = oldX;
                        life[i] = LIFE_SPAN;
                    }
                }
            };
            return showing(frame, entities, i -> blend(x[i], life[i]));
        }
    },

    /** Draws every entity into an array of pixels that the system captures. */
    DRAW {
        @Override
        Version onColonnade(Schedule schedule, int entities) {
            for (int i = 0; i < entities; i++) {
                schedule.world().spawn(firstPosition(i), new Colour(i));
            }
            int[] pixels = new int[SIDE * SIDE];
            schedule.system("draw")
                    .forEach(
                            Position.class,
                            Colour.class,
                            (_, p, colour, _) -> pixels[(int) p.y() * SIDE + (int) p.x()] = colour.rgb());
            return new Version(() -> schedule.advance(DT), () -> picture(pixels));
        }

        @Override
        Version onArrays(int entities) {
            float[] x = column(entities, OrdinaryWork::firstX);
            float[] y = column(entities, OrdinaryWork::firstY);
            int[] colour = IntStream.range(0, entities).toArray();
            int[] pixels = new int[SIDE * SIDE];
            Runnable frame = () -> {
                for (int i = 0; i < x.length; i++) {
                    pixels[(int) y[i] * SIDE + (int) x[i]] = colour[i];
                }
            };
            return new Version(frame, () -> picture(pixels));
        }
    };

    private static final int SIDE = 256;
    private static final int LIFE_SPAN = 1000;

    record Position(float x, float y) {}

    record Velocity(float x, float y) {}

    record Heading(float radians) {}

    record Engine(float turnRate, float speed) {}

    record Tile(int column, int row) {}

    record TileMap(float tileSize, int columns, int rows) {}

    record Target(Entity entity) {}

    record Life(int frames) {}

    record Colour(int rgb) {}

    /** One way of doing the work: a frame of it, and numbers that show all that the frames so far have computed. */
    record Version(Runnable frame, Supplier<double[]> result) {}

    /** Spawns the entities into the schedule's world, and adds the systems. */
    abstract Version onColonnade(Schedule schedule, int entities);

    abstract Version onArrays(int entities);

    private static void spawnAndTurnShips(Schedule schedule, int entities) {
        for (int i = 0; i < entities; i++) {
            schedule.world().spawn(firstPosition(i), new Heading(firstHeading(i)), new Engine(turnRate(i), speed(i)));
        }
        schedule.system("turn")
                .update(
                        Heading.class,
                        Engine.class,
                        (h, e, tick) -> new Heading(h.radians() + e.turnRate() * tick.dt()));
    }

    private static Position firstPosition(int entity) {
        return new Position(firstX(entity), firstY(entity));
    }

    private static float firstX(int entity) {
        return SIDE * noise(entity, 0);
    }

    private static float firstY(int entity) {
        return SIDE * noise(entity, 1);
    }

    private static float firstHeading(int entity) {
        return (float) (2 * Math.PI) * noise(entity, 2);
    }

    private static float turnRate(int entity) {
        return 2 * noise(entity, 3) - 1;
    }

    private static float speed(int entity) {
        return 10 + 50 * noise(entity, 4);
    }

    private static int firstLife(int entity) {
        return 1 + (int) (LIFE_SPAN * noise(entity, 5));
    }

    private static TileMap tileMap() {
        return new TileMap(2.5f, 37, 90);
    }

    private static int[] targets(int entities) {
        var random = new Random(1);
        return IntStream.range(0, entities)
                .map(i -> (i + random.nextInt(1, entities)) % entities)
                .toArray();
    }

    /** Returns a number in [0, 1) that follows no pattern which a branch predictor could learn. */
    private static float noise(int entity, int field) {
        return new SplittableRandom(entity * 8L + field).nextFloat();
    }

    private static float[] column(int entities, IntToDoubleFunction value) {
        float[] column = new float[entities];
        for (int i = 0; i < entities; i++) {
            column[i] = (float) value.applyAsDouble(i);
        }
        return column;
    }

    private static double blend(double first, double second) {
        return first + Math.PI * second;
    }

    private static double[] picture(int[] pixels) {
        return Arrays.stream(pixels).asDoubleStream().toArray();
    }

    private static <T> Version showing(Schedule schedule, Class<T> type, ToDoubleFunction<T> value) {
        return new Version(() -> schedule.advance(DT), () -> {
            var values = DoubleStream.builder();
            schedule.world().select(Query.all()).forEach(type, (_, each) -> values.add(value.applyAsDouble(each)));
            return values.build().sorted().toArray();
        });
    }

    private static Version showing(Runnable frame, int entities, IntToDoubleFunction value) {
        return new Version(
                frame,
                () -> IntStream.range(0, entities).mapToDouble(value).sorted().toArray());
    }
}
