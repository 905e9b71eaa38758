package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.CommandBuffer;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Edges;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Hooks;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Resources;
import dev.colonnade.core.Selection;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class WorkerSelectionsTest extends Scene {
    private static final Query COUNTED = ALL.with(Count.class);

    @Test
    void selectionOfAWorkerReadsNoValueThatTheSystemDidNotDeclare() {
        world.spawn(new Count(1), new Other(1));
        IntField other = Component.of(Other.class).intField("value");
        List<Consumer<Selection>> attempts = List.of(
                selection -> selection.forEach(Other.class, (_, _) -> {}),
                selection -> selection.sortedBy(other).entities(),
                selection -> selection.pack(MemorySegment.ofArray(new int[1]), other));
        schedule.system("sly")
                .concurrent()
                .query(COUNTED)
                .run(frame -> attempts.forEach(attempt ->
                        log.add(refused(CoreError.UNDECLARED_ACCESS, () -> attempt.accept(frame.select(COUNTED)))
                                .detail())));

        assertThat(frame()).hasSameSizeAs(attempts).allMatch(detail -> detail.contains("read Other"));
    }

    @Test
    void workerCannotUseWhatItCapturedFromTheWorld() {
        Entity entity = world.spawn(new Count(1));
        Selection selection = world.select(COUNTED);
        CommandBuffer buffer = world.newCommandBuffer();
        Edges edges = world.edges(Relation.of("likes"));
        Hooks hooks = world.hooks();
        Resources resources = world.resources();
        Checkpoint checkpoint = Checkpoint.of(world);
        List<Runnable> attempts = List.of(
                selection::entities,
                () -> selection.forEach(_ -> {}),
                () -> selection.forEach(Count.class, (_, _) -> {}),
                () -> selection.columns(_ -> {}),
                () -> selection.sortedBy(COUNT).count(),
                () -> selection.pack(MemorySegment.ofArray(new int[1]), COUNT),
                () -> buffer.despawn(entity),
                () -> edges.target(entity),
                () -> edges.unrelate(entity),
                () -> hooks.onAdd(Count.class, (_, _) -> {}),
                () -> resources.find(Total.class),
                () -> Grid.builder(world).build(),
                checkpoint::close);
        schedule.system("sly")
                .concurrent()
                .run(_ -> attempts.forEach(attempt ->
                        log.add(refused(CoreError.UNDECLARED_ACCESS, attempt).hint())));

        assertThat(frame()).hasSameSizeAs(attempts);
    }
}
