package dev.colonnade.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.AccessibleObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs every Java example in the README, the docs and the API's package pages. An example is a compact
 * source file, and the comments after its {@code IO.println}s are the lines that it must print.
 */
class ManualTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern EXAMPLE = Pattern.compile("^```java\\R(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE);
    private static final Pattern SNIPPET =
            Pattern.compile("\\{@snippet :\\R(.*?\\R \\* }\\R) \\* }\\R \\*\\R", Pattern.DOTALL);
    private static final Pattern PRINTED = Pattern.compile("IO\\.println\\(.*\\); +// (.*)");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");

    @TempDir
    static Path classes;

    @TestFactory
    Stream<DynamicTest> everyExamplePrintsWhatItSays() throws IOException {
        Map<String, String> examples = new TreeMap<>();
        for (Path page : pages()) {
            Matcher found = EXAMPLE.matcher(Files.readString(page));
            for (int number = 1; found.find(); number++) {
                examples.put(page.getFileName().toString().replaceAll("\\W", "_") + "_" + number, found.group(1));
            }
        }
        for (String module : List.of("core", "scheduler", "states")) {
            Path page = ROOT.resolve(module, "src/main/java/dev/colonnade", module, "package-info.java");
            SNIPPET.matcher(Files.readString(page))
                    .results()
                    .forEach(found -> examples.put(
                            module + "_" + found.start(), found.group(1).replaceAll("(?m)^ \\*", "")));
        }
        assertThat(examples.keySet()).contains("README_md_1").anyMatch(name -> name.startsWith("core_"));
        compile(examples);
        return examples.entrySet().stream()
                .map(example -> DynamicTest.dynamicTest(example.getKey(), () -> {
                    List<String> promised = PRINTED.matcher(example.getValue())
                            .results()
                            .map(line -> line.group(1))
                            .toList();
                    assertThat(run(example.getKey())).isNotEmpty().isEqualTo(promised);
                }));
    }

    @Test
    void everyLinkLeadsToAFileAndItsHeading() throws IOException {
        for (Path page : pages()) {
            Matcher link = LINK.matcher(EXAMPLE.matcher(Files.readString(page)).replaceAll(""));
            while (link.find()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("a link in %s", page).exists();
                if (!link.group(2).isEmpty()) {
                    assertThat(anchors(target)).as("a link in %s", page).contains(link.group(2));
                }
            }
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md")),
                            docs.filter(file -> file.toString().endsWith(".md")))
                    .toList();
        }
    }

    private static void compile(Map<String, String> examples) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "--add-modules", "jdk.incubator.vector", "-d", classes.toString()));
        for (var example : examples.entrySet()) {
            arguments.add(Files.writeString(classes.resolve(example.getKey() + ".java"), example.getValue())
                    .toString());
        }
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        assertThat(status).as(messages.toString(UTF_8)).isZero();
    }

    private static List<String> run(String name) throws IOException, ReflectiveOperationException {
        PrintStream console = System.out;
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try {
            Class<?> program = new ExampleLoader().loadClass(name);
            var constructor = program.getDeclaredConstructor();
            var main = program.getDeclaredMethod("main");
            AccessibleObject.setAccessible(new AccessibleObject[] {constructor, main}, true);
            System.setOut(new PrintStream(output, true, UTF_8));
            main.invoke(constructor.newInstance());
        } finally {
            System.setOut(console);
        }
        return output.toString(UTF_8).lines().toList();
    }

    /** Hands out the bytes that it defines. The lifter would not trust a folder that is younger than the JVM. */
    private static final class ExampleLoader extends ClassLoader {
        ExampleLoader() {
            super(ManualTest.class.getClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                byte[] bytes = Files.readAllBytes(classes.resolve(name + ".class"));
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }

        @Override
        public InputStream getResourceAsStream(String name) {
            try {
                return Files.newInputStream(classes.resolve(name));
            } catch (IOException _) {
                return super.getResourceAsStream(name);
            }
        }
    }
}
