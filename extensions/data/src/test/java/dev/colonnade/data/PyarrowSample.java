package dev.colonnade.data;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes samples into a folder as Parquet, and beside them as text that owes nothing to DuckDB. CI has pyarrow compare the two.
 */
final class PyarrowSample {
    private PyarrowSample() {}

    public static void main(String[] args) throws IOException {
        var random = new SplittableRandom(20);
        List<String> lines = new ArrayList<>();
        try (var world = World.create()) {
            for (int row = 0; row < 10_000; row++) {
                Sample sample = Sample.random(random);
                lines.add(world.spawn(sample).toLong() + " "
                        + Component.of(Sample.class).valuesOf(sample).stream()
                                .map(PyarrowSample::text)
                                .collect(Collectors.joining(" ")));
            }
            Output.to(Path.of(args[0], "samples.parquet")).write(world, Sample.class);
        }
        Files.write(Path.of(args[0], "samples.txt"), lines);
    }

    private static String text(@Nullable Object value) {
        return switch (value) {
            case null -> "None";
            case Float number -> number.isNaN() ? "nan" : HexFormat.of().toHexDigits(Double.doubleToLongBits(number));
            case Double number -> number.isNaN() ? "nan" : HexFormat.of().toHexDigits(Double.doubleToLongBits(number));
            case Boolean flag -> flag ? "True" : "False";
            case Entity entity -> Long.toString(entity.toLong());
            case String string -> "x" + HexFormat.of().formatHex(string.getBytes(StandardCharsets.UTF_8));
            case Character letter -> text(letter.toString());
            case Enum<?> constant -> text(constant.name());
            case float[] array ->
                text(IntStream.range(0, array.length).mapToObj(i -> array[i]).toList());
            case List<?> list -> list.stream().map(PyarrowSample::text).collect(Collectors.joining(",", "[", "]"));
            default -> value.toString();
        };
    }
}
