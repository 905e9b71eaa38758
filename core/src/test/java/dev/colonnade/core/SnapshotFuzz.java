package dev.colonnade.core;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** Feeds a world damaged snapshots, throws at the first that is mishandled, and prints how many ended how. */
final class SnapshotFuzz {
    private static final int ROUNDS = Integer.getInteger("rounds", 2000);
    private static final int[] ABSURD = {
        -1, -2, 0, 1, 2, 5, 4097, 1 << 20, 1 << 30, Integer.MAX_VALUE, Integer.MIN_VALUE
    };
    private static final Set<ErrorCode> CLEAR = Set.of(
            CoreError.NOT_A_SNAPSHOT,
            CoreError.NEWER_SNAPSHOT,
            CoreError.DAMAGED_SNAPSHOT,
            CoreError.SNAPSHOT_MISMATCH,
            CoreError.INVALID_VALUE,
            CoreError.ALREADY_DEFINED);

    private final SplittableRandom random = new SplittableRandom(1);

    void main(String[] arguments) throws IOException {
        Path file = Path.of(arguments[0]);
        Map<String, Integer> outcomes = new TreeMap<>();
        try (var world = SampleWorld.filled(World.builder().memoryBudget(4 << 20))) {
            byte[] sound = Snapshots.bytes(world);
            Snapshot start = Snapshot.of(world);
            for (int round = 0; round < ROUNDS; round++) {
                boolean repaired = round % 8 != 0;
                byte[] damaged = damage(sound, repaired);
                Files.write(file, damaged);
                String outcome = load(Snapshot.at(file), world);
                outcomes.merge(outcome, 1, Integer::sum);
                if (outcome.equals("ACCEPTED")) {
                    require(repaired || Arrays.equals(damaged, sound), "damage went unnoticed", round);
                    exercise(world, round);
                    start.restore(world);
                }
                require(Arrays.equals(Snapshots.bytes(world), sound), "the world changed", round);
            }
        }
        IO.println(outcomes);
    }

    private byte[] damage(byte[] sound, boolean repair) {
        byte[] bytes = sound.clone();
        for (int left = 1 + random.nextInt(2); left > 0; left--) {
            int at = random.nextInt(bytes.length - Integer.BYTES);
            if (random.nextBoolean()) {
                bytes[at] ^= (byte) (1 << random.nextInt(8));
            } else {
                ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(at, ABSURD[random.nextInt(ABSURD.length)]);
            }
        }
        if (repair) {
            Snapshots.repairChecksums(bytes);
        }
        return random.nextInt(16) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }

    private String load(Snapshot file, World world) {
        Snapshot snapshot =
                random.nextBoolean() ? file : file.migratedBy(Migrations.none().dropUnknown());
        try {
            if (random.nextInt(4) == 0) {
                snapshot.importInto(world);
            } else {
                snapshot.restore(world);
            }
            return "ACCEPTED";
        } catch (ColonnadeException e) {
            if (!CLEAR.contains(e.code())) {
                throw e;
            }
            return e.code().name();
        }
    }

    /** Damage that still makes a valid snapshot must make a world that works. */
    private static void exercise(World world, int round) {
        Snapshot.of(world).restore(world);
        int expected = world.stats().entities() + 8;
        world.spawnMany(8, SampleWorld.Tag.class, _ -> new SampleWorld.Tag());
        List<Entity> entities = world.select(Query.all().includingDisabled()).entities();
        require(
                entities.stream()
                                .filter(world::isAlive)
                                .map(Entity::index)
                                .distinct()
                                .count()
                        == expected,
                "handles collide",
                round);
        entities.forEach(world::despawn);
        require(world.stats().entities() == 0, "entities are left", round);
    }

    private static void require(boolean sound, String problem, int round) {
        if (!sound) {
            throw new IllegalStateException("In round " + round + ", " + problem);
        }
    }
}
