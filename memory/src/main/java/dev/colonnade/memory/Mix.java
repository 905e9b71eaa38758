package dev.colonnade.memory;

/** Scrambles numbers, so that related ones give unrelated results. */
public final class Mix {
    private Mix() {}

    /** Returns a number that no other argument gives. The constants are those of SplitMix64. */
    public static long of(long value) {
        long x = value + 0x9E3779B97F4A7C15L;
        x = (x ^ (x >>> 30)) * 0xBF58476D1CE4E5B9L;
        x = (x ^ (x >>> 27)) * 0x94D049BB133111EBL;
        return x ^ (x >>> 31);
    }

    public static long of(long seed, long number) {
        return of(seed ^ of(number));
    }

    public static long of(long seed, String name) {
        long hash = of(seed);
        for (int i = 0; i < name.length(); i++) {
            hash = of(hash ^ name.charAt(i));
        }
        return hash;
    }
}
