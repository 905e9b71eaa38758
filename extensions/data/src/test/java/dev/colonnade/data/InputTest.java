package dev.colonnade.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.core.Issue;
import dev.colonnade.core.Link;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
    enum Health {
        SUSCEPTIBLE,
        VERY_ILL
    }

    record Position(float x, float y) {}

    record Age(int years) {
        Age {
            if (years < 0) {
                throw new IllegalArgumentException("too young");
            }
        }
    }

    record Person(Position position, Health health, Age age) implements Bundle {}

    record Id(String id) {}

    record Weight(double weight) {}

    record Spouse(Entity spouse) {}

    private static final String HEADER = "x,y,health,age\n";
    private static final List<Person> PEOPLE = List.of(
            new Person(new Position(1.5f, 2), Health.SUSCEPTIBLE, new Age(30)),
            new Person(new Position(-0.1f, 4.125f), Health.VERY_ILL, new Age(1000)));
    private static final Field ID = Component.of(Id.class).field("id");

    private final World world = World.create();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        world.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFx;y;health;age\r\n1,5;2;SUSCEPTIBLE;30\r\n-0,1;4,1250;VERY_ILL;1000\r\n",
                "\n \n,,,\nx,y,health,age\n\n1.5,2,SUSCEPTIBLE,30\n,,,\n  \n-0.1,4.125,VERY_ILL,1000\n\n",
                "Height\tAGE\t Position X \tY\tHealth\r1\t30.0\t 1.5\t2e0\t susceptible \r2\t1e+03\t−0.1\t4.125\tVery ill",
                "\"\",\"x\",\"y\",\"health\",\"age\",\n\"0\",\"1.5\",\"2\",\"SUSCEPTIBLE\",\"30\",\n\"1\",\"-0.1\",\"4.125\",\"VERY_ILL\",\"1000\",\n"
            })
    void aFileAsPeopleSaveItGivesTheSameWorld(String text) throws IOException {
        assertThat(people(csv(text))).isEqualTo(PEOPLE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1,2,SUSCEPTIBLE,30.5        | Row 2 .* column 'age': '30.5' is no int
            1,2,SUSCEPTIBLE,3000000000  | column 'age': '3000000000'
            1,,SUSCEPTIBLE,30           | column 'y': an empty cell
            1,2,,30                     | column 'health': an empty cell is none of
            16777217,2,SUSCEPTIBLE,30   | column 'x': '16777217' has more digits
            1e400,2,SUSCEPTIBLE,30      | column 'x': '1e400'
            1e-400,2,SUSCEPTIBLE,30     | column 'x': '1e-400'
            1,2,SUSCEPTIBLE,-4          | Row 2 .* age = '-4'.*too young
            1,2,SUSCEPTIBLE,200         | Row 2 .* age = '200'.*too old
            1,5,2,SUSCEPTIBLE,30        | Line 3 .* more cells
            1,2                         | Line 3 .* fewer cells
            "1,2,SUSCEPTIBLE,30         | Line 3 .* quote
            """)
    void aBadRowRefusesTheWholeFileAndIsNamed(String row, String message) throws IOException {
        world.define(Component.of(Age.class)
                .validatedBy(age -> age.years() < 150 ? List.of() : List.of(new Issue("years", "too old"))));
        world.spawn(PEOPLE.getFirst());
        long before = Snapshot.hash(world);
        var input = csv(HEADER + "1,2,VERY_ILL,3\n" + row + "\n1,2,VERY_ILL,3\n");
        assertThatThrownBy(() -> people(input))
                .isInstanceOf(ColonnadeException.class)
                .hasMessageFindingMatch(message);
        assertThat(Snapshot.hash(world)).isEqualTo(before);
    }

    @Test
    void aFaultFarDownIsFoundPastCellsOfManyLines() throws IOException {
        var input = csv("id,weight\n" + "\"a\nb\",1\n".repeat(30_000) + "c,9007199254740993\n");
        assertThatThrownBy(() -> input.spawn(world, Id.class, Weight.class))
                .hasMessageContainingAll("Row 30001", "9007199254740993");
        assertThat(world.stats().entities()).isZero();
        assertThat(input.rounding().read(Weight.class)).hasSize(30_001).endsWith(new Weight(0x1p53));
    }

    @Test
    void delimitersMayBeFollowedBySpaces() throws IOException {
        assertThat(csv("n, id\r\n1, b\r\n1, Zoë\r\n").read(Id.class)).containsExactly(new Id("b"), new Id("Zoë"));
    }

    @Test
    void aTitleIsNamedAndCanBeSkipped() throws IOException {
        String title = "Town, 2020\r\n\r\nmade;in;May\r\nx;y;health;age\r\n1,5;2,0;SUSCEPTIBLE;30\r\n";
        var input = csv(title + "-0,1;4,125;VERY_ILL;1000\r\n").decimalMark(',');
        assertThatThrownBy(() -> people(input)).hasMessageContainingAll("Town", "titles", "skipLines");
        assertThat(people(input.skipLines(3))).isEqualTo(PEOPLE);
        assertThatThrownBy(() -> people(csv(title + "1;2\r\n").skipLines(3))).hasMessageContaining("Line 6");
    }

    @Test
    void aDecimalCommaBetweenOtherDelimitersIsNamedAndCanBeGiven() throws IOException {
        var input = csv("x\ty\n1,5\t4,125\n");
        assertThatThrownBy(() -> input.read(Position.class)).hasMessageContainingAll("'1,5'", "decimal mark");
        assertThat(input.decimalMark(',').read(Position.class)).containsExactly(new Position(1.5f, 4.125f));
    }

    @Test
    void aRowThatLacksAComponentIsLoadedWithoutItAndTheOthersAreChecked() throws IOException {
        world.define(Component.of(Age.class)
                .requires(new Weight(1))
                .validatedBy(age -> age.years() < 150 ? List.of() : List.of(new Issue("years", "too old"))));
        String rows = "age,weight,has_age,has_weight\n,2,false,true\n30,,true,false\n";
        long before = Snapshot.hash(world);
        for (var bad : Map.of("200,1,true,true", "too old", ",1,true,true", "empty", "1,1,,true", "has_age")
                .entrySet()) {
            assertThatThrownBy(() -> csv(rows + bad.getKey()).spawn(world, Age.class, Weight.class))
                    .hasMessageContainingAll("Row 3", bad.getValue());
        }
        assertThat(Snapshot.hash(world)).isEqualTo(before);
        assertThatThrownBy(() -> csv(rows).read(Weight.class)).hasMessageContainingAll("Row 2", "has no Weight");
        assertThat(csv(rows).spawn(world, Age.class, Weight.class))
                .map(entity -> world.find(entity, Age.class) + " " + world.find(entity, Weight.class))
                .containsExactly(
                        "Optional.empty Optional[Weight[weight=2.0]]", "Optional[Age[years=30]] Optional.empty");
    }

    @Test
    void mixedLineEndsAreNamed() throws IOException {
        var input = csv("n,id\r\n" + "1,a\r\n".repeat(5000) + "1,b\n1,c\r\n");
        assertThatThrownBy(() -> input.read(Id.class)).hasMessageContaining("mixes kinds of line end");
    }

    @Test
    void aParquetFileThatIsDamagedFarDownIsRefused() throws IOException {
        Path file = folder.resolve("a.parquet");
        try (var sql = Sql.over(world)) {
            sql.write(file, "SELECT range::DOUBLE AS weight FROM range(3000000)");
        }
        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, bytes.length - 700_000, bytes.length - 100_000, (byte) -1);
        Files.write(file, bytes);
        assertThatThrownBy(() -> Input.of(file).spawn(world, Weight.class)).hasMessageContaining("cannot be read");
        assertThat(world.stats().entities()).isZero();
    }

    @Test
    void anAmbiguousNumberNeedsTheDecimalMark() throws IOException {
        var input = csv("x;y\n1.234;2\n");
        assertThatThrownBy(() -> input.read(Position.class)).hasMessageContainingAll("'1.234'", "ambiguous");
        assertThat(input.decimalMark('.').read(Position.class)).containsExactly(new Position(1.234f, 2));
    }

    @Test
    void anotherEncodingIsNamedAndCanBeGiven() throws IOException {
        var input = Input.of(Files.writeString(folder.resolve("a.csv"), "id,n\nZoë,1\n", StandardCharsets.ISO_8859_1));
        assertThatThrownBy(() -> input.read(Id.class)).hasMessageContaining("UTF-8");
        var wide = Input.of(
                Files.writeString(folder.resolve("b.csv"), "\uFEFFid,n\r\nZoë,1\r\n", StandardCharsets.UTF_16LE));
        assertThatThrownBy(() -> wide.read(Id.class)).hasMessageContaining("UTF-8");
        assertThat(wide.encoding(StandardCharsets.UTF_16LE).read(Id.class)).containsExactly(new Id("Zoë"));
        assertThat(input.encoding(StandardCharsets.ISO_8859_1).read(Id.class)).containsExactly(new Id("Zoë"));
    }

    @Test
    void aColumnThatIsMissingOrRepeatedIsNamedAndCanBeMapped() throws IOException {
        var input = csv("x,x,Länge,Breite\n1,2,3,4\n");
        assertThatThrownBy(() -> input.read(Position.class))
                .hasMessageContainingAll("Position.x matches the columns [x, x]", "no column for Position.y");
        assertThat(input.map("länge", "x").map("Breite", "Position.y").read(Position.class))
                .containsExactly(new Position(3, 4));
    }

    @Test
    void aLineMayHaveTwoMillionBytes() throws IOException {
        String longest = "x,y,z\n1,2," + "a".repeat(2_000_000 - "1,2,\n".length());
        assertThat(csv(longest + "\n").read(Position.class)).containsExactly(new Position(1, 2));
        assertThatThrownBy(() -> csv(longest + "a\n").read(Position.class))
                .hasMessageContaining("a line of over 2,000,000 bytes")
                .hasMessageNotContaining("aaa");
    }

    @Test
    void linesOfSpacesMayLackAHundredThousandCells() throws IOException {
        String start =
                "x,y" + ",z".repeat(99) + "\n" + ("1" + ",2".repeat(100) + "\n").repeat(2100) + " \n".repeat(1000);
        assertThat(csv(start).read(Position.class)).hasSize(2100);
        assertThatThrownBy(() -> csv(start + " \n").read(Position.class)).hasMessageContaining("over 100000");
    }

    @Test
    void aJdbcResultIsConvertedByTheSameRules() throws SQLException {
        try (var connection = DriverManager.getConnection("jdbc:duckdb:");
                var statement = connection.createStatement()) {
            var result = statement.executeQuery(
                    "FROM (VALUES (1.5::DOUBLE, 2::DECIMAL(9, 3), 'susceptible', 30), (-0.1, 4.125, 'very_ill', 1000)) t(X, Y, health, age)");
            assertThat(people(Input.of(result))).isEqualTo(PEOPLE);
        }
    }

    @Test
    void anEdgeListLinksEntitiesByTheirIds() throws IOException {
        var friends = Link.of("friends", Weight.class).undirected();
        Entity ada = world.spawn(new Id("ada"));
        Entity ben = world.spawn(new Id("ben"));
        for (var bad : Map.of(
                        "ben,cy,1",
                        "column 'to': 'cy' is the Id.id of no entity",
                        "ben,ben,1",
                        "itself",
                        "ben,ada,2",
                        "same pair")
                .entrySet()) {
            var input = csv("source,to,weight\nada,ben,1\n" + bad.getKey())
                    .map("to", "target")
                    .identifiedBy(ID);
            assertThatThrownBy(() -> input.link(world, friends)).hasMessageContainingAll("Row 2", bad.getValue());
        }
        assertThat(world.links(friends).size()).isZero();
        csv("Source,Target,Weight\nada,ben,0.5\nben,ada,0.5\n").identifiedBy(ID).link(world, friends);
        assertThat(world.links(friends).find(ben, ada)).contains(new Weight(0.5));
    }

    @Test
    void anEntityFieldIsNeverTakenForAHandleUnasked() throws IOException {
        Entity ada = world.spawn(new Id("ada"));
        var input = csv("id,spouse\nben,ada\ncy,\n");
        assertThatThrownBy(() -> input.spawn(world, Spouse.class)).hasMessageContaining("identifiedBy");
        assertThat(input.identifiedBy(ID).spawn(world, Spouse.class))
                .map(each -> world.get(each, Spouse.class).spouse())
                .containsExactly(ada, Entity.NONE);
    }

    private Input csv(String text) throws IOException {
        return Input.of(Files.writeString(folder.resolve("people.csv"), text));
    }

    private List<Person> people(Input input) {
        return input.spawn(world, Person.class).stream()
                .map(entity -> world.get(entity, Person.class))
                .toList();
    }
}
