package dev.colonnade.core;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The world in the committed snapshot of version 1, with every kind of field and of storage. It must never change. */
final class SampleWorld {
    enum Color {
        RED,
        GREEN,
        BLUE
    }

    record Point(float x, float y) {}

    record Everything(
            boolean flag,
            byte tiny,
            short small,
            char letter,
            int whole,
            long large,
            double wide,
            Point nested,
            Color color,
            Entity other,
            @Nullable String text,
            @Nullable Duration time) {}

    record Health(int points) {
        Health {
            if (points < 0) {
                throw new IllegalArgumentException("points is negative");
            }
        }
    }

    record Tag() {}

    record Charge(long amount) {}

    record Score(int points, Entity leader) {}

    static final Relation LIKES = Relation.of("likes");

    static final Codec<Duration> DURATIONS = new Codec<>() {
        @Override
        public void write(Duration value, DataOutput out) throws IOException {
            out.writeLong(value.toMillis());
        }

        @Override
        public Duration read(DataInput in) throws IOException {
            return Duration.ofMillis(in.readLong());
        }
    };

    private SampleWorld() {}

    static World empty(World.Builder builder) {
        World world = builder.build();
        world.define(Component.of(Everything.class).withCodec(Duration.class, DURATIONS));
        world.define(Component.of(Charge.class).sparse());
        world.define(Point.class, Health.class, Tag.class, Color.class);
        world.define(Resource.of(Score.class), LIKES);
        world.define(Resource.of(Duration.class).withCodec(Duration.class, DURATIONS));
        return world;
    }

    static Everything everything(Entity other) {
        return new Everything(
                true,
                (byte) -1,
                (short) -2,
                'é',
                -3,
                1L << 40,
                0.1,
                new Point(1, -0f),
                Color.BLUE,
                other,
                "naïve \uD83D\uDE00 \uD800",
                Duration.ofSeconds(5));
    }

    static World filled(World.Builder builder) {
        World world = empty(builder.seed(42));
        world.despawn(world.spawn(new Tag()));
        Entity root = world.spawn(new Point(1, 2), new Health(7));
        List<Entity> children = IntStream.range(0, 6)
                .mapToObj(i -> world.spawn(new Point(i, i), Color.values()[i % 3]))
                .toList();
        children.reversed().forEach(child -> world.hierarchy().attach(child, root));
        world.despawn(children.get(3));
        world.despawn(children.get(1));
        world.set(children.get(4), new Charge(4));
        world.set(children.get(0), new Charge(1));
        world.set(children.get(2), new Disabled());
        world.set(children.get(5), everything(root));
        world.edges(LIKES).relate(root, children.get(0));
        world.edges(LIKES).relate(children.get(0), root);
        world.resources().set(new Score(9, root));
        world.resources().set(Duration.ofMinutes(1));
        return world;
    }
}
