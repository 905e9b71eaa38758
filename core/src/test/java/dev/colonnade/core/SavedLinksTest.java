package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SavedLinksTest {
    record Debt(int amount, Entity witness, String note) {}

    record Loan(long sum, Entity witness, float rate) {}

    private static final Link<Debt> OWES = Link.of("owes", Debt.class);
    private static final Link<Void> KNOWS = Link.of("knows").undirected();

    private final World world = World.create();
    private final World other = World.create();
    private final Entity a = world.spawn();
    private final Entity b = world.spawn();
    private final Entity c = world.spawn();

    SavedLinksTest() {
        world.links(OWES).set(b, a, new Debt(5, b, "rent"));
        world.links(OWES).set(b, c, new Debt(7, a, "food"));
        world.links(KNOWS).add(a, b);
    }

    @AfterEach
    void close() {
        world.close();
        other.close();
    }

    @Test
    void contentsListTheLinks() {
        List<Snapshot.LinkType> links = Snapshot.of(world).contents().links();
        assertThat(links)
                .map(kind -> kind.name() + kind.isDirected() + kind.count())
                .containsExactly("knowsfalse1", "owestrue2");
        assertThat(links.getFirst().type()).isEmpty();
        assertThat(links.getLast().type().orElseThrow().fields()).contains(entry("amount", "int"));
    }

    @Test
    void aScanStreamsTheLinksWithTheirRecords() {
        List<Object> seen = new ArrayList<>();
        Snapshot.of(world).scan(new Snapshot.RowVisitor() {
            @Override
            public void components(Snapshot.Type type, List<Entity> entities, List<Object> columns) {}

            @Override
            public void links(
                    Snapshot.LinkType type, List<Entity> sources, List<Entity> targets, List<Object> columns) {
                seen.addAll(List.of(type.name(), sources, targets));
                columns.stream().limit(1).forEach(seen::add);
            }
        });
        assertThat(seen)
                .containsExactly(
                        "knows", List.of(a), List.of(b), "owes", List.of(b, b), List.of(a, c), new int[] {5, 7});
    }

    @Test
    void theHashSeesLinksAndRecordsButNotHowTheyCameAbout() {
        long hash = Snapshot.hash(world);
        world.links(OWES).set(b, a, new Debt(6, b, "rent"));
        assertThat(Snapshot.hash(world)).isNotEqualTo(hash);
        world.links(OWES).remove(b, a);
        world.links(KNOWS).clear();
        world.links(OWES).set(b, a, new Debt(5, b, "rent"));
        assertThat(Snapshot.hash(world)).isNotEqualTo(hash);
        world.links(KNOWS).add(b, a);
        assertThat(Snapshot.hash(world)).isEqualTo(hash);
    }

    @Test
    void anImportKeepsTheLinksWithinASelectionRewritesTheirHandlesAndFiresHooks() {
        world.hierarchy().attach(a, b);
        List<List<Entity>> made = new ArrayList<>();
        world.hooks().onLink(OWES, (source, target) -> made.add(List.of(source, target)));
        world.hooks().onRelate(Relation.PARENT, (source, target) -> made.add(List.of(source, target)));
        List<Entity> copies = Snapshot.of(world, List.of(b, a)).importInto(world);
        assertThat(world.links(OWES).targets(copies.get(0))).containsExactly(copies.get(1));
        assertThat(world.links(OWES).find(copies.get(0), copies.get(1))).contains(new Debt(5, copies.get(0), "rent"));
        assertThat(world.links(KNOWS).targets(copies.get(1))).containsExactly(copies.get(0));
        assertThat(made).containsExactly(copies.reversed(), copies);
    }

    @Test
    void linksThatDoNotFitAreRefusedWithTheRemedy() {
        Snapshot saved = Snapshot.of(world);
        assertRefused(
                CoreError.SNAPSHOT_MISMATCH,
                () -> saved.restore(other),
                "world.define(Link.of(\"knows\").undirected(), Link.of(\"owes\", Debt.class))");
        other.define(Link.of("knows"), Link.of("owes"));
        assertRefused(CoreError.SNAPSHOT_MISMATCH, () -> saved.restore(other), "undirected");
        Migrations strangers = Migrations.none().dropLink("knows");
        assertRefused(
                CoreError.SNAPSHOT_MISMATCH, () -> saved.migratedBy(strangers).restore(other), "Debt");
        saved.migratedBy(strangers.dropType("Debt")).restore(other);
        assertThat(other.links(Link.of("owes")).targets(b)).containsExactly(a, c);
        assertThat(other.links(Link.of("knows")).size()).isZero();
    }

    @Test
    void linksAndTheirRecordsMigrate() {
        Link<Loan> loans = Link.of("loans", Loan.class);
        Link<Debt> knows = Link.of("knows", Debt.class).undirected();
        other.define(loans, knows);
        Migrations renamed = Migrations.none().renameLink("owes", "loans");
        Snapshot.of(world)
                .migratedBy(renamed.renameType("Debt", "Loan")
                        .renameField("Loan", "amount", "sum")
                        .dropField("Loan", "note")
                        .defaultValue("Loan", "rate", 0.5f)
                        .defaultValue("Debt", "note", "new"))
                .restore(other);
        assertThat(other.links(loans).find(b, c)).contains(new Loan(7, a, 0.5f));
        assertThat(other.links(knows).find(b, a)).contains(new Debt(0, Entity.NONE, "new"));

        Snapshot.of(world)
                .migratedBy(renamed.convert(
                        "Debt", Loan.class, old -> new Loan(100L * old.get("amount", int.class), c, 1)))
                .restore(other);
        assertThat(other.links(loans).find(b, a)).contains(new Loan(500, c, 1));
    }

    @Test
    void linksWithATransientRecordAreNeitherLoadedNorSaved() {
        other.define(OWES, KNOWS, Component.of(Debt.class).notSaved());
        Snapshot.of(world).restore(other);
        assertThat(other.links(OWES).size()).isZero();
        other.links(OWES).set(a, b, new Debt(1, c, ""));
        assertThat(Snapshot.of(other).contents().links())
                .map(Snapshot.LinkType::name)
                .containsExactly("knows");
    }

    @Test
    void aLoadedRecordPassesTheValidator() {
        other.define(
                OWES,
                KNOWS,
                Component.of(Debt.class)
                        .validatedBy(debt -> debt.amount() > 6 ? List.of(new Issue("amount", "high")) : List.of()));
        assertRefused(CoreError.INVALID_VALUE, () -> Snapshot.of(world).restore(other), "Debt of " + b, "high");
        assertThat(other.links(KNOWS).size()).isZero();
    }

    @Test
    void anImportEitherFitsTheBudgetOrChangesNothing() {
        List<Entity> many = IntStream.range(0, 200).mapToObj(_ -> world.spawn()).toList();
        world.links(KNOWS).addAll(10_000, i -> many.get(i / 100), i -> many.get(100 + i % 100));
        world.links(OWES).setAll(10_000, i -> many.get(i / 100), i -> many.get(100 + i % 100), i -> new Debt(i, a, ""));
        Snapshot saved = Snapshot.of(world);
        for (long budget = 400_000; ; budget += 100_000) {
            try (World small = World.builder().memoryBudget(budget).build()) {
                small.define(OWES, KNOWS);
                small.links(KNOWS).add(small.spawn(), small.spawn());
                long hash = Snapshot.hash(small);
                try {
                    List<Entity> copies = saved.importInto(small);
                    assertThat(small.links(OWES).find(copies.get(102), copies.getLast()))
                            .contains(new Debt(9999, copies.getFirst(), ""));
                    assertThat(budget).isGreaterThan(1_000_000);
                    return;
                } catch (ColonnadeException e) {
                    assertThat(e.code()).isEqualTo(CoreError.OUT_OF_MEMORY);
                    assertThat(Snapshot.hash(small)).isEqualTo(hash);
                    assertThat(small.links(KNOWS).size()).isOne();
                }
            }
        }
    }
}
