package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Body;
import dev.colonnade.core.ModelTypes.Fuse;
import dev.colonnade.core.ModelTypes.Loadout;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Stunned;
import dev.colonnade.core.ModelTypes.Tag;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the calls that may find nothing to do return. */
class OutcomesTest extends WorldFixture {
    @Test
    void cuttingAnEdgeSaysWhetherThereWasOne() {
        Entity source = world.spawn();
        Entity target = world.spawn();
        Edges likes = world.edges(Relation.of("likes"));
        likes.relate(source, target);
        world.hierarchy().attach(source, target);

        assertThat(List.of(likes.unrelate(source), likes.unrelate(source))).containsExactly(true, false);
        assertThat(List.of(world.hierarchy().detach(source), world.hierarchy().detach(source)))
                .containsExactly(true, false);
    }

    @Test
    void removingSaysWhetherAnythingWasThere() {
        Entity entity = world.spawn(new Point(0, 0), new Tag(), new Stunned());
        for (Class<?> type : List.of(Body.class, Tag.class, Stunned.class)) {
            assertThat(List.of(world.remove(entity, type), world.remove(entity, type)))
                    .containsExactly(true, false);
        }
    }

    @Test
    void entityHasABundleIfItHasEveryMemberThatIsNotOptional() {
        assertThat(world.has(world.spawn(new Tag(), new Fuse((byte) 1)), Loadout.class))
                .isTrue();
        assertThat(world.has(world.spawn(new Tag(), new Stunned()), Loadout.class))
                .isFalse();
    }
}
