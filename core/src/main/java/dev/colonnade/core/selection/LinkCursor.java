package dev.colonnade.core.selection;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.ByteField;
import dev.colonnade.core.CharField;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.EntityField;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Linked;
import dev.colonnade.core.LongField;
import dev.colonnade.core.ShortField;
import dev.colonnade.core.relation.Adjacency;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.type.Fields;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;

/** Walks to the other ends of an entity's edges, and reads them with the rights of the reader that made it. */
public abstract sealed class LinkCursor<T> implements Linked<T> {
    private static final int END = -1;

    private final EntityReader reader;
    private final EntityTable entities;
    private final long epoch;
    private final long start;

    /** The handle of the current entity, or 0. */
    private long current;

    private LinkCursor(EntityReader reader, Entity start) {
        this.reader = reader;
        this.entities = reader.storage.entities;
        this.epoch = entities.epoch();
        this.start = start.toLong();
    }

    /** Returns the next slot, or {@link #END} from then on. */
    abstract int advance();

    @Override
    public final boolean next() {
        checkValid();
        int slot = advance();
        while (slot != END && reader.storage.indexes.isSkipped(slot)) {
            slot = advance();
        }
        current = slot == END ? 0 : entities.handleAt(slot);
        return slot != END;
    }

    @Override
    public final Entity entity() {
        return Entity.fromLong(current());
    }

    @Override
    public T value() {
        throw CoreError.INVALID_ARGUMENT.because(
                "These edges carry no record.", "Read the other end with get, or use Link.of(name, type).");
    }

    @Override
    public final boolean has(Class<?> type) {
        return reader.has(entity(), type);
    }

    @Override
    public final <C> C get(Class<C> type) {
        return reader.get(entity(), type);
    }

    @Override
    public final float get(FloatField field) {
        return Float.intBitsToFloat((int) bits(((Fields.OfFloat) field).place(), Float.BYTES));
    }

    @Override
    public final double get(DoubleField field) {
        return Double.longBitsToDouble(bits(((Fields.OfDouble) field).place(), Double.BYTES));
    }

    @Override
    public final int get(IntField field) {
        return (int) bits(((Fields.OfInt) field).place(), Integer.BYTES);
    }

    @Override
    public final long get(LongField field) {
        return bits(((Fields.OfLong) field).place(), Long.BYTES);
    }

    @Override
    public final short get(ShortField field) {
        return (short) bits(((Fields.OfShort) field).place(), Short.BYTES);
    }

    @Override
    public final byte get(ByteField field) {
        return (byte) bits(((Fields.OfByte) field).place(), Byte.BYTES);
    }

    @Override
    public final char get(CharField field) {
        return (char) bits(((Fields.OfChar) field).place(), Character.BYTES);
    }

    @Override
    public final boolean get(BooleanField field) {
        return bits(((Fields.OfBoolean) field).place(), Byte.BYTES) != 0;
    }

    @Override
    public final Entity get(EntityField field) {
        return Entity.fromLong(bits(((Fields.OfEntity) field).place(), Long.BYTES));
    }

    @Override
    public final <E extends Enum<E>> E get(EnumField<E> field) {
        Fields.OfEnum<E> known = (Fields.OfEnum<E>) field;
        return known.constants().get(Byte.toUnsignedInt((byte) bits(known.place(), Byte.BYTES)));
    }

    final long current() {
        checkValid();
        if (current == 0) {
            throw CoreError.EXPIRED.because("The cursor is at no entity.", "Read it only after next() returned true.");
        }
        return current;
    }

    final boolean startIsAlive() {
        return entities.locationOf(start) >= 0;
    }

    final boolean currentIsAlive() {
        return entities.locationOf(current) >= 0;
    }

    private long bits(Fields.Place place, int width) {
        return reader.readBits(current(), place, width);
    }

    private void checkValid() {
        reader.checkUsable();
        if (epoch != entities.epoch()) {
            throw expired("The world was restored or rewound");
        }
    }

    private static ColonnadeException expired(String cause) {
        return CoreError.EXPIRED.because(
                cause + " during a walk.", "Walk a list of the entities instead, or make the change afterwards.");
    }

    /** Walks edges of a kind that the world has never had. */
    static final class Empty<T> extends LinkCursor<T> {
        Empty(EntityReader reader, Entity start) {
            super(reader, start);
        }

        @Override
        int advance() {
            return END;
        }

        @Override
        public T value() {
            var _ = current();
            return super.value();
        }
    }

    /** Walks links, a run at a time. After an edit it finds its place again by the last slot, as the lists are sorted. */
    static final class OfLinks<T> extends LinkCursor<T> {
        private final LinkTable table;
        private final Adjacency lists;
        private final int owner;
        private MemorySegment page = MemorySegment.NULL;
        private int at;
        private int end;
        private int last = END;
        private boolean isLastRun;
        private long revision = -1;

        OfLinks(EntityReader reader, Entity start, LinkTable table, boolean backwards) {
            super(reader, start);
            this.table = table;
            this.lists = table.lists(backwards);
            this.owner = start.index();
        }

        @Override
        int advance() {
            if (revision != lists.revision() || (at == end && !isLastRun)) {
                seek();
            }
            if (at == end) {
                last = EntityTable.MAX_ENTITIES;
                return END;
            }
            last = Raw.getInt(page, at);
            at += lists.entryBytes;
            return last;
        }

        @Override
        @SuppressWarnings("unchecked") // The table is that of the link that the cursor was made for.
        public T value() {
            int other = (int) current();
            if (table.values == null) {
                return super.value();
            }
            int row = revision == lists.revision()
                    ? Raw.getInt(page, at - Integer.BYTES)
                    : startIsAlive() && currentIsAlive() ? lists.find(owner, other) : Adjacency.ABSENT;
            if (row == Adjacency.ABSENT) {
                throw expired("The current link was cut");
            }
            return (T) table.values.read(row);
        }

        private void seek() {
            long run = startIsAlive() ? lists.runFrom(owner, last + 1) : 0;
            revision = lists.revision();
            isLastRun = run == 0 || Adjacency.countOf(run) == lists.count(owner);
            at = 0;
            end = 0;
            if (run != 0) {
                page = lists.pageOf(run);
                at = lists.offsetOf(run, last == END ? 0 : lists.position(run, last + 1));
                end = lists.offsetOf(run, Adjacency.countOf(run));
            }
        }
    }

    /** Walks a relation's sources. It stays a step ahead, so that the current one may leave. */
    static final class OfSources extends LinkCursor<Void> {
        private final EdgeTable table;
        private final EntityTable entities;
        private final int target;
        private boolean started;

        /** The handle of the next source, or 0. */
        private long ahead;

        OfSources(EntityReader reader, Entity start, EdgeTable table) {
            super(reader, start);
            this.table = table;
            this.entities = reader.storage.entities;
            this.target = start.index();
        }

        @Override
        int advance() {
            if (!started) {
                started = true;
                lookAhead(startIsAlive() ? table.firstSource(target) : EdgeTable.NONE);
            }
            if (ahead == 0) {
                return END;
            }
            int source = (int) ahead;
            if (entities.locationOf(ahead) < 0 || table.target(source) != target) {
                throw expired("The edge of " + Entity.fromLong(ahead) + ", which was to come next, was cut");
            }
            lookAhead(table.nextSource(source));
            return source;
        }

        private void lookAhead(int source) {
            ahead = source == EdgeTable.NONE ? 0 : entities.handleAt(source);
        }
    }
}
