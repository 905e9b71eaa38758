package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A command buffer that is discarded, or that outlives a restore or a rewind. */
class BufferLifetimeTest {
    record Coins(int count) {}

    private final World world = World.create();
    private final CommandBuffer buffer = world.newCommandBuffer();

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void discardedSpawnsGiveTheirSlotsBackAndNeverComeAlive() {
        Entity promised = buffer.spawn(new Coins(1));
        buffer.discard();
        buffer.apply();

        assertThat(world.stats().entities()).isZero();
        assertThat(world.spawn(new Coins(2)).index()).isEqualTo(promised.index());
        assertThat(world.isAlive(promised)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bufferFromAnUndonePastIsRefusedWholeUntilItIsDiscarded(boolean restoring) {
        Entity purse = world.spawn(new Coins(0));
        Runnable goBack = mark(restoring);
        buffer.set(purse, new Coins(1));
        goBack.run();

        assertRefused(CoreError.EXPIRED, buffer::apply, "discard()");
        assertRefused(CoreError.EXPIRED, () -> buffer.spawn(new Coins(2)));
        assertThat(world.get(purse, Coins.class)).isEqualTo(new Coins(0));

        buffer.discard();
        buffer.set(purse, new Coins(3));
        buffer.apply();
        assertThat(world.get(purse, Coins.class)).isEqualTo(new Coins(3));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void discardingAStaleBufferFreesItsOwnSlotsAndNotThoseOfAnother(boolean restoring) {
        Entity before = buffer.spawn(new Coins(1));
        Runnable goBack = mark(restoring);
        Entity after = buffer.spawn(new Coins(2));
        goBack.run();
        CommandBuffer other = world.newCommandBuffer();
        assertThat(other.spawn(new Coins(3))).isEqualTo(after);

        buffer.discard();
        other.apply();
        assertThat(world.get(after, Coins.class)).isEqualTo(new Coins(3));
        assertThat(world.spawn().index()).isEqualTo(before.index());
    }

    @Test
    void commandThatRewindsStopsThoseAfterIt() {
        Entity purse = world.spawn(new Coins(0));
        Runnable rewind = mark(false);
        buffer.run(_ -> rewind.run());
        buffer.set(purse, new Coins(1));

        assertRefused(CoreError.EXPIRED, buffer::apply);
        assertThat(world.get(purse, Coins.class)).isEqualTo(new Coins(0));
    }

    private Runnable mark(boolean restoring) {
        Snapshot snapshot = Snapshot.of(world);
        return restoring ? () -> snapshot.restore(world) : Checkpoint.of(world)::rewind;
    }
}
