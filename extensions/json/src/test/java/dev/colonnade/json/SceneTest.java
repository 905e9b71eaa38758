package dev.colonnade.json;

import static dev.colonnade.json.SceneError.BAD_SCENE;
import static dev.colonnade.json.SceneError.BAD_VALUE;
import static dev.colonnade.json.SceneError.UNKNOWN_NAME;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.colonnade.core.Codec;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Decoder;
import dev.colonnade.core.Entity;
import dev.colonnade.core.ErrorCode;
import dev.colonnade.core.Issue;
import dev.colonnade.core.Link;
import dev.colonnade.core.Migrations;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.json.RoundTripProperties.Aim;
import dev.colonnade.json.RoundTripProperties.AimCodec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SceneTest {
    enum Mood {
        CALM,
        ANGRY
    }

    record Point(float x, float y) {}

    record Body(Point at, int mass) {
        Body {
            if (mass < 0) {
                throw new IllegalArgumentException("negative mass");
            }
        }
    }

    record Health(int points) {}

    record Label(String text) {}

    record Lever(Entity door) {}

    record Height(double metres) {}

    record Stance(byte warmth) {}

    record Route(List<Point> stops) {}

    record Skin(Object texture) {}

    static final Relation GUARDS = Relation.of("guards");
    static final Link<Void> KNOWS = Link.of("knows").undirected();
    static final Link<Stance> STANCE = Link.of("stance", Stance.class);

    static final String ROOM = """
            {
              "versions": {
                "Height": 2
              },
              "entities": [
                {
                  "name": "room",
                  "components": {
                    "Body": { "at": { "x": 0.1, "y": -2.0 }, "mass": 3 },
                    "Height": { "metres": "NaN" }
                  },
                  "children": [
                    {
                      "components": {
                        "Lever": { "door": "door" }
                      }
                    },
                    {
                      "name": "door",
                      "components": {
                        "Label": { "text": "Café" }
                      }
                    }
                  ]
                },
                {
                  "name": "troll",
                  "components": {
                    "Mood": "ANGRY"
                  },
                  "edges": {
                    "guards": "door"
                  },
                  "links": {
                    "stance": [
                      { "to": "room", "Stance": { "warmth": -1 } }
                    ]
                  }
                }
              ]
            }
            """;

    final World world = World.create();

    @TempDir
    Path folder;

    @BeforeEach
    void define() {
        world.define(
                Body.class,
                Mood.class,
                Label.class,
                Lever.class,
                Point.class,
                Route.class,
                Skin.class,
                GUARDS,
                KNOWS,
                STANCE);
        world.define(Component.of(Height.class).version(2));
        world.define(Component.of(Health.class)
                .decodedBy(health -> health.points() == 13
                        ? new Decoder.Refused<>(List.of(new Issue("", "is unlucky")))
                        : new Decoder.Accepted<>(new Health(Math.min(health.points(), 100))))
                .validatedBy(health -> health.points() < 0 ? List.of(new Issue("points", "is negative")) : List.of()));
    }

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void sceneSpawnsWhatItSaysAndIsWrittenAsItWas() {
        assertIsTheRoom(Scene.parse(ROOM));
    }

    @Test
    void eachInstanceOfAScenesPrefabRefersToItsOwnMembers() {
        Prefab room = Scene.parse(ROOM).toPrefab(world);
        assertThat(world.stats().entities()).isZero();
        for (Entity root : world.spawnMany(2, room)) {
            List<Entity> children = world.hierarchy().children(root);
            assertThat(world.get(children.get(0), Lever.class).door()).isEqualTo(children.get(1));
        }
    }

    @Test
    void sceneBuildsOnTheHostsPrefabsAndEntities() {
        Entity gate = world.spawn();
        Entity boss = only(Scene.parse("""
                        {entities: [{name: 'it', prefab: 'grunt', without: ['Mood'], edges: {parent: 'gate'},
                          components: {Health: {points: 500}, Lever: {door: 'gate'}}}]}""")
                .withPrefab(
                        "grunt",
                        Prefab.of(new Health(5), Mood.CALM, new Label("grunt")).child(Prefab.of()))
                .withEntity("gate", gate));

        assertThat(world.componentsOf(boss).stream().<Object>map(type -> world.get(boss, type.type())))
                .containsExactly(new Health(100), new Label("grunt"), new Lever(gate));
        assertThat(world.hierarchy().descendants(gate)).hasSize(2).startsWith(boss);
    }

    @Test
    void sceneAsPeopleTypeAndSaveItGivesTheSameWorld() throws IOException {
        for (String typed : List.of(
                "\uFEFF" + ROOM,
                ROOM.replace("\n", "\r\n"),
                ROOM.replace("\n", "\r"),
                "// A room\n# with a troll\n" + ROOM.replace("\"mass\"", "/* kg */ \"mass\"") + "// The end",
                ROOM.replace("3 }", "3, }").replace("}\n  ]", "},\n  ],"),
                ROOM.replace('"', '\''),
                ROOM.replaceAll("\"(\\w+)\":", "$1:"),
                ROOM.replace("0.1", ".10")
                        .replace(": 3", ": +3.0")
                        .replace("-2.0", "-2.")
                        .replace("\"NaN\"", "NaN"))) {
            assertIsTheRoom(Scene.parse(typed));
        }
        assertIsTheRoom(Scene.read(Files.writeString(folder.resolve("wide.json"), ROOM, UTF_16)));
        Path latin = Files.writeString(folder.resolve("latin.json"), ROOM, ISO_8859_1);
        assertRefused(() -> Scene.read(latin), BAD_SCENE, "latin.json, line 21", "UTF-8");
        assertRefused(() -> Scene.read(folder.resolve("none.json")), CoreError.IO_FAILED, "none.json");
        assertRefused(() -> Scene.read(folder), CoreError.IO_FAILED, folder.toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "Body"       | "body"                | UNKNOWN_NAME | 9, at $.entities[0].components.body:      | Letter case matters: write 'Body'
            "Body"       | "java.lang.Thread"    | UNKNOWN_NAME | 9,                                        | no component type 'java.lang.Thread'
            "children"   | "Children"            | UNKNOWN_NAME | 12, at $.entities[0].Children:            | write 'children'
            "ANGRY"      | "angry"               | UNKNOWN_NAME | 29, at $.entities[1].components.Mood:     | write 'ANGRY'
            "Height": 2  | "Heigth": 2           | UNKNOWN_NAME | 3, at $.versions.Heigth:                  | no component type
            "mass": 3    | "mass": 3, "size": 1  | UNKNOWN_NAME | 9, at $.entities[0].components.Body.size: | [at.x, at.y, mass]
            "guards"     | "guard"               | UNKNOWN_NAME | 32, at $.entities[1].edges.guard:         | no relation 'guard'
            "stance"     | "stances"             | UNKNOWN_NAME | 35,                                       | no link 'stances'
            "to": "room" | "to": "hall"          | UNKNOWN_NAME | 36, at $.entities[1].links.stance[0].to:  | no entity named 'hall'
            "name": "troll" | "prefab": "troll"  | UNKNOWN_NAME | 27,                                       | withPrefab
            "mass": 3    | "mass": 3, "mass": 3  | BAD_SCENE    | 9, at $.entities[0].components.Body:      | Duplicate
            "mass": 3    | "mass": 3, "at.x": 1  | BAD_SCENE    | 9,                                        | 'at.x' is also given
            "mass": 3    | "mass" 3              | BAD_SCENE    | 9,                                        | colon
            "troll"      | "room"                | BAD_SCENE    | 27, at $.entities[1].name:                | also given in line 7
            "guards": "door" | "guards": "troll" | BAD_SCENE    | 32,                                       | points at itself
            "name": "room"   | "name": "room", "edges": {"parent": "door"}  | BAD_SCENE | 18,               | own ancestor
            "name": "door"   | "name": "door", "edges": {"parent": "troll"} | BAD_SCENE | 19,               | another edge of 'parent' in line 18
            "name": "door"   | "name": "door", "without": ["Label"]         | BAD_SCENE | 19,               | also stands for Label
            "stance": [  | "knows": ["room", "room"], "stance": [           | BAD_SCENE | 35,               | also in line 35
            "stance": [  | "stance": ["door",    | BAD_VALUE    | 35,                                       | "Stance": ...
            "stance"     | "knows"               | BAD_VALUE    | 36,                                       | no place for this Stance
            , "mass": 3  | ``                    | BAD_VALUE    | 9, at $.entities[0].components.Body:      | 'mass' is missing
            "mass": 3    | "mass": null          | BAD_VALUE    | 9,                                        | Expected a number, but found null
            "mass": 3    | "mass": "3"           | BAD_VALUE    | 9,                                        | Expected a number, but found "3"
            "mass": 3    | "mass": 3.5           | BAD_VALUE    | 9, at $.entities[0].components.Body.mass: | int cannot hold 3.5
            "mass": 3    | "mass": 1e999999999   | BAD_VALUE    | 9,                                        | int cannot hold
            "mass": 3    | "mass": -3            | BAD_VALUE    | 9, at $.entities[0].components.Body:      | negative mass
            -1           | 128                   | BAD_VALUE    | 36,                                       | from -128 to 127
            -1           | "0x100"               | BAD_VALUE    | 36,                                       | byte cannot hold
            0.1          | 16777217              | BAD_VALUE    | 9, at $.entities[0].components.Body.at.x: | The nearest is 1.6777216E7
            0.1          | 1e-60                 | BAD_VALUE    | 9,                                        | The nearest is 0.0
            0.1          | 1e60                  | BAD_VALUE    | 9,                                        | float cannot hold
            "NaN"        | 9007199254740993      | BAD_VALUE    | 10,                                       | double cannot hold
            "Height": 2  | "Height": 1           | BAD_VALUE    | 10,                                       | "versions": {"Height": 2}
            "Café"       | 5                     | BAD_VALUE    | 21,                                       | Expected a string
            "Mood": "ANGRY" | "Health": {"points": -1} | BAD_VALUE | 29, at $.entities[1].components.Health.points: | is negative
            "Mood": "ANGRY" | "Health": {"points": 13} | BAD_VALUE | 29,                                    | is unlucky
            "Mood": "ANGRY" | "Skin": {"texture": "a"} | BAD_VALUE | 29,                                    | can only be null
            """)
    void faultIsNamedWithItsLineAndPathAndLoadsNothing(
            String right, String wrong, SceneError error, String place, String cause) {
        assertThat(ROOM).containsOnlyOnce(right);
        long before = Snapshot.hash(world);
        assertRefused(() -> Scene.parse(ROOM.replace(right, wrong)).spawn(world), error, "line " + place, cause);
        assertThat(Snapshot.hash(world)).isEqualTo(before);
    }

    @Test
    void onlyOneWholeObjectIsAScene() {
        assertRefused(() -> Scene.parse(""), BAD_SCENE, "starts with '{'");
        assertRefused(() -> Scene.parse(ROOM + ROOM), BAD_SCENE, "line 42", "More follows");
        assertRefused(() -> Scene.parse(ROOM.substring(0, 200)), BAD_SCENE, "end-of-input");
        assertRefused(() -> Scene.parse("{}").spawn(world), BAD_SCENE, "\"entities\" is missing");
        assertRefused(() -> Scene.parse("{entities: []}").toPrefab(world), BAD_SCENE, "no entity");
        assertThat(Scene.parse("{entities: []}").spawn(world)).isEmpty();
    }

    @Test
    void numberFitsIfNoDigitIsLost() {
        Entity entity = only(components(
                "Body: {at: {x: 0.10000000149011612, y: 1e30}, mass: 0x7FFFFFFF}, Stance: {warmth: '0xFF'}"));
        assertThat(world.get(entity, Body.class)).isEqualTo(new Body(new Point(0.1f, 1e30f), Integer.MAX_VALUE));
        assertThat(world.get(entity, Stance.class)).isEqualTo(new Stance((byte) -1));
    }

    @Test
    void limitsHoldAtTheirValuesAndRefuseOnePast() {
        Scene.parse("{a:" + "[".repeat(499) + "]".repeat(499) + "}");
        assertRefused(() -> Scene.parse("{a:" + "[".repeat(500) + "]".repeat(500) + "}"), BAD_SCENE, "depth", "500");
        Scene.parse("{\"" + "k".repeat(1000) + "\": " + "1".repeat(1000) + "}");
        assertRefused(() -> Scene.parse("{\"" + "k".repeat(1001) + "\": 1}"), BAD_SCENE, "length", "1000");
        assertRefused(() -> Scene.parse("{k: " + "1".repeat(1001) + "}"), BAD_SCENE, "length", "1000");
    }

    @Test
    void oldSceneGoesThroughItsMigrations() {
        var migrations = Migrations.none()
                .renameType("Shape", "Body")
                .renameField("Body", "place", "at")
                .dropField("Body", "colour")
                .defaultValue("Body", "mass", 7)
                .renameField("Route", "stops.left", "stops.x")
                .defaultValue("Route", "stops.y", 2f)
                .renameConstant("Mood", "value", "CROSS", "ANGRY")
                .dropType("Gone")
                .renameRelation("keeps", "guards")
                .dropRelation("hates")
                .renameLink("met", "knows")
                .dropLink("owes")
                .convert("Height", Height.class, fields -> new Height(fields.get("size.cm", int.class) / 100.0))
                .convert(
                        "Words",
                        Label.class,
                        fields -> new Label(fields.get("all", List.class) + " " + fields.find("no", int.class)));
        Entity gate = world.spawn();
        Entity entity = only(Scene.parse("""
                        {entities: [{name: 'it', edges: {keeps: 'gate', hates: 'x'}, links: {met: ['gate'], owes: ['x']},
                          components: {Shape: {place: {x: 1, y: 2}, colour: {r: 1}}, Mood: 'CROSS', Gone: {},
                            Height: {size: {cm: 250}}, Route: {stops: [{left: 1}]}, Words: {all: ['a', 1, {b: {c: 0.5}}]}}}]}""").withEntity("gate", gate).migratedBy(migrations));

        assertThat(world.componentsOf(entity).stream().<Object>map(type -> world.get(entity, type.type())))
                .containsExactly(
                        new Body(new Point(1, 2), 7),
                        new Height(2.5),
                        new Label("[a, 1, {b.c=0.5}] Optional.empty"),
                        Mood.ANGRY,
                        new Route(List.of(new Point(1, 2))));
        assertThat(world.edges(GUARDS).target(entity)).contains(gate);
        assertThat(world.links(KNOWS).has(gate, entity)).isTrue();
        assertRefused(
                () -> only(components("Height: {size: {cm: 2.5}}").migratedBy(migrations)),
                BAD_VALUE,
                "Height.size.cm:");
        assertRefused(() -> only(components("Height: {}").migratedBy(migrations)), BAD_VALUE, "'size.cm'");
        assertRefused(
                () -> only(components("Shape: {at: {x: 1, y: 1}}, Body: {}").migratedBy(migrations)),
                BAD_SCENE,
                "also stands for Body");
    }

    @Test
    void unknownNamesAreDroppedOnlyOnRequest() {
        Scene scene = components("Gone: {}, Mood: 'SAD', Point: {x: 1, y: 2, z: 3}");
        assertRefused(() -> only(scene), UNKNOWN_NAME, "Gone");
        Entity entity = only(scene.migratedBy(Migrations.none().dropUnknown()));
        assertThat(world.get(entity, Mood.class)).isEqualTo(Mood.CALM);
        assertThat(world.get(entity, Point.class)).isEqualTo(new Point(1, 2));
    }

    @Test
    void conversionThatCouldRunTwiceIsRefused() {
        var twice = Migrations.none()
                .convert("Label", Label.class, fields -> new Label(fields.get("text", String.class) + "!"));
        assertRefused(() -> only(components("Label: {text: 'a'}").migratedBy(twice)), BAD_VALUE, ".version(2)");
    }

    @Test
    void writerLosesNothingUnasked() {
        Entity door = world.spawn(),
                lever = world.spawn(new Lever(door)),
                guard = world.spawn(),
                friend = world.spawn();
        world.edges(GUARDS).relate(guard, door);
        world.links(KNOWS).add(door, friend);
        var writer = SceneWriter.of(world);
        for (Entity loose : List.of(lever, guard, friend)) {
            assertRefused(() -> writer.write(List.of(loose)), SceneError.LOOSE_END, door.toString());
        }
        assertRefused(() -> writer.write(List.of(lever, lever)), CoreError.INVALID_ARGUMENT, "twice");
        assertRefused(() -> writer.write(List.of(Entity.NONE)), CoreError.DEAD_ENTITY);
        assertRefused(
                () -> writer.write(List.of(world.spawn(new Skin(new Object())))), CoreError.NO_CODEC, "Skin.texture");

        String text = writer.naming(Map.of("door", door, "it", lever)).write(List.of(lever));
        assertThat(world.get(only(Scene.parse(text).withEntity("door", friend)), Lever.class))
                .isEqualTo(new Lever(friend));
    }

    @Test
    void handleThatACodecDoesNotRewriteIsRefused() {
        record Aimed(Aim aim) {}
        var rewriting = new AimCodec();
        world.define(Component.of(Aimed.class).withCodec(Aim.class, new Codec<>() {
            @Override
            public void write(Aim aim, DataOutput out) throws IOException {
                rewriting.write(aim, out);
            }

            @Override
            public Aim read(DataInput in) throws IOException {
                return rewriting.read(in);
            }
        }));
        Entity target = world.spawn(), archer = world.spawn(new Aimed(new Aim(target)));
        assertRefused(
                () -> SceneWriter.of(world).write(List.of(target, archer)),
                CoreError.SNAPSHOT_MISMATCH,
                "rewriteHandles");
        assertRefused(() -> only(components("Aimed: {aim: 'AAAA'}")), BAD_VALUE, "Aimed.aim:", "EOFException");
        assertRefused(() -> only(components("Aimed: {aim: 'AAAAAAAAAAAA'}")), BAD_VALUE, "1 bytes unread");
    }

    @Test
    void transientTypeIsNotWrittenButCanBeLoaded() {
        record Glow() {}
        world.define(Component.of(Glow.class).notSaved());
        Entity entity = only(components("Glow: {}, Mood: 'CALM'"));
        assertThat(world.has(entity, Glow.class)).isTrue();
        assertThat(SceneWriter.of(world).write(List.of(entity)))
                .contains("Mood")
                .doesNotContain("Glow");
    }

    @Test
    void hierarchyOfAnyDepthSurvives() {
        Entity leaf = world.spawn();
        for (int i = 0; i < 2000; i++) {
            leaf = world.spawn(Prefab.of().relate(Relation.PARENT, leaf));
        }
        String text = SceneWriter.of(world)
                .naming(Map.of("it", leaf))
                .write(world.select(Query.all()).entities());
        world.clear();
        assertThat(world.hierarchy().ancestors(only(Scene.parse(text)))).hasSize(2000);
    }

    private void assertIsTheRoom(Scene scene) {
        Map<String, Entity> named = scene.spawn(world);
        Entity room = Objects.requireNonNull(named.get("room")), troll = Objects.requireNonNull(named.get("troll"));
        List<Entity> children = world.hierarchy().children(room);
        assertThat(world.get(room, Body.class)).isEqualTo(new Body(new Point(0.1f, -2), 3));
        assertThat(world.get(children.get(0), Lever.class).door()).isEqualTo(children.get(1));
        assertThat(world.get(children.get(1), Label.class).text()).isEqualTo("Café");
        assertThat(world.edges(GUARDS).target(troll)).contains(children.get(1));
        assertThat(world.links(STANCE).find(troll, room)).contains(new Stance((byte) -1));
        assertThat(SceneWriter.of(world).naming(named).write(List.of(children.get(1), room, children.get(0), troll)))
                .isEqualTo(ROOM);
    }

    private Entity only(Scene scene) {
        return Objects.requireNonNull(scene.spawn(world).get("it"));
    }

    private static Scene components(String members) {
        return Scene.parse("{entities: [{name: 'it', components: {" + members + "}}]}");
    }

    private static void assertRefused(Runnable action, ErrorCode code, String... parts) {
        assertThatExceptionOfType(ColonnadeException.class)
                .isThrownBy(action::run)
                .satisfies(e -> {
                    assertThat(e.code()).as(e.getMessage()).isEqualTo(code);
                    List.of(parts).forEach(part -> assertThat(e.getMessage()).contains(part));
                });
    }
}
