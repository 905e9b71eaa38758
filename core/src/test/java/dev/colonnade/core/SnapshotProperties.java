package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SnapshotProperties {
    private static final Query ALL = Query.all().includingDisabled();

    @Provide
    Arbitrary<List<Operation>> histories() {
        return Operation.sequences(40);
    }

    @Property(tries = 12, seed = "1")
    void restoredWorldHoldsTheSameAndThenBehavesTheSame(
            @ForAll("histories") List<Operation> past,
            @ForAll("histories") List<Operation> detour,
            @ForAll("histories") List<Operation> future) {
        try (var original = new ModelRun();
                var restored = new ModelRun()) {
            past.forEach(original::apply);
            past.forEach(restored::apply);
            wander(restored.world, detour);
            Snapshot.of(original.world).restore(restored.world);
            assertSameFuture(original, restored, future);
        }
    }

    @Property(tries = 12, seed = "2")
    void rewoundWorldHoldsTheSameAndThenBehavesTheSame(
            @ForAll("histories") List<Operation> past,
            @ForAll("histories") List<Operation> detour,
            @ForAll("histories") List<Operation> future) {
        try (var original = new ModelRun();
                var rewound = new ModelRun();
                var checkpoint = Checkpoint.of(rewound.world)) {
            past.forEach(original::apply);
            past.forEach(rewound::apply);
            checkpoint.capture();
            wander(rewound.world, detour);
            checkpoint.rewind();
            assertSameFuture(original, rewound, future);
        }
    }

    @Property(tries = 8, seed = "3")
    void freshWorldThatMetTheTypesInAnotherOrderSavesTheSameBytes(@ForAll("histories") List<Operation> past) {
        try (var original = new ModelRun();
                var fresh = World.create()) {
            past.forEach(original::apply);
            original.world.descriptors().reversed().forEach(fresh::define);
            fresh.define(ModelTypes.RELATIONS.toArray());
            Snapshots.parse(Snapshots.bytes(original.world)).restore(fresh);
            original.model.assertMatches(fresh);
            assertThat(Arrays.mismatch(Snapshots.bytes(fresh), Snapshots.bytes(original.world)))
                    .isEqualTo(-1);
        }
    }

    @Property(tries = 8, seed = "4")
    void importedEntitiesHaveTheSameComponentsAndEdges(
            @ForAll("histories") List<Operation> past, @ForAll("histories") List<Operation> other) {
        try (var source = new ModelRun();
                var target = new ModelRun()) {
            past.forEach(source::apply);
            other.forEach(target::apply);
            List<Entity> chosen = source.world.select(ALL).entities().stream()
                    .filter(entity -> entity.index() % 5 != 4)
                    .toList()
                    .reversed();
            List<Entity> copies = Snapshot.of(source.world, chosen).importInto(target.world);
            Map<Entity, Entity> copyOf = new HashMap<>();
            for (int i = 0; i < chosen.size(); i++) {
                copyOf.put(chosen.get(i), copies.get(i));
                target.model.spawn(
                        copies.get(i),
                        source.model.components(chosen.get(i)).values().toArray());
            }
            for (Relation relation : ModelTypes.RELATIONS) {
                source.model.edges(relation).forEach((from, to) -> {
                    Entity child = copyOf.get(from);
                    Entity parent = copyOf.get(to);
                    if (child != null && parent != null) {
                        target.model.relate(child, relation, parent);
                    }
                });
            }
            target.model.assertMatches(target.world);
        }
    }

    /** Takes a world somewhere else, with archetypes in another order, behind its model's back. */
    private static void wander(World world, List<Operation> detour) {
        try (var elsewhere = new ModelRun()) {
            detour.forEach(elsewhere::apply);
            Snapshot.of(elsewhere.world).restore(world);
        }
        assertThat(world.select(ALL).count()).isEqualTo(world.stats().entities());
        world.shrink();
    }

    private static void assertSameFuture(ModelRun original, ModelRun copy, List<Operation> future) {
        copy.model.assertMatches(copy.world);
        assertThat(copy.world.stats().archetypes())
                .isEqualTo(original.world.stats().archetypes());
        for (Operation operation : future) {
            original.apply(operation);
            copy.apply(operation);
        }
        assertThat((Object) copy.world.select(ALL).entities())
                .isEqualTo(original.world.select(ALL).entities());
        assertThat(Snapshot.hash(copy.world)).isEqualTo(Snapshot.hash(original.world));
    }
}
