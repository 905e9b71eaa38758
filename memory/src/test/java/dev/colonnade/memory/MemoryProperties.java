package dev.colonnade.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AfterTry;

@PropertyDefaults(tries = 25)
class MemoryProperties {
    private SlabPool pool = newPool();

    @AfterTry
    void replacePool() {
        pool.close();
        pool = newPool();
    }

    @Property(seed = "1")
    void blocksAreAlignedAndKeepTheirContentsThroughReleasesAndShrinks(
            @ForAll @Size(100) List<@IntRange(max = 100_000) Integer> sizes) {
        List<Map.Entry<Block, Byte>> live = new ArrayList<>();
        byte pattern = 0;
        for (int size : sizes) {
            if (size % 10 == 9) {
                pool.shrink();
            } else if (size % 3 == 0 && !live.isEmpty()) {
                pool.release(live.remove(size % live.size()).getKey());
            } else {
                Block block = pool.allocate(size);
                assertThat(block.segment().byteSize()).isGreaterThanOrEqualTo(size);
                block.segment().fill(++pattern);
                live.add(Map.entry(block, pattern));
            }
        }
        for (var entry : live) {
            MemorySegment segment = entry.getKey().segment();
            byte[] expected = new byte[(int) segment.byteSize()];
            Arrays.fill(expected, entry.getValue());
            assertThat(segment.address() % Block.ALIGNMENT).isZero();
            assertThat(segment.mismatch(MemorySegment.ofArray(expected))).isEqualTo(-1);
            pool.release(entry.getKey());
        }
        pool.shrink();
        assertThat(pool.reservedBytes()).isZero();
    }

    @Property(seed = "2")
    void pagedArraysActLikeMapsThatDefaultToZero(
            @ForAll @Size(max = 20) Set<@IntRange(max = 1 << 24) Integer> indices) {
        Block dirty = pool.allocate(1 << 20);
        dirty.segment().fill((byte) -1);
        pool.release(dirty);
        IntArray ints = new IntArray(pool);
        LongArray longs = new LongArray(pool);
        for (int index : indices) {
            ints.reserve(index);
            ints.set(index, ~index);
            longs.reserve(index);
            longs.set(index, (long) ~index << 20);
        }
        pool.shrink();

        indices.stream()
                .flatMap(index -> Stream.of(index, index + 1, index + 100_000))
                .forEach(index -> {
                    int expected = indices.contains(index) ? ~index : 0;
                    assertThat(ints.get(index)).isEqualTo(expected);
                    assertThat(longs.get(index)).isEqualTo((long) expected << 20);
                });
        ints.release();
        assertThat(indices).allMatch(index -> ints.get(index) == 0);
    }

    @Property(seed = "4")
    void bitsActLikeASet(
            @ForAll @Size(max = 5) Set<@IntRange(max = 130) Integer> a,
            @ForAll @Size(max = 3) Set<@IntRange(max = 130) Integer> b) {
        Bits left = bits(a.stream());
        Bits right = bits(b.stream());
        Bits difference = bits(a.stream().filter(bit -> !b.contains(bit)));

        assertThat(left.stream().boxed().toList()).isEqualTo(a.stream().sorted().toList());
        assertThat(b)
                .allMatch(bit ->
                        left.has(bit) == a.contains(bit) && !left.without(bit).has(bit));
        assertThat(left.union(right)).isEqualTo(bits(Stream.concat(a.stream(), b.stream())));
        assertThat(left.minus(right)).isEqualTo(difference).hasSameHashCodeAs(difference);
        assertThat(left.equals(right)).isEqualTo(a.equals(b));
        assertThat(left.containsAll(right)).isEqualTo(a.containsAll(b));
        assertThat(left.intersects(right)).isEqualTo(!Collections.disjoint(a, b));
    }

    @Property(seed = "5")
    void byteStackPopsItsRangesInReverseAndAgainAfterATruncate(
            @ForAll @Size(max = 30) List<@IntRange(min = 4, max = ByteStack.PAGE_BYTES) Integer> sizes) {
        ByteStack stack = new ByteStack(pool);
        for (int i = 0; i < sizes.size(); i++) {
            int end = stack.push(sizes.get(i)) + sizes.get(i);
            Raw.setInt(stack.segment(), end - 4L, i);
        }
        long top = stack.mark();
        for (int round = 0; round < 2; round++, stack.truncate(top)) {
            for (int i = sizes.size() - 1; i >= 0; i--) {
                int end = stack.pop(sizes.get(i)) + sizes.get(i);
                assertThat(Raw.getInt(stack.segment(), end - 4L)).isEqualTo(i);
            }
        }
    }

    private static Bits bits(Stream<Integer> members) {
        return members.map(Bits.EMPTY::with).reduce(Bits.EMPTY, Bits::union);
    }

    private static SlabPool newPool() {
        return new SlabPool(Long.MAX_VALUE, _ -> new IllegalStateException());
    }
}
