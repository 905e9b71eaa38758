package dev.colonnade.core.snapshot.format;

import dev.colonnade.core.Snapshot;
import dev.colonnade.core.relation.LinkTable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A kind of link as a snapshot describes it, with the number of its links. */
public record StoredLinks(
        String name,
        boolean isDirected,
        int count,
        @Nullable StoredType values) implements Snapshot.LinkType {
    static StoredLinks read(BlockReader in) {
        String name = in.readName();
        boolean isDirected = in.readFlag();
        int count = in.readCount(LinkTable.MAX_LINKS);
        StoredType type = in.readFlag() ? StoredType.readResource(in) : null;
        return new StoredLinks(
                name,
                isDirected,
                count,
                type == null ? null : new StoredType(type.name(), type.version(), false, count, type.columns()));
    }

    void write(BlockWriter out) {
        out.writeString(name);
        out.writeByte(isDirected ? 1 : 0);
        out.writeInt(count);
        out.writeByte(values == null ? 0 : 1);
        if (values != null) {
            values.write(out, false);
        }
    }

    @Override
    public Optional<Snapshot.Type> type() {
        return Optional.ofNullable(values);
    }
}
