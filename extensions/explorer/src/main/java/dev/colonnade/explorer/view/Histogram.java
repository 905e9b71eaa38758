package dev.colonnade.explorer.view;

import dev.colonnade.scheduler.Schedule;

/** How a field's values are spread over the matches. The page draws its time series from the summaries. */
public record Histogram(Search search, String field, int bins) implements View {
    /** NaN and the infinities are in no bin, and count as {@code others}. */
    @SuppressWarnings("ArrayRecordComponent") // It is written once, and never compared.
    record Shown(Range range, int[] counts, int count, int others, double least, double mean, double greatest) {}

    @Override
    public Object show(Schedule schedule) {
        FieldReader reader = FieldReader.ordered(Names.field(schedule.world(), field));
        Matches matches = search.matches(schedule.world(), reader);
        Range.Summary all = Range.Summary.of(matches, reader);
        int choices = Texts.choices(reader.field).size();
        Range range = choices > 0
                ? Range.covering(0, choices - 1, choices, reader)
                : Range.covering(all.least, all.greatest, bins, reader);
        int[] counts = new int[range.bins()];
        double scale = range.scale();
        int total = matches.forEach((rows, chosen, count) -> {
            double[] values = reader.numbers(rows);
            for (int i = 0; i < count; i++) {
                int bin = range.binOf(values[chosen[i]], scale);
                if (bin >= 0) {
                    counts[bin]++;
                }
            }
        });
        double mean = Math.clamp(all.sum / Math.max(all.count, 1), all.least, all.greatest);
        return new Shown(range, counts, all.count, total - all.count, all.least, mean, all.greatest);
    }
}
