package dev.colonnade.scheduler.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Writes a random lambda, as source text, with loops over neighbours or links. The cursor is {@code o}. */
final class WalkGenerator {
    /** What any loop may do. The lambda's result holds each variable. */
    static final List<String> STATEMENTS = List.of(
            "f += o.get(F); i++;",
            "d = d * 0.5 + o.get(D);",
            "l = l * 31 + o.entity().toLong();",
            "i = i * 31 + o.get(I) + o.get(S) - o.get(B) + o.get(C); l ^= o.get(L);",
            "if (o.entity().equals(self)) continue; i += 3;",
            "i += o.get(Z) ? 1 : 0;",
            "z = z != o.get(Z);",
            "if (o.get(M) == Mode.RUN) i += 7;",
            "m = o.get(M);",
            "switch (o.get(M)) { case RUN -> f += 1; default -> l += o.get(M).ordinal(); }",
            "if (o.get(E).equals(self) || o.get(I) % 4 == 0) e = o.get(E);",
            "if (o.get(F) > f) { f = o.get(F); e = o.entity(); }",
            "if (best == null || o.get(B) > 60) best = o.entity();",
            "if (++i % 5 == 0) break;",
            "if (o.get(B) > 90) { e = o.entity(); l += o.get(L); break; }",
            "if (o.get(B) < -100) @leave",
            "int kept = o.get(I); if ((kept & 7) == 1) { i = kept; break; } i ^= kept;",
            "if (o.get(Z) && t.chance(0.5)) i += 11;",
            "if (t.randomInt(9) == 0) break;",
            "for (int j = 0; j < 3; j++) i += o.get(I) >> j;",
            "v = new Vec(v.y() + o.get(F), v.x());",
            "d += Math.atan(o.get(F));",
            "f += seen.floats()[o.get(B) & 63] + p.sight();",
            "if (t.has(o.entity(), Target.class)) l++;",
            "if (o.get(I) % 97 == 3) i += 1000 / (o.get(B) & 3);",
            "try { i += 9 / (o.get(B) & 15); } catch (ArithmeticException _e) { l--; }");

    static final List<String> NEAR = List.of(
            "f += o.dx(); d += o.dy() - o.dz();",
            "d += Math.sqrt(o.distanceSquared());",
            "if (o.distanceSquared() < 1) { f -= (float) o.dx(); } else { d += p.u() * o.dy(); }",
            "if (o.distanceSquared() > 0 && o.distanceSquared() < least) { least = o.distanceSquared(); best = o.entity(); }");

    static final List<String> LINKED = List.of(
            "if (o.has(Target.class)) i++;",
            "if (o.has(Mark.class)) l += 5;",
            "Cargo cargo = o.get(Cargo.class); d += cargo.d(); z ^= cargo.m() == m;");

    static final List<String> BONDED = List.of(
            "f += o.value().strength();",
            "Bond bond = o.value(); if (bond.mode() == Mode.RUN && bond.name() != null) l += bond.since();");

    static final List<String> EFFECTS = List.of(
            "if (o.get(I) % 61 == 0) t.emit(new Ping(o.entity(), f, i));",
            "if (o.get(I) % 127 == 0) t.commands().despawn(o.entity());",
            "if (o.get(I) % 251 == 0) t.set(o.entity(), new Place(1, 2, 3, 1, 2, 3, 2));");

    /** A lambda, and the number of axes of the grid that it searches. */
    record Lambda(String source, int axes, boolean isForEach) {}

    private final Random random;
    private final int axes;
    private final boolean isForEach;
    private final boolean overLinks;

    private WalkGenerator(Random random, boolean isForEach, boolean overLinks) {
        this.overLinks = overLinks;
        this.random = random;
        this.axes = random.nextInt(3) == 0 ? 3 : 2;
        this.isForEach = isForEach;
    }

    /** Returns a lambda whose first loop has some statements. */
    static Lambda generate(Random random, boolean isForEach, boolean overLinks, List<String> featured) {
        return new WalkGenerator(random, isForEach, overLinks).lambda(featured);
    }

    private Lambda lambda(List<String> featured) {
        String loops = loop(featured, overLinks)
                + (random.nextInt(4) == 0 ? loop(List.of(pick(STATEMENTS)), random.nextBoolean()) : "");
        String result = "new Tally(f + v.x(), d + least, i, l, z, m, best == null ? e : best)";
        String leave = isForEach ? "return;" : "return new Tally(f, d, o.get(I), l, z, m, e);";
        String end = isForEach
                ? "if ((i & 3) == 0) t.emit(new Ping(e, f + (float) d, i + (int) l));"
                : "return " + result + ";";
        String source = """
                (%s) -> {
                float f = 0; double d = a.d(), least = 99; int i = n; long l = 0; boolean z = false;
                Mode m = a.m(); Entity e = self, best = null; Vec v = w;
                %s%s
                }""".formatted(
                        isForEach
                                ? "ForEach.Of2<Tally, Place>) (self, a, p, t"
                                : "Update.Of3<Tally, Place, Entity>) (a, p, self, t",
                        loops.replace("@leave", leave),
                        end);
        return new Lambda(source, axes, isForEach);
    }

    private String loop(List<String> featured, boolean isOverLinks) {
        String cursor = isOverLinks ? links() : "t.resource(Grid.class).cursor()." + search();
        List<String> statements = new ArrayList<>(featured);
        statements.add(
                random.nextInt(statements.size() + 1),
                pick(!isOverLinks ? NEAR : cursor.matches(".*(BONDS|FEUDS).*") ? BONDED : LINKED));
        if (isForEach) {
            statements.add(pick(EFFECTS));
        }
        // Otherwise most loops over links would throw.
        String guard = isOverLinks && random.nextInt(8) > 0 ? "if (!o.has(Cargo.class)) continue;\n" : "";
        String body = guard + "{ " + String.join(" }\n{ ", statements) + " }";
        String loop = random.nextInt(4) == 0
                ? "{ var o = %s; while (o.next()) {\n%s } }\n"
                        .formatted(cursor.replace("cursor().", "newCursor(); o."), body)
                : "for (var o = %s; o.next(); ) {\n%s }\n".formatted(cursor, body);
        return switch (random.nextInt(8)) {
            case 0, 1 -> "if (a.z()) " + loop;
            case 2 -> "for (int pass = 0; pass < n; pass++) " + loop;
            default -> loop;
        };
    }

    private String links() {
        return pick(List.of(
                "t.linked(self, CONTACTS)",
                "t.linked(self, BONDS)",
                "t.sources(self, BONDS)",
                "t.sources(a.e(), CONTACTS)",
                "t.linked(self, FEUDS)",
                "t.children(self)"));
    }

    private String search() {
        List<String> centre = pick(List.of(
                List.of("p.x()", "p.y()", "p.z()"),
                List.of("p.u()", "p.v()", "p.w()"),
                List.of("p.u() - 30", "p.y() + k", "3")));
        List<String> arguments = new ArrayList<>(centre.subList(0, axes));
        boolean round = random.nextInt(3) > 0;
        for (int axis = 0; axis < (round ? 1 : axes); axis++) {
            arguments.add(pick(List.of("2", "k", "p.sight()")));
        }
        return (round ? "within(" : "inBox(") + String.join(", ", arguments) + ")";
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
