package dev.colonnade.core.lattice;

import dev.colonnade.core.Coordinates;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Neighbourhood;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** A neighbourhood. It is walked as runs of cells with consecutive numbers, whose bits are read 64 at a time. */
public final class Region implements Neighbourhood {
    /** What is done with each run. It returns the next run's total. */
    private interface RunAction {
        int apply(int total, int from, int to);
    }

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
        Occupancy agents = lattice.agents();
        int centre = centre();
        int own = agents.count(plane, centre, centre + 1);
        int all = radius == 0 ? own : walk(0, (total, from, to) -> total + agents.count(plane, from, to));
        return hasCentre ? all : all - own;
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
        Occupancy agents = lattice.agents();
        int chosen = count == 1 ? 0 : random.nextInt(count);
        int found = walkSkippingCentre(chosen, (left, from, to) -> agents.skipAgents(plane, from, to, left));
        return Optional.of(agents.entityIn(~found));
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

    /** Draws from the box around the cells until it hits one, which is at least a sixth of the box. */
    @Override
    public Optional<Coordinates> randomCell(RandomGenerator random) {
        Objects.requireNonNull(random, "random");
        LatticeShape shape = lattice.shape;
        int firstX = shape.x().first(x, radius);
        int firstY = shape.y().first(y, radius);
        int firstZ = shape.z().first(z, radius);
        int width = shape.x().last(x, radius) - firstX + 1;
        int height = shape.y().last(y, radius) - firstY + 1;
        int depth = shape.z().last(z, radius) - firstZ + 1;
        int choices = width * height * depth - (hasCentre ? 0 : 1);
        int skipped = hasCentre ? choices : -((firstZ * height + firstY) * width + firstX);
        while (choices > 0) {
            int number = random.nextInt(choices);
            number += (skipped - 1 - number) >>> 31;
            int line = number / width;
            int layer = depth == 1 ? 0 : line / height;
            int dx = firstX + number - line * width;
            int dy = firstY + line - layer * height;
            int dz = firstZ + layer;
            if (!diamond || Math.abs(dx) + Math.abs(dy) + Math.abs(dz) <= radius) {
                return Optional.of(new Coordinates(
                        shape.x().shift(x, dx),
                        shape.y().shift(y, dy),
                        shape.z().shift(z, dz)));
            }
        }
        return Optional.empty();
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
