package dev.colonnade.explorer.view;

import dev.colonnade.core.Rows;
import dev.colonnade.core.Selection;
import java.util.Arrays;
import java.util.List;

/** The rows that a {@link Search} finds, a run at a time. Nothing here takes memory for each entity. */
record Matches(Selection selection, List<Comparison> comparisons) {
    /** Takes a run, of which the rows numbered in the first {@code count} places of {@code chosen} match. */
    interface Visitor {
        void visit(Rows rows, int[] chosen, int count);
    }

    /** Returns the number of matches. */
    int forEach(Visitor visitor) {
        int[] all = new int[FieldReader.MOST_ROWS];
        Arrays.setAll(all, row -> row);
        int[] chosen = all.clone();
        int[] total = {0};
        selection.columns(rows -> {
            int count = rows.size();
            if (!comparisons.isEmpty()) {
                System.arraycopy(all, 0, chosen, 0, count);
            }
            for (int i = 0; i < comparisons.size() && count > 0; i++) {
                count = comparisons.get(i).narrow(rows, chosen, count);
            }
            if (count > 0) {
                visitor.visit(rows, chosen, count);
                total[0] += count;
            }
        });
        return total[0];
    }
}
