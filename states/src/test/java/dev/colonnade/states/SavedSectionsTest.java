package dev.colonnade.states;

import static dev.colonnade.states.Town.SEASON;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.ErrorCode;
import dev.colonnade.core.Migrations;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Clock;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.Town.Act;
import dev.colonnade.states.Town.Season;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sections that the schedule and the states add to a snapshot: in the committed files, and damaged. */
class SavedSectionsTest {
    private static final int HEADER_BYTES = 12;

    /** The catalog, the entities and the resources. */
    private static final int PARTS_BEFORE_SECTIONS = 3;

    private static final StateMachine<String> DOOR =
            StateMachine.of("Door", List.of("shut", "open")).enteringDefault();
    private static final Set<ErrorCode> CLEAR = Set.of(CoreError.DAMAGED_SNAPSHOT, CoreError.SNAPSHOT_MISMATCH);

    private static final int ROUNDS = Integer.getInteger("rounds", 150);
    private static final int[] COUNTS = {-1, 0, 1, 2, 127, 128, 256, 257, 1 << 30, Integer.MAX_VALUE};
    private static final double[] AMOUNTS = {
        -1, -0.0, Double.MIN_VALUE, 1e9, 1e30, 1e39, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN
    };

    private final Town town = new Town(World.builder().memoryBudget(4 << 20), 1, 0);
    private final Schedule second = Schedule.builder(town.world).threads(1).build();
    private byte[] file;

    @BeforeEach
    void readFile() throws IOException {
        States.install(town.schedule, DOOR);
        file = committed("version-1-saved-again");
    }

    @AfterEach
    void close() {
        second.close();
        town.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"version-1", "version-1-saved-again"})
    void fileOfEachFormatVersionStillOpensWithEverySection(String name) throws IOException {
        Snapshot saved = parse(committed(name));
        saved.restore(town.world);
        Entity first = Entity.fromLong(1L << 32);
        Entity last = town.world.hierarchy().children(first).getFirst();

        assertThat(saved.contents().sections())
                .containsExactly("pushdown stacks", "schedule", "schedule 2", "world states");
        assertThat(town.schedule.clock())
                .extracting(Clock::time, Clock::timeScale, Clock::frames, Clock::steps)
                .containsExactly(0.125, 0.5, 2L, 7L);
        assertThat(town.schedule.clock().alpha()).isBetween(0.499, 0.501);
        assertThat(second.clock().frames()).isOne();
        assertThat(town.acts.stack(first)).containsExactly(Act.IDLE, Act.WALK);
        assertThat(town.acts.time(last)).isEqualTo(0.125f);
        assertThat(List.of(town.states.previous(SEASON), town.states.current(SEASON)))
                .containsExactly(Season.SPRING, Season.AUTUMN);
        assertThat(town.world.select(Town.ALL).entities())
                .isNotEmpty()
                .allMatch(entity -> town.world.get(entity, Town.Mood.class) == Town.Mood.CALM);
        assertThat(town.world.get(first, Town.Name.class).text()).isEqualTo("first");
        assertThat(town.world.get(last, Town.Charge.class).amount()).isEqualTo(3);
        assertThat(town.world.edges(Town.LIKES).target(first)).contains(last);
        assertThat(bytes()).isEqualTo(file);

        // The door has yet to enter its default, and the request for autumn is forced.
        town.states.onEnter(DOOR, "shut", _ -> town.log.add("shut"));
        town.schedule.advance(0);
        assertThat(town.log).containsExactly("shut");
        assertThat(town.world.isAlive(last)).isFalse();
        town.states.request(SEASON, Season.SPRING);
        town.schedule.advance(0);
        assertThat(town.world.select(Town.ALL).entities()).containsExactly(first);
    }

    @Test
    void damageAnywhereInASectionIsRefusedOrMakesAWorldThatWorks() {
        Snapshot sound = parse(file);
        sound.restore(town.world);
        town.schedule.groups().enable("acts");
        town.move = Move.pop();
        List<byte[]> parts = parts(file);
        Set<Object> outcomes = new HashSet<>();
        var random = new SplittableRandom(1);
        int round = 0;
        for (int part = PARTS_BEFORE_SECTIONS; part < parts.size(); part++) {
            for (byte[] damaged : damage(parts.get(part), random)) {
                List<byte[]> changed = new ArrayList<>(parts);
                changed.set(part, damaged);
                Object outcome = load(join(changed), round++);
                outcomes.add(outcome);
                if (outcome.equals("accepted")) {
                    outcomes.add(exercise());
                    sound.restore(town.world);
                }
                assertThat(bytes()).as("round %d", round).isEqualTo(file);
            }
        }
        assertThat(outcomes).containsAll(CLEAR).contains("ran", "overflow");
    }

    /** Returns, for each byte, the part with that byte changed in two ways, and the part that ends before it. Then come
     * parts with absurd numbers and repeated stretches at random places. */
    private static List<byte[]> damage(byte[] part, SplittableRandom random) {
        List<byte[]> all = new ArrayList<>();
        for (int at = 0; at < part.length; at++) {
            if (at > 1 && Character.isLetter(part[at]) && Character.isLetter(part[at - 2])) {
                // A name's first letter stands for the others.
                at++;
                continue;
            }
            for (int value : new int[] {part[at] ^ 1, 0xFF}) {
                all.add(part.clone());
                all.getLast()[at] = (byte) value;
            }
            all.add(Arrays.copyOf(part, at + 1));
        }
        for (int round = 0; part.length > Long.BYTES && round < ROUNDS; round++) {
            var damaged = ByteBuffer.wrap(part.clone()).order(ByteOrder.LITTLE_ENDIAN);
            for (int left = 1 + random.nextInt(2); left > 0; left--) {
                // Counted from the end in steps of a long as well, to hit the clock's and the timers' numbers whole.
                int at = random.nextBoolean()
                        ? random.nextInt(part.length - Long.BYTES)
                        : part.length - Long.BYTES * (1 + random.nextInt(part.length / Long.BYTES));
                switch (random.nextInt(4)) {
                    case 0 -> damaged.putInt(at, COUNTS[random.nextInt(COUNTS.length)]);
                    case 1 -> damaged.putDouble(at, AMOUNTS[random.nextInt(AMOUNTS.length)]);
                    case 2 -> damaged.putLong(at, Long.MAX_VALUE - random.nextInt(3));
                    default -> damaged.put(at, part, random.nextInt(part.length - Long.BYTES), Long.BYTES);
                }
            }
            all.add(damaged.array());
        }
        return all;
    }

    private Object load(byte[] damaged, int round) {
        try {
            Snapshot snapshot =
                    parse(damaged).migratedBy(round % 3 == 0 ? Migrations.none().dropUnknown() : Migrations.none());
            if (round % 5 == 0) {
                snapshot.importInto(town.world);
            } else {
                snapshot.restore(town.world);
            }
            return "accepted";
        } catch (ColonnadeException e) {
            assertThat(e.code()).as(e.getMessage()).isIn(CLEAR);
            return e.code();
        }
    }

    private String exercise() {
        try {
            town.schedule.advance(0.1);
            Snapshot.of(town.world).restore(town.world);
            for (Season season : Season.values()) {
                town.states.requestForced(SEASON, season);
                town.schedule.step(1);
            }
        } catch (ColonnadeException e) {
            // A clock at the end of its range is valid, and says so instead of running on.
            assertThat(e).hasMessageContaining("overflow");
            Snapshot.of(town.world).restore(town.world);
            return "overflow";
        }
        town.world.select(Town.ALL).entities().forEach(entity -> town.acts.push(entity, Act.REST));
        town.world.clear();
        return "ran";
    }

    private byte[] bytes() {
        var out = new ByteArrayOutputStream();
        Snapshot.of(town.world).write(out);
        return out.toByteArray();
    }

    private static byte[] committed(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(SavedSectionsTest.class.getResourceAsStream(name + ".snapshot"))) {
            return in.readAllBytes();
        }
    }

    private static Snapshot parse(byte[] bytes) {
        return Snapshot.read(new ByteArrayInputStream(bytes));
    }

    /** Splits a file into its parts, as docs/snapshot-format.md specifies them. */
    private static List<byte[]> parts(byte[] bytes) {
        List<byte[]> parts = new ArrayList<>();
        var in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(HEADER_BYTES);
        var part = new ByteArrayOutputStream();
        while (in.hasRemaining()) {
            int length = in.getInt();
            part.write(bytes, in.position(), length);
            in.position(in.position() + length + Integer.BYTES);
            if (length == 0) {
                parts.add(part.toByteArray());
                part.reset();
            }
        }
        return parts;
    }

    private byte[] join(List<byte[]> parts) {
        var out = ByteBuffer.allocate(2 * file.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(file, 0, HEADER_BYTES);
        var checksum = new CRC32C();
        for (byte[] part : parts) {
            for (byte[] payload : part.length == 0 ? List.of(part) : List.of(part, new byte[0])) {
                checksum.update(
                        out.putInt(payload.length).put(payload).array(),
                        out.position() - payload.length - Integer.BYTES,
                        payload.length + Integer.BYTES);
                out.putInt((int) checksum.getValue());
            }
        }
        return Arrays.copyOf(out.array(), out.position());
    }
}
