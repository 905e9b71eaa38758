package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.scheduler.ForEach;
import dev.colonnade.scheduler.Update;
import dev.colonnade.scheduler.kernel.Samples.Boost;
import dev.colonnade.scheduler.kernel.Samples.Peer;
import dev.colonnade.scheduler.kernel.Samples.Ping;
import dev.colonnade.scheduler.kernel.Samples.Vec;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** The comparison that the other tests rely on can pass, and can fail. */
class TwinsTest {
    @Test
    void arithmeticRunsAsVectorCodeAndAgrees() {
        Update.Of2<Vec, Peer> body = (v, peer, tick) -> v.plus(peer.n().v().times(tick.dt() * tick.randomFloat()));
        Twins.Outcome outcome = Twins.of(body, Vec.class, Peer.class).assertLifts();
        assertThat(outcome.failed()).isFalse();
        assertThat(outcome.explanations().stream().anyMatch(text -> text.contains("; SIMD")))
                .isEqualTo(ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent());
    }

    @Test
    void aLambdaThatThrowsAgreesWithItself() {
        Update.Of1<Boost> body = (boost, _) -> new Boost(1, 100 / boost.turns());
        assertThat(Twins.of(body, Boost.class).assertSame().failed()).isTrue();
    }

    @Test
    void theSignOfZeroIsADifference() {
        assertDiffers("-0.0", twin -> (Update.Of1<Vec>) (_, _) -> new Vec(twin == 0 ? 0f : -0f, 1));
    }

    @Test
    void anotherMessageIsADifference() {
        assertDiffers("twin 1", twin -> (Update.Of1<Vec>) (_, _) -> {
            throw new IllegalStateException("twin " + twin);
        });
    }

    @Test
    void anotherOrderOfEventsIsADifference() {
        assertDiffers("Ping", twin -> (ForEach.Of1<Vec>) (entity, _, frame) -> {
            frame.emit(new Ping(entity, 0, twin));
            frame.emit(new Ping(entity, 0, 1 - twin));
        });
    }

    /** The first world, which is the lambda's, gets twin 0 and the others twin 1. */
    private static void assertDiffers(String sign, IntFunction<Object> body) {
        int[] worlds = {0};
        Twins twins = Twins.capturing(_ -> body.apply(Math.min(worlds[0]++, 1)), Vec.class)
                .comparingEvents(Ping.class);
        assertThatThrownBy(twins::assertSame).hasMessageContainingAll("the lambda gives", sign);
    }
}
