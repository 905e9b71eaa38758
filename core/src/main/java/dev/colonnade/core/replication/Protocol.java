package dev.colonnade.core.replication;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Link;
import dev.colonnade.core.Relation;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.LinkValues;
import dev.colonnade.core.snapshot.schema.FieldForm;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Mix;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A replication as one world knows it. Its <em>parts</em> are numbered: the components, the relations and then the
 * links, each in order of name.
 *
 * <p>A packet holds the present state of everything that changed after its <em>base</em>, the last packet known to have
 * arrived. It therefore fits any state from the base on. Base 0 makes a <em>full</em> packet, which fits any state at
 * all. Entities are named by their slots in the sender's world. Numbers are unsigned LEB128, and the rest little-endian.
 *
 * <pre>
 * packet   = version:byte fingerprint:int session:int sequence base member* 0 entry* 0 crc32c:int
 * member   = gap generation           an entity that came, with all its parts in an entry; generation 0 if it went
 * entry    = gap shape value*         a gap is the distance from the previous slot, at first from -1
 * shape    = number [count code*]     the codes follow the first use of a number
 * code     = 2 * part + 1 if it has a value, or 2 * part if it is gone
 * value    = field*                   of a component
 *          | target [laterSiblings]   of a relation, or of a hierarchy
 *          | (gap field*)* 0          of a kind of link: all targets, or if undirected those in higher slots
 * </pre>
 */
final class Protocol {
    static final int VERSION = 1;

    /** In an acknowledgement, which is a session and a sequence number, asks for a full packet. */
    static final long WANTS_FULL = 1L << 31;

    final Engine engine;
    final Storage storage;
    final ComponentType[] components;
    final EdgeTable[] relations;
    final LinkTable[] links;
    final int firstRelation;
    final int firstLink;
    final int parts;

    /** By part, the fields of a component or of a link's record. */
    final @Nullable Schema[] schemas;

    /** A hash of all names, versions and fields. */
    final int fingerprint;

    Protocol(ReplicationSpec spec, Engine engine) {
        this.engine = engine;
        this.storage = engine.storage;
        checkTime("start replicating");
        components = spec.components().stream()
                .map(storage.types::component)
                .sorted(Comparator.comparing(ComponentType::name))
                .toArray(ComponentType[]::new);
        relations = spec.relations().stream()
                .sorted(Comparator.comparing(Relation::name))
                .map(engine.relations::of)
                .toArray(EdgeTable[]::new);
        links = spec.links().stream()
                .sorted(Comparator.comparing(Link::name))
                .map(engine.relations::of)
                .toArray(LinkTable[]::new);
        firstRelation = components.length;
        firstLink = firstRelation + relations.length;
        parts = firstLink + links.length;
        schemas = new Schema[parts];

        long hash = Mix.of(0, spec.name());
        for (int part = 0; part < firstRelation; part++) {
            hash = describe(part, components[part], hash);
        }
        for (EdgeTable edges : relations) {
            hash = Mix.of(Mix.of(hash, edges.relation.name()), edges.relation.isHierarchy() ? 1 : 2);
        }
        for (int i = 0; i < links.length; i++) {
            LinkValues values = links[i].values;
            hash = Mix.of(Mix.of(hash, links[i].link.name()), links[i].isDirected() ? 3 : 4);
            hash = values == null ? hash : describe(firstLink + i, values.type, hash);
        }
        fingerprint = (int) hash;
    }

    static long acknowledgement(int session, int sequence) {
        return (long) session << 32 | sequence;
    }

    Schema schema(int component) {
        return Objects.requireNonNull(schemas[component]);
    }

    /** Throws unless the world is between changes, and still has the types. */
    void check(String operation) {
        checkTime(operation);
        for (Schema schema : schemas) {
            if (schema != null && !storage.types.isDefined(Objects.requireNonNull(schema.component()))) {
                throw CoreError.EXPIRED.because(
                        "The replication shares " + schema.name() + ", which has been undefined.",
                        "Create another sender or receiver.");
            }
        }
    }

    private void checkTime(String operation) {
        String remedy = "Do it between frames, from the inbox, or with commands().run.";
        storage.guard.checkStructural(operation, remedy);
        if (engine.mutator.hooks.isFiring()) {
            throw CoreError.STRUCTURAL_CHANGE.because("A hook tried to " + operation + ".", remedy);
        }
    }

    private long describe(int part, ComponentType type, long start) {
        Schema schema = Schema.of(type);
        schemas[part] = schema;
        long hash = Mix.of(Mix.of(start, type.name()), type.descriptor.version());
        for (FieldForm form : schema.forms()) {
            if (form instanceof FieldForm.Unstorable field) {
                throw CoreError.NO_CODEC.because(
                        schema.noCodec(field).detail(),
                        "Define " + type.name() + " with .withCodec("
                                + field.type().getSimpleName() + ".class, ...), or leave it out of the replication.");
            }
            hash = Mix.of(Mix.of(hash, form.path()), form.stored().describe());
        }
        return hash;
    }
}
