package dev.colonnade.spark;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Field;
import dev.colonnade.spark.sweep.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes lists of parameter records, for {@link Sweep#over}. */
public final class Parameters {
    private Parameters() {}

    /**
     * Returns every combination of some fields' values. The other fields are those of the base, and the record's last
     * field varies fastest.
     *
     * @param axes the values for each field, by its path, such as {@code "r0"} or {@code "vaccine.cover"}
     * @throws ColonnadeException {@link CoreError#NO_SUCH_FIELD}, or {@link CoreError#INVALID_VALUE} if a value does not
     *     fit its field or the constructor refuses a combination
     */
    public static <P extends Record> List<P> grid(P base, Map<String, ? extends List<?>> axes) {
        Component<P> type = typeOf(base);
        long count = 1;
        for (var axis : axes.entrySet()) {
            Field field = type.field(axis.getKey());
            if (axis.getValue().isEmpty()) {
                throw CoreError.INVALID_ARGUMENT.because(
                        "The axis " + field + " has no values.", "Give it one or more.");
            }
            count *= axis.getValue().size();
            Plan.checkRuns(count);
        }
        List<Field> fields = type.fields();
        List<P> points = new ArrayList<>();
        for (int point = 0; point < count; point++) {
            List<@Nullable Object> values = new ArrayList<>(type.valuesOf(base));
            for (int i = fields.size() - 1, rest = point; i >= 0; i--) {
                List<?> axis = axes.get(fields.get(i).path());
                if (axis != null) {
                    values.set(i, axis.get(rest % axis.size()));
                    rest /= axis.size();
                }
            }
            points.add(type.create(values));
        }
        return List.copyOf(points);
    }

    /**
     * Returns a Latin hypercube between two corners. The range of each field in which they differ is cut into as many
     * equal parts as there are points, and each part holds one point. A range of whole numbers includes both ends.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if such a field is not a finite number that is
     *     greater in {@code high}
     */
    public static <P extends Record> List<P> latinHypercube(P low, P high, int count, long seed) {
        if (count < 1) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "A hypercube cannot have " + count + " points.", "Give 1 or more.");
        }
        Plan.checkRuns(count);
        Component<P> type = typeOf(low);
        List<List<@Nullable Object>> points = new ArrayList<>();
        for (int point = 0; point < count; point++) {
            points.add(new ArrayList<>(type.valuesOf(low)));
        }
        // This generator's numbers are specified, so a sweep resumes with the same points on any JDK.
        var random = new Random(seed);
        List<Integer> parts = new ArrayList<>(IntStream.range(0, count).boxed().toList());
        for (int i = 0; i < type.fields().size(); i++) {
            Field field = type.fields().get(i);
            Object from = field.valueIn(low);
            Object to = field.valueIn(high);
            if (Objects.deepEquals(from, to)) {
                continue;
            }
            if (!(from instanceof Number least && to instanceof Number most)
                    || !(least.doubleValue() < most.doubleValue())
                    || !Double.isFinite(most.doubleValue() - least.doubleValue())) {
                throw CoreError.INVALID_ARGUMENT.because(
                        field + " cannot range from " + from + " to " + to + ".",
                        "Give finite numbers, the lower first, or the same value in both corners.");
            }
            Collections.shuffle(parts, random);
            for (int point = 0; point < count; point++) {
                points.get(point).set(i, between(least, most, (parts.get(point) + random.nextDouble()) / count));
            }
        }
        return points.stream().map(type::create).toList();
    }

    private static Object between(Number least, Number most, double share) {
        double span = most.doubleValue() - least.doubleValue();
        return switch (least) {
            case Double low -> Math.min(low + share * span, most.doubleValue());
            case Float low -> Math.min((float) (low + share * span), most.floatValue());
            default ->
                Math.clamp(
                        (long) Math.floor(least.doubleValue() + share * (span + 1)),
                        least.longValue(),
                        most.longValue());
        };
    }

    @SuppressWarnings("unchecked") // A record has no subclasses.
    private static <P extends Record> Component<P> typeOf(P value) {
        return Component.of((Class<P>) value.getClass());
    }
}
