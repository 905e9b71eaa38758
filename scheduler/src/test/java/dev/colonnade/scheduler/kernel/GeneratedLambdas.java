package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.scheduler.kernel.Samples.Vec;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.spi.ToolProvider;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** Compiles lambdas' sources, each into a factory of the values {@code k}, {@code n}, {@code w} and {@code seen}. */
final class GeneratedLambdas {
    static final int PER_CLASS = 10;

    private final ClassLoader loader;

    /** Uses ecj for some classes, by their numbers, and javac for the others. Each class also gets imports and members. */
    GeneratedLambdas(List<String> lambdas, IntPredicate usesEcj, String imports, String members, Path folder)
            throws IOException {
        List<String> options =
                List.of("-proc:none", "-nowarn", "-cp", System.getProperty("java.class.path"), "-d", folder.toString());
        List<String> javac = new ArrayList<>(options);
        List<String> ecj = new ArrayList<>(options);
        ecj.add("-21");
        for (int first = 0; first < lambdas.size(); first += PER_CLASS) {
            String name = "Lambdas" + first / PER_CLASS;
            StringBuilder source = new StringBuilder("""
                    %s
                    import dev.colonnade.core.*;
                    import dev.colonnade.scheduler.*;
                    import dev.colonnade.scheduler.kernel.*;
                    import dev.colonnade.scheduler.kernel.Samples.*;
                    import java.util.Optional;
                    public class %s {
                    %s""".formatted(imports, name, members));
            for (int i = first; i < Math.min(first + PER_CLASS, lambdas.size()); i++) {
                source.append(
                        "public static Object lambda%d(float k, int n, Vec w, Twins.Captures seen) { return %s; }%n"
                                .formatted(i, lambdas.get(i)));
            }
            Path file = Files.writeString(folder.resolve(name + ".java"), source.append('}'));
            (usesEcj.test(first / PER_CLASS) ? ecj : javac).add(file.toString());
        }
        StringWriter messages = new StringWriter();
        PrintWriter out = new PrintWriter(messages, true);
        boolean compiled =
                ToolProvider.findFirst("javac").orElseThrow().run(out, out, javac.toArray(String[]::new)) == 0
                        && (!ecj.getLast().endsWith(".java")
                                || BatchCompiler.compile(ecj.toArray(String[]::new), out, out, null));
        assertThat(compiled).as(messages::toString).isTrue();
        this.loader = new MemoryLoader(folder);
    }

    Method get(int number) throws ReflectiveOperationException {
        return loader.loadClass("Lambdas" + number / PER_CLASS)
                .getMethod("lambda" + number, float.class, int.class, Vec.class, Twins.Captures.class);
    }
}
