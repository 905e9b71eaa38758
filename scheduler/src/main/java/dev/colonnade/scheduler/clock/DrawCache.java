package dev.colonnade.scheduler.clock;

/** One thread's latest block of random bits, kept so that four consecutive draws compute it once. */
public final class DrawCache {
    private static final int NO_BLOCK = -1;

    private long key;
    private long entity;
    private int number = NO_BLOCK;
    // Holding the block as an object would allocate it.
    private int a;
    private int b;
    private int c;
    private int d;

    /** Returns the same as {@link Draws#bits}. */
    public int bits(long key, long entity, int draw) {
        int number = Draws.blockOf(draw);
        if (entity != this.entity || number != this.number || key != this.key) {
            Threefry block = Draws.block(key, (int) entity, (int) (entity >>> 32), number);
            a = block.a();
            b = block.b();
            c = block.c();
            d = block.d();
            this.key = key;
            this.entity = entity;
            this.number = number;
        }
        return Draws.pick(draw, a, b, c, d);
    }
}
