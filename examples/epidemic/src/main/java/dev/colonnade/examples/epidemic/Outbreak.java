package dev.colonnade.examples.epidemic;

/** How an epidemic went, as one run of a sweep. */
public record Outbreak(long days, int peakInfectious, double everInfected, String state) {
    /** A smaller population gets the room of this one. */
    public static final int FEWEST_AGENTS = 100;

    /** Beyond it, an agent would have to infect more neighbours in a day than it has. */
    public static final int MOST_R0 = 30;

    /** An agent's row, its entry in the grid, its part of the checkpoint, and room for its events. */
    public static final long BYTES_PER_AGENT = 128;

    /** What to simulate. With {@code mixed}, contacts come from the whole population and there is no lockdown. */
    public record Setting(int agents, double r0, boolean mixed, int mostDays) {}

    /** Runs an epidemic to its end, on this thread alone. */
    public static Outbreak simulate(Setting setting, long seed) {
        try (var epidemic = new Epidemic(new Scenario(setting.agents(), setting.r0(), setting.mixed(), seed), 1)) {
            int peak = 0;
            Epidemic.Day day;
            do {
                day = epidemic.nextDay();
                peak = Math.max(peak, day.census().infectious());
            } while (day.number() < setting.mostDays() && !day.census().isOver());
            return new Outbreak(day.number(), peak, day.census().everInfected(), epidemic.checksum());
        }
    }
}
