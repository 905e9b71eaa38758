package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class FusionProperties {
    record A(int value) {}

    record B(int value) {}

    record Marked() {}

    record Bias(int value) {}

    @Property(tries = 25, seed = "1")
    void fusionShowsInNoValueAndNoChange(
            @ForAll @Size(min = 2, max = 7) List<@IntRange(max = 10) Integer> systems,
            @ForAll @IntRange(min = 1, max = 2) int threads) {
        assertThat(history(systems, true, threads)).isEqualTo(history(systems, false, 1));
    }

    /** Returns every change that a watcher sees, and every failure, over some frames. */
    private static List<Object> history(List<Integer> systems, boolean fusion, int threads) {
        List<Object> history = new ArrayList<>();
        try (var world = World.builder().seed(1).build();
                var schedule = Schedule.builder(world)
                        .threads(threads)
                        .simd(Simd.OFF)
                        .fusion(fusion)
                        .build()) {
            for (int i = 0; i < 4500; i++) {
                Entity entity = i % 50 == 0 ? world.spawn(new A(i)) : world.spawn(new A(i), new B(-i));
                if (i % 31 == 0) {
                    world.set(entity, new Marked());
                }
            }
            for (int i = 0; i < systems.size(); i++) {
                add(schedule, "system " + i, systems.get(i));
            }
            schedule.system("watch")
                    .priority(100)
                    .where(Query.all().changed(A.class, B.class))
                    .forEach(A.class, (entity, a, _) -> history.add(List.of(entity, a, world.find(entity, B.class))));
            for (int frame = 0; frame < 5; frame++) {
                if (frame == 2) {
                    world.resources().set(new Bias(5));
                }
                try {
                    schedule.step(1);
                } catch (ColonnadeException e) {
                    // The JIT drops the message of an exception that is thrown often.
                    history.add(e.getMessage().replace(": / by zero", ""));
                }
            }
        }
        return history;
    }

    private static void add(Schedule schedule, String name, int kind) {
        var system = schedule.system(name);
        switch (kind) {
            case 0 ->
                system.update(A.class, B.class, (a, b, _) -> b.value() % 7 == 0 ? new A(a.value() + b.value()) : a);
            case 1 -> system.update(B.class, A.class, (b, a, _) -> a.value() % 5 == 0 ? new B(b.value() * 3 + 1) : b);
            case 2 -> system.where(Query.all().with(Marked.class)).update(A.class, (a, _) -> new A(a.value() ^ 21));
            case 3 -> system.where(Query.all().changed(A.class)).update(B.class, (b, _) -> new B(b.value() + 1));
            case 4 -> system.where(Query.all().changed(B.class)).update(A.class, (a, _) -> new A(a.value() - 2));
            case 5 -> system.update(A.class, (a, tick) -> tick.randomInt(9) == 0 ? new A(a.value() + 1) : a);
            case 6 -> system.runIf(world -> sum(world) % 2 == 0).update(B.class, (b, _) -> new B(b.value() - 3));
            // It sometimes fails.
            case 7 -> system.update(B.class, A.class, (b, a, _) -> new B(b.value() + 100 / (a.value() - 4400)));
            // Fails until the resource is there.
            case 8 ->
                system.readsResource(Bias.class)
                        .update(
                                A.class,
                                (a, t) ->
                                        new A(a.value() + t.resource(Bias.class).value()));
            case 9 -> system.runIf(_ -> false).update(A.class, (_, _) -> new A(0));
            default -> system.where(Query.all().without(B.class)).update(A.class, (a, _) -> new A(-a.value()));
        }
    }

    private static int sum(World world) {
        int[] sum = {0};
        world.select(Query.all()).forEach(A.class, (_, a) -> sum[0] += a.value());
        return sum[0];
    }
}
