package dev.colonnade.core.prefab;

import dev.colonnade.core.Link;
import dev.colonnade.core.Relation;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Entities to spawn together, numbered from the root's 0: a prefab's members, or the copies of some entities. */
public final class Template {
    /** Stands for an entity that is no member. */
    public static final int OUTSIDE = -1;

    /** An edge from a member to another or, if that is {@link #OUTSIDE}, to a handle. */
    public record Edge(Relation relation, int source, int target, long handle) {}

    /** As an {@link Edge}, for a link and its record. */
    public record Linkage(
            Link<?> link,
            int source,
            int target,
            long handle,
            @Nullable Object value) {}

    /** Says which handles stand for members, and what members lack on purpose. */
    public interface Scope {
        /** Returns the member that a handle means where a member uses it, or {@link #OUTSIDE}. An error names the place. */
        int memberOf(long handle, int user, String place);

        /** Returns the types that a member does not get through a requirement. */
        default Set<Class<?>> excludedFrom(int member) {
            return Set.of();
        }
    }

    /** Each member's components. */
    public final List<List<Object>> members;

    /** In the order in which they are made. */
    public final List<Edge> edges;

    public final List<Linkage> links;

    /** The handles outside that edges and links point at. */
    public final long[] outsiders;

    public final Scope scope;

    /** Otherwise it is a copy, which is spawned once and gets no required component that its original lacks. */
    public final boolean isPrefab;

    public Template(List<List<Object>> members, List<Edge> edges, List<Linkage> links, Scope scope, boolean isPrefab) {
        this.members = members;
        this.edges = edges;
        this.links = links;
        this.outsiders = LongStream.concat(
                        edges.stream().filter(edge -> edge.target() == OUTSIDE).mapToLong(Edge::handle),
                        links.stream().filter(link -> link.target() == OUTSIDE).mapToLong(Linkage::handle))
                .toArray();
        this.scope = scope;
        this.isPrefab = isPrefab;
    }
}
