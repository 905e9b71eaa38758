package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DifferentialTest {
    private static final int CLASSES = 50;
    private static final int LAMBDAS_PER_CLASS = 20;
    private static final long SEED = Long.getLong("differential.seed", 0);

    @Test
    void aThousandGeneratedLambdasLiftAndGiveTheBitsThatTheyGiveThemselves(@TempDir Path folder) throws Exception {
        List<String> javac = new ArrayList<>(List.of("-proc:none", "-cp", System.getProperty("java.class.path")));
        for (int group = 0; group < CLASSES; group++) {
            javac.add(Files.writeString(folder.resolve("Lambdas" + group + ".java"), source(group))
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac.toArray(String[]::new)))
                .isZero();

        int checked = 0;
        var loader = new MemoryLoader(folder);
        for (int group = 0; group < CLASSES; group++) {
            Object[] lambdas = (Object[]) loader.loadClass("Lambdas" + group)
                    .getMethod("all", float.class, int.class, Samples.Vec.class)
                    .invoke(null, group - 2.5f, group - 3, new Samples.Vec(-0f, 3));
            Class<?> type = isWide(group) ? Samples.Wide.class : Samples.Narrow.class;
            for (int i = 0; i < lambdas.length; i++, checked++) {
                new Oracle(lambdas[i], type, type).assertLifts(lambda(group, i));
            }
        }
        assertThat(checked).isEqualTo(1000);
    }

    private static String source(int group) {
        return """
                import dev.colonnade.scheduler.Update;
                import dev.colonnade.scheduler.kernel.Samples.*;
                public class Lambdas%d {
                %s
                public static Object[] all(float k, int n, Vec w) { return new Object[] {
                %s
                }; } }
                """.formatted(
                        group,
                        LambdaGenerator.HELPERS,
                        IntStream.range(0, LAMBDAS_PER_CLASS)
                                .mapToObj(i -> lambda(group, i))
                                .collect(Collectors.joining(",\n")));
    }

    private static String lambda(int group, int index) {
        return new LambdaGenerator((SEED * CLASSES + group) * LAMBDAS_PER_CLASS + index, isWide(group)).lambda();
    }

    private static boolean isWide(int group) {
        return group % 2 == 1;
    }
}
