package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortLivedTest extends Scene {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8})
    void aFixedSystemSeesAOneFrameComponentOnceAtAnyHigherFrameRate(int framesPerStep) {
        world.define(
                Component.of(Mark.class).expiresAfterFrame(),
                Component.of(Hit.class).expiresAfterFrame());
        schedule.system("jump").in(Phase.FIXED_UPDATE).forEach(Mark.class, (_, _, _) -> log.add("jump"));
        schedule.system("flash").forEach(Hit.class, (_, _, _) -> log.add("flash"));
        Entity hero = world.spawn(new Mark(), new Hit(1));
        for (int frame = 0; frame < 3 * framesPerStep; frame++) {
            schedule.advance(0.25 / framesPerStep);
        }
        assertThat(log).containsExactlyInAnyOrder("jump", "flash");
        assertThat(world.componentsOf(hero)).isEmpty();
    }
}
