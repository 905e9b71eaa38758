package dev.colonnade.core.storage;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.type.ComponentType;
import java.util.List;
import java.util.function.DoubleToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a world that one shard holds. A <em>layer</em> is the cells with one coordinate along the last axis. A
 * shard owns consecutive layers, and its <em>window</em> adds the halo on both sides, where it has copies.
 */
public final class ShardRegion {
    /** Marks a read-only copy of another shard's entity. Only a grid and a lattice see those. */
    public record Copy() {}

    /** The field that places an entity along the last axis. */
    public record Position(ComponentType type, int leaf) {}

    /** The last axis. {@code scale} is layers per unit, and {@code layerOf} is negative for no layer. */
    public record Layers(int count, boolean wraps, double min, double scale, DoubleToIntFunction layerOf) {}

    public final int shard;
    public final int shards;
    public final ComponentType copy;

    /** Set by any thread whose search of the grid leaves the window. */
    public boolean overreached;

    private final double halo;
    private final long[] load;
    private @Nullable Layers layers;
    private List<Position> positions = List.of();
    private int[] borders = {};
    private int haloLayers;

    public ShardRegion(int shard, int shards, double halo, long[] load, ComponentType copy) {
        this.shard = shard;
        this.shards = shards;
        this.halo = halo;
        this.load = load;
        this.copy = copy;
    }

    public static ColonnadeException refusal(String what, String remedy) {
        return CoreError.NOT_SHARDABLE.because("A sharded world cannot " + what + ".", remedy);
    }

    /** Returns a handle that is never alive, for an entity that this shard does not hold. */
    public static long farHandle(int number) {
        return number + 1L;
    }

    public static boolean isFar(long handle) {
        return handle != 0 && handle >>> 32 == 0;
    }

    public ColonnadeException pastHalo(String what) {
        return refusal(
                what + " past its halo of " + halo,
                "Widen the halo to the furthest move in a step plus the furthest search.");
    }

    /** Draws the borders. A grid's halo gets a layer more than fits, for rounding. */
    public void cut(Layers axis, boolean continuous, List<Position> fields) {
        if (layers != null) {
            throw refusal("have a second grid or lattice", "Use one, and tell kinds apart by a field.");
        }
        double wanted = continuous ? Math.floor(halo * axis.scale + 0.02) + 1 : Math.ceil(halo);
        if (shards > 1 && Math.max(1, 2 * wanted) * shards > axis.count) {
            throw refusal(
                    "cut " + axis.count + " layers of cells into " + shards
                            + " regions, each at least twice as wide as the halo of " + (long) wanted + " layers",
                    "Use fewer shards, or a narrower halo.");
        }
        if (load.length != 0 && load.length != axis.count) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The load is of " + load.length + " layers, and the world has " + axis.count + ".",
                    "Build the grid or the lattice as it was when the load was taken.");
        }
        haloLayers = shards == 1 ? 0 : (int) wanted;
        borders = balance(axis.count, Math.max(1, 2 * haloLayers));
        positions = fields;
        layers = axis;
    }

    public Layers layers() {
        if (layers == null) {
            throw refusal("do without a grid or a lattice", "Build one after Shard.of, and before the first entity.");
        }
        return layers;
    }

    public List<Position> positions() {
        return positions;
    }

    /** Returns a shard's first layer, or after the last shard the number of layers. */
    public int border(int number) {
        return borders[number];
    }

    public int haloLayers() {
        return haloLayers;
    }

    public boolean owns(int number, int layer) {
        return layer >= borders[number] && layer < borders[number + 1];
    }

    /** Returns the first layer of a shard's window, from which it may run round the end of the axis. */
    public int windowStart(int number) {
        int start = borders[number] - haloLayers;
        return layers().wraps ? Math.floorMod(start, layers().count) : Math.max(0, start);
    }

    public int windowLayers(int number) {
        int end = borders[number + 1] + haloLayers;
        return layers().wraps
                ? end - borders[number] + haloLayers
                : Math.min(end, layers().count) - windowStart(number);
    }

    public boolean isInWindow(int number, int layer) {
        return Math.floorMod(layer - windowStart(number), layers().count) < windowLayers(number);
    }

    /** Returns the other shards whose regions touch this one. No window reaches further. */
    public int[] neighbours() {
        return IntStream.of(shard - 1, shard + 1)
                .map(other -> layers().wraps ? Math.floorMod(other, shards) : other)
                .filter(other -> other >= 0 && other < shards && other != shard)
                .distinct()
                .toArray();
    }

    private int[] balance(int count, int narrowest) {
        long total = LongStream.of(load).sum();
        int[] cuts = new int[shards + 1];
        long below = 0;
        for (int number = 1, layer = 0; number < shards; number++) {
            while (total > 0 && layer < count && (below + load[layer] / 2.0) * shards < (double) total * number) {
                below += load[layer++];
            }
            long ideal = total > 0 ? layer : (long) count * number / shards;
            cuts[number] = Math.clamp(ideal, cuts[number - 1] + narrowest, count - (shards - number) * narrowest);
        }
        cuts[shards] = count;
        return cuts;
    }
}
