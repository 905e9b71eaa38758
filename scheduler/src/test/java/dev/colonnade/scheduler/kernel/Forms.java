package dev.colonnade.scheduler.kernel;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Everything that is promised to lift, as templates of source text. In a template, {@code <int>} is any expression of
 * that type, {@code #} the template's own type, {@code @} the variable that a statement computes, and {@code $} a suffix
 * that makes a name unique. {@code A.} and {@code B.} are the row's two {@link Samples.Narrow}s, and {@code R.} the
 * {@link Samples.Rules}. A leading {@code !} marks one that may throw.
 */
final class Forms {
    record Form(String type, String text, boolean mayThrow) {
        boolean isStatement() {
            return text.contains("@");
        }
    }

    /** What the lambdas may call. They capture {@code k}, {@code n}, {@code w} and {@code seen}. */
    static final String HELPERS = """
            static final Vec UP = new Vec(0, 1);
            static final int[] PRIMES = {2, 3, 5, 7, 11, 13, 17, 19};
            static final IntField RANK = Component.of(Target.class).intField("rank");
            static final FloatField MASS = Component.of(Target.class).floatField("mass");
            private static float fold(float x, float limit) { if (x > limit) return limit - x; return x < -limit ? -x : x; }
            static boolean odd(int x) { return (x & 1) != 0; }
            static int span(int low, int high) { return high - low + 1; }
            static int wrap(int x, int low, int high) { return low + x % span(low, high); }
            static int checked(int x) { if (x == 127) throw new IllegalStateException("refused " + x); return x; }
            static Figure figure(int kind, float size) {
                return kind < 0 ? new Circle(size) : odd(kind) ? new Box(new Vec(size, 2)) : new Dot();
            }
            """;

    static final Map<String, List<String>> LEAVES = Map.of(
            "float", split("A.f()¦B.f()¦A.v().x()¦B.v().y()¦k¦t.dt()¦0f¦-0f¦1.5f¦Float.NaN¦t.randomFloat()¦A.m().pace"),
            "int", split("A.i()¦B.i()¦A.b()¦B.s()¦A.c()¦n¦0¦-1¦33¦Integer.MIN_VALUE¦B.m().ordinal()"),
            "boolean", split("A.z()¦B.z()¦(n > 2)"),
            "Mode", split("A.m()¦B.m()¦A.m()¦Mode.RUN"),
            "Vec", split("A.v()¦B.v()¦w¦UP"),
            "double", split("b.d()¦b.d()¦A.f()¦A.v().y()¦0.1¦-0.0¦1e300"),
            "long", split("b.l()¦b.l()¦A.i()¦t.step()¦-1L¦Long.MIN_VALUE¦t.randomInt(1000)"));

    /** Values that differ by row. */
    static final Map<String, List<String>> VARYING = Map.of(
            "float", split("A.f()¦B.f()¦A.v().x()"),
            "int", split("A.i()¦B.i()¦B.s()"),
            "double", split("b.d()¦b.d()¦A.f()"),
            "long", split("b.l()¦b.l()¦B.i()"));

    static final List<String> DIVISORS = split(
            "1¦-1¦2¦3¦-7¦10¦64¦-64¦641¦65537¦Integer.MAX_VALUE¦Integer.MIN_VALUE¦Long.MAX_VALUE¦0x8000000080000000L¦1000000000007L");

    /** Conditions that hold for a few rows, or none. */
    static final List<String> RARE = split(
            "B.s() == 127¦B.i() == 7¦B.f() != B.f()¦(B.c() & 31) == 5¦t.randomFloat() < 0.02f¦B.b() == 77 && B.z()¦t.step() == 1 && B.i() == 0");

    /** Plain arithmetic, which fills the holes of every other form. */
    static final List<Form> BASIC = Stream.of(
                    forms("float double int long boolean Mode Vec", "<boolean> ? <#> : <#>"),
                    forms("float double int long", """
                            <#> + <#>¦<#> - <#>¦<#> * <#>¦- <#>¦(#) <number>¦(#) <number>
                            Math.min(<#>, <#>)¦Math.max(<#>, <#>)¦Math.abs(<#>)"""),
                    forms("float double", """
                            <#> / <#>¦Math.fma(<#>, <#>, <#>)¦(#) Math.sqrt(<number>)¦Math.clamp(<#>, (#) -0f, (#) 9)"""),
                    forms("int long", """
                            <#> & <#>¦<#> | <#>¦<#> ^ <#>¦~<#>¦<#> << <int>¦<#> >> <int>¦<#> >>> <int>
                            <#> / (#) <divisor>¦<#> % (#) <divisor>¦Math.clamp(<#>, (#) -5, (#) 1000)"""),
                    forms("float", "fold(<float>, <float>)¦<Vec>.x()"),
                    forms("int", """
                            (byte) <int>¦(short) <int>¦(char) <int>¦Math.floorMod(<int>, 12)
                            switch (<Mode>) { case IDLE -> <int>; case WALK, RUN -> <int>; }
                            switch (<int>) { case 0, 1 -> <int>; case 64 -> <int>; default -> <int>; }"""),
                    forms("boolean", """
                            <number> < <number>¦<number> <= <number>¦<number> > <number>¦<number> >= <number>
                            <number> == <number>¦<number> != <number>¦<#> && <#>¦<#> || <#>¦(!<#>)¦<#> ^ <#>
                            <Mode> == <Mode>¦odd(<int>)¦Float.isNaN(<float>)"""),
                    forms("Vec", "<Vec>.plus(<Vec>.times(<float>))¦new Vec(<float>, <float>)"))
            .flatMap(List::stream)
            .toList();

    /** The forms for which compilers differ most in the bytecode that they write. */
    static final List<Form> CONTROL = Stream.of(forms("float", """
                            switch (<Mode>) { case IDLE -> <float>; case WALK -> <float>; case RUN -> <float>; }
                            switch (<Mode>) { case RUN: @ = <float>; case IDLE: @ += 1; break; default: @ = <float>; }
                            switch (<Vec>) { case Vec(float x$, float y$) when x$ > y$ -> x$ - y$; case Vec v$ -> v$.y(); }
                            switch (figure(<int>, <float>)) { case Circle c$ when c$.radius() > 1 -> <float>; case Circle c$ -> c$.radius(); case Box(Vec(float x$, float y$)) -> x$ * y$; case Dot d$ -> <float>; }
                            switch (R.figure()) { case Circle(float r$) when r$ < A.f() -> r$; case Box x$ -> x$.size().x() + <float>; default -> <float>; }
                            figure(<int>, <float>) instanceof Circle(float r$) && r$ > 0 ? r$ : <float>
                            for (float g$ : R.weights()) @ += g$ * <float>;
                            for (int i$ = 0; i$ < R.points().length; i$++) { Vec p$ = R.points()[i$]; if (p$.x() > A.f()) @ += p$.y() * i$; }
                            for (Vec p$ : R.path()) @ = Math.max(@, p$.x() * <float>);
                            for (int i$ = 0; i$ < R.path().size(); i$++) @ -= R.path().get(i$).y() * <float>;
                            Vec s$ = <Vec>; for (Vec p$ : R.points()) s$ = s$.plus(p$.times(<float>)); @ = s$.x() - s$.y();
                            Vec s$ = UP; for (Vec p$ : R.path()) for (float g$ : R.weights()) s$ = s$.plus(p$.times(g$ * A.f())); @ = s$.x() + s$.y();
                            for (Vec p$ : R.points()) { if (p$.y() < B.f()) continue; @ += <float>; }
                            for (int i$ = 0; i$ < 3; i$++) @ = @ * 0.5f + <float>;"""), forms("int", """
                            switch (<Mode>) { case WALK -> <int>; default -> <int>; }
                            switch (<Mode>) { case IDLE -> 1; case Mode m$ when m$.pace > A.f() -> <int>; case Mode m$ -> m$.ordinal(); }
                            int i$ = 0; while (i$ < n) { @ = @ * 31 + <int>; i$++; }
                            int i$ = R.table().length; do { @ ^= <int> + i$; } while (--i$ > 0);
                            for (int i$ = 0; i$ < R.table().length; i$++) for (int j$ = 0; j$ < i$; j$++) @ += R.table()[j$] * A.i() >> i$;
                            !for (int d$ : R.table()) @ += <int> / d$;"""))
            .flatMap(List::stream)
            .toList();

    private static final List<Form> BOUNDS_AND_CHECKS = Stream.of(
                    forms("int long", """
                            !<#> / <#>¦!<#> % <#>¦<#> / (<#> | 1)¦<#> % (<#> | 1)¦B.i() == 0 ? 0 : <#> / B.i()
                            !<#> / n¦!<#> % n¦!<#> / R.divisor()¦!<#> % R.divisor()¦!Math.floorMod(<#>, R.divisor())
                            !<#> % (R.high() - R.low() + 1)¦R.divisor() != 0 ? <#> / R.divisor() : -1"""),
                    forms(
                            "long",
                            "!<long> / R.period()¦!<long> % R.period()¦!Long.remainderUnsigned(<long>, R.period())"),
                    forms("int", """
                            wrap(<int>, 3, 12)¦!wrap(<int>, R.low(), R.high())¦!wrap(<int>, n, 3)
                            Integer.remainderUnsigned(<int>, span(-5, 5))¦!Integer.divideUnsigned(<int>, R.divisor())
                            !Math.clamp(<long>, R.low(), R.high())¦!Math.clamp(<int>, 0, n)
                            !t.randomInt(n)¦!t.randomInt(R.divisor())¦!t.randomInt(<int>)¦t.randomInt((B.c() & 255) + 1)
                            !t.randomInt(<int>, n)¦!t.chance(<float>) ? 1 : 0¦(int) (9 * t.randomGaussian())¦(int) t.randomLong(-9, 9)
                            !checked(<int>)¦!new Ranged(B.with(<int>)).n().i()¦!java.util.Objects.checkIndex(<int> & 255, 254)
                            !if (<rare>) throw new IllegalArgumentException("row " + A.i()); @ = <int>;
                            !if (R.divisor() == 0) throw new IllegalStateException("no divisor"); @ = <int>;
                            !try { @ = checked(<int>); } finally { @ += 3; }"""),
                    forms("float double", """
                            <#> % <#>¦<#> % 360¦<#> % R.limit()¦!Math.clamp(<#>, -R.limit(), R.limit())¦!Math.clamp(<#>, (#) 0, k)"""),
                    forms("float", """
                            (float) Math.sin(<float>)¦(float) Math.cos(<float>)¦(float) Math.exp(<float>)¦(float) Math.log(<float>)
                            (float) Math.floor(<float>)¦(float) Math.ceil(<float>)¦(float) Math.rint(<float>)
                            (float) Math.pow(0.5, t.dt()) * <float>¦(float) Math.atan2(<float>, <float>)
                            Maths.sin(<float>)¦Maths.cos(<float>)¦Maths.exp(<float>)¦Maths.log(<float>)
                            Maths.atan2(<float>, <float>)¦Maths.pow(<float>, <float>)"""))
            .flatMap(List::stream)
            .toList();

    private static final List<Form> READS = Stream.of(
                    forms("float", """
                            !R.weights()[<int>]¦!R.weights()[<int> & 3]¦!R.points()[B.m().ordinal()].y()¦!R.path().get(<int> & 1).x()
                            !R.weights()[Math.floorMod(<int>, R.weights().length)]
                            B.b() >= 0 && B.b() < R.weights().length ? R.weights()[B.b()] : <float>
                            !t.get(b.to(), Target.class).mass()¦!t.get(b.to(), MASS)
                            t.has(b.to(), Target.class) ? t.get(b.to(), Target.class).mass() : <float>
                            t.find(b.to(), Target.class).map(Target::mass).orElse(<float>)
                            t.find(b.to(), Target.class).map(o$ -> o$.mass() * k).orElse(0f)
                            t.find(b.to(), Mark.class).map(Mark::depth).orElse(-1f)
                            c.boost().map(Boost::factor).orElse(<float>)¦c.boost().isPresent() ? c.boost().get().factor() : <float>
                            !c.boost().orElseThrow().factor()¦c.mark().isEmpty() ? <float> : c.mark().get().depth()"""),
                    forms("int", """
                            PRIMES[<int> & 7]¦!PRIMES[B.c() % 9]¦!R.table()[<int> >>> 30]¦!R.table()[R.table()[A.i() & 1] & 3]
                            t.has(b.to(), Target.class) ? t.get(b.to(), RANK) : <int>
                            !t.isAlive(b.to()) ? t.get(b.to(), RANK) : <int>
                            t.find(b.to(), Target.class).orElse(new Target(0, <int>, 0, Entity.NONE)).rank()
                            var o$ = t.find(b.to(), Target.class); if (o$.isPresent()) @ = t.find(o$.get().next(), Target.class).map(Target::rank).orElse(-2);
                            t.target(c.self(), Relation.PARENT).map(Entity::index).orElse(<int>)
                            var p$ = t.target(b.to(), Relation.PARENT); if (p$.isPresent() && t.has(p$.get(), Target.class)) @ = t.get(p$.get(), RANK);
                            c.boost().orElse(new Boost(1, <int>)).turns()¦c.self().index() + b.to().generation()"""),
                    forms("long", "t.find(b.to(), Target.class).map(Target::code).orElse(<long>)¦b.to().toLong()"),
                    forms("boolean", """
                            t.isAlive(b.to())¦t.has(b.to(), Target.class)¦t.has(b.to(), Mark.class)
                            t.find(b.to(), Target.class).isPresent()¦b.to().equals(c.self())¦b.to().equals(Entity.NONE)"""))
            .flatMap(List::stream)
            .toList();

    /** All the forms beyond plain arithmetic. */
    static final List<Form> FEATURED = Stream.of(CONTROL, BOUNDS_AND_CHECKS, READS, functions())
            .flatMap(List::stream)
            .toList();

    /** What a {@code forEach} may do on a worker. */
    static final List<String> DEFERRED_EFFECTS = split("""
            t.commands().despawn(e);¦t.commands().despawn(b.to());¦t.commands().remove(e, Boost.class);
            t.commands().set(e, new Boost(<float>, <int>));¦t.commands().set(b.to(), new Mark(<float>));
            t.commands().spawnLater(new Target(<float>, <int>, 0, e));
            t.commands().run(world$ -> seen.log().add(e));
            t.emit(new Ping(e, <float>, <int>));¦t.emit(new Ping(b.to(), 0, 1)); t.commands().despawn(e);
            t.count(Samples.COUNT);¦t.reduce(Samples.COUNT, <int>);¦t.reduce(Samples.SUM, <float>);
            t.reduce(Samples.LAST, new Last(<int>));""");

    /** What it may do on the calling thread for every row. */
    static final List<String> STORES = split("""
            seen.floats()[<int> & 63] = <float>;¦seen.floats()[B.c() & 63] += <float>;¦seen.ints()[e.index() & 63]++;
            seen.ints()[<int> & 63] ^= <int>;¦seen.ints()[B.i() == 7 ? 64 : B.b() & 63] += <int>;""");

    /** What it may do on the calling thread now and then. Later rows read what most of these change. */
    static final List<String> IMMEDIATE_EFFECTS = split("""
            seen.ints()[0] += 1 + <int>;¦seen.log().add("row " + e + " " + <float>);
            if (t.has(b.to(), Target.class)) t.set(b.to(), new Target(<float>, <int>, 1, e));
            if (t.has(b.to(), Peer.class)) t.set(b.to(), new Peer(B.with(7), 1, 2, e));
            Entity next$ = Entity.fromLong(e.toLong() + 1); if (t.has(next$, Peer.class)) t.set(next$, b);
            t.setResource(R.withDivisor(<int> | 1));¦if (R.weights().length > 0) R.weights()[0] += 1;
            seen.log().add(t.commands().spawn(new Mark(<float>)));""");

    /** A value that depends on all that those change. */
    static final String AFTER_EFFECTS = "seen.ints()[0] + B.i() + R.divisor() + t.find(b.to(), Target.class)"
            + ".map(Target::rank).orElse(0) + (R.weights().length > 0 ? (int) R.weights()[0] : 0)";

    private Forms() {}

    /** Every function from numbers to a number in the JDK's classes of arithmetic. */
    private static List<Form> functions() {
        return Stream.of(Math.class, StrictMath.class, Integer.class, Long.class, Float.class, Double.class)
                .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
                .filter(method -> Modifier.isPublic(method.getModifiers())
                        && Modifier.isStatic(method.getModifiers())
                        && method.getReturnType().isPrimitive()
                        && method.getParameterCount() > 0
                        && Stream.of(method.getParameterTypes()).allMatch(Class::isPrimitive))
                .sorted(Comparator.comparing(Method::toString))
                .map(Forms::call)
                .toList();
    }

    private static Form call(Method method) {
        // Java does not define the sign and payload of a computed NaN, so these get theirs from a field nobody writes.
        boolean showsNaN = method.getName().matches("copySign|.*ToRaw.*|floatToFloat16");
        List<String> arguments = new ArrayList<>();
        for (Class<?> type : method.getParameterTypes()) {
            if (showsNaN && arguments.size() == method.getParameterCount() - 1) {
                arguments.add(type == float.class ? "B.f()" : "b.d()");
            } else {
                arguments.add(type == short.class ? "(short) <int>" : "<" + type + ">");
            }
        }
        return new Form(
                method.getReturnType() == short.class
                        ? "int"
                        : method.getReturnType().getName(),
                method.getDeclaringClass().getSimpleName() + "." + method.getName()
                        + arguments.stream().collect(Collectors.joining(", ", "(", ")")),
                method.getName().matches(".*Exact|.*Div|.*Mod|clamp|(divide|remainder)Unsigned"));
    }

    private static List<Form> forms(String types, String templates) {
        return Stream.of(types.split(" "))
                .flatMap(type -> split(templates).stream()
                        .map(text ->
                                new Form(type, text.replaceFirst("^!", "").replace("#", type), text.startsWith("!"))))
                .toList();
    }

    private static List<String> split(String choices) {
        return List.of(choices.split("[¦\n]"));
    }
}
