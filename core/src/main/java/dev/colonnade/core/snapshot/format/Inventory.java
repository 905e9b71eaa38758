package dev.colonnade.core.snapshot.format;

import dev.colonnade.core.Relation;
import dev.colonnade.core.Snapshot;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a pass over a whole snapshot finds, without a world. */
public record Inventory(
        boolean isWholeWorld,
        int entities,
        List<Snapshot.Type> components,
        List<Snapshot.Type> resources,
        Map<Relation, Integer> relations,
        List<Snapshot.LinkType> links,
        List<String> sections)
        implements Snapshot.Contents {
    public static Inventory take(BlockReader in) {
        Catalog catalog = Catalog.read(in);
        // The entities, then the resources.
        in.skipPart();
        in.skipPart();
        List<String> sections = new ArrayList<>();
        while (in.hasMore()) {
            sections.add(in.readName());
            in.skipPart();
        }
        // Sorted and not hashed, because a file can choose names whose hashes collide.
        Map<Relation, Integer> relations =
                new TreeMap<>(Comparator.comparing(Relation::name).thenComparing(Relation::isHierarchy));
        catalog.relations().forEach(stored -> relations.put(stored.relation(), stored.edges()));
        return new Inventory(
                catalog.isWholeWorld(),
                catalog.entities(),
                List.copyOf(catalog.components()),
                List.copyOf(catalog.resources()),
                Collections.unmodifiableMap(relations),
                List.copyOf(catalog.links()),
                List.copyOf(sections));
    }

    /** Copies one snapshot, and verifies its checksums on the way. */
    public static void copy(ReadableByteChannel from, String origin, WritableByteChannel to) {
        try (BlockReader in = new BlockReader(from, origin, to)) {
            var _ = take(in);
        }
    }
}
