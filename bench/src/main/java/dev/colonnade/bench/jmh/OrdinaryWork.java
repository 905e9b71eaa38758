package dev.colonnade.bench.jmh;

import static dev.colonnade.bench.jmh.Bodies.DT;

import dev.colonnade.core.Query;
import dev.colonnade.scheduler.Maths;
import dev.colonnade.scheduler.Schedule;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Everyday work that the comparison has no row for, each kind as a user would first write its systems, and on plain arrays. */
@SuppressWarnings("FloatCast") // A pixel is the whole part of each coordinate.
public enum OrdinaryWork {
    /** Turns, and moves along the heading with {@link Maths}. The arrays use {@code Math}, so the results differ in their last bits. */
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

    record Position(float x, float y) {}

    record Heading(float radians) {}

    record Engine(float turnRate, float speed) {}

    record Tile(int column, int row) {}

    record TileMap(float tileSize, int columns, int rows) {}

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

    private static TileMap tileMap() {
        return new TileMap(2.5f, 37, 90);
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
