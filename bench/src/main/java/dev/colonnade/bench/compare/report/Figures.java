package dev.colonnade.bench.compare.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How the tables and the chart write a number. */
final class Figures {
    static final String NONE = "–";

    private Figures() {}

    /** Returns a value to so many significant digits, or a dash if there is none. */
    static String rounded(@Nullable Double value, int digits) {
        if (value == null) {
            return NONE;
        }
        var number = BigDecimal.valueOf(value).round(new MathContext(digits));
        int decimals = Math.max(digits - number.precision() + number.scale(), 0);
        return String.format(Locale.ROOT, "%,." + decimals + "f", number);
    }
}
