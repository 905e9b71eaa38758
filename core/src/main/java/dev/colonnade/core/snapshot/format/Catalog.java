package dev.colonnade.core.snapshot.format;

import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.type.TypeRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A snapshot's first part, which describes the others. */
public record Catalog(
        boolean isWholeWorld,
        long seed,
        int entities,
        List<StoredType> components,
        List<StoredType> resources,
        List<StoredRelation> relations,
        List<StoredLinks> links) {
    /** The number of rows whose columns are stored together. Only a table's last batch has fewer. */
    public static final int BATCH_ROWS = 4096;

    /** Reads the header and the catalog. */
    public static Catalog read(BlockReader in) {
        in.readHeader();
        boolean wholeWorld = in.readFlag();
        long seed = in.readLong();
        int entities = in.readCount(EntityTable.MAX_ENTITIES);
        var components = readList(in, TypeRegistry.MAX_COMPONENT_TYPES, _ -> StoredType.readComponent(in, entities));
        var resources = readList(in, Integer.MAX_VALUE, StoredType::readResource);
        var relations = readList(in, Integer.MAX_VALUE, _ -> StoredRelation.read(in, entities));
        in.check(
                relations.stream()
                                .map(stored -> stored.relation().name())
                                .distinct()
                                .count()
                        == relations.size(),
                "it lists one relation twice");
        List<StoredLinks> links =
                in.version() > 1 && in.hasMore() ? readList(in, Integer.MAX_VALUE, StoredLinks::read) : List.of();
        in.endPart();
        return new Catalog(wholeWorld, seed, entities, components, resources, relations, links);
    }

    /** Writes the header and the catalog. */
    public void write(BlockWriter out) {
        out.writeHeader();
        out.writeByte(isWholeWorld ? 1 : 0);
        out.writeLong(seed);
        out.writeInt(entities);
        out.writeInt(components.size());
        components.forEach(type -> type.write(out, true));
        out.writeInt(resources.size());
        resources.forEach(type -> type.write(out, false));
        out.writeInt(relations.size());
        relations.forEach(relation -> relation.write(out));
        if (!links.isEmpty()) {
            out.writeInt(links.size());
            links.forEach(kind -> kind.write(out));
        }
        out.endPart();
    }

    static <T> List<T> readList(BlockReader in, int limit, Function<BlockReader, T> element) {
        List<T> list = new ArrayList<>();
        for (int left = in.readCount(limit); left > 0; left--) {
            list.add(element.apply(in));
        }
        return List.copyOf(list);
    }
}
