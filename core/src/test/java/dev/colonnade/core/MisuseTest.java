package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.ModelTypes.Body;
import dev.colonnade.core.ModelTypes.Mood;
import dev.colonnade.core.ModelTypes.Name;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Stunned;
import dev.colonnade.core.ModelTypes.Tag;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MisuseTest extends WorldFixture {
    private static final IntField X = Component.of(Point.class).intField("x");
    private static final ReferenceField<String> TEXT = Component.of(Name.class).referenceField("text", String.class);

    private final Selection bodies = world.select(Query.all().write(Point.class, Name.class));
    private final Entity entity = world.spawn(Picker.body(1));

    @Test
    void typedViewThrowsAfterItsCallbackEvenInsideALaterOne() {
        List<Runnable> kept = new ArrayList<>();
        bodies.columns(rows -> {
            IntColumn x = rows.write(X);
            ReferenceColumn<String> text = rows.write(TEXT);
            kept.addAll(List.of(() -> x.get(0), () -> x.set(0, 9), x::segment, x::buffer));
            kept.addAll(List.of(() -> text.get(0), () -> text.set(0, "late")));
        });

        kept.forEach(use -> assertRefused(CoreError.EXPIRED, use));
        kept.forEach(use -> assertRefused(CoreError.EXPIRED, () -> bodies.columns(_ -> use.run())));
        assertThat(world.get(entity, Body.class)).isEqualTo(Picker.body(1));
    }

    @Test
    void rowsThrowAfterTheirCallback() {
        Rows rows = keep(each -> each);

        Stream.<Runnable>of(rows::size, () -> rows.entity(0), () -> rows.read(X), () -> rows.has(Point.class))
                .forEach(use -> assertRefused(CoreError.EXPIRED, use));
    }

    @Test
    void indexOutsideTheRunNeverReachesANeighbour() {
        world.spawn(Picker.body(2), new Stunned());
        world.spawn(Picker.body(3));
        Selection middle =
                world.select(Query.all().write(Point.class, Name.class).with(Stunned.class));
        for (int row : new int[] {-1, 1, 4096, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
            Stream.<Consumer<Rows>>of(
                            rows -> rows.entity(row),
                            rows -> rows.read(X).get(row),
                            rows -> rows.write(X).set(row, 9),
                            rows -> rows.write(X).segment().set(ValueLayout.JAVA_INT, 4L * row, 9),
                            rows -> rows.read(TEXT).get(row),
                            rows -> rows.write(TEXT).set(row, "stray"))
                    .forEach(use -> assertThatThrownBy(() -> middle.columns(use))
                            .isInstanceOf(IndexOutOfBoundsException.class));
        }
    }

    @Test
    void keptSegmentThrowsOnceAShrinkHasFreedItsMemory() {
        world.spawnMany(50_000, Body.class, Picker::body);
        MemorySegment segment = keep(rows -> rows.write(X).segment());
        world.clear();
        world.shrink();

        assertThatThrownBy(() -> segment.fill((byte) 1)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void keptSegmentAndBufferThrowOnceTheWorldIsClosed() {
        MemorySegment segment = keep(rows -> rows.write(X).segment());
        ByteBuffer buffer = keep(rows -> rows.write(X).buffer());
        world.close();

        assertThatThrownBy(() -> segment.fill((byte) 1)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> buffer.getInt(0)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void everyUseOfAClosedWorldThrows() {
        Hierarchy tree = world.hierarchy();
        Resources resources = world.resources();
        Hooks hooks = world.hooks();
        CommandBuffer commands = world.newCommandBuffer();
        Tag tag = new Tag();
        world.close();

        Stream.<Runnable>of(
                        world::spawn,
                        world::stats,
                        world::clear,
                        world::shrink,
                        world::descriptors,
                        world::hierarchy,
                        world::resources,
                        world::hooks,
                        world::newCommandBuffer,
                        () -> world.define(Resource.of(Tag.class)),
                        () -> world.spawn(tag),
                        () -> world.spawn(tag, Mood.CALM),
                        () -> world.spawnMany(1, Tag.class, _ -> tag),
                        () -> world.isAlive(entity),
                        () -> world.get(entity, Point.class),
                        () -> world.get(entity, X),
                        () -> world.set(entity, tag),
                        () -> world.remove(entity, Point.class),
                        () -> world.despawn(entity),
                        () -> world.emit(tag),
                        () -> world.select(Query.all()),
                        bodies::count,
                        bodies::entities,
                        bodies::despawn,
                        () -> bodies.forEach(_ -> {}),
                        () -> bodies.columns(_ -> {}),
                        () -> bodies.set(tag),
                        () -> bodies.remove(Point.class),
                        () -> tree.children(entity),
                        () -> tree.attach(entity, entity),
                        () -> tree.detach(entity),
                        () -> tree.reorder(entity, List.of()),
                        () -> resources.find(Tag.class),
                        () -> hooks.onAdd(Tag.class, (_, _) -> {}),
                        commands::spawn,
                        commands::apply)
                .forEach(use -> assertRefused(CoreError.CLOSED, use));
    }

    @Test
    void worldMayMoveToAnotherThreadAndBack() {
        Entity remote = CompletableFuture.supplyAsync(() -> world.spawn(Picker.body(2)), Thread::startVirtualThread)
                .join();

        assertThat(world.get(remote, Body.class)).isEqualTo(Picker.body(2));
    }

    /** Returns what the last callback took from its rows. */
    private <T> T keep(Function<Rows, T> take) {
        List<T> taken = new ArrayList<>();
        bodies.columns(rows -> taken.add(take.apply(rows)));
        return taken.getLast();
    }
}
