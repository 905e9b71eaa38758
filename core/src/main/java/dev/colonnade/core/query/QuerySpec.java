package dev.colonnade.core.query;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.memory.Varargs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query: a list of terms. */
public final class QuerySpec implements Query {
    public static final QuerySpec ALL = new QuerySpec(List.of());

    public final List<Term> terms;
    private final int hash;

    private QuerySpec(List<Term> terms) {
        this.terms = terms;
        this.hash = terms.hashCode();
    }

    @Override
    public Query read(Class<?>... types) {
        return and(Term.Use.READ, types);
    }

    @Override
    public Query write(Class<?>... types) {
        return and(Term.Use.WRITE, types);
    }

    @Override
    public Query optional(Class<?>... types) {
        return and(Term.Use.OPTIONAL, types);
    }

    @Override
    public Query with(Class<?>... types) {
        return and(Term.Use.WITH, types);
    }

    @Override
    public Query without(Class<?>... types) {
        return and(Term.Use.WITHOUT, types);
    }

    @Override
    public Query anyOf(Class<?>... types) {
        return and(Term.Use.ANY_OF, types);
    }

    @Override
    public Query is(Enum<?> value) {
        return and(new Term.Is(Objects.requireNonNull(value, "value")));
    }

    @Override
    public Query is(BooleanField field, boolean value) {
        return and(new Term.Flag(Objects.requireNonNull(field, "field"), value));
    }

    @Override
    public Query added(Class<?>... types) {
        return and(Term.Use.ADDED, types);
    }

    @Override
    public Query changed(Class<?>... types) {
        return and(Term.Use.CHANGED, types);
    }

    @Override
    public Query parentHas(Class<?> type) {
        return parentHas(Relation.PARENT, type);
    }

    @Override
    public Query parentHas(Relation relation, Class<?> type) {
        Shapes.layout(type);
        return and(new Term.ParentHas(Objects.requireNonNull(relation, "relation"), type));
    }

    @Override
    public Query related(Relation relation, Entity target) {
        return and(new Term.Edge(Term.EdgeTest.TO, relation, target));
    }

    @Override
    public Query related(Link<?> link, Entity target) {
        return and(new Term.Edge(Term.EdgeTest.TO, link, target));
    }

    @Override
    public Query hasTarget(Relation relation) {
        return and(new Term.Edge(Term.EdgeTest.HAS_TARGET, relation, Entity.NONE));
    }

    @Override
    public Query hasTarget(Link<?> link) {
        return and(new Term.Edge(Term.EdgeTest.HAS_TARGET, link, Entity.NONE));
    }

    @Override
    public Query hasNoTarget(Relation relation) {
        return and(new Term.Edge(Term.EdgeTest.HAS_NO_TARGET, relation, Entity.NONE));
    }

    @Override
    public Query hasNoTarget(Link<?> link) {
        return and(new Term.Edge(Term.EdgeTest.HAS_NO_TARGET, link, Entity.NONE));
    }

    @Override
    public Query hasSources(Relation relation) {
        return and(new Term.Edge(Term.EdgeTest.HAS_SOURCES, relation, Entity.NONE));
    }

    @Override
    public Query hasSources(Link<?> link) {
        return and(new Term.Edge(Term.EdgeTest.HAS_SOURCES, link, Entity.NONE));
    }

    @Override
    public Query changed(Relation relation) {
        return and(new Term.Edge(Term.EdgeTest.CHANGED, relation, Entity.NONE));
    }

    @Override
    public Query changed(Link<?> link) {
        return and(new Term.Edge(Term.EdgeTest.CHANGED, link, Entity.NONE));
    }

    @Override
    public Query isRoot() {
        return hasNoTarget(Relation.PARENT);
    }

    @Override
    public Query hasChildren() {
        return hasSources(Relation.PARENT);
    }

    @Override
    public Query includingDisabled() {
        return and(new Term.IncludingDisabled());
    }

    /** Returns the classes that the terms name: components and bundles. */
    public Stream<Class<?>> classes() {
        List<Class<?>> classes = new ArrayList<>();
        for (Term term : terms) {
            if (term instanceof Term.Types named) {
                classes.addAll(named.types());
            } else if (term instanceof Term.Is is) {
                classes.add(is.value().getDeclaringClass());
            } else if (term instanceof Term.Flag flag) {
                classes.add(flag.field().component());
            } else if (term instanceof Term.ParentHas parentHas) {
                classes.add(parentHas.type());
            } else if (term instanceof Term.Edge edge && edge.kind() instanceof Link<?> link) {
                link.type().ifPresent(classes::add);
            }
        }
        return classes.stream();
    }

    /** Returns whether a term names an entity. */
    public boolean namesEntity() {
        for (Term term : terms) {
            if (term instanceof Term.Edge edge && edge.test() == Term.EdgeTest.TO) {
                return true;
            }
        }
        return false;
    }

    /** Returns the query for what both this one and another match. */
    public Query and(Query other) {
        List<Term> both = new ArrayList<>(terms);
        both.addAll(((QuerySpec) other).terms);
        return new QuerySpec(List.copyOf(both));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof QuerySpec query && query.terms.equals(terms);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return "Query" + terms;
    }

    private Query and(Term.Use use, Class<?>[] types) {
        List<Class<?>> copy = Varargs.copy(types, "types");
        for (Class<?> type : copy) {
            Shapes.of(type);
        }
        return and(new Term.Types(use, copy));
    }

    public Query and(Term term) {
        return and(new QuerySpec(List.of(term)));
    }
}
