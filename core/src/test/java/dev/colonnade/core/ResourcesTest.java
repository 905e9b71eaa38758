package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ResourcesTest extends WorldFixture {
    record Gravity(float y) {}

    private final Resources resources = world.resources();

    @Test
    void worldHoldsOneValuePerTypeUntilItIsRemoved() {
        resources.set(new Gravity(1));
        resources.set(new Gravity(2));
        world.clear();

        assertThat(resources.get(Gravity.class)).isEqualTo(new Gravity(2));
        assertThat(resources.remove(Gravity.class)).isTrue();
        assertThat(resources.remove(Gravity.class)).isFalse();
        assertThat(resources.find(Gravity.class)).isEmpty();
    }

    @Test
    void anyObjectCanBeStoredUnderAnInterface() {
        String text = "title";
        resources.set(CharSequence.class, text);

        assertThat(resources.get(CharSequence.class)).isSameAs(text);
        assertThat(resources.find(String.class)).isEmpty();
    }

    @Test
    void readingAMissingResourceNamesIt() {
        world.define(Resource.of(Gravity.class).named("gravity"));
        assertRefused(CoreError.MISSING_RESOURCE, () -> resources.get(Gravity.class), "no resource gravity");
    }

    @Test
    void validatedResourceKeepsItsValueWhenANewOneIsRefused() {
        world.define(Resource.of(Gravity.class)
                .validatedBy(gravity -> gravity.y() > 0 ? List.of(new Issue("y", "points up")) : List.of()));
        resources.set(new Gravity(-9));

        assertRefused(CoreError.INVALID_VALUE, () -> resources.set(new Gravity(1)), "y: points up");
        assertRefused(CoreError.INVALID_VALUE, () -> resources.set(Gravity.class, new Gravity(1)));
        assertThat(resources.get(Gravity.class)).isEqualTo(new Gravity(-9));
    }

    @Test
    void resourceDescriptorSaysWhatItIs() {
        UnaryOperator<int[]> copier = int[]::clone;
        Resource<int[]> plain = Resource.of(int[].class);

        assertThat(plain.copier()).isEmpty();
        assertThat(plain.isTransient()).isFalse();
        assertThat(plain.copiedBy(copier).notSaved().copier()).containsSame(copier);
        assertThat(plain.notSaved().copiedBy(copier).isTransient()).isTrue();
    }
}
