package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Each way in which a later worker system must wait for an earlier one. */
class ConflictsTest extends Scene {
    @Test
    void writerWaitsForAnEarlierReader() {
        schedule.system("first").concurrent().forEach(Count.class, (_, _, _) -> {});
        schedule.system("second").concurrent().writes(Count.class).forEach((_, _) -> {});

        assertThat(schedule.explain()).contains("'second' conflicts with 'first' over Count");
    }

    @Test
    void writerOfAResourceWaitsForAnEarlierReader() {
        schedule.system("first").concurrent().readsResource(Total.class).run(_ -> {});
        schedule.system("second").concurrent().writesResource(Total.class).run(_ -> {});

        assertThat(schedule.explain()).contains("'second' conflicts with 'first' over the resource Total");
    }

    @Test
    void readerOfEventsWaitsForAnEarlierEmitter() {
        schedule.system("first").concurrent().emits(Hit.class).run(_ -> {});
        schedule.system("second").concurrent().readsEvents(Hit.class).run(_ -> {});

        assertThat(schedule.explain()).contains("'second' conflicts with 'first' over the events Hit");
    }
}
