package dev.colonnade.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PagedArrayTest {
    private static final int PAGE = LongArray.PAGE_BYTES / Long.BYTES;
    private static final int BUDGET = 8 * LongArray.PAGE_BYTES;

    @AutoClose
    private final SlabPool pool = new SlabPool(BUDGET, _ -> new IllegalArgumentException("full"));

    @AutoClose
    private final SlabPool unlimited = new SlabPool(Long.MAX_VALUE, _ -> new IllegalArgumentException("refused"));

    private final LongArray array = new LongArray(pool);
    private final LongArray flat = new LongArray(unlimited);

    @Test
    void headKeepsItsValuesAsItGrowsSwallowsPagesMovesAndIsTrimmed() {
        Block dirt = unlimited.allocate(32L * LongArray.PAGE_BYTES);
        dirt.segment().fill((byte) -1);
        unlimited.release(dirt);
        put(flat, 4 * PAGE + 1, 9);
        for (int page = 0; page < 5; page++) {
            flat.reserveInHead((page + 1L) * PAGE);
            flat.set(page * PAGE, page + 1);
        }
        assertThat(flat.isInHead(8 * PAGE - 1)).isTrue();
        flat.trimHead();
        unlimited.shrink();
        flat.set(2, 7);

        assertThat(unlimited.reservedBytes()).isEqualTo(5L * LongArray.PAGE_BYTES);
        assertThat(List.of(flat.isInHead(5 * PAGE - 1), flat.isInHead(5 * PAGE)))
                .containsExactly(true, false);
        int[] indices = {0, 2, PAGE, 3 * PAGE, 3 * PAGE + 1, 4 * PAGE, 4 * PAGE + 1};
        assertThat(IntStream.of(indices).mapToLong(flat::getReserved)).containsExactly(1L, 7L, 2L, 4L, 0L, 5L, 9L);
        assertThat(IntStream.of(indices).mapToLong(flat::get)).containsExactly(1L, 7L, 2L, 4L, 0L, 5L, 9L);
    }

    @Test
    void longArrayGrowsByPagesWithoutMovingItsHead() {
        int length = (int) (PagedArray.MOST_BYTES_MOVED / Long.BYTES) + PAGE;
        flat.reserveInHead(length);
        flat.set(length - 1, 1);
        var first = flat.pageOf(0);
        flat.reserveInHead(length + 1);
        flat.set(length, 2);

        assertThat(flat.pageOf(0)).isSameAs(first);
        assertThat(List.of(flat.isInHead(length - 1), flat.isInHead(length))).containsExactly(true, false);
        assertThat(List.of(flat.getReserved(length - 1), flat.getReserved(length)))
                .containsExactly(1L, 2L);
    }

    @Test
    void headChangesHandsAndIsReleased() {
        LongArray giver = new LongArray(unlimited);
        giver.reserveInHead(PAGE);
        giver.set(3, 4);
        flat.reserveInHead(3 * PAGE);
        flat.takeOver(giver);
        unlimited.shrink();

        assertThat(List.of(flat.getReserved(3), giver.get(3))).containsExactly(4L, 0L);
        flat.release();
        unlimited.shrink();
        assertThat(unlimited.reservedBytes()).isZero();
    }

    @Test
    void arrayUnderABudgetCanGrowToAllOfIt() {
        IntStream.rangeClosed(1, 8).forEach(pages -> array.reserveInHead((long) pages * PAGE));
        array.set(8 * PAGE - 1, 3);

        assertThat(array.getReserved(8 * PAGE - 1)).isEqualTo(3);
    }

    @Test
    void refusedGrowthKeepsTheOldPagesAndNoneOfTheNew() {
        put(array, 2 * PAGE, 7);
        assertThatThrownBy(() -> array.reserveUpTo(9 * PAGE)).hasMessage("full");

        assertThat(array.get(2 * PAGE)).isEqualTo(7);
        array.release();
        pool.shrink();
        assertThat(pool.reservedBytes()).isZero();
        array.reserveUpTo(8 * PAGE);
        array.set(8 * PAGE - 1, 3);
        assertThat(array.get(8 * PAGE - 1)).isEqualTo(3);
    }

    @Test
    void refusedGrowthLeavesTheBudgetToOtherArrays() {
        assertThatThrownBy(() -> array.reserveUpTo(9 * PAGE)).hasMessage("full");
        pool.shrink();

        assertThat(pool.reservedBytes()).isZero();
    }

    @Test
    void copyHasTheOriginalsValuesAndZeroWhereOnlyItHadAPage() {
        LongArray original = new LongArray(pool);
        put(original, 1, 5);
        put(original, 4 * PAGE - 1, 6);
        put(array, 2, 8);
        put(array, PAGE, 9);
        array.reserveLike(original);
        array.copyFrom(original);

        assertThat(IntStream.of(1, 2, PAGE, 2 * PAGE, 4 * PAGE - 1).mapToLong(array::get))
                .containsExactly(5L, 0L, 0L, 0L, 6L);
    }

    @Test
    void takingOverFreesTheOldPagesAndEmptiesTheGiver() {
        LongArray giver = new LongArray(pool);
        giver.reserveUpTo(1);
        giver.set(0, 5);
        put(array, PAGE, 9);
        array.takeOver(giver);
        giver.reserveUpTo(1);
        giver.set(0, 6);
        pool.shrink();

        assertThat(List.of(array.get(0), array.get(PAGE))).containsExactly(5L, 0L);
        giver.release();
        array.release();
        pool.shrink();
        assertThat(pool.reservedBytes()).isZero();
    }

    @Test
    void rangesAreWrittenAndReadAcrossPages() {
        int first = PAGE - 3;
        int count = PAGE + 10;
        int[] indices = IntStream.range(first, first + count).toArray();
        long[] values = new long[count + 2];
        array.reserveUpTo(3 * PAGE);

        array.setAscending(first, count, 100);
        array.read(first - 1, count + 2, values);
        assertThat(values).isEqualTo(betweenZeros(LongStream.range(100, 100 + count)));

        array.setHalves(first, indices, count, -1);
        array.read(first - 1, count + 2, values);
        assertThat(values).isEqualTo(betweenZeros(IntStream.of(indices).mapToLong(i -> (long) i << 32 | 0xFFFF_FFFFL)));
    }

    @Test
    void gatherFollowsIndicesThatOnlyLookConsecutiveAtTheirEnds() {
        array.reserveUpTo(PAGE);
        array.setAscending(0, PAGE, 0);
        int[] indices = IntStream.range(10, 1010).toArray();
        long[] values = new long[indices.length];
        array.gather(indices, indices.length, LongArray.areConsecutive(indices, indices.length), values);
        assertThat(values).isEqualTo(LongStream.range(10, 1010).toArray());

        indices[500] = 3;
        array.gather(indices, indices.length, LongArray.areConsecutive(indices, indices.length), values);
        assertThat(values).isEqualTo(IntStream.of(indices).asLongStream().toArray());
    }

    @Test
    void onlyALongRunWithoutGapsCountsAsConsecutive() {
        int[] indices = IntStream.range(10, 50).toArray();
        indices[20] = 3;

        assertThat(IntStream.rangeClosed(0, indices.length).filter(count -> LongArray.areConsecutive(indices, count)))
                .containsExactly(16, 17, 18, 19, 20);
    }

    @Test
    void settingTheLowHalfKeepsTheHighHalfAndTheNeighbours() {
        long[] values = new long[3];
        put(array, PAGE + 5, 0x1234_5678_0000_0001L);
        array.setLow(PAGE + 5, -2);
        array.read(PAGE + 4, 3, values);

        assertThat(values).containsExactly(0, 0x1234_5678_FFFF_FFFEL, 0);
    }

    @Test
    void elementsShareAPageExactlyWhenTheirPagesAreTheSame() {
        array.reserveUpTo(3 * PAGE);
        List<Integer> edges = List.of(0, PAGE - 1, PAGE, 2 * PAGE - 1, 2 * PAGE);

        for (int index : edges) {
            assertThat(edges.stream().filter(other -> LongArray.sharePage(index, other)))
                    .isEqualTo(edges.stream()
                            .filter(other -> array.pageOf(index).equals(array.pageOf(other)))
                            .toList());
        }
    }

    private static long[] betweenZeros(LongStream values) {
        return Stream.of(LongStream.of(0), values, LongStream.of(0))
                .flatMapToLong(part -> part)
                .toArray();
    }

    private static void put(LongArray array, int index, long value) {
        array.reserve(index);
        array.set(index, value);
    }
}
