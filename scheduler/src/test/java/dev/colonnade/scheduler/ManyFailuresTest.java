package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.CoreError;
import org.junit.jupiter.api.Test;

/** One mistake, repeated for every entity, gives an error of bounded size. */
class ManyFailuresTest extends Scene {
    @Test
    void errorKeepsTheFirstHundredFailedCommandsAndAllAreTried() {
        world.spawnMany(300, Count.class, Count::new);
        schedule.system("order").forEach((entity, frame) -> {
            frame.commands().run(_ -> failIf(true));
            frame.commands().despawn(entity);
        });
        assertThat(refused(CoreError.COMMAND_FAILED, this::frame).getSuppressed())
                .hasSize(99);
        assertThat(world.stats().entities()).isZero();
    }

    @Test
    void errorKeepsTheFirstHundredFailedHooksAndAllAreFired() {
        world.spawnMany(300, Count.class, Count::new);
        world.hooks().onDespawn(Count.class, (_, count) -> failIf(log.add("" + count)));
        assertThat(refused(CoreError.HOOK_FAILED, world::clear).getSuppressed()).hasSize(99);
        assertThat(log).hasSize(300);
    }
}
