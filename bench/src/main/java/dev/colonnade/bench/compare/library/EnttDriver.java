package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.measure.Launch;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles the C++ driver when it is first needed, keeps the program in the build folder, and runs it. */
final class EnttDriver {
    private static final String SOURCES = "entt-driver";
    // Java has neither errno nor floating-point traps, and both keep loops from being vectorised.
    private static final List<String> FLAGS =
            List.of("-std=c++20", "-O3", "-march=native", "-fno-math-errno", "-fno-trapping-math", "-DNDEBUG");
    private static final String REMEDY = "EnTT needs a C++ compiler (c++, or CXX) and its headers: run"
            + " `micromamba create -p ./bench/target/entt -c conda-forge entt=3.16`, or set ENTT_INCLUDE to their folder.";

    private @Nullable Path program;
    private @Nullable String problem;

    /** Returns why the driver cannot be built, if it cannot. */
    Optional<String> problem() {
        if (program == null && problem == null) {
            try {
                program = build();
            } catch (IOException | URISyntaxException e) {
                problem = REMEDY + " (" + e.getMessage() + ")";
            }
        }
        return Optional.ofNullable(problem);
    }

    String version() {
        try {
            return run("version") + ", " + String.join(" ", FLAGS);
        } catch (IOException _) {
            return "not available";
        }
    }

    /** Returns what the driver prints. */
    String run(Object... arguments) throws IOException {
        if (problem().isPresent()) {
            throw new IOException(problem);
        }
        return execute(Stream.concat(Stream.of(program), Stream.of(arguments)));
    }

    private static Path build() throws IOException, URISyntaxException {
        var classes = Path.of(EnttDriver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        var sources = classes.resolve(SOURCES);
        var compiler = System.getenv().getOrDefault("CXX", "c++");
        var headers = System.getenv()
                .getOrDefault(
                        "ENTT_INCLUDE", classes.resolveSibling("entt/include").toString());
        int inputs = Objects.hash(textOf(sources), compiler, headers, FLAGS);
        var program = classes.resolveSibling("entt-driver-" + Integer.toHexString(inputs));
        if (!Files.exists(program)) {
            // An interrupted compiler must not leave half a program under the final name.
            var partial = classes.resolveSibling(program.getFileName() + ".partial");
            execute(Stream.of(
                            List.of(compiler),
                            FLAGS,
                            List.of("-I", headers, sources.resolve("main.cpp"), "-o", partial))
                    .flatMap(List::stream));
            Files.move(partial, program, StandardCopyOption.REPLACE_EXISTING);
        }
        return program;
    }

    private static String textOf(Path folder) throws IOException {
        var text = new StringBuilder();
        try (var files = Files.list(folder)) {
            for (var file : files.sorted().toList()) {
                text.append(Files.readString(file));
            }
        }
        return text.toString();
    }

    private static String execute(Stream<?> words) throws IOException {
        var builder = new ProcessBuilder(words.map(String::valueOf).toList());
        // Huge pages for malloc, as the JVM's heap and Colonnade have them.
        builder.environment().putIfAbsent("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
        return Launch.output(builder);
    }
}
