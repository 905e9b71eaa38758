package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Issue;
import dev.colonnade.core.Query;
import dev.colonnade.core.Validator;
import dev.colonnade.core.World;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sparse, optional, validated and enum components, and row filters, in systems. */
class RowKindsTest extends Scene {
    enum Mood {
        CALM,
        ANGRY
    }

    record Pair(Count count, Optional<Other> other) implements Bundle {}

    private static final Validator<Count> NOT_NEGATIVE =
            count -> count.value() < 0 ? List.of(new Issue("value", "is negative")) : List.of();

    @Form.Every
    void termsLimitTheRowsOfEveryForm(Form form, int threads) {
        List<Entity> crowd = crowd(threads);
        world.define(Component.of(Other.class).sparse());
        Entity parent = world.spawn(new Mark());
        world.select(ALL.with(Count.class)).set(Mood.ANGRY);
        for (int i = 0; i < 5; i++) {
            world.hierarchy().attach(crowd.get(i * 9000), parent);
        }
        world.set(crowd.get(0), Mood.CALM);
        world.set(crowd.get(9000), new Other(0));
        world.set(crowd.get(18_000), new Disabled());
        Query query =
                ALL.is(Mood.ANGRY).without(Other.class).parentHas(Mark.class).anyOf(Mood.class, Mark.class);
        form.write(schedule.system("negate"), query, (_, count, _) -> -count - 1);
        frame();
        assertThat(crowd.stream().filter(entity -> world.get(entity, COUNT) < 0))
                .containsExactly(crowd.get(27_000), crowd.get(36_000));
    }

    @ParameterizedTest
    @CsvSource({"UPDATE,1", "UPDATE,4", "FOR_EACH,1", "CONCURRENT_FOR_EACH,4", "RUN,1"})
    void sparseTypeIsWrittenTrackedAndRolledBack(Form form, int threads) {
        restart(World.builder(), threads);
        world.define(Component.of(Count.class).sparse());
        world.spawnMany(CROWD, Other.class, Other::new);
        world.select(ALL).entities().reversed().forEach(entity -> world.set(entity, new Count(entity.index())));
        world.spawn(new Other(0));
        form.write(schedule.system("add"), ALL, (entity, count, tick) -> {
            failIf(tick.step() == 1 && entity.index() == CROWD - 1);
            return count + 1;
        });
        Form.CONCURRENT_FOR_EACH.visit(
                schedule.system("count").reduces(TOTAL), ALL.changed(Count.class), (_, _, frame) -> frame.count(TOTAL));
        frame();
        failedFrame();
        assertThat(counts()).isEqualTo(crowdPlus(1));
        assertThat(total()).isZero();
        frame();
        assertThat(total()).isEqualTo(CROWD);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void optionalMemberIsReadAndWrittenWherePresent(boolean sparse) {
        world.define(sparse ? Component.of(Other.class).sparse() : Component.of(Other.class));
        world.spawn(new Count(1));
        world.spawn(new Count(2), new Other(10));
        schedule.system("grow")
                .update(
                        Pair.class,
                        (pair, tick) -> new Pair(
                                new Count(pair.count().value() + 1),
                                tick.step() == 0
                                        ? pair.other().map(other -> new Other(other.value() + 1))
                                        : Optional.of(new Other(0))));
        schedule.system("show")
                .forEach(
                        Pair.class,
                        (_, pair, _) -> log.add(pair.count().value() + " "
                                + pair.other().map(Other::value).orElse(-1)));
        assertThat(frame()).containsExactly("2 -1", "3 11");
        frameFailsWith(CoreError.STRUCTURAL_CHANGE, "add Other");
        assertThat(log).containsExactly("2 -1", "3 11");
    }

    @Form.Every
    void invalidValueNeverEntersEvenWithoutRollback(Form form, int threads) {
        restart(World.builder(), threads);
        world.define(Component.of(Count.class).validatedBy(NOT_NEGATIVE));
        world.spawnMany(CROWD, Count.class, Count::new);
        form.write(schedule.system("drain").rollback(false), ALL, (_, count, _) -> count == 5000 ? -1 : count);
        frameFailsWith(form == Form.COLUMNS ? CoreError.NO_COLUMN : CoreError.INVALID_VALUE, "Count");
        assertThat(counts()).isEqualTo(crowdPlus(0));
    }

    @Test
    void validatedMemberOfAWrittenBundleIsChecked() {
        world.define(Component.of(Count.class).validatedBy(NOT_NEGATIVE));
        world.spawn(new Count(0));
        schedule.system("drain").update(Pair.class, (pair, _) -> new Pair(new Count(-1), pair.other()));
        frameFailsWith(CoreError.INVALID_VALUE, "is negative");
        assertThat(counts()).containsExactly(0);
    }

    @Test
    void threeTypesMayMixEnumsTagsAndRecords() {
        world.spawn(Mood.CALM, new Count(1), new Mark());
        world.spawn(Mood.CALM, new Count(2));
        schedule.system("rile")
                .update(
                        Mood.class,
                        Count.class,
                        Mark.class,
                        (mood, count, _, _) -> count.value() > 0 ? Mood.ANGRY : mood);
        schedule.system("show")
                .forEach(Mood.class, Count.class, (_, mood, count, _) -> log.add(mood + " " + count.value()));
        assertThat(frame()).containsExactly("ANGRY 1", "CALM 2");
    }

    @Test
    void nullResultFailsAndRestoresReferences() {
        record Name(String text) {}
        Entity first = world.spawn(new Name("a"));
        world.spawn(new Name("b"));
        schedule.system("rename").update(Name.class, (name, _) -> name.text().equals("a") ? new Name("z") : null);
        frameFailsWith(CoreError.INVALID_VALUE, "null");
        assertThat(world.get(first, Name.class)).isEqualTo(new Name("a"));
    }
}
