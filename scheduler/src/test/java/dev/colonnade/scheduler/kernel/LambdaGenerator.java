package dev.colonnade.scheduler.kernel;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Writes random lambdas, as source text, from everything that is promised to lift. */
final class LambdaGenerator {
    /** What the lambdas may call and capture. They stand in a method with the parameters {@code k}, {@code n} and {@code w}. */
    static final String HELPERS = """
            static final Vec UP = new Vec(0, 1);
            private static float fold(float x, float limit) { if (x > limit) return limit - x; return x < -limit ? -x : x; }
            static boolean odd(int x) { return (x & 1) != 0; }
            """;

    private static final Map<String, List<String>> LEAVES = Map.of(
            "float", split("A.f()|B.f()|A.v().x()|B.v().y()|k|t.dt()|0f|-0f|1.5f|Float.NaN|t.randomFloat()|A.m().pace"),
            "int", split("A.i()|B.i()|A.b()|B.s()|A.c()|n|0|-1|33|Integer.MIN_VALUE|B.m().ordinal()"),
            "boolean", split("A.z()|B.z()|(n > 2)"),
            "Mode", split("A.m()|B.m()|Mode.RUN|Mode.IDLE"),
            "Vec", split("A.v()|B.v()|w|UP"),
            "double", split("a.d()|b.d()|a.d()|0.1|-0.0|1e300"),
            "long", split("a.l()|b.l()|a.l()|t.step()|-1L|Long.MIN_VALUE|t.randomInt(1000)"));

    // A # stands for the type being generated, and a name in angle brackets for an expression of that type.
    private static final String ANY = "<boolean> ? <#> : <#>";
    private static final String NUMBER = ANY
            + "|<#> + <#>|<#> - <#>|<#> * <#>|- <#>|Math.min(<#>, <#>)|Math.max(<#>, <#>)|Math.abs(<#>)|(#) <number>|(#) <number>";
    private static final String REAL =
            NUMBER + "|<#> / <#>|Math.fma(<#>, <#>, <#>)|(#) Math.sqrt(<number>)|Math.clamp(<#>, (#) -0f, (#) 9)";
    private static final String WHOLE = NUMBER
            + "|<#> & <#>|<#> ¦ <#>|<#> ^ <#>|~<#>|<#> << <int>|<#> >> <int>|<#> >>> <int>|<#> / (#) <divisor>|<#> % (#) <divisor>"
            + "|Math.clamp(<#>, (#) -5, (#) 1000)";
    private static final Map<String, List<String>> FORMS = Map.of(
            "float", split(REAL + "|fold(<float>, <float>)|<Vec>.x()"),
            "double", split(REAL),
            "int",
                    split(WHOLE + "|(byte) <int>|(short) <int>|(char) <int>|Math.floorMod(<int>, 12)"
                            + "|switch (<Mode>) { case IDLE -> <int>; case WALK, RUN -> <int>; }"
                            + "|switch (<int>) { case 0, 1 -> <int>; case 64 -> <int>; default -> <int>; }"),
            "long", split(WHOLE),
            "boolean",
                    split(ANY + "|<number> < <number>|<number> <= <number>|<number> > <number>|<number> >= <number>"
                            + "|<number> == <number>|<number> != <number>|<#> && <#>|<#> ¦¦ <#>|!<#>|<#> ^ <#>|<Mode> == <Mode>"
                            + "|odd(<int>)|Float.isNaN(<float>)"),
            "Mode", split(ANY),
            "Vec", split(ANY + "|<Vec>.plus(<Vec>.times(<float>))|new Vec(<float>, <float>)"));
    private static final List<String> DIVISORS = split(
            "1|-1|2|3|-7|10|64|-64|641|65537|Integer.MAX_VALUE|Integer.MIN_VALUE|Long.MAX_VALUE|0x8000000080000000L|1000000000007L");

    private final SplittableRandom random;
    private final boolean wide;
    private final List<String> numbers;
    private final Map<String, String> locals = new HashMap<>();

    /** A wide lambda works on {@link Samples.Wide}, and the others on {@link Samples.Narrow}. */
    LambdaGenerator(long seed, boolean wide) {
        this.random = new SplittableRandom(seed);
        this.wide = wide;
        this.numbers = split(wide ? "float|int|double|long|double|long" : "float|int");
    }

    String lambda() {
        String type = pick(numbers);
        StringBuilder body = new StringBuilder("%s x = %s; ".formatted(type, expression(type, 2)));
        locals.put(type, "x");
        for (int i = random.nextInt(3); i > 0; i--) {
            String test = "if (" + expression("boolean", 2) + ") ";
            body.append(
                    switch (random.nextInt(3)) {
                        case 0 -> test + "return " + (random.nextInt(4) > 0 ? "a" : result(0)) + "; ";
                        case 1 -> test + "x += " + expression(type, 1) + "; ";
                        default -> test + "{ x = " + expression(type, 1) + "; } else { x++; } ";
                    });
        }
        return "(Update.Of2<%1$s, %1$s>) (a, b, t) -> { %2$sreturn %3$s; }"
                .formatted(wide ? "Wide" : "Narrow", body, result(2));
    }

    private String result(int depth) {
        String narrow = "new Narrow(%s, %s, %s, (byte) %s, (short) %s, (char) %s, %s, %s)"
                .formatted(Stream.of("float f", "int i", "boolean z", "int b", "int s", "int c", "Mode m", "Vec v")
                        .map(field -> field.split(" "))
                        .map(field -> random.nextInt(wide ? 8 : 3) == 0
                                ? expression(field[0], depth)
                                : (wide ? "a.n()." : "a.") + field[1] + "()")
                        .toArray());
        return wide
                ? "new Wide(%s, %s, %s)".formatted(expression("double", depth), expression("long", depth), narrow)
                : narrow;
    }

    private String expression(String type, int depth) {
        if (type.equals("divisor")) {
            return pick(DIVISORS);
        }
        if (type.equals("number")) {
            return expression(pick(numbers), depth);
        }
        if (depth == 0) {
            String leaf = locals.containsKey(type) && random.nextInt(3) == 0 ? "x" : pick(LEAVES.get(type));
            return "((" + type + ") "
                    + leaf.replace("A.", wide ? "a.n()." : "a.").replace("B.", wide ? "b.n()." : "b.") + ")";
        }
        String form = pick(FORMS.get(type)).replace("#", type).replace('¦', '|');
        return "("
                + java.util.regex.Pattern.compile("<(\\w+)>")
                        .matcher(form)
                        .replaceAll(hole -> expression(hole.group(1), random.nextInt(4) == 0 ? 0 : depth - 1))
                + ")";
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> split(String choices) {
        return List.of(choices.split("\\|"));
    }
}
