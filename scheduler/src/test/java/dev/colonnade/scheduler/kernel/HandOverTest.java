package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.kernel.Samples.Mode;
import dev.colonnade.scheduler.kernel.Samples.Narrow;
import dev.colonnade.scheduler.kernel.Samples.Vec;
import dev.colonnade.scheduler.kernel.Samples.Wide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A loop takes over only when it allocates nothing, so these also show that no operation boxes once compiled. */
@Timeout(60)
class HandOverTest {
    private static void assertHandsOver(Oracle oracle) throws InterruptedException {
        SystemKernel kernel = oracle.kernel(Simd.AUTO);
        assumeTrue(kernel.whyNoSimd().isEmpty(), "needs a JVM with SIMD");
        oracle.assertAgrees("cold", kernel, 0);
        assertThat(kernel.describe()).contains("scalar until");
        while (kernel.describe().contains("scalar until")) {
            Thread.sleep(10);
            kernel.prepare(oracle.tick(), 0, 100_000);
        }
        assertThat(kernel.describe()).isEqualTo("SIMD");
        for (int seed = 0; seed < 50; seed++) {
            oracle.assertAgrees("compiled", kernel, seed);
        }
    }

    @Test
    void aHotLoopOverNarrowFieldsBecomesSimd() throws InterruptedException {
        assertHandsOver(Oracle.of(
                Narrow.class,
                (a, tick) -> new Narrow(
                        a.z() && tick.dt() > 0 ? Math.min(a.f(), a.v().x()) : Math.abs(-a.f()) + tick.randomFloat(),
                        a.i() / 7 + (int) a.f() + (a.i() >> a.b()),
                        a.f() < a.i() || a.m() == Mode.RUN,
                        (byte) (a.b() + 1),
                        (short) Math.max(a.s(), a.c()),
                        (char) a.i(),
                        a.z() ? Mode.IDLE : a.m(),
                        new Vec(Math.fma(a.f(), a.f(), 1), a.v().y() / a.f()))));
    }

    @Test
    void aHotLoopThatMixesWidthsBecomesSimd() throws InterruptedException {
        assertHandsOver(Oracle.of(Wide.class, (a, tick) -> {
            Narrow n = a.n();
            return new Wide(
                    n.z() ? Math.sqrt(a.d()) + a.l() : Math.max(a.d(), n.f()),
                    Math.abs(a.l()) / 10 + (long) a.d() + Math.min(a.l() >> n.i(), 5),
                    new Narrow(
                            (float) a.l(),
                            tick.randomInt(6),
                            a.d() > 0 && n.f() > 0,
                            (byte) a.l(),
                            (short) a.d(),
                            n.c(),
                            n.m(),
                            n.v()));
        }));
    }

    @Test
    void theSwitchKeepsAHotSystemScalar() {
        Oracle oracle = Oracle.of(Vec.class, (v, _) -> v.times(2));
        SystemKernel kernel = oracle.kernel(Simd.OFF);
        kernel.prepare(oracle.tick(), 0, 10_000_000);
        assertThat(kernel.describe())
                .isEqualTo("lifted, scalar: SIMD is off because the schedule was built with Simd.OFF");
    }
}
