package dev.colonnade.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Issue;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.States;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ControlTest {
    enum Screen {
        MENU,
        LEVEL,
        CREDITS
    }

    record Age(long frames) {}

    record Sheet(float speed, long id, byte level, char grade, boolean awake, Screen home, Entity friend, String name) {
        Sheet {
            if (level < 0) {
                throw new IllegalArgumentException("no level is negative");
            }
        }
    }

    record Mutable(StringBuilder text) {}

    private static final Sheet BLANK = new Sheet(0, 0, (byte) 0, 'a', false, Screen.MENU, Entity.NONE, "");

    @AutoClose
    final Host host = new Host();

    private Entity hero;

    @BeforeEach
    void populate() {
        host.world.define(Component.of(Sheet.class)
                .validatedBy(sheet -> sheet.speed() > 100 ? List.of(new Issue("speed", "is too fast")) : List.of()));
        hero = host.world.spawn(new Age(0), BLANK);
        host.schedule.system("age").group("time").update(Age.class, (age, _) -> new Age(age.frames() + 1));
    }

    @Test
    void pausedWorldStandsStillAnswersAndTakesOneFrameForEachStep() {
        host.start(Explorer.Builder::editable);
        host.command("pause", Map.of());
        long paused = age();
        assertThat(age())
                .isEqualTo(paused)
                .isEqualTo(host.look("overview", Map.of()).get("frames").asLong());
        host.command("step", Map.of());
        host.command("step", Map.of());
        assertThat(age()).isEqualTo(paused + 2);
        host.command("resume", Map.of());
        assertThat(age()).isGreaterThan(paused + 2);
    }

    @Test
    void ringRewindsBothWaysUntilTheWorldGoesOn() {
        host.start(builder -> builder.editable().checkpoints(3));
        host.command("pause", Map.of());
        long paused = age();
        for (int i = 0; i < 4; i++) {
            host.command("step", Map.of());
        }
        JsonNode ring = host.command("pause", Map.of()).get("checkpoints");
        assertThat(ring.findValuesAsString("frame"))
                .map(Long::valueOf)
                .containsExactly(paused + 2, paused + 3, paused + 4);
        for (int place : new int[] {0, 2, 1}) {
            host.command("rewind", Map.of("checkpoint", ring.get(place).get("id")));
            assertThat(age()).isEqualTo(paused + 2 + place);
        }
        edit("Age/frames", "-7");
        assertThat(host.attempt("rewind", Map.of("checkpoint", ring.get(2).get("id")))
                        .body())
                .contains("no longer kept");
        assertThat(age()).isEqualTo(-7);
        host.command("rewind", Map.of("checkpoint", ring.get(1).get("id")));
        assertThat(age()).isEqualTo(paused + 3);
    }

    @Test
    void worldThatCannotBeCopiedStillPausesAndSaysWhy() {
        host.world.spawn(new Mutable(new StringBuilder()));
        host.start(Explorer.Builder::editable);
        JsonNode status = host.command("pause", Map.of());
        assertThat(status.get("paused").asBoolean()).isTrue();
        assertThat(status.get("problem").asString()).contains("Mutable");
    }

    @Test
    void everyKindOfFieldIsEditedExactly() {
        host.start(Explorer.Builder::editable);
        Map.of(
                        "speed",
                        " 0.1 ",
                        "id",
                        "9007199254740993",
                        "level",
                        "127",
                        "grade",
                        "<",
                        "awake",
                        "TRUE",
                        "home",
                        "level",
                        "friend",
                        hero.toString(),
                        "name",
                        " </script>\"é ")
                .forEach((path, text) -> edit("Sheet/" + path, text));
        host.stop();
        assertThat(host.world.get(hero, Sheet.class))
                .isEqualTo(new Sheet(
                        0.1f, 9007199254740993L, (byte) 127, '<', true, Screen.LEVEL, hero, " </script>\"é "));
    }

    @Test
    void refusedEditNamesTheCauseAndChangesNothing() {
        host.start(Explorer.Builder::editable);
        for (String each : List.of(
                "speed|101|is too fast",
                "speed|1,5|Write a number",
                "speed|-1e60|in its range",
                "level|128|in its range",
                "level|-1|no level is negative",
                "awake|yes|[false, true]",
                "grade|ab|one character",
                "friend|7|7v1",
                "height|1|height")) {
            String[] parts = each.split("\\|", -1);
            var response = host.attempt(
                    "edit", Map.of("entity", hero.toString(), "field", "Sheet/" + parts[0], "value", parts[1]));
            assertThat(response.body()).contains(parts[2]);
            assertThat(response.statusCode()).as(each).isEqualTo(400);
        }
        host.stop();
        assertThat(host.world.get(hero, Sheet.class)).isEqualTo(BLANK);
    }

    @Test
    void groupsSwitchAndStatesFollowTheirTable() {
        var screen = StateMachine.of(Screen.class).allowing(Screen.MENU, Screen.LEVEL);
        var states = States.install(host.schedule, screen);
        host.start(Explorer.Builder::editable);
        host.command("group", Map.of("group", "time", "enabled", false));
        long stopped = age();
        assertThat(host.look("machines", Map.of())
                        .at("/worldStates/0")
                        .findValuesAsString("allowed")
                        .subList(1, 3))
                .containsExactly("true", "false");
        assertThat(host.attempt("state", Map.of("machine", "Screen", "variant", 2))
                        .body())
                .contains("CREDITS");
        host.command("state", Map.of("machine", "Screen", "variant", 1));
        host.command("step", Map.of());
        assertThat(age()).isEqualTo(stopped);
        host.stop();
        assertThat(states.current(screen)).isEqualTo(Screen.LEVEL);
    }

    @Test
    void closingTheExplorerEndsAPauseAndFreesTheCheckpoints() {
        host.world.spawnMany(100_000, Age.class, Age::new);
        host.schedule.step(1);
        host.world.shrink();
        long before = host.world.stats().offHeapBytes();
        host.start(Explorer.Builder::editable);
        host.command("step", Map.of());
        assertThat(host.look("overview", Map.of()).get("offHeapBytes").asLong()).isGreaterThan(before);
        host.stop();
        host.world.shrink();
        assertThat(host.world.stats().offHeapBytes()).isLessThanOrEqualTo(before);
    }

    @Test
    void closingTheScheduleEndsAPause() {
        host.start(Explorer.Builder::editable);
        host.command("pause", Map.of());
        host.schedule.close();
        assertThat(Objects.requireNonNull(host.frames))
                .failsWithin(Duration.ofMinutes(1))
                .withThrowableThat()
                .withMessageContaining("SCHEDULE_CLOSED");
        host.frames = null;
    }

    private void edit(String field, String value) {
        host.command("edit", Map.of("entity", hero.toString(), "field", field, "value", value));
    }

    private long age() {
        return host.look("entity", Map.of("entity", hero.toString())).findParents("field").stream()
                .filter(value -> value.get("field").asString().equals("Age/frames"))
                .mapToLong(value -> Long.parseLong(value.get("text").asString()))
                .sum();
    }
}
