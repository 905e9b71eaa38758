package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which results of an update count as a change. */
class ChangedValuesTest extends Scene {
    record Names(int number, String first, String second) {}

    record Reals(float narrow, double wide) {}

    private final List<Entity> changed = new ArrayList<>();

    @Test
    void referenceHasChangedIfItIsAnotherObject() {
        String name = "name";
        String twin = String.valueOf(name.toCharArray());
        world.define(Component.of(Mark.class).sparse());
        world.spawnMany(200, Names.class, i -> new Names(i, name, "other"));
        List<Entity> entities = world.select(ALL).entities();
        world.set(entities.get(9), new Mark());
        schedule.system("rename")
                .where(ALL.without(Mark.class))
                .update(Names.class, (names, tick) -> switch (tick.step() == 1 ? names.number() : 0) {
                    case 70 -> new Names(70, twin, names.second());
                    case 75, 199 -> new Names(names.number(), names.first(), twin);
                    default -> names;
                });

        assertThat(changedInTheSecondFrame(Names.class))
                .containsExactly(entities.get(70), entities.get(75), entities.get(199));
    }

    @Test
    void oneNanForAnotherIsNoChangeButTheSignOfZeroIs() {
        Reals nans = new Reals(Float.NaN, Double.NaN);
        Reals zeros = new Reals(0, 0);
        List<Reals> before = List.of(nans, nans, nans, zeros, zeros, zeros, zeros);
        List<Reals> after = List.of(
                new Reals(Float.intBitsToFloat(0xFFC0_0123), Double.longBitsToDouble(0xFFF8_0000_0000_0123L)),
                new Reals(0, Double.NaN),
                new Reals(Float.NaN, 0),
                new Reals(Float.NaN, 0),
                new Reals(0, Double.NaN),
                new Reals(-0f, 0),
                new Reals(0, -0.0));
        List<Entity> entities = IntStream.range(0, before.size())
                .mapToObj(i -> world.spawn(before.get(i), new Count(i)))
                .toList();
        schedule.system("write")
                .update(
                        Reals.class,
                        Count.class,
                        (reals, at, tick) -> tick.step() == 1 ? after.get(at.value()) : reals);

        assertThat(changedInTheSecondFrame(Reals.class)).isEqualTo(entities.subList(1, entities.size()));
    }

    private List<Entity> changedInTheSecondFrame(Class<?> type) {
        schedule.system("watch").where(ALL.changed(type)).forEach((entity, _) -> changed.add(entity));
        frame();
        changed.clear();
        frame();
        return changed;
    }
}
