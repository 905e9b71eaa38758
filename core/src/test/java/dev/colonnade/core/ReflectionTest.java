package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ReflectionTest {
    record Share(float part, int whole) {
        Share {
            if (whole < 0) {
                throw new IllegalArgumentException("negative whole");
            }
            part = Math.min(part, 1);
        }
    }

    record Aim(Entity target) {}

    record Both(Entity self, Share share, Aim aim) implements Bundle {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Bag(int[] counts, List<String> names) {}

    private static final Component<Share> SHARE = Component.of(Share.class);
    private static final Field PART = SHARE.field("part");
    private static final Field WHOLE = SHARE.field("whole");

    private final World world = World.create();

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void typesAndFieldsAreFoundByName() {
        world.define(Resource.of(Aim.class).named("share"), SHARE.named("share"));
        assertThat(world.component("share")).contains(SHARE.named("share"));
        assertThat(world.component("Share")).isEmpty();
        assertThat(SHARE.fields()).containsExactly(SHARE.floatField("part"), SHARE.intField("whole"));
        assertThat(PART.type()).isEqualTo(float.class);
        assertRefused(CoreError.NO_SUCH_FIELD, () -> SHARE.field("half"), "'half'", "float part");
        assertRefused(CoreError.NO_SUCH_FIELD, () -> PackLayout.of(PART).offset(WHOLE), "Share.whole");
        assertRefused(CoreError.DEAD_ENTITY, () -> world.componentsOf(Entity.NONE));
    }

    @Test
    void writtenFieldPassesTheConstructorAndTheValidator() {
        world.define(SHARE.validatedBy(share -> share.whole() > 9 ? List.of(new Issue("whole", "large")) : List.of()));
        Entity entity = world.spawn(new Share(0, 1));
        world.set(entity, PART, 7f);
        assertRefused(CoreError.INVALID_VALUE, () -> world.set(entity, WHOLE, -1), "negative whole");
        assertRefused(CoreError.INVALID_VALUE, () -> world.set(entity, WHOLE, 10), "large");
        assertRefused(CoreError.MISSING_COMPONENT, () -> world.set(world.spawn(), WHOLE, 1));
        assertThat(world.get(entity, Share.class)).isEqualTo(new Share(1, 1));
    }

    @Test
    void numbersConvertOnlyIfNothingIsLost() {
        assertThat(SHARE.create(List.of(0.5, 3L))).isEqualTo(new Share(0.5f, 3));
        assertThat(SHARE.create(List.of(Double.NaN, new BigDecimal("3.0")))).isEqualTo(new Share(Float.NaN, 3));
        for (Object lossy : List.of(1.5, 1L << 32, Double.NaN, 3e9f, "3")) {
            assertRefused(CoreError.INVALID_VALUE, () -> SHARE.create(List.of(0, lossy)), "Share.whole");
        }
        for (Object lossy : List.of(0.1, -16_777_217, -1e300)) {
            assertRefused(CoreError.INVALID_VALUE, () -> SHARE.create(List.of(lossy, 0)), "Share.part");
        }
        assertRefused(CoreError.INVALID_VALUE, () -> PART.withValue(new Share(0, 0), null), "null");
        assertRefused(CoreError.INVALID_ARGUMENT, () -> SHARE.create(List.of(0f)), "Share.whole");
        assertRefused(CoreError.INVALID_ARGUMENT, () -> SHARE.valuesOf("text"), "not a Share");
    }

    @Test
    void spawnedColumnsPassTheConstructorAndThenFireHooks() {
        List<Share> heard = new ArrayList<>();
        world.hooks().onAdd(Share.class, (_, share) -> heard.add(share));
        world.spawnColumns(List.of(Both.class), spawner -> {
            spawner.add(1, List.of(new float[] {5}, new int[] {2}, new Entity[] {Entity.NONE}));
            assertThat(world.stats().entities()).isZero();
            assertRefused(CoreError.STRUCTURAL_CHANGE, () -> world.spawn(new Share(0, 0)));
        });
        assertThat(heard).containsExactly(new Share(1, 2));
    }

    @Test
    void firstRefusedRowFailsTheSpawnEvenIfItIsCaught() {
        List<Object> columns = List.of(new float[3], new int[] {0, 0, -1}, new Entity[] {Entity.NONE, null, null});
        assertRefused(
                CoreError.INVALID_VALUE,
                () -> world.spawnColumns(List.of(Both.class), spawner -> {
                    spawner.add(1, columns);
                    assertRefused(CoreError.INVALID_VALUE, () -> spawner.add(3, columns));
                    assertThat(spawner.count()).isEqualTo(2);
                }),
                "Row 2,",
                "Aim.target is null");
        assertThat(world.spawn().index()).isZero();
    }

    @Test
    void misusedSpawnerChangesNothing() {
        List<Class<?>> types = List.of(Share.class);
        for (List<?> columns : List.<List<?>>of(
                List.of(new float[2]), List.of(new double[2], new int[2]), List.of(new float[2], new int[1]))) {
            assertRefused(CoreError.INVALID_ARGUMENT, () -> world.spawnColumns(types, rows -> rows.add(2, columns)));
        }
        assertRefused(CoreError.INVALID_ARGUMENT, () -> world.spawnColumns(List.of(Both.class, Aim.class), _ -> {}));
        List<Spawner> kept = new ArrayList<>();
        List<Object> columns = List.of(new float[1], new int[1]);
        assertThatThrownBy(() -> world.spawnColumns(types, spawner -> {
                    kept.add(spawner);
                    spawner.add(1, columns);
                    throw new IllegalStateException("the file ended");
                }))
                .hasMessage("the file ended");
        assertRefused(CoreError.EXPIRED, () -> kept.getFirst().add(1, columns));
        assertThat(world.stats().entities()).isZero();
    }

    @Test
    void spawnPastTheBudgetGivesItsMemoryBack() {
        List<Object> columns = List.of(new float[5000], new int[5000]);
        try (World small = World.builder().memoryBudget(2 << 20).build()) {
            assertRefused(
                    CoreError.OUT_OF_MEMORY,
                    () -> small.spawnColumns(List.of(Share.class), spawner -> {
                        while (spawner.count() < 1_000_000) {
                            spawner.add(5000, columns);
                        }
                    }));
            small.spawnMany(50_000, Aim.class, _ -> new Aim(Entity.NONE));
            assertThat(small.stats().entities()).isEqualTo(50_000);
        }
    }

    @Test
    void scanGivesListsEdgesAndResources() {
        world.despawn(world.spawn());
        Entity parent = world.spawn(new Bag(new int[] {4}, List.of("a", "b")));
        Entity child = world.spawn();
        world.hierarchy().attach(child, parent);
        world.resources().set(new Share(0.5f, 3));
        List<Object> seen = new ArrayList<>();
        Snapshot.of(world).scan(new Snapshot.RowVisitor() {
            @Override
            public void components(Snapshot.Type type, List<Entity> entities, List<Object> columns) {
                seen.addAll(
                        List.of(type.fieldTypes(), ((int[][]) columns.get(0))[0][0], ((List<?>[]) columns.get(1))[0]));
            }

            @Override
            public void edges(Relation relation, List<Entity> sources, List<Entity> targets) {
                seen.addAll(List.of(relation, sources.getFirst(), targets.getFirst()));
            }

            @Override
            public void resource(Snapshot.Type type, List<Object> columns) {
                seen.addAll(List.of(type.name(), ((int[]) columns.get(1))[0]));
            }
        });
        assertThat(seen)
                .containsExactly(
                        List.of(int[].class, List.class),
                        4,
                        List.of("a", "b"),
                        Relation.PARENT,
                        child,
                        parent,
                        "Share",
                        3);
    }
}
