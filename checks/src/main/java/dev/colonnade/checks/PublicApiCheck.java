package dev.colonnade.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.util.Elements;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Holds what a module exports to the signatures in its api.txt, and to having Javadoc. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class PublicApiCheck {
    private static final Pattern MISSING_TAG = Pattern.compile("no @(param|return|throws)");

    private final String module;
    private final DiagnosticCollector<JavaFileObject> findings = new DiagnosticCollector<>();
    private List<String> actual = List.of();

    /** Takes the name of the module whose folder is the working directory. */
    protected PublicApiCheck(String module) {
        this.module = module;
    }

    @BeforeAll
    void analyseSources(@TempDir Path unusedOutput) throws IOException {
        String name = "dev.colonnade." + module;
        Path root = Path.of("src/main/java");
        List<String> options = new ArrayList<>(List.of("-proc:none", "-implicit:none", "-d", unusedOutput.toString()));
        boolean isModular = Files.exists(root.resolve("module-info.java"));
        if (isModular) {
            options.addAll(List.of("--module-path", System.getProperty("java.class.path")));
            options.addAll(List.of("--module-source-path", name + "=" + root));
        }
        options.addAll(List.of("-Xdoclint:all/protected", "-Xdoclint/package:" + name, "-Xmaxwarns", "100000"));
        List<Path> sources;
        try (Stream<Path> files = Files.list(root.resolve("dev/colonnade", module))) {
            sources = files.filter(file -> file.toString().endsWith(".java")).toList();
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8);
        var task = (JavacTask)
                compiler.getTask(null, files, findings, options, null, files.getJavaFileObjectsFromPaths(sources));
        task.setLocale(Locale.ROOT);
        Elements elements = task.getElements();
        task.analyze();
        actual = isModular
                ? Signatures.of(elements.getModuleElement(name))
                : Signatures.of(elements.getPackageElement(name));
    }

    @Test
    void publicSignaturesAreThoseListed() throws IOException {
        Path list = Path.of("api.txt");
        if (Boolean.getBoolean("api.update")) {
            Files.writeString(list, String.join("\n", actual) + "\n");
        }
        List<String> listed = Files.readAllLines(list);
        assertThat(actual)
                .isNotEmpty()
                .withFailMessage(() -> mismatch(module, listed, actual))
                .hasSameElementsAs(listed);
    }

    @Test
    void everyPublicTypeAndMemberHasSoundJavadoc() {
        List<String> faults = findings.getDiagnostics().stream()
                .filter(finding ->
                        !MISSING_TAG.matcher(finding.getMessage(Locale.ROOT)).lookingAt())
                .map(Object::toString)
                .toList();
        assertThat(faults).withFailMessage(() -> String.join("\n", faults)).isEmpty();
    }

    private static String mismatch(String module, List<String> listed, List<String> actual) {
        return """
                The public API differs from %s/api.txt.
                Listed, but gone or changed (after a release, this breaks its users):
                %s
                Public, but not listed (a release makes it a promise for good):
                %s
                If this is meant, rewrite the lists and commit them:
                  mvn -q test -Dtest=PublicApiTest -Dapi.update
                """.formatted(module, without(listed, actual), without(actual, listed));
    }

    private static String without(List<String> lines, List<String> others) {
        List<String> rest =
                lines.stream().filter(line -> !others.contains(line)).toList();
        return (rest.isEmpty() ? "nothing" : String.join("\n", rest)).indent(2).stripTrailing();
    }
}
