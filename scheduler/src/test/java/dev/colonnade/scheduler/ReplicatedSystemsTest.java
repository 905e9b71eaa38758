package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Replication;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplicatedSystemsTest {
    record Count(int value) {}

    private static final Replication SHARED = Replication.of(Count.class);
    private static final Query ALL = Query.all();

    @Test
    void systemThatSendsMissesNoWriteBeforeOrAfterItsPacket() {
        try (var server = World.create();
                var client = World.create();
                var schedule = Schedule.of(server)) {
            server.spawnMany(10_000, Count.class, Count::new);
            List<Entity> all = server.select(ALL).entities();
            var sender = SHARED.sender(server);
            var receiver = SHARED.receiver(client);
            int[] sent = {0};
            schedule.system("count")
                    .update(
                            Count.class,
                            (count, _) -> count.value() % 100 == 0 ? new Count(count.value() + 100) : count);
            schedule.system("send").rollback(false).run(_ -> {
                byte[] packet = sender.packet(ALL);
                receiver.apply(packet);
                sender.acknowledge(receiver.acknowledgement());
                assertThat(SHARED.hash(client, ALL)).isEqualTo(SHARED.hash(server, ALL));
                assertThat(packet.length).isLessThan(sent[0]++ == 0 ? 100_000 : 1000);
                server.set(all.get(sent[0]), new Count(-1));
            });
            for (int frame = 0; frame < 4; frame++) {
                schedule.step(1);
                server.set(all.get(50 + frame), new Count(-2));
            }
            assertThat(sent[0]).isEqualTo(4);
        }
    }

    @Test
    void peersAtDifferentFrameRatesHaveTheSameHashByValue() {
        List<Long> slow = hashesAfterFrames(1, 4);
        List<Long> fast = hashesAfterFrames(8, 4);

        assertThat(fast.getFirst()).isNotEqualTo(slow.getFirst());
        assertThat(fast.getLast())
                .isEqualTo(slow.getLast())
                .isNotEqualTo(hashesAfterFrames(1, 3).getLast());
    }

    private static List<Long> hashesAfterFrames(int frames, int steps) {
        try (var world = World.create();
                var schedule = Schedule.of(world)) {
            world.spawnMany(10, Count.class, Count::new);
            schedule.system("count")
                    .in(Phase.FIXED_UPDATE)
                    .update(Count.class, (count, _) -> new Count(count.value() + 1));
            for (int frame = 0; frame < frames; frame++) {
                schedule.advance((steps + 0.5) / 60 / frames);
            }
            return List.of(Snapshot.hash(world), Snapshot.hashByValue(world, ALL));
        }
    }
}
