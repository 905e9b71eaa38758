package dev.colonnade.core.system;

/** Derives unrelated seeds from a world's seed. */
public final class Seeds {
    private Seeds() {}

    public static long derive(long seed, String name) {
        long hash = mix(seed);
        for (int i = 0; i < name.length(); i++) {
            hash = mix(hash ^ name.charAt(i));
        }
        return hash;
    }

    public static long derive(long seed, long number) {
        return mix(seed ^ mix(number));
    }

    // The constants of SplitMix64.
    private static long mix(long value) {
        long x = value + 0x9E3779B97F4A7C15L;
        x = (x ^ (x >>> 30)) * 0xBF58476D1CE4E5B9L;
        x = (x ^ (x >>> 27)) * 0x94D049BB133111EBL;
        return x ^ (x >>> 31);
    }
}
