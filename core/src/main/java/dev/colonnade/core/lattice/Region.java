package dev.colonnade.core.lattice;

import dev.colonnade.core.Coordinates;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Neighbourhood;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.InlineBarrier;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** A neighbourhood. It is walked as runs of cells with consecutive numbers, whose bits are read many at a time. */
public final class Region implements Neighbourhood {
    /** What is done with each run. It returns the next run's total. */
    private interface RunAction {
        int apply(int total, int from, int to);
    }

    // These take a region apart and return a number, so that the caller's region and result need not be allocated.
    private static final MethodHandle DRAW = InlineBarrier.neverInlined(MethodHandles.lookup(), "drawCell");
    private static final MethodHandle FIND = InlineBarrier.neverInlined(MethodHandles.lookup(), "findAgent");
    private static final MethodHandle COUNT = InlineBarrier.neverInlined(MethodHandles.lookup(), "countAgents");

    private final DenseLattice lattice;
    private final int x;
    private final int y;
    private final int z;
    private final int radius;
    private final boolean diamond;
    private final boolean hasCentre;
    private final int plane;

    /** The centre is inside the lattice. */
    Region(DenseLattice lattice, int x, int y, int z, int radius, boolean diamond, boolean hasCentre, int plane) {
        this.lattice = lattice;
        this.x = x;
        this.y = y;
        this.z = z;
        this.radius = radius;
        this.diamond = diamond;
        this.hasCentre = hasCentre;
        this.plane = plane;
    }

    @Override
    public Neighbourhood withCentre() {
        return new Region(lattice, x, y, z, radius, diamond, true, plane);
    }

    @Override
    public Neighbourhood only(Enum<?> kind) {
        return new Region(lattice, x, y, z, radius, diamond, hasCentre, lattice.planeOf(kind));
    }

    @Override
    public int count() {
        try {
            return (int) COUNT.invokeExact(lattice, x, y, z, radius, diamond, hasCentre, plane);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    @SuppressWarnings("UnusedMethod") // Called through COUNT.
    private static int countAgents(
            DenseLattice lattice, int x, int y, int z, int radius, boolean diamond, boolean hasCentre, int plane) {
        Occupancy agents = lattice.agents();
        LatticeShape shape = lattice.shape;
        int centre = shape.number(x, y, z);
        if (radius == 0) {
            return hasCentre ? agents.countAt(plane, centre) : 0;
        }
        int own = hasCentre ? 0 : agents.countAt(plane, centre);
        int firstX = shape.x().first(x, radius);
        int firstY = shape.y().first(y, radius);
        int width = shape.x().last(x, radius) - firstX + 1;
        int height = shape.y().last(y, radius) - firstY + 1;
        boolean isRectangle = !diamond
                && shape.z().size() == 1
                && shape.x().holds(x + firstX, width)
                && shape.y().holds(y + firstY, height);
        if (isRectangle && width <= CellBits.SPAN && !agents.hasSharedCells()) {
            int line = shape.x().size();
            return agents.bits.count(plane, centre + firstY * line + firstX, width, height, line) - own;
        }
        Region region = new Region(lattice, x, y, z, radius, diamond, hasCentre, plane);
        return region.walk(-own, (total, from, to) -> total + agents.count(plane, from, to));
    }

    @Override
    public List<Entity> agents() {
        Occupancy agents = lattice.agents();
        List<Entity> found = new ArrayList<>();
        walkSkippingCentre(0, (total, from, to) -> {
            agents.list(plane, from, to, found);
            return total;
        });
        return Collections.unmodifiableList(found);
    }

    @Override
    public Optional<Entity> randomAgent(RandomGenerator random) {
        Objects.requireNonNull(random, "random");
        int count = count();
        if (count == 0) {
            return Optional.empty();
        }
        int chosen = count == 1 ? 0 : random.nextInt(count);
        try {
            return Optional.of(Entity.fromLong(
                    (long) FIND.invokeExact(lattice, x, y, z, radius, diamond, hasCentre, plane, chosen)));
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    @SuppressWarnings("UnusedMethod") // Called through FIND.
    private static long findAgent(
            DenseLattice lattice,
            int x,
            int y,
            int z,
            int radius,
            boolean diamond,
            boolean hasCentre,
            int plane,
            int n) {
        Occupancy agents = lattice.agents();
        int centre = lattice.shape.number(x, y, z);
        int found = radius == 0
                ? agents.skipAgents(plane, centre, centre + 1, n)
                : new Region(lattice, x, y, z, radius, diamond, hasCentre, plane)
                        .walkSkippingCentre(n, (left, from, to) -> agents.skipAgents(plane, from, to, left));
        return agents.entityIn(~found).toLong();
    }

    @Override
    public List<Coordinates> cells() {
        List<Coordinates> found = new ArrayList<>();
        walkSkippingCentre(0, (total, from, to) -> {
            for (int cell = from; cell < to; cell++) {
                found.add(lattice.shape.coordinates(cell));
            }
            return total;
        });
        return Collections.unmodifiableList(found);
    }

    @Override
    public Optional<Coordinates> randomCell(RandomGenerator random) {
        long seed = random.nextLong();
        int cell;
        try {
            cell = (int) DRAW.invokeExact(lattice.shape, x, y, z, radius, diamond, hasCentre, seed);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
        return cell < 0 ? Optional.empty() : Optional.of(lattice.shape.coordinates(cell));
    }

    /** Draws from the box around the cells until it hits one; they fill at least a sixth of it. Returns -1 for none. */
    @SuppressWarnings("UnusedMethod") // Called through DRAW.
    private static int drawCell(
            LatticeShape shape, int x, int y, int z, int radius, boolean diamond, boolean hasCentre, long seed) {
        if (!hasCentre && (radius == 0 || shape.cells() == 1)) {
            return -1;
        }
        int firstX = shape.x().first(x, radius);
        int firstY = shape.y().first(y, radius);
        int firstZ = shape.z().first(z, radius);
        long width = shape.x().last(x, radius) - firstX + 1L;
        long height = shape.y().last(y, radius) - firstY + 1L;
        long depth = shape.z().last(z, radius) - firstZ + 1L;
        for (int attempt = 0; ; attempt++) {
            // The bits are a fraction, whose digits in the bases of the box's sides are the offsets.
            long bits = attempt == 0 ? seed : new SplittableRandom(seed + attempt).nextLong();
            int dx = firstX + (int) Math.unsignedMultiplyHigh(bits, width);
            int dy = firstY + (int) Math.unsignedMultiplyHigh(bits * width, height);
            int dz = firstZ + (int) Math.unsignedMultiplyHigh(bits * width * height, depth);
            if ((hasCentre || (dx | dy | dz) != 0)
                    && (!diamond || Math.abs(dx) + Math.abs(dy) + Math.abs(dz) <= radius)) {
                return shape.number(
                        shape.x().shift(x, dx),
                        shape.y().shift(y, dy),
                        shape.z().shift(z, dz));
            }
        }
    }

    @Override
    public Optional<Coordinates> randomEmpty(RandomGenerator random) {
        Objects.requireNonNull(random, "random");
        CellBits bits = lattice.agents().bits;
        int count = walkSkippingCentre(0, (total, from, to) -> total + to - from - bits.count(plane, from, to));
        if (count == 0) {
            return Optional.empty();
        }
        int found =
                walkSkippingCentre(random.nextInt(count), (left, from, to) -> bits.skipEmpty(plane, from, to, left));
        return Optional.of(lattice.shape.coordinates(~found));
    }

    private int centre() {
        return lattice.shape.number(x, y, z);
    }

    /** Walks the runs without a centre that is left out. A total that is negative is final. */
    private int walkSkippingCentre(int start, RunAction action) {
        int skipped = hasCentre ? -1 : centre();
        return walk(start, (total, from, to) -> {
            boolean split = skipped >= from && skipped < to;
            int next = total < 0 ? total : action.apply(total, from, split ? skipped : to);
            return split && next >= 0 ? action.apply(next, skipped + 1, to) : next;
        });
    }

    private int walk(int start, RunAction action) {
        LatticeShape shape = lattice.shape;
        int width = shape.x().size();
        int total = start;
        for (int dz = shape.z().first(z, radius); dz <= shape.z().last(z, radius); dz++) {
            int reachY = diamond ? radius - Math.abs(dz) : radius;
            for (int dy = shape.y().first(y, reachY); dy <= shape.y().last(y, reachY); dy++) {
                int reachX = diamond ? reachY - Math.abs(dy) : radius;
                int line = shape.number(0, shape.y().shift(y, dy), shape.z().shift(z, dz));
                int from = x + shape.x().first(x, reachX);
                int to = x + shape.x().last(x, reachX) + 1;
                if (from < 0) {
                    total = action.apply(total, line + from + width, line + width);
                }
                total = action.apply(total, line + Math.max(from, 0), line + Math.min(to, width));
                if (to > width) {
                    total = action.apply(total, line, line + to - width);
                }
            }
        }
        return total;
    }
}
