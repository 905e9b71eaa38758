package dev.colonnade.core.spatial;

import dev.colonnade.core.storage.ShardRegion;
import org.jspecify.annotations.Nullable;

/**
 * The cells that a grid has memory for: all of them, or those of a shard's window. They keep their order, and are
 * numbered without gaps: first those below {@code low}, where a window runs round the axis, then {@code count} from
 * {@code first} on.
 */
public record CellWindow(
        int low, int first, int count, @Nullable ShardRegion region) {
    static CellWindow of(@Nullable ShardRegion region, int cells) {
        if (region == null || region.shards == 1) {
            return new CellWindow(0, 0, cells, null);
        }
        int layer = cells / region.layers().count();
        int first = region.windowStart(region.shard) * layer;
        int end = first + region.windowLayers(region.shard) * layer;
        return new CellWindow(Math.max(0, end - cells), first, Math.min(end, cells) - first, region);
    }

    int size() {
        return low + count;
    }

    /** Returns a cell's number in the window, or {@link #size} if it is outside. */
    int find(int cell) {
        return cell < low ? cell : cell >= first && cell - first < count ? low + cell - first : size();
    }

    /** Returns the number of the first of some cells along x that are to be searched. Outside, the search has overreached. */
    public int search(int cell) {
        if (region == null) {
            return cell;
        }
        int found = find(cell);
        if (found == size()) {
            region.overreached = true;
            return 0;
        }
        return found;
    }
}
