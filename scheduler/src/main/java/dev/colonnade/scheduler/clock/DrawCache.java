package dev.colonnade.scheduler.clock;

/** One thread's latest block of random bits, kept so that four consecutive draws compute it once. */
public final class DrawCache {
    private static final int NO_BLOCK = -1;

    private long key;
    private int entityIndex;
    private int number = NO_BLOCK;
    // Holding the block as an object would allocate it.
    private int a;
    private int b;
    private int c;
    private int d;

    /** Returns the same as {@link Draws#bits}. */
    public int bits(long key, int entityIndex, int draw) {
        int number = Draws.blockOf(draw);
        if (entityIndex != this.entityIndex || number != this.number || key != this.key) {
            Threefry block = Draws.block(key, entityIndex, number);
            a = block.a();
            b = block.b();
            c = block.c();
            d = block.d();
            this.key = key;
            this.entityIndex = entityIndex;
            this.number = number;
        }
        return Draws.pick(draw, a, b, c, d);
    }
}
