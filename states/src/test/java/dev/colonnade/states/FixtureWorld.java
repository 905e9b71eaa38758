package dev.colonnade.states;

import dev.colonnade.core.Codec;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Resource;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Schedule;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The program whose saves are the committed files of format version 2. The files hold its names, so they stay. */
@SuppressWarnings("ArrayRecordComponent")
final class FixtureWorld implements AutoCloseable {
    enum Color {
        RED,
        GREEN,
        BLUE
    }

    enum Act {
        IDLE,
        WALK,
        REST
    }

    record Point(float x, float y) {}

    record Scalars(
            boolean flag,
            byte tiny,
            short small,
            char letter,
            int whole,
            long large,
            double wide,
            Point nested,
            Color color,
            Entity other) {}

    record Buffers(
            boolean[] flags,
            byte[] bytes,
            short[] shorts,
            char[] chars,
            int[] ints,
            long[] longs,
            float[] floats,
            double[] doubles) {}

    record References(
            @Nullable String text,
            @Nullable Aim aim,
            int @Nullable [] numbers,
            @Nullable List<@Nullable Score> scores,
            Color[][] flags,
            List<Aim> aims) {}

    record Id(long value) {}

    record Charge(short amount) {}

    record Marked() {}

    record Brain() {}

    record Extinct(int count) {}

    record Score(int points, Entity leader, @Nullable String title) {}

    record Bond(short strength, Entity witness) {}

    record Terrain(long[] heights) {}

    /** A class that needs a codec, and holds a handle. */
    static final class Aim {
        final Entity at;

        Aim(Entity at) {
            this.at = at;
        }
    }

    /** Spawns an entity, and keeps data outside the world. */
    final class Jukebox implements Plugin {
        @Override
        public void install(Schedule schedule) {
            world.spawn(new Point(-1, -1));
            schedule.plugins().keep("jukebox", AIMS, () -> listener, aim -> listener = aim);
        }
    }

    static final Codec<Aim> AIMS = new Codec<>() {
        @Override
        public void write(Aim aim, DataOutput out) throws IOException {
            out.writeLong(aim.at.toLong());
        }

        @Override
        public Aim read(DataInput in) throws IOException {
            return new Aim(Entity.fromLong(in.readLong()));
        }

        @Override
        public Aim rewriteHandles(Aim aim, UnaryOperator<Entity> handles) {
            return new Aim(handles.apply(aim.at));
        }
    };

    static final Relation LIKES = Relation.of("likes");
    static final Relation OWNS = Relation.hierarchy("owns");
    static final Link<Void> KNOWS = Link.of("knows").undirected();
    static final Link<Bond> BOND = Link.of("bond", Bond.class);

    static final StateMachine<String> SCREEN = StateMachine.of("screen", List.of("menu", "level", "credits"));
    static final StateMachine<String> PAGE =
            StateMachine.of("page", List.of("first", "second")).within(SCREEN, "menu");
    static final StateMachine<String> WEATHER =
            StateMachine.of("weather", List.of("sun", "rain")).within(SCREEN, "level");
    static final StateMachine<String> CURSOR = StateMachine.of("cursor", List.of("shown", "hidden"))
            .computedFrom(SCREEN, screen -> screen.equals("level") ? "hidden" : "shown");
    static final StateMachine<String> LOCK = StateMachine.of("lock", List.of("set", "picked"));
    static final StateMachine<String> DOOR =
            StateMachine.of("door", List.of("shut", "open")).enteringDefault();

    final World world = World.create();
    final Schedule schedule = Schedule.builder(world).threads(1).fixedStep(0.25).build();
    final Schedule second = Schedule.builder(world).threads(1).build();
    final States states = States.install(schedule, SCREEN, PAGE, WEATHER, CURSOR, LOCK);
    final Pushdown<Act> acts = Pushdown.builder(Brain.class, Act.class)
            .state(Act.IDLE, (_, _, _) -> Move.stay())
            .install(schedule);

    /** The {@code dt} of each run of the system that has a period. */
    final List<Float> periods = new ArrayList<>();

    Aim listener = new Aim(Entity.NONE);

    FixtureWorld() {
        world.define(Point.class, Color.class, Scalars.class, Buffers.class, Id.class, Extinct.class);
        world.define(Component.of(References.class).version(3).withCodec(Aim.class, AIMS));
        world.define(
                Component.of(Charge.class).sparse(), Component.of(Marked.class).sparse());
        world.define(Resource.of(Score.class).version(2), Resource.of(Terrain.class), Resource.of(Act.class));
        world.define(Resource.of(Aim.class).withCodec(Aim.class, AIMS), Resource.of(String.class));
        world.define(Component.of(Bond.class).version(4), LIKES, OWNS, KNOWS, BOND);
        acts.system().in(Phase.FIXED_UPDATE);
        schedule.system("rarely").every(4).run(frame -> periods.add(frame.dt()));
        schedule.install(new Jukebox());
    }

    @Override
    public void close() {
        world.close();
    }
}
