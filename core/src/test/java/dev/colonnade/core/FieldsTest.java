package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Charge;
import dev.colonnade.core.ModelTypes.Mixed;
import dev.colonnade.core.ModelTypes.Mood;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Tag;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class FieldsTest extends WorldFixture {
    record Every(
            boolean z,
            byte b,
            short s,
            char c,
            int i,
            long l,
            float f,
            double d,
            Mood mood,
            Entity other,
            Point at,
            @Nullable StringBuilder text) {}

    @SuppressWarnings("ArrayRecordComponent") // An array is the reference under test.
    record Lattice(int[] cells) {}

    enum Shape {
        PLAIN,
        SPECIAL {}
    }

    private static final Component<Every> EVERY = Component.of(Every.class);

    private final Every high = new Every(
            true,
            Byte.MIN_VALUE,
            Short.MIN_VALUE,
            Character.MAX_VALUE,
            Integer.MIN_VALUE,
            Long.MIN_VALUE,
            Float.NaN,
            -0.0,
            Mood.ASLEEP,
            Entity.fromLong(-1),
            new Point(7, 8),
            new StringBuilder("high"));
    private final Every low =
            new Every(false, (byte) 1, (short) 2, 'c', 4, 5, 6, 7, Mood.CALM, Entity.NONE, new Point(8, 9), null);

    @Test
    void everyFieldTypeSurvivesSpawningMovingAndIterating() {
        Entity first = world.spawn(low);
        Entity second = world.spawn(high);
        world.set(first, new Tag());
        with(Every.class).set(new Point(0, 0));
        Map<Entity, Every> visited = new HashMap<>();
        with().forEach(Every.class, visited::put);

        assertThat(visited).isEqualTo(Map.of(first, low, second, high));
        assertThat(world.get(second, Every.class)).isEqualTo(high);
    }

    @Test
    void everyFieldTypeHasAColumnView() {
        Entity target = world.spawn(low);
        world.spawn(high);
        var mood = EVERY.enumField("mood", Mood.class);
        var text = EVERY.referenceField("text", StringBuilder.class);
        world.select(Query.all().write(Every.class)).columns(rows -> {
            rows.write(EVERY.booleanField("z"))
                    .set(0, rows.read(EVERY.booleanField("z")).get(1));
            rows.write(EVERY.byteField("b"))
                    .set(0, rows.read(EVERY.byteField("b")).get(1));
            rows.write(EVERY.shortField("s"))
                    .set(0, rows.read(EVERY.shortField("s")).get(1));
            rows.write(EVERY.charField("c"))
                    .set(0, rows.read(EVERY.charField("c")).get(1));
            rows.write(EVERY.intField("i"))
                    .set(0, rows.read(EVERY.intField("i")).get(1));
            rows.write(EVERY.longField("l"))
                    .set(0, rows.read(EVERY.longField("l")).get(1));
            rows.write(EVERY.floatField("f"))
                    .set(0, rows.read(EVERY.floatField("f")).get(1));
            rows.write(EVERY.doubleField("d"))
                    .set(0, rows.read(EVERY.doubleField("d")).get(1));
            rows.write(EVERY.entityField("other"))
                    .set(0, rows.read(EVERY.entityField("other")).get(1));
            rows.write(mood).set(0, rows.read(mood).get(1));
            rows.write(text).set(0, rows.read(text).get(1));
            rows.write(EVERY.intField("at.x")).segment().set(ValueLayout.JAVA_INT, 0, 7);
            rows.write(EVERY.floatField("at.y")).buffer().putFloat(0, 8);
            assertThat(rows.write(mood).segment().isReadOnly()).isTrue();
        });

        assertThat(world.get(target, Every.class)).isEqualTo(high);
    }

    @Test
    void singleFieldsAreReadByHandle() {
        world.spawn(high);
        Entity entity = world.spawn(low, new Charge(-3, null));

        assertThat(world.get(entity, EVERY.intField("i"))).isEqualTo(4);
        assertThat(world.get(entity, EVERY.longField("l"))).isEqualTo(5);
        assertThat(world.get(entity, EVERY.floatField("at.y"))).isEqualTo(9);
        assertThat(world.get(entity, EVERY.doubleField("d"))).isEqualTo(7);
        assertThat(world.get(entity, Component.of(Charge.class).longField("amount")))
                .isEqualTo(-3);
    }

    @Test
    void referenceIsHeldAsItIs() {
        int[] cells = {1, 2};
        assertThat(world.get(world.spawn(new Lattice(cells)), Lattice.class).cells())
                .isSameAs(cells);
    }

    @Test
    void enumConstantWithABodyBelongsToItsEnum() {
        Entity entity = world.spawn(Shape.PLAIN);
        world.set(entity, Shape.SPECIAL);

        assertThat(world.get(entity, Shape.class)).isSameAs(Shape.SPECIAL);
        assertThat(world.select(Query.all().is(Shape.SPECIAL)).entities()).containsExactly(entity);
    }

    @Test
    @SuppressWarnings("NullAway") // The nulls are the misuse.
    void nullThatHasNoCellIsRefusedByItsPathBeforeAnyFieldIsWritten() {
        Mixed stored = new Mixed(false, (short) 1, new Point(1, 1), Mood.CALM, 1, null);
        Entity entity = world.spawn(stored);

        assertRefused(
                CoreError.INVALID_VALUE,
                () -> world.set(entity, new Mixed(true, (short) 2, null, Mood.CALM, 2, "")),
                "Mixed.nested");
        assertRefused(
                CoreError.INVALID_VALUE,
                () -> world.spawn(new Mixed(true, (short) 2, new Point(2, 2), null, 2, "")),
                "Mixed.mood");
        assertRefused(CoreError.INVALID_VALUE, () -> world.set(entity, null));
        assertThat(world.get(entity, Mixed.class)).isEqualTo(stored);
        assertThat(alive()).isOne();
    }

    @Test
    void wrongFieldIsRefusedWithTheRightOnes() {
        Component<Point> point = Component.of(Point.class);
        assertRefused(CoreError.NO_SUCH_FIELD, () -> point.floatField("x"), "int x, float y");
        assertRefused(CoreError.NO_SUCH_FIELD, () -> point.intField("z"), "'z'");
    }
}
