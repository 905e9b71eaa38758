package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.ForEach;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.SystemBuilder;
import dev.colonnade.scheduler.Update;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs one system in identical worlds, as given and behind a proxy that cannot lift, and asserts that nothing tells
 * them apart. Values are compared as records compare them: bit for bit, with all NaNs alike.
 */
public final class Twins {
    private static final String SYSTEM = "subject";

    /** What a body may capture and change. Each world has its own, and they are compared after each frame. */
    @SuppressWarnings("ArrayRecordComponent") // Compared element by element.
    public record Captures(float[] floats, int[] ints, List<Object> log) {
        public static final int LENGTH = 64;
    }

    /** What {@code explain()} said of the system after each frame, and whether any frame failed. */
    record Outcome(List<String> explanations, boolean failed) {}

    // These spread the rows over three archetypes, and so over several chunks.
    record Second() {}

    record Third() {}

    private final Function<Captures, ?> body;
    private final List<Class<?>> parameters;

    /** The components, each with the share of the entities that have it. */
    private final Map<Class<?>, Double> shares = new LinkedHashMap<>();

    private final List<Class<?>> resources = new ArrayList<>();
    private final List<Class<?>> events = new ArrayList<>();
    private Consumer<World> preparation = _ -> {};
    private Consumer<SystemBuilder> declarations = _ -> {};
    private ObjIntConsumer<World> beforeFrame = (_, _) -> {};
    private int rows = 150;
    private int frames = 3;
    private long seed;

    private Twins(Function<Captures, ?> body, Class<?>... parameters) {
        this.body = body;
        this.parameters = List.of(parameters);
        this.parameters.forEach(this::require);
    }

    /** Takes any {@code Update} or {@code ForEach} body, and the types of its parameters. */
    static Twins of(Object body, Class<?>... parameters) {
        return new Twins(_ -> body, parameters);
    }

    /** As {@link #of}, for a body that is made anew for each world. */
    static Twins capturing(Function<Captures, ?> body, Class<?>... parameters) {
        return new Twins(body, parameters);
    }

    /** Gives a component to a share of the entities. By default all have the required ones, and 0.7 an optional one. */
    Twins with(Class<?> component, double share) {
        shares.put(component, share);
        return this;
    }

    /** Defines types and sets resources in each empty world. */
    Twins prepared(Consumer<World> step) {
        preparation = preparation.andThen(step);
        return this;
    }

    /** Adds settings to the system, such as {@code where} or {@code looksUp}. */
    Twins declaring(Consumer<SystemBuilder> settings) {
        declarations = declarations.andThen(settings);
        return this;
    }

    /** Changes each world before each frame, whose number it is given. */
    Twins beforeFrame(ObjIntConsumer<World> change) {
        beforeFrame = change;
        return this;
    }

    Twins comparingResources(Class<?>... types) {
        resources.addAll(List.of(types));
        return this;
    }

    Twins comparingEvents(Class<?>... types) {
        events.addAll(List.of(types));
        return this;
    }

    Twins rows(int count) {
        rows = count;
        return this;
    }

    Twins frames(int count) {
        frames = count;
        return this;
    }

    Twins seed(long value) {
        seed = value;
        return this;
    }

    /** As {@link #assertSame}, and asserts that the system was lifted throughout. */
    Outcome assertLifts() {
        Outcome outcome = assertSame();
        for (String explanation : outcome.explanations()) {
            if (explanation.contains("not lifted")
                    || explanation.contains("disagreed")
                    || !(explanation.contains("lifted") || explanation.contains("SIMD"))) {
                throw new AssertionError("It did not lift:\n" + explanation);
            }
        }
        return outcome;
    }

    /** Compares scalar and vector code at 1 and 4 threads with the lambda; if that fails, without rollback too. */
    Outcome assertSame() {
        List<Object[]> population = population();
        List<String> explanations = new ArrayList<>();
        boolean failed = compare(population, true, explanations);
        if (failed) {
            compare(population, false, explanations);
        }
        return new Outcome(explanations.stream().distinct().toList(), failed);
    }

    private boolean compare(List<Object[]> population, boolean rollback, List<String> explanations) {
        Run lambda = run(population, new Setting(false, Simd.OFF, 1, rollback));
        assertThat(lambda.explanations).allMatch(text -> text.contains("not lifted") || !text.contains("lifted"));
        for (Simd simd : List.of(Simd.OFF, Simd.EAGER)) {
            for (int threads : List.of(1, 4)) {
                Setting setting = new Setting(true, simd, threads, rollback);
                Run lifted = run(population, setting);
                for (int i = 0; i < Math.max(lambda.facts.size(), lifted.facts.size()); i++) {
                    if (!Objects.equals(lambda.fact(i), lifted.fact(i))) {
                        throw new AssertionError("With %s%nthe lambda gives %s%nthe system gives %s%n%s"
                                .formatted(setting, lambda.fact(i), lifted.fact(i), lifted.explanations.getLast()));
                    }
                }
                explanations.addAll(lifted.explanations);
            }
        }
        return lambda.failed;
    }

    private record Setting(boolean asGiven, Simd simd, int threads, boolean rollback) {}

    private record Fact(int frame, Object about, Object value) {}

    private static final class Run {
        final List<Fact> facts = new ArrayList<>();
        final List<String> explanations = new ArrayList<>();
        boolean failed;
        int frame;

        void note(Object about, Object value) {
            facts.add(new Fact(frame, about, value));
        }

        Fact fact(int index) {
            return index < facts.size() ? facts.get(index) : null;
        }
    }

    private Run run(List<Object[]> population, Setting setting) {
        Run run = new Run();
        var captures = new Captures(new float[Captures.LENGTH], new int[Captures.LENGTH], new ArrayList<>());
        try (World world = World.builder().seed(seed).build();
                Schedule schedule = Schedule.builder(world)
                        .simd(setting.simd())
                        .threads(setting.threads())
                        .build()) {
            populate(world, population);
            SystemBuilder system = schedule.system(SYSTEM).rollback(setting.rollback());
            Object given = body.apply(captures);
            setBody(system, setting.asGiven() ? given : opaque(given));
            declarations.accept(system);
            if (!events.isEmpty()) {
                schedule.system("listener")
                        .in(Phase.POST_UPDATE)
                        .readsEvents(events.toArray(Class<?>[]::new))
                        .run(frame -> events.forEach(type -> frame.events(type).forEach(e -> run.note("event", e))));
            }
            for (; run.frame < frames; run.frame++) {
                beforeFrame.accept(world, run.frame);
                // Outside the try, so that a system that cannot join fails the test.
                schedule.initialize();
                try {
                    schedule.advance(0.25 + run.frame);
                } catch (ColonnadeException e) {
                    run.failed = true;
                    noteFailure(run, e);
                }
                noteState(run, world, captures);
                run.explanations.add(schedule.explain());
            }
        }
        return run;
    }

    private void noteState(Run run, World world, Captures captures) {
        // The order of the entities shows the order in which commands moved them.
        for (Entity entity : world.select(Query.all().includingDisabled()).entities()) {
            for (Class<?> type : shares.keySet()) {
                run.note(entity, world.find(entity, type));
            }
        }
        resources.forEach(type -> run.note(type, world.resources().find(type)));
        run.note("skipped commands", world.stats().skippedCommands());
        run.note("captured floats", Arrays.toString(captures.floats()));
        run.note("captured ints", Arrays.toString(captures.ints()));
        captures.log().forEach(entry -> run.note("captured log", entry));
        captures.log().clear();
    }

    private static void noteFailure(Run run, Throwable error) {
        run.note("failure", new Failure(error));
        if (error.getCause() != null) {
            noteFailure(run, error.getCause());
        }
        Stream.of(error.getSuppressed()).forEach(other -> noteFailure(run, other));
    }

    private record Failure(Throwable error) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Failure that
                    && error.getClass() == that.error.getClass()
                    && (isBare(error)
                            || isBare(that.error)
                            || Objects.equals(error.getMessage(), that.error.getMessage()));
        }

        @Override
        public int hashCode() {
            return error.getClass().hashCode();
        }

        /** Where hot code often fails a check of the JVM's own, C2 throws an exception without a message or a trace. */
        private static boolean isBare(Throwable error) {
            return error != null
                    && ((error.getMessage() == null && error.getStackTrace().length == 0) || isBare(error.getCause()));
        }
    }

    private static Object opaque(Object body) {
        return Proxy.newProxyInstance(
                Twins.class.getClassLoader(),
                Stream.of(Update.class, ForEach.class)
                        .flatMap(forms -> Stream.of(forms.getClasses()))
                        .filter(form -> form.isInstance(body))
                        .toArray(Class<?>[]::new),
                (_, method, arguments) -> {
                    try {
                        return method.invoke(body, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private void setBody(SystemBuilder system, Object function) {
        Class[] types = parameters.toArray(Class[]::new);
        switch (function) {
            case Update.Of1 f -> system.update(types[0], f);
            case Update.Of2 f -> system.update(types[0], types[1], f);
            case Update.Of3 f -> system.update(types[0], types[1], types[2], f);
            case ForEach.Of0 f -> system.forEach(f);
            case ForEach.Of1 f -> system.forEach(types[0], f);
            case ForEach.Of2 f -> system.forEach(types[0], types[1], f);
            case ForEach.Of3 f -> system.forEach(types[0], types[1], types[2], f);
            default -> throw new IllegalArgumentException(function + " is no Update or ForEach");
        }
    }

    private void require(Class<?> type) {
        if (Bundle.class.isAssignableFrom(type)) {
            for (RecordComponent member : type.getRecordComponents()) {
                if (member.getType() == Optional.class
                        && member.getGenericType() instanceof ParameterizedType generic) {
                    shares.putIfAbsent((Class<?>) generic.getActualTypeArguments()[0], 0.7);
                } else {
                    require(member.getType());
                }
            }
        } else if (type != Entity.class) {
            shares.put(type, 1.0);
        }
    }

    /** Spawns the rows. Every thirteenth is then replaced, so that old handles are stale and slots are out of order. */
    private void populate(World world, List<Object[]> population) {
        preparation.accept(world);
        List<Entity> entities = population.stream().map(world::spawn).toList();
        for (int row = 12; row < rows; row += 13) {
            world.despawn(entities.get(row));
        }
        for (int row = 12; row < rows; row += 13) {
            world.spawn(population.get(row));
        }
    }

    /** Draws each row's components, in a scratch world that issues the same handles and runs the same validators. */
    private List<Object[]> population() {
        var random = new SplittableRandom(seed);
        try (World scratch = World.create()) {
            preparation.accept(scratch);
            List<Entity> handles = IntStream.range(0, rows)
                    .mapToObj(_ -> scratch.spawn(new Second()))
                    .toList();
            List<Object[]> population = new ArrayList<>();
            for (Entity entity : handles) {
                List<Object> row = new ArrayList<>();
                shares.forEach((type, share) -> {
                    if (random.nextDouble() < share) {
                        row.add(validValue(scratch, entity, type, random, handles));
                    }
                });
                int archetype = random.nextInt(10);
                if (archetype < 3 || row.isEmpty()) {
                    row.add(archetype == 0 ? new Third() : new Second());
                }
                population.add(row.toArray());
            }
            return population;
        }
    }

    private static Object validValue(
            World scratch, Entity entity, Class<?> type, SplittableRandom random, List<Entity> handles) {
        for (int attempt = 0; ; attempt++) {
            try {
                Object value = Samples.of(
                        type,
                        random,
                        () -> random.nextInt(30) == 0 ? Entity.NONE : handles.get(random.nextInt(handles.size())));
                scratch.set(entity, value);
                return value;
            } catch (RuntimeException refused) {
                if (attempt == 1000) {
                    throw refused;
                }
            }
        }
    }
}
