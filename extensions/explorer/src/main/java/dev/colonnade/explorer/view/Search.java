package dev.colonnade.explorer.view;

import dev.colonnade.core.Field;
import dev.colonnade.core.Link;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.List;

/** The query that a user has built: terms that must all hold. Disabled entities count, unless a term leaves them out. */
public record Search(List<Term> terms) {
    /** A subject, which is a component, a field, a relation or a link, and what must be true of it. */
    public record Term(String subject, String test, String value) {}

    /** Returns the matches that also have some fields, which a visitor may then read. */
    Matches matches(World world, FieldReader... readers) {
        Query query = Query.all().includingDisabled();
        List<Comparison> comparisons = new ArrayList<>();
        for (Term term : terms) {
            query = switch (term.test) {
                case "with" -> query.with(Names.component(world, term.subject).type());
                case "without" ->
                    query.without(Names.component(world, term.subject).type());
                case "root" -> query.isRoot();
                case "parent" -> query.hasChildren();
                case "related" -> query.related(relation(world, term.subject), Texts.entity(term.value));
                case "linked" -> query.related(link(world, term.subject), Texts.entity(term.value));
                default -> {
                    Field field = Names.field(world, term.subject);
                    comparisons.add(Comparison.of(field, term.test, term.value));
                    yield query.read(field.component());
                }
            };
        }
        for (FieldReader reader : readers) {
            query = query.read(reader.field.component());
        }
        return new Matches(world.select(query), comparisons);
    }

    private static Relation relation(World world, String name) {
        return world.relations().stream()
                .filter(relation -> relation.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Names.unknown("relation", name));
    }

    private static Link<?> link(World world, String name) {
        return world.linkTypes().stream()
                .filter(link -> link.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Names.unknown("link", name));
    }
}
