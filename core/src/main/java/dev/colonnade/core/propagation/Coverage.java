package dev.colonnade.core.propagation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Events;
import dev.colonnade.core.Query;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.query.QuerySpec;
import dev.colonnade.core.query.Term;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.memory.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * The entities that a propagation covers, and those of them that are <em>outdated</em>: their components or their parent
 * changed, or they or their parent came to be covered or ceased to be. All of this is read from ticks and removal logs,
 * so it rolls back and rewinds with the world.
 */
final class Coverage {
    /** The slots that this run has found, some perhaps twice. */
    final IntList outdated = new IntList();

    private final Storage storage;
    private final SystemState system;
    private final EdgeTable edges;
    private final LevelRows levelRows;
    private final Matcher covered;
    private final Matcher changed;

    /** These find the entities that may have entered or left the system's {@code where} by gaining or setting a type. */
    private final List<Matcher> crossing = new ArrayList<>();

    private final List<Class<?>> removable;
    private final long[] mask = new long[RowMask.WORDS];
    private final int[] slots = new int[Chunk.ROWS];
    private final Consumer<Chunk> onChangedChunk = this::addChanged;
    private final Consumer<Chunk> onChunkWithTops = this::countChangedTops;
    private final Consumer<Entity> onRemoval = this::noteRemoval;
    private final IntConsumer onEdgeEdit = this::noteEdgeEdit;

    /** Whether an edge or the coverage has changed since {@link #markWalked}. */
    private boolean reshaped = true;

    private long walkedEpoch;
    private int walkedArrangement;
    private int changedTops;

    /** The id of a chunk whose rows are all covered, or -1. */
    private int coveredChunk;

    Coverage(
            SystemBinding binding, EdgeTable edges, LevelRows levelRows, Class<?> global, Class<?> local, Query where) {
        this.storage = binding.engine.storage;
        this.system = binding.systemState;
        this.edges = edges;
        this.levelRows = levelRows;
        List<Class<?>> held = new ArrayList<>();
        List<Class<?>> compared = new ArrayList<>();
        sortTerms(where, held, compared);
        if (storage.types.expand(global).stream().anyMatch(type -> compared.contains(type.layout.type()))) {
            throw unsupported("a value that it computes", "Test the value in the rules.");
        }
        QuerySpec holders = (QuerySpec) Query.all().write(global).read(local).includingDisabled();
        this.covered = binding.declare(holders.and(where));
        this.changed = binding.declare(covered.query.changed(global, local));
        if (!held.isEmpty()) {
            crossing.add(binding.declare(holders.added(held.toArray(Class<?>[]::new))));
        }
        if (!compared.isEmpty()) {
            crossing.add(binding.declare(holders.changed(compared.toArray(Class<?>[]::new))));
        }
        this.removable = Stream.of(List.of(global, local), held, compared)
                .flatMap(List::stream)
                .flatMap(type -> storage.types.expand(type).stream())
                .<Class<?>>map(type -> type.layout.type())
                .distinct()
                .toList();
        removable.forEach(binding::readsRemovals);
        edges.edits().track(edges);
    }

    /** Tests the slot of a living entity, or {@link EdgeTable#NONE}. */
    boolean covers(int slot) {
        if (slot == EdgeTable.NONE) {
            return false;
        }
        int location = storage.entities.locationAt(slot);
        return location >>> Chunk.SHIFT == coveredChunk || coversRow(location);
    }

    /** Starts a run, and lists the entities that a change of edges or of coverage has outdated. */
    void findReshaped(ThreadContext context) {
        // Testing a row relies on the matcher having seen every archetype.
        covered.archetypes();
        coveredChunk = -1;
        outdated.clear();
        boolean missedRemovals = false;
        for (int i = 0; i < removable.size(); i++) {
            Events<Entity> removals = context.removals(removable.get(i));
            removals.forEach(onRemoval);
            missedRemovals |= removals.lost() > 0;
        }
        if (missedRemovals) {
            reshaped = true;
            visit(covered);
        }
        // A first run sees every row as changed.
        if (system.since > 0) {
            for (int i = 0; i < crossing.size(); i++) {
                visit(crossing.get(i));
            }
            edges.edits().forEachLater(system.since, onEdgeEdit);
        }
    }

    /** Adds the entities whose components changed. */
    void findChanged() {
        changed.forEachChunk(onChangedChunk);
    }

    /** Returns whether the subtrees of the last {@link #markWalked} have the same entities, unless some are new. */
    boolean hasWalkedShape() {
        return !reshaped
                && storage.entities.epoch() == walkedEpoch
                && storage.archetypes.arrangement() == walkedArrangement;
    }

    void markWalked() {
        reshaped = false;
        walkedEpoch = storage.entities.epoch();
        walkedArrangement = storage.archetypes.arrangement();
    }

    /** Returns a number that rises whenever a covered entity's row may have moved. */
    long rowMoves() {
        List<Archetype> archetypes = covered.archetypes();
        long sum = 0;
        for (int i = 0; i < archetypes.size(); i++) {
            sum += archetypes.get(i).shrinkings();
        }
        return sum;
    }

    /** Counts the tops of the last levels that changed, or returns -1 if an entity outside those levels did. */
    int countChangedTops() {
        changedTops = 0;
        changed.forEachChunk(onChunkWithTops);
        return changedTops;
    }

    private void countChangedTops(Chunk chunk) {
        if (changedTops >= 0 && !levelRows.holdsAll(chunk) && changed.mask(chunk, mask, system)) {
            int count = levelRows.countTops(chunk, mask);
            changedTops = count < 0 ? -1 : changedTops + count;
        }
    }

    private boolean coversRow(int location) {
        boolean matches = covered.matches(storage.chunks.at(location), location & Chunk.ROW_MASK, system);
        if (matches && !covered.filtersRows) {
            coveredChunk = location >>> Chunk.SHIFT;
        }
        return matches;
    }

    private void addChanged(Chunk chunk) {
        int count = matchingSlots(changed, chunk);
        outdated.addSome(slots, count);
    }

    private void visit(Matcher matcher) {
        matcher.forEachChunk(chunk -> {
            for (int i = 0, count = matchingSlots(matcher, chunk); i < count; i++) {
                noteCrossing(slots[i]);
            }
        });
    }

    /** Fills {@link #slots}, and returns their number. */
    private int matchingSlots(Matcher matcher, Chunk chunk) {
        if (!matcher.mask(chunk, mask, system)) {
            return 0;
        }
        int count = RowMask.count(mask, chunk.size);
        for (int word = 0, i = 0; count < chunk.size && i < count; word++) {
            for (long left = mask[word]; left != 0; left &= left - 1) {
                slots[i++] = word << 6 | Long.numberOfTrailingZeros(left);
            }
        }
        chunk.toEntityIndices(slots, count);
        return count;
    }

    private void noteRemoval(Entity entity) {
        reshaped = true;
        if (storage.entities.locationOf(entity.toLong()) >= 0) {
            noteCrossing(entity.index());
        }
    }

    private void noteCrossing(int slot) {
        reshaped = true;
        if (covers(slot)) {
            outdated.add(slot);
            return;
        }
        for (int child = edges.firstSource(slot); child != EdgeTable.NONE; child = edges.nextSource(child)) {
            if (covers(child)) {
                outdated.add(child);
            }
        }
    }

    private void noteEdgeEdit(int slot) {
        reshaped = true;
        if (slot < storage.entities.slots() && storage.entities.locationAt(slot) >= 0 && covers(slot)) {
            outdated.add(slot);
        }
    }

    /** Collects the types whose presence a query tests, and those whose values it does. */
    private static void sortTerms(Query where, List<Class<?>> held, List<Class<?>> compared) {
        for (Term term : ((QuerySpec) where).terms) {
            switch (term) {
                case Term.Types(Term.Use use, List<Class<?>> types) -> {
                    switch (use) {
                        case ADDED, CHANGED -> throw unsupported("added or changed", "It finds the changes itself.");
                        case READ, WRITE, WITH, WITHOUT, ANY_OF -> held.addAll(types);
                        case OPTIONAL -> {}
                    }
                }
                case Term.Is(Enum<?> value) -> compared.add(value.getDeclaringClass());
                case Term.Flag flag -> compared.add(flag.field().component());
                case Term.Edge _ -> throw unsupported("a term on edges", "Give the entities a tag, and ask for that.");
                case Term.ParentHas _ -> throw unsupported("parentHas", "Give the children a tag, and ask for that.");
                case Term.IncludingDisabled _ -> {}
            }
        }
    }

    private static RuntimeException unsupported(String terms, String hint) {
        return CoreError.INVALID_ARGUMENT.because(
                "The .where(...) of a propagate system cannot use " + terms + ".", "Drop that term. " + hint);
    }
}
