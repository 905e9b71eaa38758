package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lifting needs a lambda's class file, which each way of starting a program keeps somewhere else. */
@Tag("slow")
class LaunchTest {
    private static final String PROGRAM = """
            package game;

            import dev.colonnade.core.World;
            import dev.colonnade.scheduler.*;

            public class Game {
                record Height(float metres) {}

                public static void main(String[] arguments) {
                    try (var world = World.create(); var schedule = Schedule.builder(world).simd(Simd.valueOf(arguments[0])).build()) {
                        var first = world.spawn(new Height(1));
                        world.spawnMany(40, Height.class, Height::new);
                        schedule.system("rise").update(Height.class, (h, tick) -> new Height(h.metres() + tick.dt()));
                        schedule.advance(0.5);
                        System.out.println(schedule.explain() + world.get(first, Height.class));
                    }
                }
            }
            """;

    private static final String LIBRARIES = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.matches(".*(colonnade-|eclipse-collections|jspecify-).*\\.jar|.*[/\\\\]classes"))
            .collect(Collectors.joining(File.pathSeparator));

    // It also starts faster.
    private static final String NO_C2 = "-XX:TieredStopAtLevel=1";
    private static final String SIMD_LACKS_C2 = "SIMD is off because the JVM runs without its optimising compiler";
    private static final String RESULT = "Height[metres=1.5]";

    @TempDir
    Path folder;

    @Test
    void aProgramInAJarLifts() throws Exception {
        assertLifts(java(NO_C2, "-cp", jar("-cp", LIBRARIES), "game.Game", "EAGER"));
    }

    @Test
    void aFirstFrameLoadsNothingFromTheSignedJars() throws Exception {
        assertThat(plainJava(NO_C2, "-verbose:class", "-cp", jar("-cp", LIBRARIES), "game.Game", "AUTO"))
                .contains("dev.colonnade.core.World source", RESULT)
                .doesNotContain("org.eclipse.collections");
    }

    @Test
    void aNamedModuleLifts() throws Exception {
        Path module = Files.writeString(
                folder.resolve("module-info.java"),
                "module game { requires dev.colonnade.scheduler; opens game to dev.colonnade.core; }");
        assertLifts(java(NO_C2, "-p", jar("-p", LIBRARIES, module.toString()), "-m", "game/game.Game", "EAGER"));
    }

    @Test
    void aRunTimeImageNeedsNoFlightRecorder() throws Exception {
        String modules = "java.base,jdk.management,jdk.incubator.vector";
        assertLifts(java(NO_C2, "--limit-modules", modules, "-cp", jar("-cp", LIBRARIES), "game.Game", "EAGER"));
    }

    @Test
    void aProgramRunFromSourceLifts() throws Exception {
        assertLifts(java(NO_C2, "-cp", LIBRARIES, source(), "EAGER"));
    }

    @Test
    void simdIsOffWithoutTheOptimisingCompiler() throws Exception {
        String path = jar("-cp", LIBRARIES);
        Path file = Files.writeString(folder.resolve("options"), "-XX:TieredStopAtLevel=2");
        for (String option : List.of(NO_C2, "-XX:CompilationMode=quick-only", "@" + file)) {
            assertThat(java(option, "-cp", path, "game.Game", "AUTO"))
                    .as(option)
                    .contains(SIMD_LACKS_C2, RESULT);
        }
    }

    @Test
    void simdIsOnByDefaultAndUnderOptionsThatKeepTheOptimisingCompiler() throws Exception {
        String path = jar("-cp", LIBRARIES);
        assertAwaitsCompiler(java("-cp", path, "game.Game", "AUTO"));
        assertAwaitsCompiler(java("-XX:TieredStopAtLevel=4", "-cp", path, "game.Game", "AUTO"));
    }

    @Test
    void simdIsOffWithoutTheVectorModule() throws Exception {
        assertThat(plainJava(NO_C2, "-cp", jar("-cp", LIBRARIES), "game.Game", "EAGER"))
                .contains("SIMD is off because the JVM was started without --add-modules", RESULT);
    }

    @Test
    void aRunTimeImageNeedsNoManagementModule() throws Exception {
        String path = jar("-cp", LIBRARIES);
        String modules = "--limit-modules=java.base,jdk.incubator.vector";
        assertAwaitsCompiler(java(modules, "-cp", path, "game.Game", "AUTO"));
        assertThat(java(modules, NO_C2, "-cp", path, "game.Game", "AUTO")).contains(SIMD_LACKS_C2, RESULT);
    }

    @Test
    void aFolderThatWasCompiledJustBeforeTheLaunchLifts() throws Exception {
        jar("-cp", LIBRARIES);
        String path = folder.resolve("classes") + File.pathSeparator + LIBRARIES;
        assertLifts(java(NO_C2, "-cp", path, "game.Game", "EAGER"));
    }

    private static void assertLifts(String output) {
        assertThat(output)
                .containsPattern("rise.*SIMD")
                .doesNotContain("scalar")
                .contains(RESULT);
    }

    private static void assertAwaitsCompiler(String output) {
        assertThat(output).containsPattern("rise.*scalar until").contains(RESULT);
    }

    private String source() throws IOException {
        return Files.writeString(Files.createDirectories(folder.resolve("game")).resolve("Game.java"), PROGRAM)
                .toString();
    }

    /** Builds the program, and returns a path of its jar and the libraries. */
    private String jar(String... options) throws IOException {
        String classes = folder.resolve("classes").toString();
        String jar = folder.resolve("game.jar").toString();
        run(
                "javac",
                Stream.concat(Stream.of(options), Stream.of("-d", classes, source()))
                        .toArray(String[]::new));
        run("jar", "-cf", jar, "-C", classes, ".");
        return jar + File.pathSeparator + LIBRARIES;
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private static String java(String... arguments) throws IOException, InterruptedException {
        return plainJava(Stream.concat(Stream.of("--add-modules=jdk.incubator.vector"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    private static String plainJava(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = process.inputReader().readAllAsString();
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
