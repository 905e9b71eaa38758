package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MathsTest {
    private static final int SAMPLES = 100_000;

    private static final double[] EDGES = DoubleStream.of(
                    0,
                    Double.MIN_VALUE,
                    Double.MIN_NORMAL,
                    Float.MIN_VALUE,
                    Float.MIN_NORMAL,
                    0.5,
                    Math.nextDown(1.0),
                    1,
                    Math.nextUp(1.0),
                    2,
                    2.5,
                    3,
                    Math.PI / 2,
                    88.72,
                    88.73,
                    103.9,
                    104.1,
                    709.78,
                    709.79,
                    745.1,
                    746.1,
                    0x1p24 - 1,
                    0x1p52 - 0.5,
                    0x1p52 + 1,
                    0x1p53 + 2,
                    Float.MAX_VALUE,
                    Double.MAX_VALUE,
                    Double.POSITIVE_INFINITY,
                    Double.NaN,
                    Double.longBitsToDouble(0x7FF0_0000_0000_0001L))
            .flatMap(x -> DoubleStream.of(x, -x))
            .toArray();

    /** Each function, with its reference and its stated bound: in ulps, but absolute for the sine and the cosine. */
    enum Function {
        FLOAT_SIN((x, _) -> Maths.sin((float) x), (x, _) -> StrictMath.sin(x), 1.5e-7),
        FLOAT_COS((x, _) -> Maths.cos((float) x), (x, _) -> StrictMath.cos(x), 1.5e-7),
        FLOAT_ATAN2((y, x) -> Maths.atan2((float) y, (float) x), StrictMath::atan2, 4),
        FLOAT_EXP((x, _) -> Maths.exp((float) x), (x, _) -> StrictMath.exp(x), 2),
        FLOAT_LOG((x, _) -> Maths.log((float) x), (x, _) -> StrictMath.log(x), 2),
        FLOAT_POW((x, y) -> Maths.pow((float) x, (float) y), StrictMath::pow, 1),
        SIN((x, _) -> Maths.sin(x), (x, _) -> StrictMath.sin(x), 2.5e-16),
        COS((x, _) -> Maths.cos(x), (x, _) -> StrictMath.cos(x), 2.5e-16),
        ATAN2(Maths::atan2, StrictMath::atan2, 4),
        EXP((x, _) -> Maths.exp(x), (x, _) -> StrictMath.exp(x), 2),
        LOG((x, _) -> Maths.log(x), (x, _) -> StrictMath.log(x), 2),
        POW(Maths::pow, MathsTest::referencePow, 3);
        @SuppressWarnings("ImmutableEnumChecker") // The lambdas have no state.
        private final DoubleBinaryOperator actual, reference;

        private final double bound;

        Function(DoubleBinaryOperator actual, DoubleBinaryOperator reference, double bound) {
            this.actual = actual;
            this.reference = reference;
            this.bound = bound;
        }

        boolean isFloat() {
            return name().startsWith("FLOAT");
        }

        boolean isWave() {
            return bound < 1;
        }

        double rounded(double x) {
            return isFloat() ? (float) x : x;
        }

        double ulp(double x) {
            return isFloat() ? Math.ulp((float) x) : Math.ulp(x);
        }

        /** Returns two arguments: any bits, whole numbers, everyday sizes, or a power anywhere in the type's range. */
        double[] sample(Random random) {
            double x = 4 * random.nextDouble() - 2;
            double y = 4 * random.nextDouble() - 2;
            return switch (random.nextInt(5)) {
                case 0 -> new double[] {anyBits(random), anyBits(random)};
                case 1 -> new double[] {Math.scalb(x, random.nextInt(60)), y};
                case 2 -> new double[] {x * (isFloat() ? 55 : 380), Math.rint(y * 10)};
                case 3 -> new double[] {x, y};
                default -> {
                    double base =
                            rounded(random.nextBoolean() ? 1 + Math.scalb(x, -random.nextInt(20)) : anyBits(random));
                    yield new double[] {base, y * (isFloat() ? 52 : 373) / StrictMath.log(base)};
                }
            };
        }

        private double anyBits(Random random) {
            return isFloat() ? Float.intBitsToFloat(random.nextInt()) : Double.longBitsToDouble(random.nextLong());
        }

        void check(double first, double second) {
            double x = rounded(first);
            double y = rounded(second);
            double got = actual.applyAsDouble(x, y);
            double wanted = reference.applyAsDouble(x, y);
            boolean right;
            if (Double.isNaN(wanted)) {
                right = Double.doubleToRawLongBits(got) == Double.doubleToRawLongBits(Double.NaN);
            } else if (Double.isInfinite(rounded(wanted)) || wanted == 0 || x == 0) {
                right = Double.compare(got, rounded(wanted)) == 0;
            } else if (isWave()) {
                double extra = Math.abs(x) <= (isFloat() ? 1e5 : 1e8) ? 0 : 5 * ulp(x);
                right = Math.abs(got - wanted) <= bound + extra && Math.abs(got) <= 1;
            } else {
                right = Math.abs(got - wanted) <= bound * ulp(wanted);
            }
            if (!right) fail(this + " of " + x + " and " + y + " is " + got + ", not " + wanted);
        }
    }

    // StrictMath.pow is off by hundreds of ulps for a base near 1 and an exponent above 2^31.
    private static double referencePow(double x, double y) {
        if (x == 1 || Math.abs(y) < 0x1p31 || Math.abs(x - 1) > 0x1p-20 || !(Math.abs((x - 1) * y) < 750)) {
            return StrictMath.pow(x, y);
        }
        var digits = MathContext.DECIMAL128;
        var base = new BigDecimal(x);
        double millions = Math.rint(y / 0x1p20);
        double trillions = Math.rint(millions / 0x1p20);
        double rest = y - millions * 0x1p20;
        var toMillion = base.pow(1 << 20, digits);
        return toMillion
                .pow(1 << 20, digits)
                .pow((int) trillions, digits)
                .multiply(toMillion.pow((int) (millions - trillions * 0x1p20), digits))
                .multiply(new BigDecimal(StrictMath.pow(x, rest)))
                .doubleValue();
    }

    @ParameterizedTest
    @EnumSource
    void everyResultIsWithinTheStatedBound(Function function) {
        var random = new Random(1);
        for (int i = 0; i < SAMPLES; i++) {
            double[] arguments = function.sample(random);
            function.check(arguments[0], arguments[1]);
        }
    }

    @ParameterizedTest
    @EnumSource
    void zerosInfinitiesNanAndTheEndsOfEachRangeAreAsInMath(Function function) {
        for (double x : EDGES) {
            for (double y : EDGES) function.check(x, y);
        }
    }

    @Test
    void theBitsAreTheSameEverywhere() {
        var random = new Random(2);
        long checksum = 0;
        for (Function function : Function.values()) {
            for (int i = 0; i < SAMPLES / 10; i++) {
                double[] arguments = function.sample(random);
                long bits = Double.doubleToRawLongBits(function.actual.applyAsDouble(arguments[0], arguments[1]));
                checksum = Long.rotateLeft(checksum, 7) * 31 + bits;
            }
        }
        assertThat(checksum).isEqualTo(-1370957327664500584L);
    }
}
