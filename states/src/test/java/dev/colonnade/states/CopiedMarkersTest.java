package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import org.junit.jupiter.api.Test;

class CopiedMarkersTest extends Fixture {
    enum Room {
        CAVE,
        HALL
    }

    private static final StateMachine<Room> ROOM = StateMachine.of(Room.class);

    @Test
    void copiesLeaveWithTheStateOfTheirOriginals() {
        States rooms = States.install(schedule, ROOM);
        Entity hero = world.spawn();
        Entity torch = world.spawn();
        Entity slime = world.spawn();
        world.hierarchy().attach(torch, hero);
        rooms.despawnOnExit(torch, ROOM, Room.CAVE);
        rooms.despawnOnExit(slime, ROOM, Room.CAVE);
        Entity twin = world.copy(hero);
        schedule.system("split").run(frame -> frame.commands().copy(slime));
        schedule.step(1);
        assertThat(world.select(Query.all()).count()).isEqualTo(6);

        rooms.request(ROOM, Room.HALL);
        schedule.step(1);
        assertThat(world.select(Query.all()).entities()).containsExactlyInAnyOrder(hero, twin);
    }
}
