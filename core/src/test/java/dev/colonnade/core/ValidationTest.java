package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.ModelTypes.Ash;
import dev.colonnade.core.ModelTypes.Mood;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Tag;
import jakarta.validation.Validation;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import java.util.List;
import java.util.function.Consumer;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValidationTest extends WorldFixture {
    record Fuel(int litres) {}

    record Tank(Point point, Fuel fuel) implements Bundle {}

    record Player(@NotBlank String name, @Min(1) int level) {}

    record Even(int value) {
        Even {
            if (value % 2 != 0) {
                throw new IllegalArgumentException("odd");
            }
        }
    }

    private static final Component<Fuel> FUEL = Component.of(Fuel.class)
            .validatedBy(fuel -> fuel.litres() < 0 ? List.of(new Issue("litres", "is negative")) : List.of());
    private static final Fuel BAD = new Fuel(-1);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noPathStoresAnInvalidValue(boolean sparse) {
        world.define(sparse ? FUEL.sparse() : FUEL);
        Entity holder = world.spawn(new Point(0, 0), new Fuel(1));
        Entity bare = world.spawn(new Point(0, 0));
        Tank tank = new Tank(new Point(9, 9), BAD);
        List<Runnable> direct = List.of(
                () -> world.spawn(BAD),
                () -> world.spawn(new Tag(), BAD),
                () -> world.spawn(BAD, new Tag(), Mood.CALM),
                () -> world.spawn(tank),
                () -> world.spawnMany(5000, Fuel.class, i -> new Fuel(4998 - i)),
                () -> world.spawnMany(1, Tank.class, _ -> tank),
                () -> world.set(holder, BAD),
                () -> world.set(bare, BAD),
                () -> world.set(holder, tank),
                () -> world.set(bare, tank),
                () -> with().set(BAD),
                () -> with().set(tank));
        for (Runnable path : direct) {
            assertRefused(CoreError.INVALID_VALUE, path, "Fuel refuses", "litres: is negative");
            assertWrapsRefusal(CoreError.HOOK_FAILED, () -> inHook(path));
        }
        List<Consumer<Commands>> deferred = List.of(
                commands -> commands.spawn(BAD),
                commands -> commands.spawnLater(BAD),
                commands -> commands.set(bare, BAD),
                commands -> commands.update(holder, Fuel.class, _ -> BAD),
                commands -> commands.update(holder, Tank.class, _ -> tank));
        for (Consumer<Commands> path : deferred) {
            CommandBuffer buffer = world.newCommandBuffer();
            path.accept(buffer);
            assertWrapsRefusal(CoreError.COMMAND_FAILED, buffer::apply);
        }

        assertThat(with(Fuel.class).entities()).containsExactly(holder);
        assertThat(world.get(holder, Tank.class)).isEqualTo(new Tank(new Point(0, 0), new Fuel(1)));
        assertThat(world.get(bare, Point.class)).isEqualTo(new Point(0, 0));
        assertThat(alive()).isEqualTo(2);
    }

    @Test
    void validatedColumnsAreReadOnly() {
        world.define(FUEL);
        world.spawn(new Fuel(1));
        IntField litres = FUEL.intField("litres");
        Selection tanks = world.select(Query.all().write(Fuel.class));

        assertRefused(CoreError.NO_COLUMN, () -> tanks.columns(rows -> rows.write(litres)), "Fuel is validated");
        assertRefused(
                CoreError.UNDECLARED_ACCESS,
                () -> tanks.columns(rows -> rows.read(litres).set(0, -1)));
        assertThatThrownBy(
                        () -> tanks.columns(rows -> rows.read(litres).segment().fill((byte) -1)))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(
                        () -> tanks.columns(rows -> rows.read(litres).buffer().putInt(-1)))
                .isInstanceOf(java.nio.ReadOnlyBufferException.class);
    }

    @Test
    void constructorChecksRunWheneverARecordIsBuiltButDoNotMakeItValidated() {
        Entity entity = world.spawn(new Even(2));
        IntField value = Component.of(Even.class).intField("value");
        world.select(Query.all().write(Even.class))
                .columns(rows -> rows.write(value).set(0, 3));

        assertThatThrownBy(() -> world.get(entity, Even.class)).hasMessage("odd");
    }

    @Test
    void jakartaValidationAdaptsInOneExpression() {
        var setup = Validation.byDefaultProvider().configure().messageInterpolator(new ParameterMessageInterpolator());
        try (var factory = setup.buildValidatorFactory()) {
            var jakarta = factory.getValidator();
            Validator<Object> beans = value -> jakarta.validate(value).stream()
                    .map(v -> new Issue(v.getPropertyPath().toString(), v.getMessage()))
                    .toList();
            world.define(Component.of(Player.class).validatedBy(beans));
            Entity player = world.spawn(new Player("Ada", 1));

            assertRefused(CoreError.INVALID_VALUE, () -> world.set(player, new Player(" ", 0)), "name: ", "level: ");
            assertThat(world.get(player, Player.class)).isEqualTo(new Player("Ada", 1));
        }
    }

    private void inHook(Runnable action) {
        Subscription hook = world.hooks().onDespawn(Ash.class, (_, _) -> action.run());
        try {
            world.despawn(world.spawn(new Ash()));
        } finally {
            hook.unsubscribe();
        }
    }

    private static void assertWrapsRefusal(CoreError code, Runnable action) {
        assertRefused(code, action, "Fuel refuses");
    }
}
