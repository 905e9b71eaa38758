package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows are stored one way in small chunks, another once a combination of types is common, and a third in runs. */
class ManySpawnsTest {
    private static final int ENTITIES = 10_000;

    enum Mood {
        CALM,
        ANGRY
    }

    record Narrow(byte small, short middle, char letter, boolean odd, Mood mood) {}

    record Wide(long count, double mass, float speed, int index) {}

    record Named(int length, String name) {}

    record Everything(Wide wide, Named named, Narrow narrow) implements Bundle {
        static Everything of(int i) {
            return new Everything(
                    new Wide(i * -0x1_0000_0001L, i / 7.0, -i / 3f, i),
                    new Named(~i, "n" + i),
                    new Narrow((byte) i, (short) (i * 7), (char) -i, i % 2 == 1, i % 3 == 0 ? Mood.CALM : Mood.ANGRY));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyKindOfFieldIsKeptHoweverManyAreSpawnedAndMoved(boolean throughCommands) {
        try (World world = World.create()) {
            CommandBuffer commands = world.newCommandBuffer();
            List<Entity> entities = new ArrayList<>();
            for (int i = 0; i < ENTITIES; i++) {
                entities.add(throughCommands ? commands.spawn(Everything.of(i)) : world.spawn(Everything.of(i)));
            }
            commands.apply();
            entities.forEach(entity -> world.set(entity, Mood.CALM));
            entities.forEach(entity -> world.remove(entity, Mood.class));

            assertThat(entities.stream()
                            .map(entity -> world.get(entity, Everything.class))
                            .toList())
                    .isEqualTo(IntStream.range(0, ENTITIES)
                            .mapToObj(Everything::of)
                            .toList());
        }
    }
}
