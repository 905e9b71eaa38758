package dev.colonnade.explorer.view;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Rows;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.util.List;

/** The matches in a grid of bins, so that the answer has the same size for any number of them. */
public record DensityMap(Search search, Axis x, Axis y, String colour) implements View {
    /** A field, its two ends or none to fit all values, and the most bins to cut it into. */
    public record Axis(String field, List<Double> ends, int bins) {}

    /**
     * A byte for each bin, row by row from the least y. Density is 0 for an empty bin and 255 for the fullest, by the
     * logarithm. A shade is the bin's mean between {@code least} and {@code greatest} or, for a boolean or an enum, the
     * number of its last entity's value.
     */
    @SuppressWarnings("ArrayRecordComponent") // It is written once, and never compared.
    record Shown(
            Range x,
            Range y,
            byte[] density,
            byte[] shades,
            double least,
            double greatest,
            int fullest,
            int inside,
            int total) {}

    /** Finds the match that lies nearest to a point, inside the ellipse of two reaches. */
    public record Nearest(Search search, Target x, Target y, String colour) implements View {
        public record Target(String field, double at, double reach) {}

        @Override
        public Object show(Schedule schedule) {
            Readers readers = new Readers(schedule.world(), x.field, y.field, colour);
            Entity[] nearest = {Entity.NONE};
            double[] least = {1};
            readers.matches(search).forEach((rows, chosen, count) -> {
                double[] xs = readers.x.numbers(rows);
                double[] ys = readers.y.numbers(rows);
                for (int i = 0; i < count; i++) {
                    double dx = (xs[chosen[i]] - x.at) / x.reach;
                    double dy = (ys[chosen[i]] - y.at) / y.reach;
                    if (dx * dx + dy * dy <= least[0]) {
                        least[0] = dx * dx + dy * dy;
                        nearest[0] = rows.entity(chosen[i]);
                    }
                }
            });
            return Texts.show(nearest[0]);
        }
    }

    private record Readers(World world, FieldReader x, FieldReader y, List<FieldReader> colour) {
        Readers(World world, String x, String y, String colour) {
            this(
                    world,
                    reader(world, x),
                    reader(world, y),
                    colour.isEmpty() ? List.of() : List.of(reader(world, colour)));
        }

        Matches matches(Search search) {
            return search.matches(world, x, y, colour.isEmpty() ? x : colour.getFirst());
        }

        private static FieldReader reader(World world, String key) {
            return FieldReader.ordered(Names.field(world, key));
        }
    }

    @Override
    public Object show(Schedule schedule) {
        Readers readers = new Readers(schedule.world(), x.field, y.field, colour);
        Matches matches = readers.matches(search);
        Bins bins = new Bins(
                readers, Range.of(matches, readers.x, x.ends, x.bins), Range.of(matches, readers.y, y.ends, y.bins));
        return bins.shown(matches.forEach(bins));
    }

    private static final class Bins implements Matches.Visitor {
        private static final int BRIGHTEST = 255;

        private final Readers readers;
        private final Range x;
        private final Range y;
        private final boolean byChoice;
        private final int[] counts;
        private final double[] colours;

        Bins(Readers readers, Range x, Range y) {
            this.readers = readers;
            this.x = x;
            this.y = y;
            this.byChoice = readers.colour.stream()
                    .anyMatch(reader -> !Texts.choices(reader.field).isEmpty());
            this.counts = new int[x.bins() * y.bins()];
            this.colours = new double[readers.colour.isEmpty() ? 0 : counts.length];
        }

        @Override
        public void visit(Rows rows, int[] chosen, int count) {
            double[] xs = readers.x.numbers(rows);
            double[] ys = readers.y.numbers(rows);
            double[] values =
                    colours.length == 0 ? xs : readers.colour.getFirst().numbers(rows);
            double xScale = x.scale();
            double yScale = y.scale();
            for (int i = 0; i < count; i++) {
                int row = chosen[i];
                int column = x.binOf(xs[row], xScale);
                int line = y.binOf(ys[row], yScale);
                if ((column | line) >= 0) {
                    int bin = line * x.bins() + column;
                    counts[bin]++;
                    if (colours.length > 0) {
                        colours[bin] = byChoice ? values[row] : colours[bin] + values[row];
                    }
                }
            }
        }

        Shown shown(int total) {
            int fullest = 0;
            int inside = 0;
            for (int count : counts) {
                fullest = Math.max(fullest, count);
                inside += count;
            }
            byte[] density = new byte[counts.length];
            double scale = BRIGHTEST / Math.log(fullest + 1.0);
            for (int bin = 0; bin < counts.length; bin++) {
                if (counts[bin] > 0) {
                    density[bin] = (byte) Math.round(Math.log(counts[bin] + 1.0) * scale);
                }
            }
            double least = Double.POSITIVE_INFINITY;
            double greatest = Double.NEGATIVE_INFINITY;
            for (int bin = 0; bin < colours.length && !byChoice; bin++) {
                // An empty bin's mean is NaN.
                colours[bin] /= counts[bin];
                if (Double.isFinite(colours[bin])) {
                    least = Math.min(least, colours[bin]);
                    greatest = Math.max(greatest, colours[bin]);
                }
            }
            if (least > greatest) {
                least = 0;
                greatest = BRIGHTEST;
            }
            byte[] shades = new byte[colours.length];
            double perUnit = BRIGHTEST / (greatest - least);
            for (int bin = 0; bin < shades.length; bin++) {
                shades[bin] = (byte) (int) ((colours[bin] - least) * perUnit + 0.5);
            }
            return new Shown(x, y, density, shades, least, greatest, fullest, inside, total);
        }
    }
}
