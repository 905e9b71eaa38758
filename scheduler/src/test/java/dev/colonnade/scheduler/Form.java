package dev.colonnade.scheduler;

import dev.colonnade.core.Entity;
import dev.colonnade.core.IntColumn;
import dev.colonnade.core.Query;
import dev.colonnade.scheduler.Scene.Count;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The ways to write one system over {@link Count}, so that a rule can be tested in each. */
enum Form {
    UPDATE,
    COLUMNS,
    FOR_EACH,
    CONCURRENT_FOR_EACH,
    RUN,
    CONCURRENT_RUN;

    /** Runs a test with each form, at one thread and at four. */
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @MethodSource("dev.colonnade.scheduler.Form#every")
    @interface Every {}

    /** As {@link Every}, for the forms that get a {@link Frame}. */
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @MethodSource("dev.colonnade.scheduler.Form#withFrame")
    @interface WithFrame {}

    /** As {@link Every}, for the forms that run on workers. */
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @MethodSource("dev.colonnade.scheduler.Form#onWorkers")
    @interface OnWorkers {}

    /** Gives an entity's new count. */
    interface Rule {
        int apply(Entity entity, int count, Tick tick);
    }

    static Stream<Arguments> every() {
        return cases(_ -> true);
    }

    static Stream<Arguments> withFrame() {
        return cases(form -> form != UPDATE);
    }

    static Stream<Arguments> onWorkers() {
        return cases(Form::isWorker);
    }

    boolean isWorker() {
        return this != FOR_EACH && this != RUN;
    }

    boolean isSplit() {
        return isWorker() && this != CONCURRENT_RUN;
    }

    /** Sets a body that replaces each matching entity's count. */
    SystemBuilder write(SystemBuilder system, Query where, Rule rule) {
        return switch (this) {
            case UPDATE ->
                system.where(where)
                        .update(
                                Count.class,
                                Entity.class,
                                (count, entity, tick) -> new Count(rule.apply(entity, count.value(), tick)));
            case COLUMNS ->
                system.columns(where.write(Count.class), (rows, frame) -> {
                    IntColumn counts = rows.write(Scene.COUNT);
                    for (int row = 0; row < rows.size(); row++) {
                        counts.set(row, rule.apply(rows.entity(row), counts.get(row), frame));
                    }
                });
            default ->
                visit(
                        system.writes(Count.class),
                        where,
                        (entity, count, frame) ->
                                frame.set(entity, new Count(rule.apply(entity, count.value(), frame))));
        };
    }

    /** Sets a body that is shown each matching entity's count. */
    SystemBuilder visit(SystemBuilder system, Query where, ForEach.Of1<Count> body) {
        Query query = where.read(Count.class);
        return switch (this) {
            case UPDATE -> throw new IllegalArgumentException("An update has no frame");
            case COLUMNS ->
                system.columns(query, (rows, frame) -> {
                    IntColumn counts = rows.read(Scene.COUNT);
                    for (int row = 0; row < rows.size(); row++) {
                        body.visit(rows.entity(row), new Count(counts.get(row)), frame);
                    }
                });
            case FOR_EACH -> system.where(where).forEach(Count.class, body);
            case RUN ->
                system.query(query)
                        .run(frame -> frame.select(query)
                                .forEach(Count.class, (entity, count) -> body.visit(entity, count, frame)));
            case CONCURRENT_FOR_EACH -> FOR_EACH.visit(system.concurrent(), where, body);
            case CONCURRENT_RUN -> RUN.visit(system.concurrent(), where, body);
        };
    }

    private static Stream<Arguments> cases(Predicate<Form> wanted) {
        return Stream.of(values())
                .filter(wanted)
                .flatMap(form -> Stream.of(Arguments.of(form, 1), Arguments.of(form, 4)));
    }
}
