package dev.colonnade.spark;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

class ShardProperties {
    @Property(tries = 3, seed = "1", shrinking = ShrinkingMode.OFF)
    void shardsOverAGridGiveTheBitsOfOneWorld(@ForAll long seed, @ForAll @IntRange(min = 150, max = 300) int agents) {
        assertSameAtAnyCount(new Brawl(agents, true), seed);
        assertSameAtAnyCount(new Brawl(agents / 8, false), seed);
    }

    @Property(tries = 4, seed = "1", shrinking = ShrinkingMode.OFF)
    void shardsOverALatticeGiveTheBitsOfOneWorld(@ForAll boolean wraps, @ForAll boolean solid) {
        assertSameAtAnyCount(new Pasture(150, wraps, solid), 1);
    }

    private static void assertSameAtAnyCount(ShardedModel model, long seed) {
        Shards run = Shards.of(model).seed(seed).steps(8);
        ShardResult whole = run.runWhole();
        for (int shards : new int[] {1, 2, 3, 7}) {
            ShardResult sharded = run.threads(shards == 3 ? 2 : 1).runLocally(shards);
            assertThat(sharded.entities()).as("%d shards", shards).isEqualTo(whole.entities());
            assertThat(sharded.checksum()).as("%d shards", shards).isEqualTo(whole.checksum());
        }
    }
}
