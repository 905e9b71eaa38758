package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A sprite requires a position, which requires a layer, which requires a position again. */
class RequirementProperties {
    record Sprite(String image) {}

    record Position(int x) {}

    record Layer(long depth) {}

    private static final List<Class<?>> TYPES = List.of(Sprite.class, Position.class, Layer.class);
    private static final Map<Class<?>, Object> REQUIRED =
            Map.of(Sprite.class, new Position(-1), Position.class, new Layer(-2), Layer.class, new Position(-3));

    @Property(tries = 60, seed = "19")
    void anEntityThatGainsATypeGainsWhatItRequiresAndLacks(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        try (var world = World.create()) {
            for (Class<?> type : TYPES) {
                Component<?> component = Component.of(type).requires(REQUIRED.getOrDefault(type, ""));
                world.define(random.nextInt(3) == 0 ? component.sparse() : component);
            }
            int[] added = {0};
            boolean hooked = random.nextBoolean();
            if (hooked) {
                world.hooks().onAdd(Layer.class, (_, _) -> added[0]++);
            }
            Map<Entity, Map<Class<?>, Object>> model = new HashMap<>();
            List<Entity> entities = new ArrayList<>(List.of(world.spawn()));
            int gained = 0;
            for (int step = 0; step < 30; step++) {
                Object value = List.of(new Sprite("s" + step), new Position(step), new Layer(step))
                        .get(random.nextInt(3));
                Entity entity = entities.get(random.nextInt(entities.size()));
                int way = random.nextInt(9);
                if (way == 8) {
                    world.remove(entity, value.getClass());
                    model.getOrDefault(entity, new HashMap<>()).remove(value.getClass());
                    continue;
                }
                for (Entity written : write(world, way, entity, value)) {
                    Map<Class<?>, Object> held = model.computeIfAbsent(written, _ -> new HashMap<>());
                    boolean had = held.containsKey(Layer.class);
                    set(held, value, way == 7);
                    gained += !had && held.containsKey(Layer.class) ? 1 : 0;
                    entities.add(written);
                }
                model.forEach((each, held) -> TYPES.forEach(type ->
                        assertThat((Object) world.find(each, type).orElse(null)).isEqualTo(held.get(type))));
            }
            assertThat(added[0]).isEqualTo(hooked ? gained : 0);
        }
    }

    @Example
    void spawningFromColumnsAddsThemAndCopyingDoesNot() {
        try (var world = World.create()) {
            world.define(Component.of(Position.class).requires(new Layer(4)));
            Entity entity = world.spawnColumns(List.of(Position.class), rows -> rows.add(1, List.of(new int[] {7})))
                    .getFirst();
            assertThat(world.get(entity, Layer.class)).isEqualTo(new Layer(4));
            world.remove(entity, Layer.class);
            assertThat(world.has(world.copy(entity), Layer.class)).isFalse();
        }
    }

    @Example
    void aDefaultThatEntitiesWouldShareAndChangeIsRefused() {
        record Bag(List<String> items) {}
        Component<Sprite> sprite = Component.of(Sprite.class);
        assertRefused(CoreError.INVALID_ARGUMENT, () -> sprite.requires(new Bag(new ArrayList<>())), "share");
        assertRefused(CoreError.INVALID_ARGUMENT, () -> sprite.requires(new Sprite("")), "itself");
        assertThat(sprite.requires(new Bag(List.of()))).isNotEqualTo(sprite);
    }

    /** A selection also puts back what was removed from an entity that has the type. */
    private static void set(Map<Class<?>, Object> held, Object value, boolean bySelection) {
        boolean gained = held.put(value.getClass(), value) == null;
        Object required = REQUIRED.getOrDefault(value.getClass(), value);
        for (int depth = 0; depth < 2 && (bySelection || gained); depth++) {
            gained = held.putIfAbsent(required.getClass(), required) == null;
            required = REQUIRED.getOrDefault(required.getClass(), value);
        }
    }

    private static List<Entity> write(World world, int way, Entity entity, Object value) {
        Selection all = world.select(Query.all());
        List<Entity> before = all.entities();
        CommandBuffer commands = world.newCommandBuffer();
        switch (way) {
            case 0 -> world.spawn(value);
            case 1 -> world.spawn(Prefab.of(value));
            case 2 -> world.spawnMany(2, Prefab.of(), _ -> value);
            case 3 -> spawnMany(world, value.getClass(), value);
            case 4 -> {
                for (int i = 0; i < 9; i++) {
                    commands.spawnLater(value);
                }
            }
            case 5 -> world.set(entity, value);
            case 6 -> commands.set(entity, value);
            default -> all.set(value);
        }
        commands.apply();
        List<Entity> spawned = new ArrayList<>(all.entities());
        spawned.removeAll(before);
        return way < 5 ? spawned : way < 7 ? List.of(entity) : before;
    }

    private static <T> void spawnMany(World world, Class<T> type, Object value) {
        world.spawnMany(3, type, _ -> type.cast(value));
    }
}
