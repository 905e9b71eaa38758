package dev.colonnade.scheduler.clock;

/**
 * Four 32-bit words: a counter, a key or a block of random bits of Threefry-4x32-13, the counter-based generator of
 * Salmon, Moraes, Dror and Shaw. It has no loops or arrays, because the lifter inlines it.
 */
record Threefry(int a, int b, int c, int d) {
    private static final int KEY_PARITY = 0x1BD11BDA;

    /** Returns the random bits of this counter under a key. */
    Threefry encrypt(int k0, int k1, int k2, int k3) {
        int k4 = KEY_PARITY ^ k0 ^ k1 ^ k2 ^ k3;
        return plus(k0, k1, k2, k3)
                .round(10, 26)
                .round(11, 21)
                .round(13, 27)
                .round(23, 5)
                .plus(k1, k2, k3, k4 + 1)
                .round(6, 20)
                .round(17, 11)
                .round(25, 10)
                .round(18, 20)
                .plus(k2, k3, k4, k0 + 2)
                .round(10, 26)
                .round(11, 21)
                .round(13, 27)
                .round(23, 5)
                .plus(k3, k4, k0, k1 + 3)
                .round(6, 20)
                .swapped();
    }

    private Threefry plus(int toA, int toB, int toC, int toD) {
        return new Threefry(a + toA, b + toB, c + toC, d + toD);
    }

    // Mixes a with b and c with d, then swaps b and d so that the next round mixes the other pairs.
    private Threefry round(int rotateB, int rotateD) {
        int sumAb = a + b;
        int sumCd = c + d;
        return new Threefry(
                sumAb, Integer.rotateLeft(d, rotateD) ^ sumCd, sumCd, Integer.rotateLeft(b, rotateB) ^ sumAb);
    }

    // An odd number of rounds leaves b and d swapped.
    private Threefry swapped() {
        return new Threefry(a, d, c, b);
    }
}
