package dev.colonnade.core.mutation;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.core.Spawner;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.ColumnArrays;
import dev.colonnade.core.storage.HandleList;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Constructors;
import dev.colonnade.core.type.FieldValues;
import dev.colonnade.core.type.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Creates entities from batches of columns. They wait in reserved rows, and come alive once all have been accepted. */
public final class ColumnSpawn implements Spawner {
    private final Storage storage;
    private final Access access;
    private final List<ComponentType> types;
    private final List<Field> fields;
    private final Archetype archetype;
    private final List<SparseTable> sparseTables;
    private final Defaults defaults;
    private final List<Table> tables = new ArrayList<>();
    private int count;
    private boolean open;
    private @Nullable RuntimeException failure;

    /** The rows of the current batch before the first refused one. */
    private int accepted;

    private ColumnSpawn(Access access, List<Class<?>> classes) {
        this.storage = access.storage;
        this.access = access;
        this.types = classes.stream()
                .flatMap(type -> storage.types.expand(type).stream())
                .toList();
        if (Set.copyOf(types).size() < types.size()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    types.stream().map(ComponentType::name).toList() + " holds one component type twice.",
                    "An entity has at most one of each.");
        }
        this.fields =
                types.stream().flatMap(type -> Fields.of(type.layout).stream()).toList();
        this.defaults = new Defaults(storage, types);
        this.archetype = storage.archetypes.of(Conditions.ids(
                defaults.allTypes.stream().filter(type -> !type.sparse).toList()));
        this.sparseTables = defaults.allTypes.stream()
                .filter(type -> type.sparse)
                .map(storage::sparse)
                .toList();
        tables.add(archetype);
        tables.addAll(sparseTables);
    }

    public static List<Entity> run(Access access, Mutator mutator, List<Class<?>> classes, Consumer<Spawner> source) {
        if (mutator.hooks.isFiring()) {
            throw CoreError.STRUCTURAL_CHANGE.because(
                    "A hook tried to spawn from columns.", "Use spawnMany, which a hook can leave for later.");
        }
        HandleList handles = new HandleList();
        mutator.perform("spawn", () -> {
            ColumnSpawn spawn = new ColumnSpawn(access, classes);
            spawn.fill(source);
            spawn.populate(handles);
            access.storage.indexes.outdate();
            if (spawn.defaults.allTypes.stream().anyMatch(mutator.hooks::has)) {
                handles.forEach(entity -> spawn.defaults.allTypes.forEach(
                        type -> mutator.hooks.fire(HookTable.Moment.ADD, type, entity.index())));
            }
        });
        return handles;
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public void add(int rows, List<?> columns) {
        storage.guard.checkOpen();
        if (!open) {
            throw CoreError.EXPIRED.because(
                    "A spawner was used outside its callback.", "Add all batches before the callback returns.");
        }
        throwFailure();
        // Constructors and validators must not add rows in the middle of a batch.
        open = false;
        try {
            List<Object> arrays = check(rows, columns);
            reserve(rows);
            accepted = rows;
            int first = 0;
            for (ComponentType type : types) {
                store(type, arrays.subList(first, first += type.leafCount));
            }
            count += accepted;
        } catch (RuntimeException e) {
            failure = e;
        } finally {
            open = true;
        }
        throwFailure();
    }

    private void fill(Consumer<Spawner> source) {
        storage.guard.enterIteration();
        open = true;
        try {
            source.accept(this);
            storage.guard.checkOpen();
            throwFailure();
            // The callback may have claimed handles for its commands, so the slots come last.
            storage.entities.reserve(count);
            sparseTables.forEach(table -> storage.entities.forEachUpcoming(count, table::reserveFor));
            defaults.fill(archetype, count);
        } catch (Throwable e) {
            storage.guard.checkOpen();
            tables.forEach(Table::abandon);
            throw e;
        } finally {
            open = false;
            storage.guard.leaveIteration();
        }
    }

    private List<Object> check(int rows, List<?> columns) {
        if (rows < 0 || Objects.requireNonNull(columns, "columns").size() != fields.size()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "A batch has " + rows + " rows and " + columns.size() + " columns.",
                    "Give 0 or more rows, and a column for each of " + fields + ".");
        }
        List<Object> arrays = new ArrayList<>();
        for (Field field : fields) {
            arrays.add(ColumnArrays.require(field, columns.get(arrays.size()), rows));
        }
        return arrays;
    }

    private void reserve(int rows) {
        storage.entities.checkLimit(Math.clamp((long) count + rows, 0, Integer.MAX_VALUE));
        for (Table table : tables) {
            // A chunk that grows takes only the rows in use along.
            table.extend(count);
            try {
                table.reserve(rows);
            } finally {
                table.extend(-count);
            }
        }
    }

    /** Stores one type's part of a batch, as far as the first row that it or an earlier type refuses. */
    private void store(ComponentType type, List<Object> arrays) {
        Table table = type.sparse ? storage.sparse(type) : archetype;
        List<Field> own = Fields.of(type.layout);
        int first = table.format.firstColumn(type);
        boolean vetted = type.validated || Constructors.mayInterfere(type.layout.root());
        for (int done = 0; done < accepted; ) {
            int tableRow = table.size() + count + done;
            Chunk chunk = table.chunkOf(tableRow);
            int row = tableRow & Chunk.ROW_MASK;
            int length = Math.min(accepted - done, Chunk.ROWS - row);
            for (int leaf = 0; leaf < own.size(); leaf++) {
                int written =
                        ColumnArrays.write(own.get(leaf), chunk, first + leaf, row, arrays.get(leaf), done, length);
                if (written < length) {
                    length = written;
                    refuse(done + written, own.get(leaf) + " is null.", null);
                }
            }
            for (int i = 0; vetted && i < length && done + i < accepted; i++) {
                vet(type, chunk, first, row + i, done + i);
            }
            done += length;
        }
    }

    /** Stores the value again, since its constructor may have changed it. */
    private void vet(ComponentType type, Chunk chunk, int first, int row, int position) {
        try {
            Object value = type.layout.codec().read(chunk, first, row);
            type.validate(value);
            type.layout.codec().write(chunk, first, row, value);
        } catch (RuntimeException | AssertionError e) {
            storage.guard.checkOpen();
            refuse(
                    position,
                    e instanceof ColonnadeException
                            ? FieldValues.reason(e)
                            : "Building its " + type.name() + " threw " + e,
                    e);
        }
    }

    private void refuse(int position, String reason, @Nullable Throwable cause) {
        accepted = position;
        String detail = "Row " + (count + position) + ", counted from 0, is refused. " + reason;
        String hint = "Correct the value; nothing was spawned.";
        failure = cause == null
                ? CoreError.INVALID_VALUE.because(detail, hint)
                : CoreError.INVALID_VALUE.because(detail, hint, cause);
    }

    private void throwFailure() {
        if (failure != null) {
            throw failure;
        }
    }

    private void populate(HandleList handles) {
        int end = archetype.size() + count;
        archetype.extend(count);
        for (int first = end - count; first < end; first = (first | Chunk.ROW_MASK) + 1) {
            Chunk chunk = archetype.chunkOf(first);
            BulkSpawn.populate(access, sparseTables, chunk, first & Chunk.ROW_MASK, chunk.size);
            for (int row = first & Chunk.ROW_MASK; row < chunk.size; row++) {
                handles.append(storage.entities.handleAt(chunk.entityIndex(row)));
            }
        }
    }
}
