package dev.colonnade.data.log;

import dev.colonnade.core.Resource;
import dev.colonnade.core.World;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a world's history, which began at a step of another. The current one is a transient resource, so a checkpoint
 * remembers its own. That tells which rows are its past, even if it was taken in a future that has been abandoned.
 */
final class Branch {
    private static final Resource<Branch> RESOURCE =
            Resource.of(Branch.class).named("colonnade.data.Branch").notSaved();

    private final @Nullable Branch parent;
    private final long start;
    private final long depth;

    private Branch(@Nullable Branch parent, long start) {
        this.parent = parent;
        this.start = start;
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    /** Starts a branch of the one that a world is on. */
    static Branch fork(World world, long step) {
        if (world.descriptors().stream().noneMatch(known -> known.type() == Branch.class)) {
            world.define(RESOURCE);
        }
        var branch = new Branch(world.resources().find(Branch.class).orElse(null), step);
        world.resources().set(branch);
        return branch;
    }

    static long lastSharedStep(Branch first, Branch second) {
        long shared = Long.MAX_VALUE;
        Branch one = first;
        Branch other = second;
        while (!Objects.equals(one, other)) {
            if (one == null || (other != null && other.depth > one.depth)) {
                Branch deeper = other;
                other = one;
                one = Objects.requireNonNull(deeper);
            }
            shared = Math.min(shared, one.start);
            one = one.parent;
        }
        return shared;
    }
}
