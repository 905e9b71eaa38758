package dev.colonnade.examples.epidemic;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.data.Measure;
import dev.colonnade.data.Recording;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.States;
import dev.colonnade.states.Transition;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The world and its schedule. A frame is a day. */
final class Epidemic implements AutoCloseable {
    /** The numbers at the end of a day, and the policy during it. */
    record Day(long number, Census census, Lockdown.Policy policy) {}

    record Agent(Position position, Health health) implements Bundle {}

    private final Arena arena = Arena.ofShared();
    private final World world;
    private final Schedule schedule;
    private final States states;
    private @Nullable Checkpoint beforeLockdown;

    /** Starts with agents in random places. */
    Epidemic(Scenario scenario, int threads) {
        this(Population.random(scenario), scenario, threads);
    }

    /** Takes over a world that holds the scenario's agents. */
    Epidemic(World world, Scenario scenario, int threads) {
        this.world = world;
        schedule = Schedule.builder(world).threads(threads).build();
        states = States.install(schedule, Lockdown.POLICY);
        if (scenario.mixed()) {
            Contacts.amongEveryone(schedule, scenario, arena);
        } else {
            Contacts.amongNeighbours(schedule, scenario);
            Lockdown.add(schedule, states, scenario);
        }
        // Last stage first, so that an agent spends at least a day in each.
        progress("recover", Health.RECOVERY, Scenario.DAYS_INFECTIOUS);
        progress("fall ill", Health.ONSET, Scenario.DAYS_EXPOSED);
        schedule.system("infect")
                .readsEvents(Contacts.Contact.class)
                .run(frame -> frame.events(Contacts.Contact.class)
                        .forEach(contact -> Health.INFECTION.apply(frame, contact.target())));
        schedule.system("count")
                .reduces(Census.TOTAL)
                .columns(Query.all().read(Health.class), (rows, frame) -> frame.reduce(Census.TOTAL, Census.of(rows)));
    }

    Day nextDay() {
        if (beforeLockdown == null && states.requested(Lockdown.POLICY).equals(Optional.of(Lockdown.Policy.LOCKDOWN))) {
            beforeLockdown = Checkpoint.of(world);
        }
        schedule.step(1);
        return new Day(schedule.clock().frames(), world.resources().get(Census.class), states.current(Lockdown.POLICY));
    }

    /** Goes back to the eve of the first lockdown and rules out all of them. Returns whether there was one. */
    boolean undoLockdowns() {
        if (beforeLockdown == null) {
            return false;
        }
        beforeLockdown.rewind();
        schedule.groups().disable(Lockdown.GOVERNMENT);
        states.request(Lockdown.POLICY, Lockdown.Policy.OPEN);
        return true;
    }

    /** Starts logging each day's number of agents at each stage. */
    Recording record(Path file) {
        return Recording.start(schedule, file, 1, Measure.countBy(Health.class));
    }

    World world() {
        return world;
    }

    /** Returns a checksum of every agent's position and health. */
    String checksum() {
        var sum = new CRC32C();
        world.select(Query.all().read(Agent.class)).columns(rows -> {
            sum.update(rows.read(Position.X).buffer());
            sum.update(rows.read(Position.Y).buffer());
            sum.update(rows.read(Health.FIELD).buffer());
        });
        return HexFormat.of().toHexDigits((int) sum.getValue());
    }

    @Override
    public void close() {
        schedule.close();
        world.close();
        arena.close();
    }

    private void progress(String name, Transition<Health> move, float meanDays) {
        schedule.system(name)
                .concurrent()
                .where(Query.all().is(move.from()))
                .writes(Health.class)
                .forEach((agent, frame) -> {
                    if (frame.randomFloat() * meanDays < 1) {
                        move.apply(frame, agent);
                    }
                });
    }
}
