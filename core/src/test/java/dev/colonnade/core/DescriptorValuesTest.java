package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class DescriptorValuesTest {
    record Size(int value) {}

    record Other(int value) {}

    @Test
    void descriptorsAreEqualIfTheirTypeAndSettingsAre() {
        Supplier<List<Descriptor<?>>> all = () -> List.of(
                Component.of(Size.class),
                Component.of(Other.class).named("Size"),
                Component.of(Size.class).named("size"),
                Component.of(Size.class).notSaved(),
                Component.of(Size.class).sparse(),
                Resource.of(Size.class));

        assertThat(all.get()).isEqualTo(all.get()).hasSameHashCodeAs(all.get());
        all.get().forEach(descriptor -> assertThat(all.get()).containsOnlyOnce(descriptor));
    }

    @Test
    void descriptorsAndRelationsPrintTheirKindAndName() {
        assertThat(List.of(Component.of(Size.class), Resource.of(Size.class), Relation.of("likes"), Relation.PARENT))
                .hasToString("[Component[Size], Resource[Size], Relation[likes], Hierarchy[parent]]");
    }
}
