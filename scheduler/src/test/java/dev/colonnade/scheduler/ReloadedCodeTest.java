package dev.colonnade.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.World;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A system runs the code of the class that was loaded, whatever has become of its file. */
public class ReloadedCodeTest {
    private static final String NAME = "plugin.Rule";
    private static final String FILE = "plugin/Rule.class";
    private static final String LIFTS = "lifted, scalar";
    private static final String TOO_YOUNG = "was written or moved after the JVM started";
    private static final ClassLoader HOST = ReloadedCodeTest.class.getClassLoader();

    // The first two differ in one constant, and in nothing that reflection shows.
    private static byte[] doubling;
    private static byte[] tripling;
    private static byte[] withAnotherField;

    @TempDir
    Path folder;

    public record Score(int points) {}

    @BeforeAll
    static void compile(@TempDir Path sources) throws IOException {
        doubling = compile(sources, 2, "");
        tripling = compile(sources, 3, "");
        withAnotherField = compile(sources, 3, "int spare;");
    }

    @Test
    void aClassThatIsRebuiltKeepsItsLoadedMeaningEvenIfTheFileIsBackdated() throws Exception {
        try (var loader = loader(classes("out", doubling), HOST)) {
            Update.Of1<Score> rule = rule(loader);
            Files.setLastModifiedTime(classes("out", tripling).resolve(FILE), FileTime.fromMillis(0));
            assertRuns(rule, 2, TOO_YOUNG);
        }
    }

    @Test
    void aClassWhoseFileIsDeletedStillRuns() throws Exception {
        try (var loader = loader(classes("out", doubling), HOST)) {
            Update.Of1<Score> rule = rule(loader);
            Files.delete(folder.resolve("out").resolve(FILE));
            assertRuns(rule, 2, "is gone");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aChildFirstLoaderLiftsItsOwnVersion() throws Exception {
        try (var parent = loader(jar("host.jar", doubling), HOST);
                var child = new URLClassLoader(
                        new URL[] {jar("my plugin.jar", tripling).toUri().toURL()}, parent) {
                    @Override
                    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                        return name.equals(NAME) ? findClass(name) : super.loadClass(name, resolve);
                    }
                }) {
            assertRuns(rule(child), 3, LIFTS);
            assertRuns(rule(parent), 2, LIFTS);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aReplacedJarLiftsUnderANewLoaderOnceTheOldOneIsClosed() throws Exception {
        Path jar = jar("rule.jar", doubling);
        Update.Of1<Score> old;
        try (var loader = loader(jar, HOST)) {
            old = rule(loader);
        }
        Files.move(jar("next.jar", tripling), jar, ATOMIC_MOVE);
        try (var loader = loader(jar, HOST)) {
            assertRuns(rule(loader), 3, LIFTS);
            assertRuns(old, 2, TOO_YOUNG);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aJarThatIsReplacedUnderAnOpenLoaderIsNotTrusted() throws Exception {
        Path jar = jar("rule.jar", doubling);
        try (var first = loader(jar, HOST);
                var second = loader(jar, HOST)) {
            Update.Of1<Score> old = rule(first);
            Files.move(jar("next.jar", tripling), jar, ATOMIC_MOVE);
            assertRuns(rule(second), 3, TOO_YOUNG);
            assertRuns(old, 2, TOO_YOUNG);
        }
    }

    @Test
    void aJarThatIsOverwrittenInPlaceIsNotTrusted() throws Exception {
        Path jar = Files.setLastModifiedTime(jar("rule.jar", doubling), FileTime.fromMillis(0));
        try (var loader = loader(jar, HOST)) {
            Update.Of1<Score> rule = rule(loader);
            jar("rule.jar", tripling);
            assertRuns(rule, 2, TOO_YOUNG);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aMultiReleaseJarLiftsTheVersionForThisRelease() throws Exception {
        byte[] manifest = "Manifest-Version: 1.0\nMulti-Release: true\n".getBytes(UTF_8);
        Path jar = jar(
                "rule.jar",
                Map.of("META-INF/MANIFEST.MF", manifest, FILE, doubling, "META-INF/versions/25/" + FILE, tripling));
        try (var loader = loader(jar, HOST)) {
            assertRuns(rule(loader), 3, LIFTS);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aModuleInALayerOfItsOwnLifts() throws Exception {
        ModuleLayer boot = ModuleLayer.boot();
        var finder = ModuleFinder.of(jar("layered.jar", tripling));
        var graph = boot.configuration().resolve(finder, ModuleFinder.of(), Set.of("layered"));
        assertRuns(rule(boot.defineModulesWithOneLoader(graph, HOST).findLoader("layered")), 3, LIFTS);
    }

    @Test
    void aLoaderThatHandsOutWhatItDefinedLifts() throws Exception {
        try (var parent = loader(classes("out", doubling), HOST)) {
            assertRuns(rule(new FromMemory(parent, tripling, tripling)), 3, LIFTS);
        }
    }

    @Test
    void aLoaderThatHandsOutSomethingElseDoesNotLift() throws Exception {
        try (var parent = loader(classes("out", doubling), HOST)) {
            assertRuns(rule(new FromMemory(parent, tripling, null)), 3, "its parent's class file");
        }
        assertRuns(rule(new FromMemory(HOST, doubling, null)), 2, "does not hand out class files");
        assertRuns(rule(new FromMemory(HOST, doubling, withAnotherField)), 2, "declares other members");
        assertRuns(rule(new FromMemory(HOST, doubling, new byte[9])), 2, "cannot be parsed");
    }

    private static final class FromMemory extends ClassLoader {
        private final byte[] handedOut;

        FromMemory(ClassLoader parent, byte[] defined, byte[] handedOut) {
            super(parent);
            this.handedOut = handedOut;
            defineClass(NAME, defined, 0, defined.length);
        }

        @Override
        public InputStream getResourceAsStream(String name) {
            return handedOut == null ? super.getResourceAsStream(name) : new ByteArrayInputStream(handedOut);
        }
    }

    private static void assertRuns(Update.Of1<Score> rule, int factor, String explanation) {
        try (var world = World.create();
                var schedule = Schedule.builder(world).simd(Simd.OFF).build()) {
            var entity = world.spawn(new Score(7));
            schedule.system("score").update(Score.class, rule);
            schedule.step(1);
            assertThat(world.get(entity, Score.class)).isEqualTo(new Score(7 * factor));
            assertThat(schedule.explain()).contains(explanation);
        }
    }

    @SuppressWarnings("unchecked")
    private static Update.Of1<Score> rule(ClassLoader loader) throws ReflectiveOperationException {
        return ((Supplier<Update.Of1<Score>>)
                        loader.loadClass(NAME).getConstructor().newInstance())
                .get();
    }

    private static URLClassLoader loader(Path path, ClassLoader parent) throws IOException {
        return new URLClassLoader(new URL[] {path.toUri().toURL()}, parent);
    }

    private Path classes(String name, byte[] rule) throws IOException {
        Path file = folder.resolve(name).resolve(FILE);
        Files.createDirectories(file.getParent());
        Files.write(file, rule);
        return folder.resolve(name);
    }

    private Path jar(String name, byte[] rule) throws IOException {
        return jar(name, Map.of(FILE, rule));
    }

    private Path jar(String name, Map<String, byte[]> entries) throws IOException {
        try (var out = new JarOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            for (var entry : entries.entrySet()) {
                out.putNextEntry(new JarEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
        return folder.resolve(name);
    }

    private static byte[] compile(Path sources, int factor, String member) throws IOException {
        Path source = Files.writeString(sources.resolve("Rule.java"), """
                package plugin;

                import dev.colonnade.scheduler.ReloadedCodeTest.Score;
                import dev.colonnade.scheduler.Update;

                public class Rule implements java.util.function.Supplier<Update.Of1<Score>> {
                    %s
                    public Update.Of1<Score> get() { return (score, tick) -> new Score(score.points() * %d); }
                }
                """.formatted(member, factor));
        String[] arguments = {"-proc:none", "-d", sources.toString(), source.toString()};
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments))
                .isZero();
        return Files.readAllBytes(sources.resolve(FILE));
    }
}
