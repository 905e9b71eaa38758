package dev.colonnade.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Codec;
import dev.colonnade.core.Component;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;

class RoundTripProperties {
    enum Mood {
        CALM,
        ANGRY {}
    }

    record Id(int number) {}

    record Tag() {}

    record Point(float x, double y, Tag tag) {}

    record Wide(byte b, short s, char c, int i, long l, boolean z, Mood mood, Point at, Entity other) {}

    record Item(@Nullable String label, Entity owner, List<Mood> moods) {}

    @SuppressWarnings("ArrayRecordComponent") // Compared by their elements.
    record Bag(
            @Nullable String note,
            float @Nullable [] weights,
            char[][] letters,
            List<@Nullable Item> items,
            List<@Nullable Entity> friends,
            @Nullable Long[] counts,
            Aim aim) {}

    record Needy() {}

    record Stance(float warmth, Entity witness, String word) {}

    static final class Aim {
        final Entity at;

        Aim(Entity at) {
            this.at = at;
        }
    }

    static final class AimCodec implements Codec<Aim> {
        @Override
        public void write(Aim aim, DataOutput out) throws IOException {
            out.writeLong(aim.at.toLong());
        }

        @Override
        public Aim read(DataInput in) throws IOException {
            return new Aim(Entity.fromLong(in.readLong()));
        }

        @Override
        public Aim rewriteHandles(Aim aim, UnaryOperator<Entity> replacement) {
            return new Aim(replacement.apply(aim.at));
        }
    }

    static final List<Relation> RELATIONS =
            List.of(Relation.PARENT, Relation.hierarchy("owner"), Relation.of("likes \"é\""));
    static final Link<Void> KNOWS = Link.of("knows").undirected();
    static final Link<Stance> STANCE = Link.of("stance", Stance.class);

    private static final double[] ODD_NUMBERS = {
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        -0.0,
        0.1,
        2e-3,
        1e23,
        16_777_216,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        Float.MIN_VALUE,
        Float.MAX_VALUE
    };
    private static final String[] ODD_TEXTS = {
        "",
        "null",
        "NaN",
        "\"",
        "\\",
        "\0",
        "\r\n",
        "\uFEFF",
        "\u2028",
        "\uD800",
        "\uDC00",
        "😀",
        "é",
        "// ",
        "*/",
        "</script>",
        "e1"
    };

    @Property(tries = 150, seed = "22", shrinking = ShrinkingMode.OFF)
    void anySelectionSurvivesTheRoundTrip(@ForAll long seed) {
        var random = new Random(seed);
        try (var world = newWorld();
                var loaded = newWorld()) {
            List<Entity> selection = fill(world, random);
            Collections.shuffle(selection, random);
            selection.subList(0, random.nextInt(selection.size() / 2 + 1)).clear();
            Map<String, Entity> names = new HashMap<>();
            selection.stream().limit(3).forEach(entity -> names.put(text(random) + "e" + names.size(), entity));
            loaded.despawn(loaded.spawn());

            String text = SceneWriter.of(world).naming(names).cuttingLooseEnds().write(selection);
            Map<String, Entity> named = Scene.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "scene")
                    .spawn(loaded);

            List<Entity> copies = loaded.select(Query.all().includingDisabled()).entities();
            assertThat(describe(loaded, copies)).isEqualTo(describe(world, selection));
            names.forEach((name, entity) -> assertThat(loaded.get(named.getOrDefault(name, Entity.NONE), Id.class))
                    .isEqualTo(world.get(entity, Id.class)));
        }
    }

    private static World newWorld() {
        var world = World.create();
        world.define(
                Id.class,
                Mood.class,
                Component.of(Tag.class).sparse().requires(Mood.CALM),
                Component.of(Wide.class).named("wide.one").version(3),
                Component.of(Bag.class).withCodec(Aim.class, new AimCodec()),
                Component.of(Needy.class).requires(new Tag()),
                KNOWS,
                STANCE);
        world.define(RELATIONS.toArray());
        return world;
    }

    /** Returns the living entities. Some fields point at dead ones. */
    private static List<Entity> fill(World world, Random random) {
        List<Entity> all = IntStream.range(0, 1 + random.nextInt(30))
                .mapToObj(i -> world.spawn(new Id(i)))
                .collect(Collectors.toList());
        Supplier<Entity> any = () -> random.nextInt(8) == 0 ? Entity.NONE : all.get(random.nextInt(all.size()));
        for (Entity entity : all) {
            Stream.of(new Tag(), new Needy(), new Disabled(), Mood.ANGRY, wide(random, any), bag(random, any))
                    .filter(_ -> random.nextInt(3) == 0)
                    .forEach(component -> world.set(entity, component));
            Stream.of(Tag.class, Mood.class)
                    .filter(_ -> random.nextInt(4) == 0)
                    .forEach(type -> world.remove(entity, type));
        }
        for (int i = 0; i < 6 * all.size(); i++) {
            Entity source = any.get(), target = any.get();
            if (world.isAlive(source) && world.isAlive(target) && !source.equals(target)) {
                int kind = random.nextInt(5);
                if (kind == 3) {
                    world.links(KNOWS).add(source, target);
                } else if (kind == 4) {
                    world.links(STANCE)
                            .set(source, target, new Stance((float) number(random), any.get(), text(random)));
                } else if (kind == 2
                        || !world.hierarchy(RELATIONS.get(kind))
                                .ancestors(target)
                                .contains(source)) {
                    world.edges(RELATIONS.get(kind)).relate(source, target);
                }
            }
        }
        if (random.nextInt(4) == 0) {
            world.despawn(all.getFirst());
        }
        return all.stream().filter(world::isAlive).collect(Collectors.toList());
    }

    private static Wide wide(Random random, Supplier<Entity> any) {
        long bits = random.nextInt(4) == 0 ? Long.MIN_VALUE - random.nextInt(2) : random.nextLong();
        var at = new Point(
                random.nextBoolean() ? Float.intBitsToFloat(random.nextInt()) : (float) number(random),
                number(random),
                new Tag());
        return new Wide(
                (byte) bits,
                (short) bits,
                (char) bits,
                (int) bits,
                bits,
                bits < 0,
                Mood.values()[random.nextInt(2)],
                at,
                any.get());
    }

    private static Bag bag(Random random, Supplier<Entity> any) {
        return new Bag(
                random.nextBoolean() ? null : text(random),
                random.nextBoolean() ? null : new float[] {(float) number(random), (float) number(random)},
                new char[][] {text(random).toCharArray(), {}},
                Arrays.asList(
                        new Item(text(random), any.get(), List.of(Mood.ANGRY)),
                        null,
                        new Item(null, any.get(), List.of())),
                Arrays.asList(any.get(), null, any.get()),
                new @Nullable Long[] {random.nextLong(), null},
                new Aim(any.get()));
    }

    private static double number(Random random) {
        return random.nextBoolean()
                ? ODD_NUMBERS[random.nextInt(ODD_NUMBERS.length)]
                : Double.longBitsToDouble(random.nextLong());
    }

    private static String text(Random random) {
        return IntStream.range(0, random.nextInt(4))
                .mapToObj(_ -> random.nextInt(4) == 0
                        ? String.valueOf((char) random.nextInt())
                        : ODD_TEXTS[random.nextInt(ODD_TEXTS.length)])
                .collect(Collectors.joining());
    }

    /** Returns all that holds among some entities, with their ids in place of their handles. */
    private static Map<Integer, List<Object>> describe(World world, List<Entity> entities) {
        Function<Entity, Integer> id = entity ->
                entities.contains(entity) ? world.get(entity, Id.class).number() : -1;
        Map<Integer, List<Object>> described = new HashMap<>();
        for (Entity entity : entities) {
            List<Object> facts = new ArrayList<>();
            world.componentsOf(entity)
                    .forEach(type -> facts.add(List.of(type.name(), plain(world.get(entity, type.type()), id))));
            for (Relation relation : RELATIONS) {
                facts.add(world.edges(relation).sources(entity).stream()
                        .filter(entities::contains)
                        .map(id)
                        .toList());
            }
            facts.add(world.links(KNOWS).targets(entity).stream()
                    .filter(entities::contains)
                    .map(id)
                    .sorted()
                    .toList());
            facts.add(world.links(STANCE).targets(entity).stream()
                    .filter(entities::contains)
                    .collect(Collectors.toMap(
                            id,
                            target -> plain(
                                    world.links(STANCE).find(entity, target).orElseThrow(), id))));
            described.put(id.apply(entity), facts);
        }
        assertThat(described).hasSameSizeAs(entities);
        return described;
    }

    private static Object plain(@Nullable Object value, Function<Entity, Integer> id) {
        return switch (value) {
            case null -> List.of("nothing");
            case Entity entity -> id.apply(entity);
            case Aim aim -> id.apply(aim.at);
            case Record record -> plain(Component.of(record.getClass()).valuesOf(record), id);
            case List<?> list -> list.stream().map(each -> plain(each, id)).toList();
            case Object array
            when array.getClass().isArray() ->
                IntStream.range(0, Array.getLength(array))
                        .mapToObj(i -> plain(Array.get(array, i), id))
                        .toList();
            default -> value;
        };
    }
}
