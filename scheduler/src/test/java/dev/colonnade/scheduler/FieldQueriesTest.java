package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.core.IntColumn;
import dev.colonnade.core.World;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Terms on boolean fields, and indexes. */
class FieldQueriesTest extends Scene {
    record Switch(int level, boolean on) {}

    record Keys(byte b, short s, char c, long l, float f, double d, boolean on, Phase phase, Entity other, UUID id) {}

    record Bag(List<String> items) {}

    private static final BooleanField ON = Component.of(Switch.class).booleanField("on");
    private static final Component<Count> INDEXED = Component.of(Count.class).indexedBy("value");

    @Form.Every
    void termOnABooleanFieldNarrowsEveryForm(Form form, int threads) {
        List<Entity> crowd = crowd(threads);
        for (int i = 0; i < 9000; i++) {
            world.set(crowd.get(i), new Switch(1, i % 3 == 0));
        }
        form.write(schedule.system("on"), ALL.is(ON, true), (_, count, _) -> count + 1_000_000);
        form.write(schedule.system("off"), ALL.is(ON, false), (_, count, _) -> -count);
        frame();
        int[] expected = crowdPlus(0);
        for (int i = 0; i < 9000; i++) {
            expected[i] = i % 3 == 0 ? i + 1_000_000 : -i;
        }
        assertThat(crowd.stream().mapToInt(entity -> world.get(entity, COUNT)).toArray())
                .isEqualTo(expected);
    }

    @Test
    void updateWithABooleanTermAndAnIndexIsLifted() {
        world.define(INDEXED);
        schedule.system("lit").where(ALL.is(ON, true)).update(Count.class, (count, _) -> new Count(count.value() + 1));
        boolean hasVectors =
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
        assertThat(schedule.explain()).containsPattern(hasVectors ? "lit.*; lifted" : "lit.*without --add-modules");
    }

    @Test
    void anyByteButZeroIsTrue() {
        Entity lamp = world.spawn(new Switch(0, false));
        world.select(ALL.write(Switch.class))
                .columns(rows -> rows.write(ON).segment().set(ValueLayout.JAVA_BYTE, 0, (byte) -2));
        assertThat(world.select(ALL.is(ON, true)).entities()).containsExactly(lamp);
        assertThat(world.select(ALL.is(ON, false)).count()).isZero();
    }

    @Form.Every
    void searchOnAWorkerSeesWhatTheSystemBeforeWrote(Form form, int threads) {
        restart(World.builder(), threads);
        world.define(INDEXED);
        world.spawnMany(9000, Count.class, Count::new);
        world.spawnMany(9000, Other.class, _ -> new Other(0));
        form.write(schedule.system("write"), ALL, (_, count, _) -> count + 1);
        schedule.system("search")
                .looksUp(Count.class)
                .update(
                        Other.class,
                        (other, tick) -> new Other(other.value() * 100
                                + tick.entityWith(COUNT, 50).orElseThrow().index()));
        frame();
        frame();
        assertThat(world.select(ALL).min(Component.of(Other.class).intField("value")))
                .isEqualTo(world.select(ALL).max(Component.of(Other.class).intField("value")));
        assertThat(world.get(world.select(ALL.with(Other.class)).entities().getLast(), Other.class))
                .isEqualTo(new Other(4948));
    }

    @Test
    void searchOnAWorkerSeesWhatALaterSystemWroteOnEntering() {
        world.define(INDEXED);
        Entity entity = world.spawn(new Count(1), new Other(0), new Switch(0, true));
        schedule.system("search")
                .looksUp(Count.class)
                .update(
                        Other.class,
                        (_, tick) -> new Other(tick.entitiesWith(COUNT, tick.get(entity, COUNT))
                                .size()));
        schedule.system("enter")
                .update(Switch.class, (value, _) -> value)
                .onEntityEnter((entered, frame) -> frame.set(entered, new Count(2)));
        frame();
        assertThat(world.get(entity, Other.class)).isEqualTo(new Other(1));
    }

    @Test
    void workerMustDeclareItsSearch() {
        world.define(INDEXED);
        world.spawn(new Count(1));
        schedule.system("search")
                .update(
                        Count.class,
                        (_, tick) -> new Count(tick.entitiesWith(COUNT, 1).size()));
        frameFailsWith(CoreError.UNDECLARED_ACCESS, ".looksUp(Count.class)");
    }

    @Test
    void searchFollowsAnOpenColumn() {
        world.define(INDEXED);
        Entity entity = world.spawn(new Count(0));
        world.select(ALL.write(Count.class)).columns(rows -> {
            IntColumn counts = rows.write(COUNT);
            for (int value = 0; value < 3; value++) {
                assertThat(world.entityWith(COUNT, value)).contains(entity);
                counts.set(0, value + 1);
            }
        });
        assertThat(world.entityWith(COUNT, 3)).contains(entity);
    }

    @Test
    void hooksFindTheEntityThatComesOrGoes() {
        world.define(INDEXED);
        world.hooks()
                .onAdd(
                        Count.class,
                        (_, count) -> log.add(
                                "+" + world.entitiesWith(COUNT, count.value()).size()));
        world.hooks()
                .onRemove(
                        Count.class,
                        (_, count) -> log.add(
                                "-" + world.entitiesWith(COUNT, count.value()).size()));
        world.despawn(world.spawn(new Count(7)));
        assertThat(log).containsExactly("+1", "-1");
        assertThat(world.entityWith(COUNT, 7)).isEmpty();
    }

    @Test
    void everyKindOfFieldIsFoundByItsValue() {
        Component<Keys> type = Component.of(Keys.class);
        for (Field field : type.fields()) {
            type = type.indexedBy(field.path());
        }
        world.define(type);
        Keys first = new Keys(
                (byte) -1,
                (short) -2,
                '\uFFFE',
                -1L << 40,
                Float.NaN,
                -0.0,
                true,
                Phase.UPDATE,
                Entity.NONE,
                new UUID(1, 2));
        Entity one = world.spawn(first, new Disabled());
        Keys second = new Keys((byte) 1, (short) 2, 'a', 5, 0.5f, 1, false, Phase.FIXED_UPDATE, one, new UUID(2, 1));
        Entity two = world.spawn(second);
        for (Field field : type.fields()) {
            assertThat(world.entitiesWith(field, field.valueIn(first))).containsExactly(one);
            assertThat(world.entitiesWith(field, field.valueIn(second))).containsExactly(two);
        }
        assertThat(world.entityWith(type.field("l"), 5)).contains(two);
        assertThat(world.entityWith(type.field("d"), 0)).contains(one);
        assertThat(world.entityWith(type.field("id"), null)).isEmpty();
    }

    @Test
    void misuseIsRefusedWithItsRemedy() {
        assertThat(refused(CoreError.INVALID_ARGUMENT, () -> world.entityWith(COUNT, 1)))
                .hasMessageContaining("indexedBy(\"value\")");
        world.define(INDEXED);
        refused(CoreError.INVALID_VALUE, () -> world.entityWith(COUNT, "1"));
        refused(CoreError.INVALID_ARGUMENT, () -> Component.of(Bag.class).indexedBy("items"));
    }

    @Test
    void indexCountsTowardsTheBudgetAndGivesItsMemoryBack() {
        restart(World.builder().memoryBudget(4 << 20), 1);
        world.define(INDEXED);
        world.spawnMany(140_000, Count.class, Count::new);
        refused(CoreError.OUT_OF_MEMORY, () -> world.entityWith(COUNT, 1));
        world.clear();
        world.shrink();
        long empty = world.stats().offHeapBytes();
        world.spawnMany(20_000, Count.class, Count::new);
        assertThat(world.entityWith(COUNT, 19_999)).isPresent();
        world.clear();
        assertThat(world.entityWith(COUNT, 19_999)).isEmpty();
        world.shrink();
        assertThat(world.stats().offHeapBytes()).isLessThanOrEqualTo(empty);
    }
}
