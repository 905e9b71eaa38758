package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Arrays, lists and codecs in snapshots, imports and the hash. */
@SuppressWarnings("ArrayRecordComponent") // Arrays in components are the subject.
class SavedReferencesTest {
    enum Metal {
        IRON,
        GOLD
    }

    record Size(short width, double height) {}

    record Item(@Nullable String name, Metal metal, Entity maker, Size size, List<Entity> owners) {}

    record Primitives(
            boolean[] flags,
            byte[] bytes,
            short[] shorts,
            char[] chars,
            int[] ints,
            long[] longs,
            float[] floats,
            double[] doubles) {}

    record Bag(
            List<Item> items,
            Entity[] friends,
            List<@Nullable String> notes,
            int[][] grid,
            List<Integer> counts,
            long @Nullable [] absent) {}

    record Weights(float[] each, List<Double> more) {}

    static final class Squad {
        final Map<String, Entity> members = new TreeMap<>();
    }

    record Team(Squad squad) {}

    static class SquadCodec implements Codec<Squad> {
        @Override
        public void write(Squad squad, DataOutput out) throws IOException {
            out.writeInt(squad.members.size());
            for (var member : squad.members.entrySet()) {
                out.writeUTF(member.getKey());
                out.writeLong(member.getValue().toLong());
            }
        }

        @Override
        public Squad read(DataInput in) throws IOException {
            Squad squad = new Squad();
            for (int left = in.readInt(); left > 0; left--) {
                squad.members.put(in.readUTF(), Entity.fromLong(in.readLong()));
            }
            return squad;
        }
    }

    /** Rewrites in place, and forgets the member named "spy". */
    static final class RewritingCodec extends SquadCodec {
        @Override
        public Squad rewriteHandles(Squad squad, UnaryOperator<Entity> replacement) {
            squad.members.replaceAll((name, member) -> name.equals("spy") ? member : replacement.apply(member));
            return squad;
        }
    }

    @AutoClose
    private final World source = World.create();

    @AutoClose
    private final World target = World.create();

    @Test
    void everyPrimitiveArrayComesBackWithoutACodec() {
        Primitives arrays = new Primitives(
                new boolean[] {true, false},
                new byte[] {-1},
                new short[] {-2, 3},
                "é".toCharArray(),
                IntStream.range(-5, 200_000).toArray(),
                new long[] {Long.MIN_VALUE},
                new float[] {-0f},
                new double[0]);
        Entity entity = source.spawn(arrays);
        source.resources().set(new String[] {"a", "b"});
        target.define(Primitives.class, Resource.of(String[].class));
        Snapshots.detached(source).restore(target);

        Primitives loaded = target.get(entity, Primitives.class);
        assertThat(Arrays.mismatch(loaded.ints(), arrays.ints())).isEqualTo(-1);
        assertThat(loaded).usingRecursiveComparison().ignoringFields("ints").isEqualTo(arrays);
        assertThat(target.resources().get(String[].class)).containsExactly("a", "b");
    }

    @Test
    void listsOfRecordsComeBackWithoutACodec() {
        Entity smith = source.spawn();
        Entity hero = source.spawn(bag(smith, smith));
        target.define(Bag.class);
        Snapshots.detached(source).restore(target);

        assertThat(target.get(hero, Bag.class)).usingRecursiveComparison().isEqualTo(bag(smith, smith));
        assertThat(Snapshot.hash(target)).isEqualTo(Snapshot.hash(source));
        assertThat(Snapshot.of(source).contents().components().getFirst().fields())
                .containsEntry("grid", "list[value=int[]]")
                .containsEntry("friends", "list[value=entity]");
    }

    @Test
    void importRewritesHandlesAtEveryDepthAndLeavesTheOriginal() {
        Entity outsider = source.spawn();
        Entity smith = source.spawn();
        Entity hero = source.spawn(bag(smith, outsider));
        target.spawnMany(10, Metal.class, _ -> Metal.IRON);

        List<Entity> some = Snapshot.of(source, List.of(hero, smith)).importInto(target);
        List<Entity> all = Snapshot.of(source).importInto(target);

        assertThat(target.get(some.get(0), Bag.class))
                .usingRecursiveComparison()
                .isEqualTo(bag(some.get(1), Entity.NONE));
        assertThat(target.get(all.get(2), Bag.class)).usingRecursiveComparison().isEqualTo(bag(all.get(1), all.get(0)));
        assertThat(source.get(hero, Bag.class)).usingRecursiveComparison().isEqualTo(bag(smith, outsider));
    }

    @Test
    void codecRewritesItsHandlesOnACopy() {
        source.define(Component.of(Team.class).withCodec(Squad.class, new RewritingCodec()));
        Entity outsider = source.spawn();
        Entity scout = source.spawn();
        Entity leader = source.spawn(team(Map.of("scout", scout, "guest", outsider)));

        List<Entity> copies = Snapshot.of(source, List.of(scout, leader)).importInto(source);

        assertThat(source.get(copies.get(1), Team.class).squad().members)
                .isEqualTo(Map.of("scout", copies.get(0), "guest", Entity.NONE));
        assertThat(source.get(leader, Team.class).squad().members).isEqualTo(Map.of("scout", scout, "guest", outsider));
    }

    @Test
    void importThatWouldKeepAForeignHandleIsRefused() {
        source.define(Component.of(Team.class).withCodec(Squad.class, new SquadCodec()));
        Entity scout = source.spawn();
        Entity idle = source.spawn(team(Map.of("nobody", Entity.NONE)));
        Entity leader = source.spawn(team(Map.of("scout", scout)));

        assertRefused(
                CoreError.SNAPSHOT_MISMATCH,
                () -> Snapshot.of(source, List.of(scout, leader)),
                "Team.squad holds " + scout,
                "rewriteHandles");
        assertRefused(
                CoreError.SNAPSHOT_MISMATCH, () -> Snapshot.of(source).importInto(target), "Team.squad holds " + scout);
        assertThat(target.stats().entities()).isZero();
        assertThat(Snapshot.of(source, List.of(idle)).importInto(target)).hasSize(1);
    }

    @Test
    void handleThatACodecOverlooksIsRefusedEvenIfItEqualsANewOne() {
        source.define(Component.of(Team.class).withCodec(Squad.class, new RewritingCodec()));
        Entity scout = source.spawn();
        source.spawn(team(Map.of("scout", scout, "spy", scout)));

        assertRefused(
                CoreError.SNAPSHOT_MISMATCH, () -> Snapshot.of(source).importInto(target), "Team.squad holds " + scout);
    }

    @Test
    void selectionOfFormatVersionOneCannotSayWhomItsCodecsMeant() {
        target.define(Component.of(Team.class).withCodec(Squad.class, new RewritingCodec()));
        // One entity, whose squad's only member has a handle of the world that it was saved from.
        byte[] file = new HandMadeFile(1)
                .flag(false)
                .ints(0, 0, 1, 1)
                .name("Team")
                .flag(false)
                .ints(1, 1)
                .name("squad")
                .bytes(11)
                .ints(0, 0)
                .endPart()
                .ints(1, 1, 1, 1, 0, 1, 0, 14)
                .bytes(0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0)
                .ints(0)
                .finish();

        assertRefused(
                CoreError.SNAPSHOT_MISMATCH,
                () -> Snapshots.parse(file).importInto(target),
                "format version 1",
                "Save the selection again");
    }

    @Test
    void versionOneFileOpensThoughAnEmptyArchetypeNamesAnArrayThatHadNoCodec() {
        target.define(Weights.class);
        byte[] file = new HandMadeFile(1)
                .flag(true)
                .ints(0, 0, 0, 1)
                .name("Weights")
                .flag(false)
                .ints(0, 2)
                .name("each")
                .bytes(11)
                .name("more")
                .bytes(11)
                .ints(0, 0)
                .endPart()
                .ints(0, 1, 1, 0, 0, 0)
                .finish();

        Snapshots.parse(file).restore(target);

        assertThat(target.stats().archetypes()).isOne();
    }

    @Test
    void elementsAreMigratedLikeComponents() {
        enum Alloy {
            BRONZE,
            AURUM
        }
        record Ware(Alloy metal, @Nullable String title, int price, Entity maker) {}
        record Sack(List<Ware> wares, long[][] grid, Double[] counts, List<String> tags) {}
        Entity hero = source.spawn(bag(Entity.NONE, Entity.NONE));
        Entity other = source.spawn(bag(hero, hero));
        target.define(Component.of(Sack.class).named("Bag"));
        Migrations renamed = Migrations.none()
                .renameField("Bag", "items", "wares")
                .renameField("Bag", "items.name", "wares.title")
                .dropField("Bag", "items.size")
                .dropField("Bag", "friends")
                .dropField("Bag", "notes")
                .dropField("Bag", "absent")
                .defaultValue("Bag", "wares.price", 3)
                .defaultValue("Bag", "tags", new ArrayList<>(List.of("old")));
        Snapshot saved = Snapshots.detached(source);
        assertRefused(
                CoreError.SNAPSHOT_MISMATCH, () -> saved.migratedBy(renamed).restore(target), "Bag.wares.owners");
        Migrations dropped = renamed.dropField("Bag", "items.owners");
        assertRefused(
                CoreError.SNAPSHOT_MISMATCH,
                () -> saved.migratedBy(dropped).restore(target),
                "Bag.wares.metal is GOLD");

        saved.migratedBy(dropped.renameConstant("Bag", "wares.metal", "GOLD", "AURUM"))
                .restore(target);

        Sack sack = target.get(other, Sack.class);
        assertThat(sack.wares()).containsExactly(new Ware(Alloy.AURUM, "ring", 3, hero));
        assertThat(sack.grid()).isDeepEqualTo(new long[][] {{1, 2}, {}});
        assertThat(sack.counts()).containsExactly(7.0);
        assertThat(sack.tags())
                .containsExactly("old")
                .isNotSameAs(target.get(hero, Sack.class).tags());
    }

    @Test
    void conversionSeesListsAsValuesAndMaps() {
        record Summary(String text) {}
        Entity hero = source.spawn(bag(Entity.NONE, Entity.NONE));
        Snapshots.detached(source)
                .migratedBy(Migrations.none().convert("Bag", Summary.class, fields -> {
                    Map<?, ?> item = (Map<?, ?>) fields.get("items", List.class).getFirst();
                    return new Summary(
                            item.get("metal") + " " + item.get("size.width") + " " + fields.get("notes", List.class));
                }))
                .restore(target);

        assertThat(target.get(hero, Summary.class).text()).isEqualTo("GOLD 2 [note, null]");
    }

    @Test
    void constructorOfAnElementChecksWhatIsLoaded() {
        record Raw(int points) {}
        record Before(List<Raw> all) {}
        record After(List<SampleWorld.Health> all) {}
        Entity bad = source.spawn(new Before(List.of(new Raw(-1))));
        target.define(Component.of(After.class).named("Before"));

        assertRefused(
                CoreError.INVALID_VALUE,
                () -> Snapshots.detached(source).restore(target),
                "Before.all of " + bad,
                "points is negative");
    }

    @Test
    void listThatCannotBeStoredIsRefusedByName() {
        record Tree(List<Tree> branches) {}
        record Times(List<Duration> laps) {}
        Entity tree = source.spawn(new Tree(List.of()));
        target.spawn(new Times(List.of()));
        assertRefused(CoreError.NO_CODEC, () -> Snapshot.of(source), "Tree.branches", "withCodec(List.class");
        assertRefused(CoreError.NO_CODEC, () -> Snapshot.of(target), "Times.laps", "List<java.time.Duration>");

        try (var world = World.create()) {
            world.define(Component.of(Times.class).withCodec(Duration.class, SampleWorld.DURATIONS));
            world.spawn(new Times(List.of(Duration.ofSeconds(3))));
            Snapshot.of(world).restore(world);
            assertThat(world.get(tree, Times.class).laps()).containsExactly(Duration.ofSeconds(3));
        }
    }

    @Test
    void hashSeesInsideArraysAndListsWithAllNansAlike() {
        Weights weights = new Weights(new float[] {Float.NaN}, new ArrayList<>(List.of(Double.NaN)));
        source.spawn(weights);
        target.spawn(
                new Weights(new float[] {Float.intBitsToFloat(0xFFC0_0123)}, List.of(Double.longBitsToDouble(-1))));
        assertThat(Snapshot.hash(source)).isEqualTo(Snapshot.hash(target));

        weights.each()[0] = 1;
        long changed = Snapshot.hash(source);
        weights.more().add(1.0);
        assertThat(List.of(Snapshot.hash(target), changed, Snapshot.hash(source)))
                .doesNotHaveDuplicates();
    }

    @Test
    void damageAnywhereInAListIsRefusedOrLoads() {
        source.spawn(bag(source.spawn(), Entity.NONE));
        target.define(Bag.class);
        byte[] sound = Snapshots.bytes(source);
        Set<ErrorCode> refusals = new HashSet<>();
        for (int at = Snapshots.HEADER_BYTES; at < sound.length; at++) {
            for (int value : new int[] {sound[at] + 1, 0x7F}) {
                byte[] damaged = sound.clone();
                damaged[at] = (byte) value;
                Snapshots.repairChecksums(damaged);
                try {
                    Snapshots.parse(damaged)
                            .migratedBy(Migrations.none().dropUnknown())
                            .restore(target);
                } catch (ColonnadeException e) {
                    refusals.add(e.code());
                    continue;
                }
                Snapshot.of(target).restore(target);
            }
        }
        assertThat(refusals).containsExactlyInAnyOrder(CoreError.DAMAGED_SNAPSHOT, CoreError.SNAPSHOT_MISMATCH);
    }

    private static Bag bag(Entity maker, Entity owner) {
        return new Bag(
                List.of(new Item("ring", Metal.GOLD, maker, new Size((short) 2, 0.5), List.of(owner, maker))),
                new Entity[] {maker, owner},
                Arrays.asList("note", null),
                new int[][] {{1, 2}, {}},
                List.of(7),
                null);
    }

    private static Team team(Map<String, Entity> members) {
        Squad squad = new Squad();
        squad.members.putAll(members);
        return new Team(squad);
    }
}
