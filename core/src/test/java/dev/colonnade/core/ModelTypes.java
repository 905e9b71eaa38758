package dev.colonnade.core;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The components and relations that the reference model covers: one of each way of being stored. */
final class ModelTypes {
    record Point(int x, float y) {}

    record Name(@Nullable String text) {}

    record Mixed(
            boolean flag,
            short small,
            Point nested,
            Mood mood,
            double wide,
            @Nullable String note) {}

    record Tag() {}

    enum Mood {
        CALM,
        ANGRY,
        ASLEEP
    }

    /** Validated: never negative. */
    record Health(int points) {}

    /** Sparse. */
    record Charge(long amount, @Nullable String source) {}

    /** Sparse. */
    record Stunned() {}

    /** Where hooks are on, losing it adds {@link Ash}. */
    record Fuse(byte length) {}

    record Ash() {}

    record Body(Point point, Name name, Charge charge) implements Bundle {}

    record Loadout(Tag tag, Optional<Health> health, Optional<Stunned> stunned, Fuse fuse) implements Bundle {}

    static final List<Class<?>> COMPONENTS = List.of(
            Point.class,
            Name.class,
            Mixed.class,
            Tag.class,
            Mood.class,
            Health.class,
            Charge.class,
            Stunned.class,
            Fuse.class,
            Ash.class,
            Disabled.class);

    static final List<Relation> RELATIONS = List.of(Relation.PARENT, Relation.hierarchy("owner"), Relation.of("likes"));

    private ModelTypes() {}

    /** Creates an empty world in which these types are defined. */
    static World newWorld(World.Builder builder) {
        World world = builder.build();
        world.define(Component.of(Health.class)
                .validatedBy(health -> health.points() < 0 ? List.of(new Issue("points", "is negative")) : List.of()));
        world.define(Component.of(Charge.class).sparse());
        world.define(Component.of(Stunned.class).sparse());
        Stream.of(Point.class, Name.class, Mixed.class, Tag.class, Mood.class, Fuse.class, Ash.class, Disabled.class)
                .forEach(type -> world.define(Component.of(type)));
        world.define(RELATIONS.toArray());
        return world;
    }

    /** Returns the components in a value: itself, or a bundle's members. */
    static List<Object> parts(Object value) {
        return switch (value) {
            case Body body -> List.of(body.point(), body.name(), body.charge());
            case Loadout kit ->
                Stream.<Optional<?>>of(Optional.of(kit.tag()), kit.health(), kit.stunned(), Optional.of(kit.fuse()))
                        .<Object>flatMap(Optional::stream)
                        .toList();
            default -> List.of(value);
        };
    }

    /** Returns the component types that a class stands for. */
    static List<Class<?>> members(Class<?> type) {
        if (type == Body.class) {
            return List.of(Point.class, Name.class, Charge.class);
        }
        return type == Loadout.class ? List.of(Tag.class, Health.class, Stunned.class, Fuse.class) : List.of(type);
    }
}
