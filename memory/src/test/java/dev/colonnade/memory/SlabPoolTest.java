package dev.colonnade.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SlabPoolTest {
    private static final int BUDGET = 1 << 20;

    private final SlabPool pool = new SlabPool(BUDGET, bytes -> new IllegalArgumentException("needs " + bytes));

    @AfterEach
    void closePool() {
        pool.close();
    }

    @Test
    void wholeBudgetCanBeTakenAndNotAByteMore() {
        pool.allocate(BUDGET - 64);
        pool.allocate(64);

        assertThatThrownBy(() -> pool.allocate(1)).hasMessage("needs 64");
        assertThat(pool.reservedBytes()).isEqualTo(BUDGET);
    }

    @Test
    void freeNeighboursMergeWhateverTheOrderOfRelease() {
        List<Block> blocks = Stream.generate(() -> pool.allocate(1024)).limit(4).toList();
        long start = blocks.getFirst().segment().address();
        IntStream.of(0, 2, 1).mapToObj(blocks::get).forEach(pool::release);

        assertThat(pool.allocate(3072).segment().address()).isEqualTo(start);
    }

    @Test
    void emptySlabsMakeWayForALargerOne() {
        pool.release(pool.allocate(BUDGET / 2));

        assertThat(pool.allocate(BUDGET).segment().byteSize()).isEqualTo(BUDGET);
    }

    @Test
    void shrinkMovesBlocksTellsTheirOwnersAndInvalidatesOldSegments() {
        Block first = pool.allocate(4096);
        Block kept = pool.allocate(64);
        MemorySegment old = kept.segment().fill((byte) 7);
        List<Byte> seenByOwner = new ArrayList<>();
        kept.onMove(() -> seenByOwner.add(Raw.getByte(kept.segment(), 63)));
        pool.release(first);
        pool.shrink();

        assertThat(pool.reservedBytes()).isEqualTo(64);
        assertThat(seenByOwner).containsExactly((byte) 7);
        assertThatThrownBy(() -> Raw.getByte(old, 0)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void slabOfHugePageSizeIsUsableToItsEndAndThrowsOnceFreed() {
        MemorySegment segment;
        try (var large = new SlabPool(Long.MAX_VALUE, _ -> new IllegalStateException())) {
            segment = large.allocate(5 << 20).segment();
            Raw.setLong(segment, (5 << 20) - 8, -1);
            assertThat(Raw.getBits(segment, (5 << 20) - 2, 2)).isEqualTo(-1);
        }
        assertThatThrownBy(() -> Raw.getByte(segment, 0)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void misuseThrows() {
        Block block = pool.allocate(64);
        assertThatThrownBy(() -> Raw.getLong(block.segment(), 57)).isInstanceOf(IndexOutOfBoundsException.class);
        pool.release(block);
        assertThatThrownBy(() -> pool.release(block)).hasMessageContaining("twice");
        pool.close();
        assertThatThrownBy(() -> pool.allocate(1)).hasMessageContaining("closed");
        assertThat(pool.reservedBytes()).isZero();
    }

    @Test
    void holesThatWereSplitAndMergedStillJoinTheirNeighbours() {
        for (int[] order : new int[][] {{0, 1, 2, 3, 4}, {4, 3, 2, 1, 0}, {1, 3, 0, 2, 4}, {2, 1, 4, 3, 0}}) {
            List<Block> blocks = new ArrayList<>(
                    Stream.generate(() -> pool.allocate(1024)).limit(5).toList());
            long start = blocks.getFirst().segment().address();
            pool.release(blocks.get(2));
            blocks.set(2, pool.allocate(64));
            IntStream.of(order).mapToObj(blocks::get).forEach(pool::release);

            Block whole = pool.allocate(pool.reservedBytes());
            assertThat(whole.segment().address()).isEqualTo(start);
            pool.release(whole);
        }
    }
}
