package dev.colonnade.scheduler.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DrawsTest {
    private static final long KEY = 0x0123_4567_89AB_CDEFL;

    /** The three lines for threefry4x32 with 13 rounds in Random123's kat_vectors. */
    @Test
    void theGeneratorGivesItsPublishedAnswers() {
        assertThat(new Threefry(0, 0, 0, 0).encrypt(0, 0, 0, 0))
                .isEqualTo(new Threefry(0x531c7e4f, 0x39491ee5, 0x2c855a92, 0x3d6abf9a));
        assertThat(new Threefry(-1, -1, -1, -1).encrypt(-1, -1, -1, -1))
                .isEqualTo(new Threefry(0xc4189358, 0x1c9cc83a, 0xd5881c67, 0x6a0a89e0));
        assertThat(new Threefry(0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344)
                        .encrypt(0xa4093822, 0x299f31d0, 0x082efa98, 0xec4e6c89))
                .isEqualTo(new Threefry(0x4aa71d8f, 0x734738c2, 0x431fc6a8, 0xae6debf1));
    }

    @Test
    void fourConsecutiveDrawsAreTheWordsOfOneBlock() {
        Threefry block = new Threefry(77, 0, 2, 0).encrypt(0x89ABCDEF, 0x01234567, 0, 0);
        assertThat(IntStream.range(8, 12).map(draw -> Draws.bits(KEY, 77, draw)))
                .containsExactly(block.a(), block.b(), block.c(), block.d());
    }

    /** With one shared cycle of 32-bit numbers, about 500 of these two million pairs would occur twice. */
    @Test
    void noEntityRepeatsAPartOfAnothersSequence() {
        int draws = 100;
        long[] pairs = new long[20_000 * draws];
        for (int i = 0; i < pairs.length; i++) {
            long first = Draws.bits(KEY, i / draws, i % draws);
            pairs[i] = (first << 32) | Integer.toUnsignedLong(Draws.bits(KEY, i / draws, i % draws + 1));
        }
        Arrays.sort(pairs);
        assertThat(IntStream.range(1, pairs.length).filter(i -> pairs[i] == pairs[i - 1]))
                .isEmpty();
    }

    @Test
    void aBoundedNumberIsTheHighHalfOfTheProduct() {
        var random = new Random(1);
        int[] edges = {1, 2, 0xFFFF, 0x10000, 0x10001, 0x7FFF0000, Integer.MAX_VALUE};
        for (int bound : IntStream.concat(IntStream.of(edges), random.ints(200, 1, Integer.MAX_VALUE))
                .toArray()) {
            assertEquals(0, Draws.toInt(0, bound));
            assertEquals(bound - 1, Draws.toInt(-1, bound));
            for (int bits : random.ints(200).toArray()) {
                assertEquals((Integer.toUnsignedLong(bits) * bound) >>> 32, Draws.toInt(bits, bound));
            }
        }
    }

    @Test
    void theCacheNeverChangesANumber() {
        var random = new Random(2);
        var cache = new DrawCache();
        assertEquals(Draws.bits(0, 0, 0), cache.bits(0, 0, 0));
        for (int i = 0; i < 10_000; i++) {
            long key = random.nextLong(2) << 40;
            int entity = random.nextInt(-1, 1);
            int draw = random.nextInt(-4, 8);
            assertEquals(Draws.bits(key, entity, draw), cache.bits(key, entity, draw));
        }
    }
}
