package dev.colonnade.scheduler.kernel;

import dev.colonnade.scheduler.kernel.Forms.Form;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a random lambda, as source text, around some of the {@link Forms}. Each of those reaches the result. */
final class LambdaGenerator {
    private static final Pattern HOLE = Pattern.compile("<(\\w+)>");
    private static final Pattern NUMBER_HOLE = Pattern.compile("<(int|long|float|double)>");

    /** What sort of system a lambda is the body of. Its parameters are this type, a Peer and perhaps the Extras. */
    enum Kind {
        NARROW(Samples.Narrow.class),
        WIDE(Samples.Wide.class),
        CHECKED(Samples.Ranged.class),
        VALIDATED(Samples.Vetted.class),
        SPARSE(Samples.Scattered.class),
        OPTIONAL(Samples.Charged.class),
        DEFERRING(Samples.Narrow.class),
        CONCURRENT(Samples.Narrow.class),
        STORING(Samples.Narrow.class),
        MEDDLING(Samples.Narrow.class);

        final Class<?> type;

        Kind(Class<?> type) {
            this.type = type;
        }

        boolean isForEach() {
            return compareTo(DEFERRING) >= 0;
        }
    }

    record Lambda(Kind kind, List<Class<?>> parameters, String source) {}

    private final SplittableRandom random;
    private final Kind kind;
    private final List<String> numbers;
    private final Map<String, String> locals = new HashMap<>();
    private final StringBuilder body = new StringBuilder();
    private int names;

    private LambdaGenerator(long seed, Kind kind) {
        this.random = new SplittableRandom(seed);
        this.kind = kind;
        // One long or double halves the lanes, so most lambdas get none that their forms do not need.
        this.numbers = kind == Kind.WIDE ? List.of("float", "int", "double", "long") : List.of("float", "int");
    }

    static Lambda generate(long seed, Kind kind, List<Form> featured) {
        return new LambdaGenerator(seed, kind).lambda(featured);
    }

    private Lambda lambda(List<Form> featured) {
        List<String> digests = new ArrayList<>();
        for (Form form : featured) {
            digests.add(digest(form.type(), compute(form)));
            if (random.nextInt(6) == 0) {
                line("if (<boolean> && <boolean>) return" + (kind.isForEach() ? ";" : " a;"), 1);
            }
        }
        body.append("    int all = ").append(String.join(" + 31 * ", digests)).append(";\n");
        if (kind.isForEach()) {
            effects();
        } else {
            line("return " + result() + ";", 2);
        }
        String text = body.toString()
                .replaceAll("\\bA\\.", kind.type == Samples.Narrow.class ? "a." : "a.n().")
                .replaceAll("\\bB\\.", "b.n().")
                .replaceAll("\\bR\\.", "t.resource(Rules.class).");
        boolean extras = Pattern.compile("\\bc\\.").matcher(text).find();
        List<Class<?>> parameters = extras
                ? List.of(kind.type, Samples.Peer.class, Samples.Extras.class)
                : List.of(kind.type, Samples.Peer.class);
        return new Lambda(
                kind,
                parameters,
                "(%s.Of%d<%s>) (%sa, b, %st) -> {\n%s}"
                        .formatted(
                                kind.isForEach() ? "ForEach" : "Update",
                                parameters.size(),
                                parameters.stream().map(Class::getSimpleName).collect(Collectors.joining(", ")),
                                kind.isForEach() ? "e, " : "",
                                extras ? "c, " : "",
                                text));
    }

    /** Computes a form into a new variable, and returns its name. */
    private String compute(Form form) {
        String name = "x" + names++;
        String statement = form.isStatement() ? form.text() : "@ = " + form.text() + ";";
        // With constants alone, a form would be folded and never run as a loop. Some keep that chance.
        Matcher first = NUMBER_HOLE.matcher(statement);
        if (first.find() && random.nextInt(10) > 0) {
            statement = first.replaceFirst("(($1) " + pick(Forms.VARYING.get(first.group(1))) + ")");
        }
        if (form.mayThrow()) {
            // Left bare, most would fail at one of the first rows, and hide the rest of the lambda.
            statement = switch (random.nextInt(3)) {
                case 0 -> "try { " + statement + " } catch (RuntimeException e$) { @ = <" + form.type() + ">; }";
                case 1 -> "if (<rare>) { " + statement + " }";
                default -> statement;
            };
        }
        line(form.type() + " " + name + " = " + expression(form.type(), 0) + ";", 0);
        line(statement.replace("@", name), random.nextInt(2));
        locals.put(form.type(), name);
        return name;
    }

    /** Returns an int that depends on every bit of a variable. */
    private static String digest(String type, String name) {
        return switch (type) {
            case "int" -> name;
            case "boolean" -> "(" + name + " ? 1 : 0)";
            case "long" -> "(int) (" + name + " ^ " + name + " >>> 29)";
            case "float" -> "Float.floatToIntBits(" + name + ")";
            default -> "Long.hashCode(Double.doubleToLongBits(" + name + "))";
        };
    }

    private void effects() {
        String report = "t.emit(new Ping(e, <float>, all));";
        if (kind == Kind.STORING) {
            line("seen.ints()[e.index() & 63] += all;", 0);
            line(pick(Forms.STORES), 1);
        } else if (kind == Kind.MEDDLING) {
            line("if ((" + Forms.AFTER_EFFECTS + " + all & 3) == 0) " + report, 0);
            line("if (<rare> || <rare>) { " + pick(Forms.IMMEDIATE_EFFECTS) + " }", 1);
        } else {
            line("if ((all * 0x9E3779B9 >>> 30) == 1) " + report, 0);
            line("if (<rare>) { " + pick(Forms.DEFERRED_EFFECTS) + " }", 1);
            line("else if (<boolean> && B.z()) { " + pick(Forms.DEFERRED_EFFECTS) + " }", 1);
        }
    }

    private String result() {
        String narrow = "new Narrow(%s, all, %s, (byte) %s, (short) %s, (char) %s, %s, %s)"
                .formatted(Stream.of("float f", "boolean z", "int b", "int s", "int c", "Mode m", "Vec v")
                        .map(field -> field.split(" "))
                        .map(field -> random.nextInt(4) == 0 ? "<" + field[0] + ">" : "A." + field[1] + "()")
                        .toArray());
        return switch (kind) {
            case NARROW -> narrow;
            case WIDE -> "new Wide(a.d() + <double>, a.l() ^ <long>, " + narrow + ")";
            case OPTIONAL ->
                "new Charged(" + narrow + ", "
                        + pick(List.of(
                                "a.charge().map(old -> new Charge(old.level() + all))",
                                "a.charge().isPresent() ? Optional.of(new Charge(all)) : Optional.empty()",
                                "<rare> ? Optional.empty() : a.charge()"))
                        + ")";
            default -> "new " + kind.type.getSimpleName() + "(" + narrow + ")";
        };
    }

    private void line(String template, int depth) {
        body.append("    ").append(fill(template, depth)).append('\n');
    }

    private String fill(String template, int depth) {
        return HOLE.matcher(template.replace("$", "_" + names++))
                .replaceAll(hole ->
                        Matcher.quoteReplacement(expression(hole.group(1), random.nextInt(4) == 0 ? 0 : depth)));
    }

    private String expression(String type, int depth) {
        return switch (type) {
            case "divisor" -> pick(Forms.DIVISORS);
            case "rare" -> "(" + pick(Forms.RARE) + ")";
            case "number" -> expression(pick(numbers), depth);
            default -> {
                if (depth == 0) {
                    boolean local = locals.containsKey(type) && random.nextInt(3) == 0;
                    yield "((" + type + ") " + (local ? locals.get(type) : pick(Forms.LEAVES.get(type))) + ")";
                }
                Form form = pick(Forms.BASIC.stream()
                        .filter(each -> each.type().equals(type))
                        .toList());
                yield "(" + fill(form.text(), depth - 1) + ")";
            }
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
