package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.Update;
import dev.colonnade.scheduler.kernel.LiftingTest.Named;
import dev.colonnade.scheduler.kernel.Samples.Vec;
import org.junit.jupiter.api.Test;

/** What does not lift says where and why. */
class RefusalTest {
    record Count(int n) {}

    record Positive(int n) {
        Positive {
            if (n < 0) {
                throw new IllegalArgumentException();
            }
        }
    }

    static class Base {
        int next(int n) {
            return n + 1;
        }
    }

    private int calls;
    private volatile int shared;

    private static int factorial(int n) {
        return n <= 1 ? 1 : n * factorial(n - 1);
    }

    private static int sum(int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) {
            sum += i;
        }
        return sum;
    }

    private static void assertRefused(Oracle oracle, String... words) {
        SystemKernel kernel = oracle.kernel(Simd.EAGER);
        assertThat(kernel.lifted()).isFalse();
        assertThat(kernel.describe()).startsWith("not lifted: ").contains(words);
        assertThat(kernel.whyNoSimd().orElseThrow()).contains(words);
    }

    private static void assertRefused(Update.Of1<Count> lambda, String... words) {
        assertRefused(Oracle.of(Count.class, lambda), words);
    }

    @Test
    void aRefusalNamesTheMethodTheLineAndTheReason() {
        int line = new Throwable().getStackTrace()[0].getLineNumber() + 1;
        Update.Of1<Vec> wave = (v, _) -> new Vec((float) Math.sin(v.x()), 0);
        assertRefused(
                Oracle.of(Vec.class, wave),
                "the lambda in RefusalTest.aRefusalNamesTheMethodTheLineAndTheReason, line " + line
                        + ", applies Math.sin");
    }

    @Test
    void whatCanThrowIsRefused() {
        assertRefused((c, _) -> new Count(100 / c.n()), "divides");
        assertRefused((c, _) -> new Count(Math.addExact(c.n(), 1)), "RefusalTest", "can throw ArithmeticException");
        assertRefused((c, _) -> new Count(Math.clamp(1, 0, c.n())), "Math.clamp");
        assertRefused((c, _) -> new Count((int) Math.clamp((float) c.n(), 0f, -0f)), "Math.clamp");
        assertRefused((_, tick) -> new Count(tick.randomInt(0)), "positive constant");
        assertRefused((c, _) -> c.n() > 0 ? c : null, "not known");
        assertRefused(Oracle.of(Positive.class, (p, _) -> p), "constructor of RefusalTest$Positive", "can throw");
    }

    @Test
    void aDivisionWhoseResultIsUnusedIsStillRefused() {
        assertRefused(
                (c, _) -> {
                    int _ = 1 / c.n();
                    return c;
                },
                "divides");
    }

    @Test
    void sideEffectsAreRefused() {
        assertRefused((_, _) -> new Count(calls++), "writes the field calls");
        assertRefused((_, _) -> new Count(shared), "volatile");
        assertRefused((_, _) -> new Count((int) (Math.random() * 9)), "Math.random");
        assertRefused((_, _) -> new Count((int) System.nanoTime()), "System.nanoTime");
    }

    @Test
    void codeWithoutAFixedShapeIsRefused() {
        Base base = new Base();
        int[] table = {1, 2};
        assertRefused((c, _) -> new Count(sum(c.n())), "RefusalTest.sum, line", "has a loop");
        assertRefused((c, _) -> new Count(factorial(c.n())), "RefusalTest.factorial", "recursive");
        assertRefused((c, _) -> new Count(base.next(c.n())), "can be overridden");
        assertRefused((c, _) -> new Count(table[c.n() & 1]), "array");
    }

    @Test
    void referencesCannotBeChangedOrLookedAt() {
        assertRefused(
                Oracle.of(Named.class, (n, _) -> new Named("other", n.count())), "changes the reference Named.name");
        assertRefused(Oracle.of(Named.class, (n, _) -> new Named(n.name(), n.name() == null ? 0 : 1)), "Named.name");
    }

    @Test
    void anUndeclaredResourceIsRefused() {
        assertRefused((_, tick) -> tick.resource(Count.class), "Count without declaring it");
    }
}
