package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Access by field and by column, against plain lists of each entity's values. */
class ReflectionProperties {
    enum Mood {
        CALM,
        ANGRY
    }

    record Corner(float x, double y) {}

    record Wide(boolean on, byte b, short s, char c, Corner min, int i, long l, Mood mood, Entity other, String text) {}

    record Rare(long value, String note) {}

    record Checked(int value) {}

    record Tag() {}

    private static final List<Component<?>> TYPES = List.of(
            Component.of(Checked.class)
                    .validatedBy(checked -> checked.value() == -1 ? List.of(new Issue("value", "is -1")) : List.of()),
            Component.of(Mood.class),
            Component.of(Rare.class).sparse(),
            Component.of(Tag.class),
            Component.of(Wide.class));

    @Property(tries = 8, seed = "19", shrinking = ShrinkingMode.OFF)
    void whatGoesInByColumnOrFieldComesOutOfEveryReader(@ForAll long seed) {
        Random random = new Random(seed);
        try (World world = World.create()) {
            world.define(TYPES.toArray());
            Map<Entity, Map<Component<?>, List<Object>>> model = new HashMap<>();
            for (int round = 0; round < 5; round++) {
                List<Entity> spawned = spawn(world, random, model);
                for (Entity entity : spawned.subList(0, Math.min(40, spawned.size()))) {
                    edit(world, entity, random, model);
                }
            }
            assertThat(world.stats().entities()).isEqualTo(model.size());
            assertThat(copied(world).equals(model)).as("copied columns").isTrue();
            assertThat(scanned(Snapshot.of(world)).equals(model))
                    .as("scanned rows")
                    .isTrue();
        }
    }

    @Property(tries = 30, seed = "20", shrinking = ShrinkingMode.OFF)
    void packPutsEachFieldWhereItsLayoutSays(@ForAll long seed) {
        Random random = new Random(seed);
        Component<Wide> type = Component.of(Wide.class);
        List<Field> fields = new ArrayList<>(type.fields().subList(1, 8));
        Collections.shuffle(fields, random);
        Field[] chosen = fields.subList(0, 1 + random.nextInt(7)).toArray(Field[]::new);
        PackLayout layout = PackLayout.of(chosen);
        try (World world = World.create()) {
            world.spawn(type.create(values(type, random)));
            Wide second = type.create(values(type, random));
            world.spawn(second);
            MemorySegment target = MemorySegment.ofArray(new long[16]).asSlice(0, 2L * layout.stride());
            world.select(Query.all()).pack(target, chosen);
            for (Field field : chosen) {
                long at = (long) layout.stride() + layout.offset(field);
                Object packed = switch (field) {
                    case ByteField _ -> target.get(ValueLayout.JAVA_BYTE, at);
                    case ShortField _ -> target.get(ValueLayout.JAVA_SHORT, at);
                    case CharField _ -> target.get(ValueLayout.JAVA_CHAR, at);
                    case IntField _ -> target.get(ValueLayout.JAVA_INT, at);
                    case LongField _ -> target.get(ValueLayout.JAVA_LONG, at);
                    case FloatField _ -> target.get(ValueLayout.JAVA_FLOAT, at);
                    default -> target.get(ValueLayout.JAVA_DOUBLE, at);
                };
                assertThat(packed).isEqualTo(field.valueIn(second));
            }
        }
    }

    /** Spawns a few batches, of which one in three tries holds a value that is refused. */
    private static List<Entity> spawn(World world, Random random, Map<Entity, Map<Component<?>, List<Object>>> model) {
        List<Component<?>> types =
                TYPES.stream().filter(_ -> random.nextInt(3) > 0).toList();
        List<Map<Component<?>, List<Object>>> rows = new ArrayList<>();
        for (int left = random.nextInt(random.nextInt(4) == 0 ? 6000 : 60); left >= 0; left--) {
            Map<Component<?>, List<Object>> row = new HashMap<>();
            types.forEach(type -> row.put(type, values(type, random)));
            rows.add(row);
        }
        List<Class<?>> classes = types.stream().<Class<?>>map(Component::type).toList();
        if (types.contains(TYPES.getFirst()) && random.nextInt(3) == 0) {
            int bad = random.nextInt(rows.size());
            rows.get(bad).put(TYPES.getFirst(), List.of(-1));
            long before = world.stats().entities();
            assertRefused(
                    CoreError.INVALID_VALUE,
                    () -> world.spawnColumns(classes, spawner -> feed(spawner, types, rows, random)),
                    "Row " + bad + ",");
            assertThat(world.stats().entities()).isEqualTo(before);
            return List.of();
        }
        List<Entity> spawned = world.spawnColumns(classes, spawner -> feed(spawner, types, rows, random));
        assertThat(spawned.size()).isEqualTo(rows.size());
        IntStream.range(0, rows.size()).forEach(row -> model.put(spawned.get(row), rows.get(row)));
        return spawned;
    }

    private static void feed(
            Spawner spawner, List<Component<?>> types, List<Map<Component<?>, List<Object>>> rows, Random random) {
        while (spawner.count() < rows.size()) {
            int size = random.nextInt(1 + Math.min(rows.size() - spawner.count(), 3 + 2 * spawner.count()));
            List<Object> columns = spawner.fields().stream()
                    .map(field -> Array.newInstance(field.type(), size + 1))
                    .toList();
            for (int row = 0; row < size; row++) {
                int column = 0;
                for (Component<?> type : types) {
                    for (Object value : rows.get(spawner.count() + row).get(type)) {
                        Array.set(columns.get(column++), row, value);
                    }
                }
            }
            spawner.add(size, columns);
        }
    }

    private static void edit(
            World world, Entity entity, Random random, Map<Entity, Map<Component<?>, List<Object>>> model) {
        Map<Component<?>, List<Object>> own = model.get(entity);
        assertThat(world.componentsOf(entity))
                .isEqualTo(TYPES.stream().filter(own::containsKey).toList());
        for (Component<?> type : world.componentsOf(entity)) {
            for (int leaf = 0; leaf < type.fields().size(); leaf++) {
                Field field = type.field(type.fields().get(leaf).path());
                assertThat(world.get(entity, field)).isEqualTo(own.get(type).get(leaf));
                if (random.nextBoolean()) {
                    own.get(type).set(leaf, values(type, random).get(leaf));
                    world.set(entity, field, own.get(type).get(leaf));
                }
            }
            assertThat(type.valuesOf(world.get(entity, type.type()))).isEqualTo(own.get(type));
        }
        if (random.nextInt(3) == 0) {
            world.despawn(entity);
            model.remove(entity);
        }
    }

    private static Map<Entity, Map<Component<?>, List<Object>>> copied(World world) {
        Map<Entity, Map<Component<?>, List<Object>>> found = new HashMap<>();
        world.select(Query.all()).forEach(entity -> found.put(entity, new HashMap<>()));
        for (Component<?> type : TYPES) {
            world.select(Query.all().read(type.type())).columns(rows -> {
                List<Object> columns = new ArrayList<>();
                for (Field field : type.fields()) {
                    columns.add(Array.newInstance(field.type(), 2 + rows.size()));
                    rows.copy(field, columns.getLast(), 2);
                }
                for (int row = 0; row < rows.size(); row++) {
                    found.get(rows.entity(row)).put(type, row(columns, 2 + row));
                }
            });
        }
        return found;
    }

    private static Map<Entity, Map<Component<?>, List<Object>>> scanned(Snapshot snapshot) {
        Map<Entity, Map<Component<?>, List<Object>>> found = new HashMap<>();
        snapshot.scan(new Snapshot.RowVisitor() {
            @Override
            public void entities(List<Entity> entities) {
                entities.forEach(entity -> found.put(entity, new HashMap<>()));
            }

            @Override
            public void components(Snapshot.Type stored, List<Entity> entities, List<Object> columns) {
                Component<?> type = TYPES.stream()
                        .filter(each -> each.name().equals(stored.name()))
                        .findFirst()
                        .orElseThrow();
                List<Field> fields = type.fields();
                for (int row = 0; row < entities.size(); row++) {
                    List<Object> values = row(columns, row);
                    for (int leaf = 0; leaf < values.size(); leaf++) {
                        if (fields.get(leaf) instanceof EnumField) {
                            values.set(leaf, Mood.valueOf((String) values.get(leaf)));
                        }
                    }
                    found.get(entities.get(row)).put(type, values);
                }
            }
        });
        return found;
    }

    private static List<Object> row(List<Object> columns, int row) {
        List<Object> values = new ArrayList<>();
        columns.forEach(column -> values.add(Array.get(column, row)));
        return values;
    }

    private static List<Object> values(Component<?> type, Random random) {
        long bits = random.nextLong();
        String text = random.nextInt(5) == 0 ? null : "t" + (byte) bits;
        Mood mood = random.nextBoolean() ? Mood.CALM : Mood.ANGRY;
        return new ArrayList<>(
                switch (type.name()) {
                    case "Checked" -> List.of(random.nextInt(100));
                    case "Mood" -> List.of(mood);
                    case "Rare" -> Arrays.asList(bits, text);
                    case "Tag" -> List.of();
                    default ->
                        Arrays.asList(
                                bits < 0,
                                (byte) bits,
                                (short) (bits >> 8),
                                (char) (bits >> 24),
                                random.nextFloat(),
                                random.nextDouble(),
                                (int) (bits >> 5),
                                bits,
                                mood,
                                Entity.fromLong(~bits),
                                text);
                });
    }
}
