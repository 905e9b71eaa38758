package dev.colonnade.core.storage;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.InlineBarrier;
import dev.colonnade.memory.Bits;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/**
 * A structure that is derived from components, and follows them. It is told of single changes on the calling thread.
 * Any other change, a failed system, a restore and a rewind only make it outdated, and it is rebuilt before its next
 * use. It therefore needs no journal and no place in a snapshot.
 */
public abstract class Index {
    /** The types whose values it copies, or that decide which entities it holds. Set it before {@link Indexes#add}. */
    protected Bits followed = Bits.EMPTY;

    /** The id of the resource that holds it. */
    protected final int resource;

    private static final long OUTDATED = -1;
    private static final MethodHandle CATCH_UP = InlineBarrier.neverInlined(MethodHandles.lookup(), "catchUp");

    private final Storage storage;
    private final String resourceName;

    /** The world's epoch at the last rebuild. */
    private long builtIn = OUTDATED;

    /** Whether nothing but values that it copies may have changed unseen since then. */
    private boolean needsReload;

    /** Whether a running system has declared it, so that it is current and workers may read it. */
    boolean shared;

    protected Index(Storage storage, int resource, String resourceName) {
        this.storage = storage;
        this.resource = resource;
        this.resourceName = resourceName;
    }

    /** Comes before each read. On the calling thread it rebuilds the index if that is needed. */
    public final void ensureCurrent() {
        storage.guard.checkNotReplicated("search a grid or a lattice");
        if (storage.guard.areWorkersRunning()) {
            checkShared();
        } else if (!isCurrent() || needsReload) {
            try {
                CATCH_UP.invokeExact(this);
            } catch (Throwable e) {
                throw Handles.unchecked(e);
            }
        }
    }

    public final void outdate() {
        builtIn = OUTDATED;
    }

    protected final boolean isCurrent() {
        return builtIn == storage.entities.epoch();
    }

    protected final boolean isShared() {
        return shared;
    }

    /** Returns false for an index that its user rebuilds. That is never outdated, and is told of every single change. */
    protected boolean rebuildsItself() {
        return true;
    }

    /** Fills the index from the rows, without those that are {@linkplain Indexes#isHidden hidden}. */
    protected abstract void rebuild();

    /**
     * Reads an entity again, after it was spawned, had a followed type set, or gained or lost any component. It may not
     * belong in the index. An index that cannot follow calls {@link #outdate}.
     */
    protected abstract void update(int slot, int location);

    /** Drops an entity that was despawned or hidden. It may not be in the index. */
    protected abstract void remove(int slot);

    /** Returns whether it only copies the values of some types, which do not decide where an entity is in it. */
    protected boolean onlyCopies(Bits types) {
        return false;
    }

    /** Copies those values again, or returns false if that takes a rebuild. */
    protected boolean reload() {
        return false;
    }

    /** Comes before each system's run. An index whose order shows its history must outdate itself here. */
    protected void runStarting() {}

    final void valuesChanged(Bits types) {
        if (onlyCopies(types)) {
            needsReload = true;
        } else {
            outdate();
        }
    }

    final boolean isListening() {
        return isCurrent() || !rebuildsItself();
    }

    @SuppressWarnings("UnusedMethod") // Called through CATCH_UP.
    private void catchUp() {
        if (!isCurrent() || !reload()) {
            outdate();
            rebuild();
            builtIn = storage.entities.epoch();
        }
        needsReload = false;
    }

    private void checkShared() {
        if (!shared) {
            throw CoreError.UNDECLARED_ACCESS.because(
                    "A worker system used the resource " + resourceName + ", which it did not declare.",
                    "Add .readsResource(" + resourceName + ".class).");
        }
    }
}
