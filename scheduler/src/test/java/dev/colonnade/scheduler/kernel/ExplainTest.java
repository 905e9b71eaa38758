package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.SystemBuilder;
import dev.colonnade.scheduler.Update;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** What is left to the lambda says where, why, and what to do. */
class ExplainTest {
    record Count(int n) {}

    record Named(String name) {}

    record Limit(int most) {}

    record Friend(Entity entity) {}

    private int calls;
    private volatile int shared;

    private static int factorial(int n) {
        return n <= 1 ? 1 : n * factorial(n - 1);
    }

    /** Returns what is said of a system after a frame over the counts from 1 to 100. */
    private static String explain(Consumer<SystemBuilder> system) {
        try (var world = World.create();
                var schedule = Schedule.builder(world).simd(Simd.OFF).build()) {
            world.resources().set(new Limit(5));
            for (int n = 1; n <= 100; n++) {
                world.spawn(new Count(n), new Named("n" + n), new Friend(Entity.NONE));
            }
            system.accept(schedule.system("subject").readsResource(Limit.class));
            schedule.step(1);
            return schedule.explain();
        }
    }

    private static String explainUpdate(Update.Of1<Count> body) {
        return explain(system -> system.update(Count.class, body));
    }

    @Test
    void aRefusalNamesTheMethodTheLineTheReasonAndARemedy() {
        int line = new Throwable().getStackTrace()[0].getLineNumber() + 1;
        Update.Of1<Count> body = (_, _) -> new Count(shared);
        assertThat(explainUpdate(body))
                .contains(
                        "not lifted: the lambda in ExplainTest.aRefusalNamesTheMethodTheLineTheReasonAndARemedy, line "
                                + line + ", reads the volatile field shared; copy it to a resource first");
    }

    @Test
    void aSideEffectOfEveryRowIsNotLifted() {
        IntUnaryOperator unknown = n -> n + 1;
        assertThat(explainUpdate((_, _) -> new Count(calls++))).contains("not lifted", "writes the field calls");
        assertThat(explainUpdate((_, _) -> new Count((int) (Math.random() * 9))))
                .contains("not lifted", "Math.random");
        assertThat(explainUpdate((_, _) -> new Count((int) System.nanoTime()))).contains("not lifted", "nanoTime");
        assertThat(explainUpdate((c, _) -> new Count(unknown.applyAsInt(c.n()))))
                .contains("not lifted", "applyAsInt");
        assertThat(explain(system -> system.update(Named.class, (_, _) -> new Named("other"))))
                .contains("not lifted", "changes the reference Named.name");
    }

    @Test
    void theReasonIsNotHiddenByAHarmlessCheckAfterIt() {
        class Limits {
            static final Limit USUAL = new Limit(5);
        }
        assertThat(explain(system -> system.forEach(
                        Count.class, (entity, _, frame) -> frame.commands().set(entity, Limits.USUAL))))
                .contains("not lifted", "issues a command for every row");
        assertThat(explain(system -> system.forEach(
                        Count.class, (entity, c, frame) -> frame.commands().set(entity, new Limit(100 / c.n())))))
                .contains("not lifted", "issues a command for every row");
    }

    @Test
    void theReasonIsNotHiddenByAHarmlessCheckBeforeIt() {
        assertThat(explainUpdate((c, _) -> new Count(100 / c.n() + shared))).contains("not lifted", "volatile");
    }

    @Test
    void anOrderedSystemSaysThatItsOrderIsTheReason() {
        assertThat(explain(system -> system.shuffled().forEach(Count.class, (_, _, _) -> {})))
                .contains("not lifted", "drop the order");
    }

    @Test
    void exitsAreListedWithTheRowsThatTookThem() {
        assertThat(explainUpdate((c, _) ->
                        new Count(c.n() < 100 ? c.n() : String.valueOf(c.n()).length())))
                .doesNotContain("not lifted")
                .contains("calls the lambda where", "String.valueOf", "for up to 1 of 100 rows");
        assertThat(explainUpdate((c, _) -> new Count(factorial(c.n())))).contains("ExplainTest.factorial", "recursive");
    }

    @Test
    void rollbackCopiesOnlyWhereARowsOwnValueCanFailACheck() {
        assertThat(explainUpdate((c, _) -> new Count(100 / c.n())))
                .contains("rollback copies Count;", "divides by zero");
        assertThat(explainUpdate((c, tick) ->
                        new Count(c.n() % tick.resource(Limit.class).most())))
                .contains("only in a run whose checks fail")
                .doesNotContain("calls the lambda");
        assertThat(explainUpdate((c, _) -> new Count(c.n() > 0 ? 100 / c.n() : 100 % Math.max(1, -c.n()))))
                .contains("cannot throw");
    }

    @Test
    void stagesAreShownInOrder() {
        assertThat(explain(system -> system.update(
                        Count.class,
                        Friend.class,
                        (c, friend, tick) -> tick.isAlive(friend.entity()) ? c : new Count(0))))
                .contains("stages: lookup, scalar");
    }

    @Test
    void aLoopWithTooManyPassesIsLeftToTheLambda() {
        assertThat(explainUpdate((c, _) -> {
                    int sum = 0;
                    for (int i = 0; i < 70_000; i++) {
                        sum += c.n();
                    }
                    return new Count(sum);
                }))
                .contains("over 65,536 passes");
    }
}
