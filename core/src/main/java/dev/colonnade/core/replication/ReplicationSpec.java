package dev.colonnade.core.replication;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Link;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Replica;
import dev.colonnade.core.Replication;
import dev.colonnade.core.World;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.snapshot.save.SelectionHash;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.memory.Varargs;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What is shared, apart from any world. */
public record ReplicationSpec(String name, Set<Class<?>> components, Set<Relation> relations, Set<Link<?>> links)
        implements Replication {
    public static Replication of(Object[] shared) {
        Set<Class<?>> components = new LinkedHashSet<>(List.of(Disabled.class));
        Set<Relation> relations = new LinkedHashSet<>();
        Set<Link<?>> links = new LinkedHashSet<>();
        for (Object each : Varargs.copy(shared, "shared")) {
            switch (each) {
                case Class<?> type -> Shapes.of(type).layouts().forEach(layout -> components.add(layout.type()));
                case Relation relation -> relations.add(relation);
                case Link<?> link -> links.add(link);
                default ->
                    throw CoreError.INVALID_ARGUMENT.because(
                            each + " cannot be replicated.", "Give classes of components, relations and links.");
            }
        }
        if (components.contains(Replica.class)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "Replica cannot be replicated.", "Leave it out: each receiver adds its own.");
        }
        return new ReplicationSpec("", components, relations, links);
    }

    @Override
    public Replication named(String newName) {
        return new ReplicationSpec(Objects.requireNonNull(newName, "name"), components, relations, links);
    }

    @Override
    public Sender sender(World world) {
        return new PacketSender(new Protocol(this, engine(world)));
    }

    @Override
    public Receiver receiver(World world) {
        return new PacketReceiver(new Protocol(this, engine(world)));
    }

    @Override
    public long hash(World world, Query query) {
        return SelectionHash.of(
                engine(world),
                query,
                type -> components.contains(type.layout.type()),
                edges -> relations.contains(edges.relation),
                table -> links.contains(table.link));
    }

    private static Engine engine(World world) {
        return WorldInternals.of(Objects.requireNonNull(world, "world")).engine;
    }
}
