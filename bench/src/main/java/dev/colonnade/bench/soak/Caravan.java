package dev.colonnade.bench.soak;

import static dev.colonnade.bench.soak.Broken.require;
import static dev.colonnade.bench.soak.Broken.requireEqual;

import dev.colonnade.core.CommandBuffer;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Selection;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The soak's prefabs and observers. Carts, each with a driver and a horse, replace each other. */
final class Caravan {
    record Cart(Entity driver) {}

    record Load(int weight) {}

    /** An entity's load and its parent's, propagated. */
    record Burden(int weight) {}

    /** A copy of the load, which a hook keeps. */
    record Receipt(int weight) {}

    /** It expires. */
    record Dust(float seconds) {}

    /** A trigger. */
    record Alarm() {}

    private static final int MEMBERS = 3;
    private static final Link<Void> REINS = Link.of("reins").undirected();
    private static final Prefab CART = Prefab.of(new Cart(Prefab.ref("driver")), new Load(0), new Dust(0.01f))
            .child(Prefab.of(new Load(0)).named("driver"))
            .child(Prefab.of(new Load(0)).link(REINS, Prefab.ref("driver")));

    private final World world;
    private final Selection carts;
    private final int size;
    private final List<Entity> alarmed = new ArrayList<>();

    /** How many more links the hooks have seen come than go. */
    private int reins;

    Caravan(Colony colony) {
        this.world = colony.world;
        this.size = 4 + colony.population / 100;
        world.define(Component.of(Load.class).requires(new Burden(0), new Receipt(0)));
        world.define(Component.of(Dust.class).expiresAfter("seconds"));
        world.hooks().onSet(Load.class, (entity, load) -> world.set(entity, new Receipt(load.weight())));
        world.hooks().on(Alarm.class, (entity, _) -> alarmed.add(entity));
        world.hooks().onLink(REINS, (_, _) -> reins++);
        world.hooks().onUnlink(REINS, (_, _) -> reins--);
        colony.schedule
                .system("weigh")
                .propagate(
                        Relation.PARENT,
                        Burden.class,
                        Load.class,
                        load -> new Burden(load.weight()),
                        (parent, load) -> new Burden(parent.weight() + load.weight()));
        world.spawnMany(size, CART);
        this.carts = world.select(Query.all().with(Cart.class));
    }

    /** Returns how many entities it adds to the world. */
    int entities() {
        return MEMBERS * size;
    }

    /** Replaces some carts in each way to spawn one, and reloads another. */
    void change(SplittableRandom random) {
        int each = 1 + size / 100;
        List<Entity> old = carts.shuffled(random.nextLong()).entities();
        Entity kept = old.getLast();
        Entity driver = world.get(kept, Cart.class).driver();
        world.set(kept, new Load(random.nextInt(1000)));
        world.set(driver, new Load(random.nextInt(1000)));
        alarmed.clear();
        world.trigger(driver, new Alarm(), Relation.PARENT);
        requireEqual(alarmed, List.of(driver, kept), "path", "a trigger");
        requireEqual(world.select(Query.all().related(Relation.PARENT, kept)).count(), MEMBERS - 1, "team", kept);

        old.subList(0, 3 * each).forEach(world::despawn);
        world.spawnMany(each, CART);
        CommandBuffer commands = world.newCommandBuffer();
        for (int i = 0; i < each; i++) {
            world.copy(kept);
            commands.spawn(CART);
        }
        commands.apply();
    }

    void audit() {
        requireEqual(carts.count(), size, "size", "the caravan");
        requireEqual(reins, size, "links", "the hooks");
        carts.forEach(Cart.class, Load.class, (entity, cart, load) -> {
            Entity driver = cart.driver();
            int own = world.get(driver, Load.class).weight();
            requireEqual(world.get(driver, Receipt.class).weight(), own, "receipt", driver);
            requireEqual(world.get(driver, Burden.class).weight(), own + load.weight(), "burden", driver);
            requireEqual(
                    world.links(REINS).targets(driver),
                    world.hierarchy().children(entity).subList(1, MEMBERS - 1),
                    "horses",
                    driver);
            require(!world.has(entity, Dust.class), "dust has not expired");
        });
    }
}
