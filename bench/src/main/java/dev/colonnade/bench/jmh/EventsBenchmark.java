package dev.colonnade.bench.jmh;

import dev.colonnade.core.Entity;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** 1,000,000 events, written by one system and read by the next. A score is one event. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class EventsBenchmark {
    private static final int EVENTS = 1_000_000;

    record Hit(Entity target, float damage) {}

    public static class WriterAndReader extends Running {
        long sum;

        @Setup
        public void setUp() {
            start(0, 1);
            schedule.system("write").run(frame -> {
                for (int i = 0; i < EVENTS; i++) {
                    frame.emit(new Hit(Entity.fromLong(i), i));
                }
            });
            schedule.system("read")
                    .readsEvents(Hit.class)
                    .run(frame -> frame.events(Hit.class)
                            .forEach(hit -> sum += hit.target().index() + (long) hit.damage()));
        }
    }

    @Benchmark
    @OperationsPerInvocation(EVENTS)
    public long writeAndRead(WriterAndReader state) {
        state.frame();
        return state.sum;
    }
}
