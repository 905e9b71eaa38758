package dev.colonnade.core.snapshot.save;

import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.LinkValues;
import dev.colonnade.core.snapshot.format.BlockWriter;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.memory.Mix;
import dev.colonnade.memory.Raw;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;

/** Hashes single values, edges and links, with keys in the place of handles. The world's structure is frozen meanwhile. */
final class ValueHash implements AutoCloseable {
    private final Digest digest = new Digest();
    final BlockWriter out = new BlockWriter(digest);
    private final Storage storage;
    private final LongUnaryOperator keyOfHandle;
    private final ReferenceWriter references;

    /** Hashes the blocks that a writer sends, without their checksums, which depend on all earlier ones. */
    private static final class Digest implements WritableByteChannel {
        long hash;

        @Override
        public int write(ByteBuffer block) {
            int length = block.remaining();
            while (block.remaining() > Integer.BYTES) {
                hash = Mix.of(hash ^ (block.remaining() >= Integer.BYTES + Long.BYTES ? block.getLong() : block.get()));
            }
            block.position(block.limit());
            return length;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    }

    /** Unless {@code withinReferences}, a handle inside a reference counts by its bits. */
    ValueHash(Storage storage, LongUnaryOperator keyOfHandle, boolean withinReferences) {
        this.storage = storage;
        this.keyOfHandle = keyOfHandle;
        this.references = new ReferenceWriter(out, withinReferences ? keyOfHandle : null, true);
        // Only after its header does a writer leave room for a block's length.
        out.writeHeader();
        digest.hash = 0;
        // Codecs are the user's code.
        storage.guard.enterIteration();
    }

    static long ofPair(long name, long from, long to, boolean directed) {
        return directed || from < to ? Mix.of(Mix.of(name, from), to) : Mix.of(Mix.of(name, to), from);
    }

    @Override
    public void close() {
        storage.guard.leaveIteration();
        out.close();
    }

    /** Returns the sum over the links whose ends both count. */
    long ofLinks(LinkTable links, IntPredicate counts, IntToLongFunction keyInSlot) {
        long[] sum = {0};
        long name = Mix.of(2, links.link.name());
        LinkValues values = links.values;
        Schema schema = values == null ? null : Schema.of(values.type);
        links.forEach(storage.entities.slots(), (source, target, row) -> {
            if (counts.test(source) && counts.test(target)) {
                long ends =
                        ofPair(name, keyInSlot.applyAsLong(source), keyInSlot.applyAsLong(target), links.isDirected());
                sum[0] += values == null || schema == null
                        ? ends
                        : of(ends, schema, values.rows().chunkOf(row), row & Chunk.ROW_MASK);
            }
        });
        return sum[0];
    }

    long of(long start, Schema type, Cells cells, int row) {
        long hash = start;
        for (int leaf = 0; leaf < type.leaves().size(); leaf++) {
            hash = Mix.of(hash ^ ofCell(type, leaf, cells, row));
        }
        return hash;
    }

    private long ofCell(Schema type, int leaf, Cells cells, int row) {
        LeafKind kind = type.leaves().get(leaf).kind();
        if (kind == LeafKind.REFERENCE) {
            references.write(type, type.forms().get(leaf), cells.references[type.column(cells, leaf)][row]);
            return takeDigest();
        }
        long bits = Raw.getBits(cells.data, type.offset(cells, leaf, row), kind.width());
        return switch (kind) {
            case FLOAT -> Float.floatToIntBits(Float.intBitsToFloat((int) bits));
            case DOUBLE -> Double.doubleToLongBits(Double.longBitsToDouble(bits));
            case BOOLEAN -> bits == 0 ? 0 : 1;
            case ENTITY -> keyOfHandle.applyAsLong(bits);
            default -> bits;
        };
    }

    long takeDigest() {
        out.endPart();
        long hash = digest.hash;
        digest.hash = 0;
        return hash;
    }
}
