package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Body;
import dev.colonnade.core.ModelTypes.Health;
import dev.colonnade.core.ModelTypes.Mood;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class DescriptorsTest extends WorldFixture {
    record Sprite(String image) {}

    record Other(int value) {}

    record Loop(int value, @Nullable Loop next) {}

    @Test
    void componentDescriptorSaysWhatItIs() {
        Validator<Sprite> check = _ -> List.of();
        Decoder<Sprite> decoder = Decoder.Accepted::new;
        Component<Sprite> plain = Component.of(Sprite.class);
        Component<Sprite> all = plain.named("sprite")
                .validatedBy(check)
                .decodedBy(decoder)
                .notSaved()
                .sparse();

        assertThat(plain.name()).isEqualTo("Sprite");
        assertThat(plain.validator()).isEmpty();
        assertThat(List.of(plain.isTransient(), plain.isSparse(), plain.isTag(), plain.isState()))
                .containsOnly(false);
        assertThat(all.name()).isEqualTo("sprite");
        assertThat(all.validator()).containsSame(check);
        assertThat(all.decoder()).containsSame(decoder);
        assertThat(all.isTransient()).isTrue();
        assertThat(all.isSparse()).isTrue();
        assertThat(Component.of(Tag.class).isTag()).isTrue();
        assertThat(Component.of(Mood.class).isState()).isTrue();
    }

    @Test
    void worldListsWhatWasDefinedOrUsedInOrder() {
        world.define(Event.of(Other.class).named("hit"));
        world.define(Service.of(Runnable.class).named("renderer"));
        world.spawn(new Sprite("ship"));
        world.resources().set(new Other(1));

        assertThat(world.descriptors()).extracting(Descriptor::name).endsWith("hit", "renderer", "Sprite", "Other");
    }

    @Test
    void twoTypesCannotShareAName() {
        world.define(Component.of(Sprite.class).named("Other"));
        assertRefused(
                CoreError.ALREADY_DEFINED,
                () -> world.spawn(new Other(1)),
                Sprite.class.getName(),
                Other.class.getName());

        world.define(Component.of(Other.class).named("free"));
        assertThat(world.get(world.spawn(new Other(1)), Other.class)).isEqualTo(new Other(1));
    }

    @Test
    void typeCannotBeDefinedAfterItsFirstUse() {
        world.spawn(new Other(1));
        world.resources().set(new Sprite(""));

        assertRefused(
                CoreError.ALREADY_DEFINED,
                () -> world.define(Component.of(Other.class).sparse()),
                "Other");
        assertRefused(
                CoreError.ALREADY_DEFINED,
                () -> world.define(Resource.of(Sprite.class).notSaved()),
                "Sprite");
    }

    @Test
    void definitionsBelongToOneWorld() {
        try (var other = World.create()) {
            assertThat(other.get(other.spawn(new Health(-1)), Health.class)).isEqualTo(new Health(-1));
        }
    }

    @Test
    void anythingButARecordOrAnEnumIsRefusedByName() {
        Entity entity = world.spawn();

        assertRefused(CoreError.NOT_A_COMPONENT, () -> world.spawn("text"), "java.lang.String");
        assertRefused(CoreError.NOT_A_COMPONENT, () -> world.set(entity, 1), "java.lang.Integer");
        assertRefused(CoreError.NOT_A_COMPONENT, () -> world.set(entity, entity), "is an entity");
        assertRefused(CoreError.NOT_A_COMPONENT, () -> Query.all().with(Thread.class), "java.lang.Thread");
        assertRefused(CoreError.NOT_A_COMPONENT, () -> Component.of(Body.class), "Body");
        assertRefused(CoreError.NOT_A_COMPONENT, () -> world.spawn(new Loop(1, null)), "contains itself, at next");
    }

    @Test
    void errorCarriesItsCodeRuleDetailAndHintInItsMessage() {
        var error = assertRefused(CoreError.MISSING_COMPONENT, () -> world.get(world.spawn(), Point.class));

        assertThat(error.detail()).isEqualTo("Entity[0v1] has no Point.");
        assertThat(error).hasMessageContainingAll("MISSING_COMPONENT", error.expected(), error.detail(), error.hint());
    }
}
