package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random trees, spawned or copied in every way, against a list of their members. */
class PrefabProperties {
    record Id(int number) {}

    record Aim(long weight, Entity at) {}

    record Squad(String name, List<Entity> members) {}

    record Stunned(int turns) {}

    private static final Relation LIKES = Relation.of("likes");
    private static final Link<Aim> OWES = Link.of("owes", Aim.class);

    /** A member, with the numbers of those that it refers to. */
    private record Member(int parent, int aim, int likes, int squad, boolean stunned) {}

    @Property(tries = 120, seed = "19")
    void everyWayOfSpawningGivesTheMembersWithTheirOwnReferences(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        int size = random.nextInt(1, 9);
        List<Member> model = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            int likes = random.nextInt(-1, size);
            model.add(new Member(
                    i == 0 ? -1 : random.nextInt(i),
                    random.nextInt(-1, size),
                    likes == i ? -1 : likes,
                    random.nextInt(-1, size),
                    random.nextBoolean()));
        }
        try (var world = World.create()) {
            world.define(Component.of(Stunned.class).sparse());
            Entity outsider = world.spawn();
            Prefab prefab = prefabOf(model, 0, outsider);
            List<Entity> all = new ArrayList<>();
            for (int round = 0; round < 8; round++) {
                for (Entity root : spawn(world, prefab, all, random)) {
                    check(world, model, root, outsider);
                    all.add(root);
                }
                if (random.nextInt(3) == 0) {
                    world.despawn(all.remove(random.nextInt(all.size())));
                }
                assertThat(world.stats().entities()).isEqualTo(1 + size * all.size());
            }
            all.forEach(root -> check(world, model, root, outsider));
        }
    }

    private static List<Entity> spawn(World world, Prefab prefab, List<Entity> earlier, SplittableRandom random) {
        List<Entity> roots = new ArrayList<>();
        CommandBuffer commands = world.newCommandBuffer();
        Id root = new Id(0);
        switch (random.nextInt(earlier.isEmpty() ? 6 : 9)) {
            case 0 -> roots.add(world.spawn(prefab, root));
            case 1 -> roots.add(world.spawnNamed(prefab.with(root)).get("m0"));
            case 2 -> roots.addAll(world.spawnMany(3, prefab, _ -> root));
            case 3 -> roots.add(commands.spawn(prefab, root));
            case 4 -> {
                for (int i = 0; i < 9; i++) {
                    commands.spawnLater(roots::add, prefab, root);
                }
            }
            case 5 -> {
                record Egg() {}
                Subscription hook = world.hooks()
                        .onDespawn(Egg.class, (_, _) -> roots.addAll(world.spawnMany(2, prefab, _ -> root)));
                world.despawn(world.spawn(new Egg()));
                hook.unsubscribe();
            }
            case 6 -> roots.add(world.copy(earlier.getLast()));
            case 7 -> roots.add(commands.copy(earlier.getFirst()));
            default -> commands.copyLater(roots::add, earlier.getFirst());
        }
        commands.apply();
        assertThat(roots).isNotEmpty();
        return roots;
    }

    /** The root's id is wrong until a spawn overrides it. */
    private static Prefab prefabOf(List<Member> model, int number, Entity outsider) {
        Member member = model.get(number);
        IntFunction<Entity> ref = other -> other < 0 ? outsider : Prefab.ref("m" + other);
        Prefab prefab = Prefab.of(new Id(number == 0 ? -1 : number), new Aim(number, ref.apply(member.aim())))
                .with(new Squad("red", List.of(ref.apply(member.squad()), outsider)), new Stunned(number))
                .named("m" + number)
                .relate(LIKES, ref.apply(member.likes()))
                .link(OWES, ref.apply(member.likes()), new Aim(number, ref.apply(member.aim())));
        for (int child = number + 1; child < model.size(); child++) {
            if (model.get(child).parent() == number) {
                prefab = prefab.child(prefabOf(model, child, outsider));
            }
        }
        return member.stunned() ? prefab : prefab.without(Stunned.class);
    }

    private static void check(World world, List<Member> model, Entity root, Entity outsider) {
        Map<Integer, Entity> handles = new HashMap<>(Map.of(-1, outsider, 0, root));
        world.hierarchy()
                .descendants(root)
                .forEach(entity -> handles.put(world.get(entity, Id.class).number(), entity));
        assertThat(handles).hasSize(model.size() + 1);
        assertThat(world.get(root, Id.class)).isEqualTo(new Id(0));
        for (int number = 0; number < model.size(); number++) {
            Member member = model.get(number);
            Entity entity = handles.get(number);
            List<Entity> children = new ArrayList<>();
            for (int child = 0; child < model.size(); child++) {
                if (model.get(child).parent() == number) {
                    children.add(handles.get(child));
                }
            }
            assertThat(world.hierarchy().children(entity)).isEqualTo(children);
            assertThat(world.get(entity, Aim.class).weight()).isEqualTo(number);
            assertThat(world.get(entity, Aim.class).at()).isEqualTo(handles.get(member.aim()));
            assertThat(world.get(entity, Squad.class).members()).containsExactly(handles.get(member.squad()), outsider);
            assertThat(world.edges(LIKES).target(entity).orElseThrow()).isEqualTo(handles.get(member.likes()));
            assertThat(world.links(OWES).targets(entity)).containsExactly(handles.get(member.likes()));
            assertThat(world.links(OWES)
                            .find(entity, handles.getOrDefault(member.likes(), outsider))
                            .orElseThrow())
                    .isEqualTo(world.get(entity, Aim.class));
            assertThat(world.find(entity, Stunned.class).orElse(null))
                    .isEqualTo(member.stunned() ? new Stunned(number) : null);
        }
    }
}
