package dev.colonnade.states;

import static dev.colonnade.states.FixtureWorld.BOND;
import static dev.colonnade.states.FixtureWorld.CURSOR;
import static dev.colonnade.states.FixtureWorld.DOOR;
import static dev.colonnade.states.FixtureWorld.KNOWS;
import static dev.colonnade.states.FixtureWorld.LIKES;
import static dev.colonnade.states.FixtureWorld.LOCK;
import static dev.colonnade.states.FixtureWorld.OWNS;
import static dev.colonnade.states.FixtureWorld.PAGE;
import static dev.colonnade.states.FixtureWorld.SCREEN;
import static dev.colonnade.states.FixtureWorld.WEATHER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Clock;
import dev.colonnade.states.FixtureWorld.Act;
import dev.colonnade.states.FixtureWorld.Aim;
import dev.colonnade.states.FixtureWorld.Bond;
import dev.colonnade.states.FixtureWorld.Brain;
import dev.colonnade.states.FixtureWorld.Buffers;
import dev.colonnade.states.FixtureWorld.Charge;
import dev.colonnade.states.FixtureWorld.Color;
import dev.colonnade.states.FixtureWorld.Marked;
import dev.colonnade.states.FixtureWorld.Point;
import dev.colonnade.states.FixtureWorld.References;
import dev.colonnade.states.FixtureWorld.Scalars;
import dev.colonnade.states.FixtureWorld.Score;
import dev.colonnade.states.FixtureWorld.Terrain;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The committed files of format version 2, which between them use every part of docs/snapshot-format.md. */
class FormatVersionTwoTest {
    private static final Entity JUKEBOX = handle(0, 1);
    private static final Entity HERO = handle(1, 2);
    private static final Entity PET = handle(2, 1);
    private static final Entity BARE = handle(3, 1);
    private static final Entity UNSTARTED = handle(4, 1);

    /** More than one batch of rows, of sparse values and of links. */
    private static final List<Entity> CROWD =
            IntStream.range(5, 4105).mapToObj(slot -> handle(slot, 1)).toList();

    private final FixtureWorld saved = new FixtureWorld();
    private final World world = saved.world;
    private final States states = saved.states;
    private byte[] file;

    @BeforeEach
    void restore() throws IOException {
        States.install(saved.schedule, DOOR);
        file = committed("version-2.snapshot");
        parse(file).restore(world);
    }

    @AfterEach
    void close() {
        saved.close();
    }

    @Test
    void saveWritesTheCommittedBytes() throws IOException {
        assertThat(Arrays.mismatch(bytes(Snapshot.of(world)), file)).isEqualTo(-1);
        assertThat(bytes(Snapshot.of(world, List.of(PET, HERO, BARE))))
                .isEqualTo(committed("version-2-selection.snapshot"));
    }

    @Test
    void catalogHasEveryTypeWithItsVersionAndCount() {
        Snapshot.Contents contents = parse(file).contents();

        assertThat(contents.entities()).isEqualTo(4105);
        assertThat(describe(contents.components().stream()))
                .isEqualTo("[Brain 1 2, Buffers 1 1, Charge 1 4100, Color 1 1, Disabled 1 1, Extinct 1 0, Id 1 4100,"
                        + " Marked 1 1, Point 1 1, References 3 2, Scalars 1 1]");
        assertThat(describe(contents.resources().stream()))
                .isEqualTo("[Act 1 1, Aim 1 1, Score 2 1, String 1 1, Terrain 1 1]");
        assertThat(describe(contents.links().stream().flatMap(kind -> kind.type().stream())))
                .isEqualTo("[Bond 4 4101]");
        assertThat(contents.sections())
                .containsExactly("data jukebox", "pushdown stacks", "schedule", "schedule 2", "world states");
    }

    @Test
    void entitiesComeBackWithTheirValuesEdgesAndLinks() {
        Entity first = CROWD.getFirst();
        assertFamily(HERO, PET, BARE, first);
        assertThat(world.get(JUKEBOX, Point.class)).isEqualTo(new Point(-1, -1));
        assertThat(world.edges(LIKES).sources(HERO)).containsExactly(PET, first);
        assertThat(world.links(KNOWS).targets(PET)).containsExactly(HERO, first);
        assertThat(world.select(Query.all().with(FixtureWorld.Id.class)).entities())
                .isEqualTo(CROWD);
        assertThat(world.links(BOND).targets(HERO)).isEqualTo(CROWD);
        for (int i = 0; i < CROWD.size(); i++) {
            Entity member = CROWD.get(i);
            assertThat(List.of(
                            world.get(member, FixtureWorld.Id.class),
                            world.get(member, Charge.class),
                            world.links(BOND).find(HERO, member).orElseThrow()))
                    .isEqualTo(List.of(new FixtureWorld.Id(i), new Charge((short) i), new Bond((short) -i, PET)));
        }
    }

    @Test
    void freeSlotsAreReusedInOrderAndARetiredOrAPromisedOneIsNot() {
        assertThat(Stream.generate(world::spawn).limit(4))
                .containsExactly(handle(4107, 2), handle(4109, 2), handle(4108, 2), handle(4110, 1));
    }

    @Test
    void seedAndResourcesComeBack() {
        assertThat(world.stats().seed()).isEqualTo(-42);
        assertThat(world.resources().get(Score.class)).isEqualTo(new Score(9, HERO, "best"));
        assertThat(world.resources().get(Act.class)).isEqualTo(Act.REST);
        assertThat(world.resources().get(Aim.class).at).isEqualTo(BARE);
        assertThat(world.resources().get(String.class)).isEqualTo("motto");
        // It is longer than a block.
        assertThat(world.resources().get(Terrain.class).heights())
                .isEqualTo(LongStream.range(0, 33_000).map(i -> i % 7).toArray());
    }

    @Test
    void clocksAndPeriodsGoOn() {
        assertThat(saved.schedule.clock())
                .extracting(Clock::time, Clock::alpha, Clock::timeScale, Clock::frames, Clock::steps)
                .containsExactly(0.8125, 0.25, 0.5, 3L, 3L);
        assertThat(saved.second.clock().frames()).isEqualTo(2);

        saved.schedule.advance(2);
        assertThat(saved.periods).containsExactly(1.8125f);
    }

    @Test
    void pluginHasItsDataAndItsEntity() {
        assertThat(saved.listener.at).isEqualTo(HERO);
        saved.schedule.plugins().uninstall(FixtureWorld.Jukebox.class);
        assertThat(world.isAlive(JUKEBOX)).isFalse();
    }

    @Test
    void stacksComeBackWithEveryTimer() {
        assertThat(saved.acts.stack(UNSTARTED)).isEmpty();
        assertThat(saved.acts.time(HERO)).isEqualTo(0.25f);
        saved.acts.pop(HERO);
        assertThat(saved.acts.time(HERO)).isEqualTo(0.5f);
    }

    @Test
    void machinesComeBackWithTheirRequestsAndMarkers() {
        assertThat(Stream.of(SCREEN, PAGE, WEATHER, CURSOR, LOCK, DOOR)
                        .map(machine -> states.find(machine).orElse("inactive")))
                .containsExactly("level", "inactive", "sun", "hidden", "picked", "shut");
        assertThat(states.previous(SCREEN)).isEqualTo("menu");

        List<String> entered = new ArrayList<>();
        states.onEnter(DOOR, "shut", _ -> entered.add("shut"));
        states.onEnter(LOCK, "picked", _ -> entered.add("picked"));
        saved.schedule.advance(0);
        assertThat(entered).as("a default and a forced request").containsExactlyInAnyOrder("shut", "picked");
        assertThat(states.current(WEATHER)).as("a request that awaits a step").isEqualTo("sun");

        world.hierarchy(OWNS).detach(PET);
        saved.schedule.step(2);
        assertThat(states.current(WEATHER)).isEqualTo("rain");
        assertThat(Stream.of(BARE, PET).filter(world::isAlive)).containsExactly(PET);
        states.request(SCREEN, "credits");
        saved.schedule.step(1);
        assertThat(world.isAlive(PET)).isFalse();
    }

    @Test
    void selectionIsImportedUnderNewHandles() throws IOException {
        List<Entity> copies = parse(committed("version-2-selection.snapshot")).importInto(world);

        assertThat(copies).hasSize(3).doesNotContain(PET, HERO, BARE);
        assertFamily(copies.get(1), copies.get(0), copies.get(2), Entity.NONE);
        states.request(SCREEN, "credits");
        saved.schedule.step(1);
        assertThat(copies.stream().filter(world::isAlive)).containsExactly(copies.get(1), copies.get(2));
    }

    /** Checks the three entities that both files hold. */
    private void assertFamily(Entity hero, Entity pet, Entity bare, Entity outsider) {
        assertComponents(
                hero,
                new Brain(),
                new Scalars(
                        true,
                        (byte) -1,
                        (short) -2,
                        'é',
                        -3,
                        1L << 40,
                        0.1,
                        new Point(Float.NaN, -0f),
                        Color.BLUE,
                        pet),
                new Buffers(
                        new boolean[] {true, false},
                        new byte[] {-1},
                        new short[] {1, -2},
                        new char[] {'é'},
                        new int[] {},
                        new long[] {Long.MIN_VALUE},
                        new float[] {0.5f},
                        new double[] {-0.0, 1e300}),
                new References(
                        "naïve \uD83D\uDE00 \uD800",
                        new Aim(pet),
                        new int[] {7},
                        Arrays.asList(new Score(3, pet, "pet"), null, new Score(4, outsider, null)),
                        new Color[][] {{Color.BLUE, null}, {}, null},
                        List.of(new Aim(hero))));
        assertComponents(
                pet,
                Color.GREEN,
                new Disabled(),
                new Marked(),
                new References(null, null, null, null, new Color[0][], List.of()));
        assertComponents(bare);
        assertThat(world.hierarchy().children(hero)).containsExactly(bare, pet);
        assertThat(world.hierarchy(OWNS).children(bare)).containsExactly(pet);
        assertThat(world.edges(LIKES).target(hero)).contains(pet);
        assertThat(world.edges(LIKES).target(pet)).contains(hero);
        assertThat(world.links(KNOWS).targets(hero)).containsExactly(pet);
        assertThat(world.links(BOND).find(pet, hero)).contains(new Bond((short) 9, bare));
        assertThat(saved.acts.stack(hero)).containsExactly(Act.IDLE, Act.WALK);
    }

    private void assertComponents(Entity entity, Object... expected) {
        assertThat(world.componentsOf(entity)).hasSameSizeAs(expected);
        for (Object value : expected) {
            assertThat((Object) world.get(entity, value.getClass()))
                    .usingRecursiveComparison()
                    .withEqualsForType(Float::equals, Float.class)
                    .isEqualTo(value);
        }
    }

    private static String describe(Stream<Snapshot.Type> types) {
        return types.map(type -> type.name() + " " + type.version() + " " + type.count())
                .toList()
                .toString();
    }

    private static Entity handle(int slot, long generation) {
        return Entity.fromLong(generation << 32 | slot);
    }

    private static byte[] committed(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(FormatVersionTwoTest.class.getResourceAsStream(name))) {
            return in.readAllBytes();
        }
    }

    private static Snapshot parse(byte[] bytes) {
        return Snapshot.read(new ByteArrayInputStream(bytes));
    }

    private static byte[] bytes(Snapshot snapshot) {
        var out = new ByteArrayOutputStream();
        snapshot.write(out);
        return out.toByteArray();
    }
}
