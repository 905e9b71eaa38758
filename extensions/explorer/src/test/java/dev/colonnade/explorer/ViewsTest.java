package dev.colonnade.explorer;

import static dev.colonnade.explorer.Host.page;
import static dev.colonnade.explorer.Host.search;
import static dev.colonnade.explorer.Host.term;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Snapshot;
import dev.colonnade.states.Pushdown;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ViewsTest {
    enum Mood {
        CALM,
        ANGRY
    }

    record Cell(int x, int y, float heat, Mood mood) {}

    record Name(String text) {}

    record Brain() {}

    record Stance(int warmth) {}

    @AutoClose
    final Host host = new Host();

    @Test
    void mapGivesEachCellOfALatticeABinAndAClickFindsItsEntity() {
        host.world.spawnMany(6, Cell.class, i -> new Cell(i % 3, i / 3, i, i == 4 ? Mood.ANGRY : Mood.CALM));
        host.world.spawn(new Cell(2, 1, 15, Mood.CALM), new Disabled());
        host.start(builder -> builder);
        JsonNode heat = map("Cell/heat", List.of(), 100);
        assertThat(heat.get("x")).hasToString("{\"from\":-0.5,\"to\":2.5,\"bins\":3}");
        assertThat(heat.get("density").binaryValue()).containsExactly(161, 161, 161, 161, 161, 255);
        assertThat(heat.get("shades").binaryValue()).containsExactly(0, 26, 51, 77, 102, 255);
        assertThat(map("Cell/mood", List.of(), 100).get("shades").binaryValue()).containsExactly(0, 0, 0, 0, 1, 0);
        assertThat(map("", List.of(1, 1), 1024).get("inside").asInt()).isEqualTo(2);
        assertThat(map("", List.of(), 1025).get("error").asString()).contains("1 to 1024");
        assertThat(nearest(1.2, 0.9)).isEqualTo("4v1");
        assertThat(nearest(9, 9)).isEqualTo("none");
    }

    @Test
    void histogramCountsTheMatchesAndKeepsApartWhatIsNotFinite() {
        for (float heat : new float[] {0, 1, 1, 4, Float.NaN, Float.NEGATIVE_INFINITY}) {
            host.world.spawn(new Cell(0, 0, heat, Mood.CALM));
        }
        host.world.spawn(new Cell(0, 0, 99, Mood.ANGRY));
        host.start(builder -> builder);
        JsonNode shown = host.look(
                "histogram", Map.of("search", search(term("Cell/mood", "=", "calm")), "field", "Cell/heat", "bins", 4));
        assertThat(shown.get("counts")).hasToString("[1,2,0,1]");
        assertThat(shown.get("others").asInt()).isEqualTo(2);
        assertThat(shown.get("mean").asDouble()).isEqualTo(1.5);
    }

    @Test
    void hierarchyAndLinksCanBeFollowedAndListed() {
        Link<Stance> stance = Link.of("stance", Stance.class);
        Entity hub = host.world.spawn(new Brain());
        for (int i = 0; i < 51; i++) {
            Entity other = host.world.spawn(new Name("n" + i));
            host.world.hierarchy().attach(other, hub);
            host.world.links(stance).set(other, hub, new Stance(i));
        }
        host.start(builder -> builder);
        JsonNode neighbours = host.look("entity", Map.of("entity", "0v1")).get("neighbours");
        assertThat(neighbours.findValuesAsString("count")).containsExactly("51", "51");
        assertThat(neighbours.at("/0/first")).hasSize(50);
        assertThat(neighbours.at("/1/first/2")).hasToString("{\"entity\":\"3v1\",\"record\":\"Stance[warmth=2]\"}");
        assertThat(host.look("entity", Map.of("entity", "9v1")).findValuesAsString("entity"))
                .containsExactly("9v1", "0v1", "0v1");
        assertThat(found(term("parent", "related", "0v1"), term("Name/text", "contains", "5")))
                .containsExactly("6v1", "16v1", "26v1", "36v1", "46v1", "51v1");
        assertThat(found(term("stance", "linked", "0v1"))).hasSize(51);
        assertThat(found(term("", "root", ""))).containsExactly("0v1");
        assertThat(host.look("entity", Map.of("entity", "99v1")).get("alive").asBoolean())
                .isFalse();
    }

    @Test
    void textsComeThroughUnchangedUpTo1000CharactersAndCutOnesCannotBeEdited() {
        host.world.define(Component.of(Name.class).named("a/<b>").sparse());
        String longest = "</script>\"\\\u2028".repeat(100).substring(0, 1000);
        host.world.spawn(new Name(longest));
        host.world.spawn(new Name(longest + "!"));
        host.start(builder -> builder);
        JsonNode whole = host.look("entity", Map.of("entity", "0v1")).at("/components/0/values/0");
        JsonNode cut = host.look("entity", Map.of("entity", "1v1")).at("/components/0/values/0");
        assertThat(whole.get("text").asString()).isEqualTo(longest);
        assertThat(whole.get("editable").asBoolean()).isTrue();
        assertThat(cut.get("text").asString()).isEqualTo(longest + "…");
        assertThat(cut.get("editable").asBoolean()).isFalse();
        assertThat(found(term("a/<b>/text", "contains", "!"))).containsExactly("1v1");
        assertThat(host.look("table", page(search(), "", false, 0, 201))
                        .get("error")
                        .asString())
                .contains("1 to 200");
    }

    @Test
    void machinesAreCountedAndSystemsExplained() {
        var moods = Pushdown.builder(Brain.class, Mood.class).install(host.schedule);
        moods.push(host.world.spawn(new Brain(), Mood.CALM), Mood.ANGRY);
        host.schedule
                .system("label")
                .update(Name.class, (name, _) -> new Name(name.text().intern()));
        host.start(builder -> builder);
        assertThat(host.look("machines", Map.of()).findValues("counts"))
                .map(JsonNode::toString)
                .containsExactly("[1,0]", "[0,1]");
        JsonNode overview = host.look("overview", Map.of());
        assertThat(overview.at("/systems/1/explanation").asString()).containsPattern("not lifted: .*line \\d+");
        assertThat(overview.get("timeline").findValuesAsString("system")).contains("Mood");
    }

    @Test
    void lookingChangesNoResultAndLeavesNoFrameTimed() {
        try (var unseen = new Host()) {
            for (Host each : List.of(host, unseen)) {
                each.world.define(Name.class, Brain.class);
                each.world.spawnMany(100, Cell.class, i -> new Cell(i, i, i, Mood.CALM));
                each.schedule
                        .system("stir")
                        .update(Cell.class, (c, tick) -> new Cell(c.x(), c.y(), tick.randomFloat(), c.mood()));
            }
            host.start(Explorer.Builder::editable);
            host.look("machines", Map.of());
            host.look("entity", Map.of("entity", "1v1"));
            host.look("table", page(search(term("Brain", "without", "")), "Cell/heat", true, 10, 10));
            found(term("Name/text", "=", ""));
            map("Cell/heat", List.of(), 10);
            host.stop();
            host.schedule.step(10);
            assertThat(host.schedule.inspector().report().frameTiming().count()).isEqualTo(5);
            unseen.schedule.step((int) host.schedule.clock().frames());
            assertThat(Snapshot.hash(host.world)).isEqualTo(Snapshot.hash(unseen.world));
        }
    }

    private List<String> found(Object... terms) {
        return host.look("table", page(search(terms), "", false, 0, 200))
                .required("rows")
                .findValuesAsString("entity");
    }

    private JsonNode map(String colour, List<Integer> xEnds, int bins) {
        var x = Map.of("field", "Cell/x", "ends", xEnds, "bins", bins);
        var y = Map.of("field", "Cell/y", "ends", List.of(), "bins", bins);
        return host.look("map", Map.of("search", search(), "x", x, "y", y, "colour", colour));
    }

    private String nearest(double atX, double atY) {
        var x = Map.of("field", "Cell/x", "at", atX, "reach", 1);
        var y = Map.of("field", "Cell/y", "at", atY, "reach", 1);
        return host.look("nearest", Map.of("search", search(), "x", x, "y", y, "colour", ""))
                .asString();
    }
}
