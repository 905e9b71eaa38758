package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a checkpoint does with the inside of references and resources. */
@SuppressWarnings("ArrayRecordComponent") // Arrays in components are the subject.
class RewoundReferencesTest {
    record Stack(String name, int[] counts) {}

    record Pack(List<Stack> stacks) {}

    record Holder(Object held) {}

    record Diary(StringBuilder text) {}

    static final class Colour {
        final int rgb;

        Colour(int rgb) {
            this.rgb = rgb;
        }
    }

    static final class Counter {
        int count;
    }

    private static final Codec<StringBuilder> TEXT = new Codec<>() {
        @Override
        public void write(StringBuilder text, DataOutput out) throws IOException {
            if (text.isEmpty()) {
                throw new IOException("nothing to write");
            }
            out.writeUTF(text.toString());
        }

        @Override
        public StringBuilder read(DataInput in) throws IOException {
            return new StringBuilder(in.readUTF());
        }
    };

    @AutoClose
    private final World world = World.create();

    @Test
    void everyRewindUndoesEditsInsideListsAndArrays() {
        world.define(Component.of(Stack.class).sparse());
        world.spawnMany(5000, Pack.class, i -> new Pack(new ArrayList<>(List.of(new Stack("arrow", new int[] {i})))));
        Entity last = world.select(Query.all()).entities().getLast();
        world.set(last, new Stack("coin", new int[] {1}));
        world.resources().set(new Stack("bank", new int[] {2}));
        long hash = Snapshot.hash(world);
        Checkpoint checkpoint = Checkpoint.of(world);

        for (int round = 0; round < 3; round++) {
            List<Stack> stacks = world.get(last, Pack.class).stacks();
            stacks.getFirst().counts()[0] = -1;
            stacks.add(new Stack("sword", new int[0]));
            world.get(last, Stack.class).counts()[0] = -1;
            world.resources().get(Stack.class).counts()[0] = -1;
            world.despawn(world.select(Query.all()).entities().getFirst());
            checkpoint.rewind();

            assertThat(world.get(last, Pack.class).stacks())
                    .singleElement()
                    .satisfies(stack -> assertThat(stack.counts()).containsExactly(4999));
            assertThat(Snapshot.hash(world)).isEqualTo(hash);
        }
    }

    @Test
    void whatWasSharedIsStillSharedAfterARewind() {
        int[] shared = {1};
        Entity first = world.spawn(new Stack("first", shared));
        Entity second = world.spawn(new Holder(shared));
        world.resources().set(shared);
        Checkpoint checkpoint = Checkpoint.of(world);
        shared[0] = 2;
        checkpoint.rewind();

        assertThat(world.get(first, Stack.class).counts())
                .containsExactly(1)
                .isSameAs(world.get(second, Holder.class).held())
                .isSameAs(world.resources().get(int[].class));
    }

    @Test
    void immutableValuesAreKept() {
        List<Object> values = List.of(
                "text",
                Duration.ZERO,
                new Colour(1),
                List.of(new Colour(2)),
                Map.of("key", Set.of(1)),
                Optional.of(3),
                new Holder(List.of()),
                Query.all(),
                (Runnable) () -> {});
        List<Entity> entities =
                values.stream().map(value -> world.spawn(new Holder(value))).toList();
        Checkpoint.of(world).rewind();

        for (int i = 0; i < values.size(); i++) {
            assertThat(world.get(entities.get(i), Holder.class).held()).isSameAs(values.get(i));
        }
    }

    @Test
    void transientValuesAreKeptUnlessTheyHaveACopier() {
        world.define(
                Component.of(Holder.class).notSaved(),
                Resource.of(Counter.class).notSaved(),
                Resource.of(int[].class).notSaved().copiedBy(int[]::clone));
        Counter counter = new Counter();
        Entity entity = world.spawn(new Holder(counter));
        world.resources().set(counter);
        world.resources().set(new int[] {1});
        Checkpoint checkpoint = Checkpoint.of(world);
        counter.count++;
        world.resources().get(int[].class)[0]++;
        checkpoint.rewind();

        assertThat(world.get(entity, Holder.class).held())
                .isSameAs(counter)
                .isSameAs(world.resources().get(Counter.class));
        assertThat(world.resources().get(int[].class)).containsExactly(1);
    }

    @Test
    @SuppressWarnings("UnnecessaryStringBuilder") // It stands for a mutable value.
    void valuesWithACodecAreRewoundAndItsFailureKeepsTheLastCapture() {
        world.define(
                Component.of(Diary.class).withCodec(StringBuilder.class, TEXT),
                Resource.of(StringBuilder.class).withCodec(StringBuilder.class, TEXT));
        Entity entity = world.spawn(new Diary(new StringBuilder("day 1")));
        world.resources().set(new StringBuilder("log"));
        Checkpoint checkpoint = Checkpoint.of(world);
        world.get(entity, Diary.class).text().setLength(0);
        world.resources().get(StringBuilder.class).append(" more");

        assertRefused(CoreError.INVALID_VALUE, checkpoint::capture, "Diary.text", "nothing to write");
        checkpoint.rewind();

        assertThat(world.get(entity, Diary.class).text()).hasToString("day 1");
        assertThat(world.resources().get(StringBuilder.class)).hasToString("log");
    }

    @Test
    void anythingElseIsRefusedByName() {
        List<Object> itself = new ArrayList<>();
        itself.add(itself);
        Entity entity = world.spawn();
        for (Object value :
                List.of(new Counter(), new HashMap<>(), List.of(new Counter()), Set.of(new int[1]), itself)) {
            world.set(entity, new Holder(value));
            assertRefused(CoreError.NO_CODEC, () -> Checkpoint.of(world), "Holder.held", ".withCodec(", ".notSaved()");
        }
        world.despawn(entity);
        world.resources().set(new Counter());
        assertRefused(CoreError.NO_CODEC, () -> Checkpoint.of(world), "Counter holds", ".copiedBy(");
    }
}
