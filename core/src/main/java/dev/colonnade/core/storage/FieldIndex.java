package dev.colonnade.core.storage;

import dev.colonnade.core.Entity;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.type.WrittenRows;
import dev.colonnade.memory.Raw;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Finds entities by the values of one type's indexed fields. Whatever stamps or moves a row marks it in {@link
 * WrittenRows}, and the marked rows are read again before a search, so unlike an {@link Index} it follows bulk writes
 * without a rebuild. It hears of no removal: a search checks each entity, and drops those that have lost the type.
 */
public final class FieldIndex {
    private final Storage storage;
    private final ComponentType type;
    private final WrittenRows written;
    private final WrittenRows.Visitor reader = this::readAgain;
    private final int[] leaves;
    private final SlotsByHash[] tables;
    private long epoch;
    private boolean overflowed;

    FieldIndex(Storage storage, ComponentType type) {
        this.storage = storage;
        this.type = type;
        this.written = Objects.requireNonNull(type.written);
        this.leaves =
                type.descriptor.indexedLeaves().stream().mapToInt(leaf -> leaf).toArray();
        this.tables = new SlotsByHash[leaves.length];
        for (int i = 0; i < tables.length; i++) {
            tables[i] = new SlotsByHash(storage.pool);
        }
    }

    /**
     * Returns the lowest slot whose field has a value of the field's own type, or -1, and adds the entities of all of them
     * to a list, in any order. The index must be current.
     */
    public int search(int leaf, @Nullable Object value, @Nullable List<Entity> all) {
        SlotsByHash table = tables[Arrays.binarySearch(leaves, leaf)];
        boolean isReference = kind(leaf) == LeafKind.REFERENCE;
        long key = keyOf(value);
        int lowest = -1;
        for (int slot = table.first(hash(key)); slot != SlotsByHash.END; slot = table.next(slot)) {
            int location = locate(slot);
            if (location < 0) {
                drop(table, slot);
            } else if (!storage.indexes.isSkipped(slot)
                    && (isReference
                            ? Objects.equals(value, referenceAt(leaf, location))
                            : key == keyAt(leaf, location))) {
                lowest = lowest < 0 ? slot : Math.min(lowest, slot);
                if (all != null) {
                    all.add(storage.entities.entityAt(slot));
                }
            }
        }
        return lowest;
    }

    /** Brings the index up to date, on the calling thread. If memory runs out, it gives back all that it holds. */
    void refresh() {
        try {
            boolean usable = written.isListening() && epoch == storage.entities.epoch();
            if (usable && !written.isEmpty()) {
                written.take(reader);
            }
            if (!usable || overflowed) {
                rebuild();
            }
        } catch (RuntimeException | Error e) {
            release();
            throw e;
        }
    }

    /** Gives the memory back. The next search rebuilds the index. */
    void release() {
        written.restart(false);
        for (SlotsByHash table : tables) {
            table.release();
        }
    }

    private void rebuild() {
        List<Table> holders = storage.tables().stream()
                .filter(table -> table.format.firstColumn(type) > 0)
                .toList();
        int count = holders.stream().mapToInt(Table::size).sum();
        for (SlotsByHash table : tables) {
            table.reset(count);
        }
        overflowed = false;
        for (Table holder : holders) {
            for (int row = 0; row < holder.size(); row++) {
                Chunk chunk = holder.chunkOf(row);
                put(chunk.entityIndex(row & Chunk.ROW_MASK), chunk.location(row & Chunk.ROW_MASK));
            }
        }
        epoch = storage.entities.epoch();
        written.restart(true);
    }

    private void readAgain(int chunkId, int row) {
        int location = chunkId << Chunk.SHIFT | row;
        Chunk chunk = storage.chunks.at(location);
        if (chunk != null && row < chunk.size) {
            // The chunk may by now belong to another table, or to a snapshot that is being loaded.
            int slot = chunk.entityIndex(row);
            if (slot >= 0 && slot < storage.entities.slots() && locate(slot) == location) {
                put(slot, location);
            }
        }
    }

    private void put(int slot, int location) {
        for (int i = 0; i < tables.length; i++) {
            overflowed |= tables[i].isFull();
            if (!overflowed) {
                tables[i].put(slot, hash(keyAt(leaves[i], location)));
            }
        }
    }

    /** Workers search side by side. */
    private synchronized void drop(SlotsByHash table, int slot) {
        table.remove(slot);
    }

    private int locate(int slot) {
        int location = storage.entities.locationAt(slot);
        return location < 0 ? -1 : storage.locate(type, slot, location);
    }

    private LeafKind kind(int leaf) {
        return type.layout.leaves().get(leaf).kind();
    }

    private @Nullable Object referenceAt(int leaf, int location) {
        Chunk chunk = storage.chunks.at(location);
        return chunk.references[chunk.format.firstColumn(type) + leaf][location & Chunk.ROW_MASK];
    }

    /** Returns what {@link #keyOf} gives for a stored value. */
    private long keyAt(int leaf, int location) {
        LeafKind kind = kind(leaf);
        if (kind == LeafKind.REFERENCE) {
            return keyOf(referenceAt(leaf, location));
        }
        Chunk chunk = storage.chunks.at(location);
        long at = chunk.offset(chunk.format.firstColumn(type) + leaf, location & Chunk.ROW_MASK);
        long bits = Raw.getBits(chunk.data, at, kind.width());
        return switch (kind) {
            case BOOLEAN -> bits != 0 ? 1 : 0;
            case ENUM -> bits & 0xFF;
            case CHAR -> bits & 0xFFFF;
            case FLOAT -> keyOf(Float.intBitsToFloat((int) bits));
            case DOUBLE -> keyOf(Double.longBitsToDouble(bits));
            default -> bits;
        };
    }

    /** Returns a number that is equal for equal values, and for those of a column only then. */
    @SuppressWarnings("EnumOrdinal") // The ordinal is what a column stores.
    private static long keyOf(@Nullable Object value) {
        return switch (value) {
            case String text -> keyOf(text);
            case Float number -> keyOf(number.doubleValue());
            case Double number -> keyOf(number.doubleValue());
            case Number number -> number.longValue();
            case Boolean flag -> flag ? 1 : 0;
            case Character letter -> letter;
            case Enum<?> constant -> constant.ordinal();
            case Entity entity -> entity.toLong();
            case UUID id -> mix(id.getMostSignificantBits()) ^ id.getLeastSignificantBits();
            case null, default -> 0;
        };
    }

    /** Adding zero makes the two zeros one. */
    private static long keyOf(double number) {
        return Double.doubleToLongBits(number + 0.0);
    }

    /** A string's own hash is the same for whole families of short names. */
    private static long keyOf(String text) {
        long key = text.length();
        for (int i = 0; i < text.length(); i++) {
            key = mix(key) + text.charAt(i);
        }
        return key;
    }

    private static int hash(long key) {
        return (int) mix(mix(key));
    }

    private static long mix(long bits) {
        long product = bits * 0x9E37_79B9_7F4A_7C15L;
        return product ^ product >>> 32;
    }
}
