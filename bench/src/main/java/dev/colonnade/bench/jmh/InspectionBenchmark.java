package dev.colonnade.bench.jmh;

import dev.colonnade.bench.jmh.Bodies.Position;
import java.util.concurrent.TimeUnit;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What being watched adds to a frame of 100 tiny systems. {@code stopped} follows a recording that has ended. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class InspectionBenchmark {
    public static class Watched extends Running {
        @Param({"off", "stopped", "timed", "recorded"})
        String watch = "";

        private @Nullable Recording recording;

        @Setup
        public void setUp() {
            start(10, 2);
            for (int i = 0; i < 100; i++) {
                schedule.system("system " + i)
                        .update(Position.class, (p, tick) -> new Position(p.x() + tick.dt(), p.y(), p.z()));
            }
            switch (watch) {
                case "off" -> {}
                case "timed" -> schedule.inspector().timeSystems();
                case "recorded" -> startRecording();
                case "stopped" -> {
                    startRecording();
                    frame();
                    stopRecording();
                }
                default -> throw new IllegalArgumentException("watch is off, stopped, timed or recorded, not " + watch);
            }
        }

        @TearDown
        public void stopRecording() {
            if (recording != null) {
                recording.close();
            }
        }

        private void startRecording() {
            recording = new Recording();
            recording.setToDisk(false);
            recording.start();
        }
    }

    @Benchmark
    public void frame(Watched state) {
        state.frame();
    }
}
