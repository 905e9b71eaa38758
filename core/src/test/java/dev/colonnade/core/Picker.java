package dev.colonnade.core;

import dev.colonnade.core.ModelTypes.Body;
import dev.colonnade.core.ModelTypes.Charge;
import dev.colonnade.core.ModelTypes.Fuse;
import dev.colonnade.core.ModelTypes.Health;
import dev.colonnade.core.ModelTypes.Loadout;
import dev.colonnade.core.ModelTypes.Mixed;
import dev.colonnade.core.ModelTypes.Mood;
import dev.colonnade.core.ModelTypes.Name;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Stunned;
import dev.colonnade.core.ModelTypes.Tag;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Picks the arguments of one {@link Operation}. */
record Picker(WorldModel model, SplittableRandom random) {
    /** A query, and what it means in the model. */
    record Filter(Query query, Predicate<Entity> test) {
        Filter and(Query narrower, Predicate<Entity> term) {
            return new Filter(narrower, test.and(term));
        }
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    <T> T oneOf(List<T> options) {
        return options.get(below(options.size()));
    }

    /** Mostly a living entity, often among the oldest so that edges pile up, and now and then a dead one. */
    Entity entity() {
        int living = model.entities.size();
        if (living == 0 || below(10) == 0) {
            return model.dead.isEmpty() ? Entity.NONE : oneOf(model.dead);
        }
        int position = below(below(3) == 0 ? living : Math.min(living, 8));
        return model.entities.keySet().stream().skip(position).findFirst().orElseThrow();
    }

    Class<?> component() {
        return oneOf(ModelTypes.COMPONENTS);
    }

    Class<?> componentOrBundle() {
        return below(5) == 0 ? oneOf(List.<Class<?>>of(Body.class, Loadout.class)) : component();
    }

    Object value() {
        int n = below(1000);
        Point point = new Point(n, -n);
        String text = n % 3 == 0 ? null : "text " + n;
        return switch (below(13)) {
            case 0, 1 -> point;
            case 2 -> new Name(text);
            case 3 -> new Mixed(n % 2 == 0, (short) -n, point, mood(), n / 7.0, text);
            case 4, 5 -> new Tag();
            case 6 -> mood();
            case 7 -> new Health(n);
            case 8 -> new Charge(n * 1_000_000_007L, text);
            case 9 -> n % 2 == 0 ? new Stunned() : new Disabled();
            case 10 -> new Fuse((byte) n);
            case 11 -> body(n);
            default ->
                new Loadout(
                        new Tag(),
                        Optional.of(new Health(n)).filter(_ -> n % 2 == 0),
                        Optional.of(new Stunned()).filter(_ -> n % 3 == 0),
                        new Fuse((byte) n));
        };
    }

    /** Up to four values that share no component type. */
    Object[] values() {
        Set<Class<?>> taken = new HashSet<>();
        return Stream.generate(this::value)
                .limit(below(5))
                .filter(value -> ModelTypes.parts(value).stream().allMatch(part -> taken.add(part.getClass())))
                .toArray();
    }

    /** A count that is small, or close to a whole number of chunks. */
    int count() {
        boolean large = model.entities.size() < 6000 && below(3) == 0;
        return large ? oneOf(List.of(4090, 4095, 4096, 4097, 8192, 8200)) : below(80);
    }

    Filter filter() {
        Filter filter = new Filter(Query.all(), _ -> true);
        boolean asksForDisabled = below(3) == 0;
        if (asksForDisabled) {
            filter = filter.and(filter.query.includingDisabled(), _ -> true);
        }
        for (int terms = below(3); terms > 0; terms--) {
            Class<?> a = below(3) == 0 ? Point.class : component();
            Class<?> b = component();
            Mood mood = mood();
            Relation relation = oneOf(ModelTypes.RELATIONS);
            Query query = filter.query;
            int term = below(7);
            asksForDisabled |= (term <= 2 && a == Disabled.class) || (term == 2 && b == Disabled.class);
            filter = switch (term) {
                case 0, 1 -> filter.and(query.with(a), entity -> model.has(entity, a));
                case 2 -> filter.and(query.anyOf(a, b), entity -> model.has(entity, a) || model.has(entity, b));
                case 3, 4 -> filter.and(query.without(b), entity -> !model.has(entity, b));
                case 5 ->
                    filter.and(
                            query.is(mood), entity -> model.components(entity).containsValue(mood));
                default ->
                    filter.and(
                            query.parentHas(relation, a),
                            entity -> model.has(model.edges(relation).getOrDefault(entity, Entity.NONE), a));
            };
        }
        return asksForDisabled ? filter : filter.and(filter.query, entity -> !model.has(entity, Disabled.class));
    }

    static Body body(int n) {
        return new Body(new Point(n, -n), new Name("body " + n), new Charge(n, null));
    }

    private Mood mood() {
        return oneOf(List.of(Mood.values()));
    }
}
