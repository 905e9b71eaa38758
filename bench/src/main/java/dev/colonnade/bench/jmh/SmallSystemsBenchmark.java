package dev.colonnade.bench.jmh;

import dev.colonnade.bench.jmh.Bodies.Position;
import dev.colonnade.bench.jmh.Bodies.Velocity;
import dev.colonnade.core.Component;
import dev.colonnade.core.FloatColumn;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Query;
import dev.colonnade.scheduler.SystemBuilder;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** What a system costs before it does any work: a frame of 100 systems of four forms, over 10 entities each. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 1, time = 10)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class SmallSystemsBenchmark {
    public static class Systems extends Running {
        @Setup
        public void setUp() {
            start(10, 2);
            for (int i = 0; i < 100; i++) {
                add(schedule.system("system " + i), i % 4);
            }
        }

        private static void add(SystemBuilder system, int form) {
            float[] shared = {1};
            FloatField x = Component.of(Position.class).floatField("x");
            switch (form) {
                case 0 ->
                    system.update(
                            Position.class,
                            Velocity.class,
                            (p, v, tick) -> new Position(p.x() + v.x() * tick.dt(), p.y(), p.z()));
                case 1 -> system.update(Velocity.class, (v, _) -> new Velocity(v.x() * shared[0], v.y(), v.z()));
                case 2 -> system.forEach(Position.class, (_, p, _) -> shared[0] += p.y());
                default ->
                    system.rollback(false).columns(Query.all().write(Position.class), (rows, frame) -> {
                        FloatColumn column = rows.write(x);
                        for (int row = 0; row < rows.size(); row++) {
                            column.set(row, column.get(row) - frame.dt());
                        }
                    });
            }
        }
    }

    @Benchmark
    public void frame(Systems state) {
        state.frame();
    }
}
