package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Update;
import dev.colonnade.scheduler.kernel.Samples.Vec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lifted code initialises classes, finds members and is the code, just as the JVM has it. */
class MeaningTest {
    private static final List<String> INITIALISED = new ArrayList<>();
    private static float setting;

    private final World world = World.create();
    private final Schedule schedule = Schedule.of(world);

    static final class ByField {
        static final float FACTOR = note("field", setting);
    }

    static final class ByMethod {
        static {
            note("method", 0);
        }

        static Vec twice(Vec v) {
            return v.times(2);
        }
    }

    record ByCreation(float value) {
        static {
            note("creation", 0);
        }
    }

    enum ByConstant {
        ONLY;

        final float value = note("constant", 5);
    }

    interface Sizes {
        Vec UNIT = new Vec(3, 3);

        default float width() {
            return 7;
        }
    }

    static class Hidden {
        @SuppressWarnings("UnusedVariable")
        private static final Vec UNIT = new Vec(-1, -1);
    }

    static final class Visible extends Hidden implements Sizes {
        static final Update.Of1<Vec> BODY = (v, _) -> v.plus(UNIT);
    }

    static class Private {
        @SuppressWarnings("UnusedMethod")
        private float width() {
            return 100;
        }
    }

    static final class Defaulted extends Private implements Sizes {}

    static class Parent {
        float depth() {
            return 4;
        }
    }

    static final class Child extends Parent {
        @Override
        float depth() {
            return super.depth() + 1;
        }
    }

    private static float note(String name, float value) {
        INITIALISED.add(name);
        return value;
    }

    @AfterEach
    void close() {
        schedule.close();
        world.close();
    }

    @Test
    void aClassIsInitialisedByTheFirstRowThatUsesItAndThenNeedsNoLambda() {
        world.spawnMany(2000, Vec.class, _ -> new Vec(0, 10));
        Entity first = world.select(Query.all()).entities().get(700);
        schedule.system("lazy").update(Vec.class, (v, _) -> switch ((int) v.x()) {
            case 1 -> new Vec(1, v.y() * ByField.FACTOR);
            case 2 -> ByMethod.twice(new Vec(1, v.y()));
            case 3 -> new Vec(3, new ByCreation(v.y()).value() + 1);
            case 4 -> new Vec(4, ByConstant.ONLY.value);
            default -> v;
        });
        schedule.warmUp();
        schedule.step(2);
        assertThat(INITIALISED).isEmpty();

        setting = 3;
        List<String> order = List.of("field", "method", "creation", "constant");
        for (int way = 1; way <= order.size(); way++) {
            world.set(first, new Vec(way, 10));
            schedule.step(2);
            assertThat(INITIALISED).isEqualTo(order.subList(0, way));
            assertThat(world.get(first, Vec.class).y())
                    .isEqualTo(List.of(90f, 40f, 12f, 5f).get(way - 1));
            assertThat(schedule.explain()).doesNotContain("not lifted", "called the lambda");
        }
    }

    @Test
    void inheritedMembersAreThoseThatTheJvmFinds() {
        Visible visible = new Visible();
        Child child = new Child();
        Twins.of(Visible.BODY, Vec.class).assertLifts();
        Twins.of((Update.Of1<Vec>) (v, _) -> v.times(visible.width() + child.depth()), Vec.class)
                .assertLifts();
    }

    @Test
    void aPrivateMethodOfASuperclassDoesNotOverrideADefault() {
        Defaulted defaulted = new Defaulted();
        Entity entity = world.spawn(new Vec(1, 1));
        schedule.system("scale").update(Vec.class, (v, _) -> v.times(((Sizes) defaulted).width()));
        schedule.step(1);
        assertThat(world.get(entity, Vec.class)).isEqualTo(new Vec(7, 7));
        assertThat(schedule.explain()).doesNotContain("disagreed");
    }

    @Test
    void anUpdateWhoseClassFileLiesIsCaughtBeforeItChangesARow(@TempDir Path folder) throws Exception {
        world.spawnMany(5000, Vec.class, _ -> new Vec(1, 1));
        install(folder, "s.system(\"mod\").update(Vec.class, (v, t) -> v.times(%s));", "2", "50", new int[1]);
        schedule.step(2);
        assertThat(schedule.explain()).contains("disagreed with its lambda");
        world.select(Query.all()).forEach(Vec.class, (_, v) -> assertThat(v).isEqualTo(new Vec(4, 4)));
    }

    @Test
    void aForEachWhoseClassFileHidesItsCommandsIsCaught(@TempDir Path folder) throws Exception {
        world.spawnMany(50, Vec.class, _ -> new Vec(1, 1));
        String reap =
                "s.system(\"mod\").forEach(Vec.class, (e, v, f) -> { if (v.x() > %s) f.commands().despawn(e); });";
        install(folder, reap, "0", "2", new int[1]);
        schedule.step(1);
        assertThat(world.stats().entities()).isZero();
        assertThat(world.stats().skippedCommands()).isZero();
    }

    @Test
    void aForEachWhoseClassFileWritesOtherValuesIsCaught(@TempDir Path folder) throws Exception {
        world.spawnMany(50, Vec.class, _ -> new Vec(1, 1));
        int[] sum = new int[1];
        install(folder, "s.system(\"mod\").forEach(Vec.class, (e, v, f) -> sum[0] += %s);", "2", "3", sum);
        schedule.step(1);
        assertThat(sum).containsExactly(100);
    }

    /** Adds a system from a loader that runs one version of a class and hands out the bytes of another. */
    @SuppressWarnings("unchecked")
    private void install(Path folder, String statement, String real, String claimed, int[] sum) throws Exception {
        byte[] runs = compile(folder, statement.formatted(real));
        byte[] shown = compile(folder, statement.formatted(claimed));
        var loader = new ClassLoader(getClass().getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) {
                return defineClass(name, runs, 0, runs.length);
            }

            @Override
            public InputStream getResourceAsStream(String name) {
                return name.equals("Mod.class") ? new ByteArrayInputStream(shown) : null;
            }
        };
        ((BiConsumer<Schedule, int[]>) loader.loadClass("Mod").getConstructor().newInstance()).accept(schedule, sum);
        assertThat(schedule.explain()).doesNotContain("not lifted");
    }

    private static byte[] compile(Path folder, String statement) throws IOException {
        Path source = Files.writeString(folder.resolve("Mod.java"), """
                import dev.colonnade.scheduler.Schedule;
                import dev.colonnade.scheduler.kernel.Samples.Vec;
                public class Mod implements java.util.function.BiConsumer<Schedule, int[]> {
                    public void accept(Schedule s, int[] sum) { %s }
                }
                """.formatted(statement));
        String classPath = System.getProperty("java.class.path");
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "-proc:none", "-cp", classPath, source.toString()))
                .isZero();
        return Files.readAllBytes(folder.resolve("Mod.class"));
    }
}
