package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Lattice;
import dev.colonnade.core.Link;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.scheduler.Plugin;
import org.junit.jupiter.api.Test;

/** Plugins with grids, lattices, links and required types. */
class PluginPartsTest extends Fixture {
    record Place(float x, float y) {}

    record Square(int x, int y) {}

    record Sea(Lattice lattice) {}

    record Bond(int strength) {}

    @Test
    void gridsAndLatticesGoWithTheirPlugin() {
        world.shrink();
        long before = world.stats().offHeapBytes();
        schedule.install(_ -> {
            world.define(Place.class, Square.class);
            grid().rebuild(world.select(Query.all()));
            Component<Square> square = Component.of(Square.class);
            Lattice.builder(world)
                    .axis(500)
                    .axis(500)
                    .agents(square.intField("x"), square.intField("y"))
                    .build(Sea.class, Sea::new);
        });
        schedule.plugins().uninstall(Plugin.class);
        world.shrink();
        assertThat(world.stats().offHeapBytes()).isEqualTo(before);
        assertThat(world.descriptors()).noneMatch(type -> type.type().getEnclosingClass() == PluginPartsTest.class);
    }

    @Test
    void linksGoWithTheRecordThatThePluginDefined() {
        Link<Bond> bonds = Link.of("bonds", Bond.class);
        schedule.install(_ -> {
            world.define(Bond.class, bonds);
            world.hooks().onUnlink(bonds, (_, _) -> log.add("cut"));
        });
        world.links(bonds).set(world.spawn(), world.spawn(), new Bond(1));
        schedule.plugins().uninstall(Plugin.class);
        assertThat(log).containsExactly("cut");
        assertThat(world.linkTypes()).isEmpty();
        assertThat(world.component("Bond")).isEmpty();
    }

    @Test
    void aTypeThatTheHostRequiresKeepsItsDefinition() {
        schedule.install(_ -> world.define(Component.of(Bond.class).named("tie")));
        world.define(Component.of(Square.class).requires(new Bond(1)));
        schedule.plugins().uninstall(Plugin.class);
        Entity entity = world.spawn(new Square(0, 0));
        assertThat(world.componentsOf(entity)).extracting(Component::name).containsExactly("Square", "tie");
    }

    @Test
    void stepAndRewindHooksEndWithTheirPlugin() {
        schedule.install(_ -> {
            schedule.onStepEnd(_ -> log.add("step"));
            world.hooks().onRewind(() -> log.add("rewind"));
        });
        Runnable both = () -> {
            schedule.step(1);
            Snapshot.of(world).restore(world);
        };
        both.run();
        schedule.plugins().uninstall(Plugin.class);
        both.run();
        assertThat(log).containsExactly("step", "rewind");
    }

    @Test
    void aPluginThatIsInstalledInAFrameKeepsItsGridCurrent() {
        Plugin space = _ -> {
            schedule.keepCurrent(grid());
            schedule.system("count")
                    .concurrent()
                    .readsResource(Grid.class)
                    .run(frame -> log.add("size " + frame.resource(Grid.class).size()));
        };
        schedule.system("load").run(frame -> frame.commands().run(_ -> schedule.install(space)));
        schedule.step(1);
        world.spawn(new Place(1, 1));
        schedule.step(1);
        assertThat(log).containsExactly("size 1");

        schedule.system("again")
                .run(frame -> frame.commands()
                        .run(_ -> schedule.keepCurrent(world.resources().get(Grid.class))));
        assertThatThrownBy(() -> schedule.step(1)).hasMessageContaining("that systems already declare");
    }

    @Test
    void aComponentHookCannotInstallAPluginWhoseSpawnsWouldComeLater() {
        world.hooks().onAdd(Bond.class, (_, _) -> schedule.install(_ -> world.spawn(new Square(0, 0))));
        assertThatThrownBy(() -> world.spawn(new Bond(1))).hasMessageContaining("A hook tried to install a plugin");
        assertThat(schedule.plugins().installed()).isEmpty();
    }

    private Grid grid() {
        Component<Place> place = Component.of(Place.class);
        return Grid.builder(world)
                .axis(place.floatField("x"), 0, 500)
                .axis(place.floatField("y"), 0, 500)
                .cellSize(1)
                .build();
    }
}
