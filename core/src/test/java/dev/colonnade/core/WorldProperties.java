package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class WorldProperties {
    @Provide
    Arbitrary<List<Operation>> histories() {
        return Operation.sequences(100);
    }

    @Property(tries = 30, seed = "1")
    void worldHoldsWhatPlainMapsHold(@ForAll("histories") List<Operation> history) {
        try (var run = new ModelRun()) {
            for (int step = 0; step < history.size(); step++) {
                run.apply(history.get(step));
                if (run.model.entities.size() + run.model.dead.size() < 200 || step % 25 == 0) {
                    run.model.assertMatches(run.world);
                }
            }
            run.model.assertMatches(run.world);
        }
    }

    @Property(tries = 3, seed = "2")
    void handlesAndIterationOrderDependOnlyOnTheHistory(@ForAll("histories") List<Operation> history) {
        try (var first = new ModelRun();
                var second = new ModelRun()) {
            history.forEach(first::apply);
            history.forEach(second::apply);
            Query all = Query.all().includingDisabled();
            assertThat(second.world.select(all).entities())
                    .isEqualTo(first.world.select(all).entities());
        }
    }
}
