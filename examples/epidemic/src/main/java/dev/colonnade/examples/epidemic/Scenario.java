package dev.colonnade.examples.epidemic;

/** What to simulate. With {@code mixed}, contacts come from the whole population and there is no lockdown. */
record Scenario(int agents, double r0, boolean mixed, long seed) {
    static final float DAYS_EXPOSED = 3;
    static final float DAYS_INFECTIOUS = 5;

    float side() {
        return (float) Math.sqrt(Math.max(agents, Outbreak.FEWEST_AGENTS));
    }

    /** One agent in ten thousand, and enough that the disease seldom dies out by chance. */
    int firstCases() {
        return Math.max(10, agents / 10_000);
    }

    /** Returns the mean number of others that an infectious agent passes the disease to in a day, if they can catch it. */
    double contactsPerDay() {
        return r0 / DAYS_INFECTIOUS;
    }
}
