package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Grid;
import org.junit.jupiter.api.Test;

class GridRollbackTest extends Scene {
    @Test
    void gridThatAFailedSystemRebuiltRefusesSearches() {
        record Place(float x, float y) {}
        var place = Component.of(Place.class);
        Grid grid = Grid.builder(world)
                .axis(place.floatField("x"), 0, 9)
                .axis(place.floatField("y"), 0, 9)
                .cellSize(1)
                .build();
        var entity = world.spawn(new Place(1, 1));
        schedule.system("teleport").run(frame -> {
            frame.set(entity, new Place(8, 8));
            grid.rebuild(frame.select(ALL));
            failIf(true);
        });
        failedFrame();
        assertThat(refused(CoreError.EXPIRED, () -> grid.cursor().within(8, 8, 1)))
                .hasMessageContaining("failed");
    }
}
