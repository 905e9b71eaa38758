package dev.colonnade.bench.soak;

import dev.colonnade.examples.cli.Positive;
import dev.colonnade.examples.cli.SimulationCommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Churns one large world for a time, and then many small ones, and fails if anything is wrong or has grown. */
@Command(
        name = "soak",
        description = "Churns worlds with every feature on, checks them, and fails if memory or threads grow.")
public final class SoakCommand extends SimulationCommand {
    private static final int FEWEST_ENTITIES = 50;

    /** The size of the worlds that run beside the large one. */
    private static final int MOST_SIDE_ENTITIES = 2000;

    /** An entity's row and edges, their copies in a checkpoint and a snapshot, and its lines in the ledger. */
    private static final long BYTES_PER_ENTITY = 1024;

    @Option(
            names = "--entities",
            paramLabel = "N",
            converter = Positive.class,
            description = "How many entities the large world keeps.")
    int entities = 1_000_000;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            converter = Positive.class,
            description = "How long to churn it, at least.")
    int seconds = 600;

    @Option(
            names = "--worlds",
            paramLabel = "N",
            converter = Positive.class,
            description = "How many small worlds to create and close afterwards.")
    int worlds = 10_000;

    @Override
    public Integer call() throws IOException, InterruptedException {
        checkSize("--entities", entities, BYTES_PER_ENTITY);
        if (entities < FEWEST_ENTITIES) {
            throw refusal("--entities must be at least " + FEWEST_ENTITIES);
        }
        PrintWriter out = out();
        try {
            churnOneWorld(out);
            churnManyWorlds(out);
            return ExitCode.OK;
        } catch (Broken e) {
            err().println("The soak failed: " + e.getMessage() + ".");
            return ExitCode.SOFTWARE;
        }
    }

    private void churnOneWorld(PrintWriter out) throws IOException, InterruptedException {
        out.printf(Locale.ROOT, "one world of %,d entities, on %d threads%n", entities, threads);
        int sideEntities = Math.min(entities, MOST_SIDE_ENTITIES);
        try (var colony = new Colony(entities, threads, seed);
                var swarm = new Swarm(sideEntities, seed);
                var outpost = new Outpost(sideEntities);
                var archive = new Archive(sideEntities)) {
            var cycle = new Cycle(colony, seed);
            var trend = new Trend(out, "seconds");
            long start = System.nanoTime();
            int cycles = 0;
            int sideRounds = 0;
            for (int reading = 1; reading <= Trend.READINGS; reading++) {
                Duration due = Duration.ofSeconds(seconds).multipliedBy(reading).dividedBy(Trend.READINGS);
                Duration elapsed;
                do {
                    long before = System.nanoTime();
                    cycle.run();
                    cycles++;
                    long after = System.nanoTime();
                    // A large world has few cycles, and a small leak shows only after many rounds.
                    do {
                        swarm.run();
                        outpost.run();
                        archive.run();
                        sideRounds++;
                    } while (System.nanoTime() - after < (after - before) / 4);
                    elapsed = Duration.ofNanos(System.nanoTime() - start);
                } while (elapsed.compareTo(due) < 0);
                trend.add(
                        elapsed.toSeconds(), Gauge.readAll(colony.world.stats().offHeapBytes()));
            }
            trend.requireLevel();
            out.printf(
                    Locale.ROOT,
                    "no fault and no growth in %,d cycles of churn, rewind, restore and shrink, and %,d rounds of shards and extensions%n%n",
                    cycles,
                    sideRounds);
        }
    }

    private void churnManyWorlds(PrintWriter out) throws IOException, InterruptedException {
        out.printf(Locale.ROOT, "%,d worlds with schedules, one after another%n", worlds);
        var trend = new Trend(out, "worlds");
        int done = 0;
        for (long reading = 1; reading <= Trend.READINGS; reading++) {
            for (; done < worlds * reading / Trend.READINGS; done++) {
                try (var colony = new Colony(FEWEST_ENTITIES, threads, seed + done)) {
                    new Churn(colony, seed + done).round();
                    Audit.of(colony);
                }
            }
            trend.add(done, Gauge.readAll(0));
        }
        trend.requireLevel();
        out.println("no fault and no growth");
    }
}
