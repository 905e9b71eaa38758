package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Commands;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Subscription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Logs recorded from ECSpresso 0.22.0 and, for changes, from bevy-ts 0.1.0, which follow the same rules. */
class RecordedTracesTest extends Scene {
    private static final double SHORT = 0.015625;

    record Enemy() {}

    record Frozen() {}

    record Hidden() {}

    private final Map<Entity, String> labels = new HashMap<>();
    private int frames;
    private int steps;

    @Test
    void phasesRunInOrderWithTheirOwnDt() {
        useFixedStep(0.0625);
        loggingDt("R").in(Phase.RENDER);
        loggingDt("Q").in(Phase.POST_UPDATE);
        loggingDt("U");
        loggingDt("F").in(Phase.FIXED_UPDATE);
        loggingDt("P").in(Phase.PRE_UPDATE);
        update(0.125, SHORT, 0);
        expect("""
                frame 1 | P dt=0.125 | F dt=0.0625 | F dt=0.0625 | U dt=0.125 | Q dt=0.125 | R dt=0.125
                frame 2 | P dt=0.015625 | U dt=0.015625 | Q dt=0.015625 | R dt=0.015625
                frame 3 | P dt=0.0 | U dt=0.0 | Q dt=0.0 | R dt=0.0""");
    }

    @Test
    void commandsPlayBackBetweenPhases() {
        spawning("pre1", Phase.PRE_UPDATE, "a");
        spawning("pre2", Phase.PRE_UPDATE);
        spawning("fix", Phase.FIXED_UPDATE, "b");
        spawning("upd", Phase.UPDATE, "c");
        spawning("post", Phase.POST_UPDATE, "d");
        spawning("ren", Phase.RENDER, "e");
        update(0.25, 0.25);
        expect("""
                frame 1 | pre1 sees [] | pre2 sees [] | fix sees [a] | upd sees [a, b] | post sees [a, b, c]
                ren sees [a, b, c, d]
                frame 2 | pre1 sees [a, b, c, d, e] | pre2 sees [a, b, c, d, e] | fix sees [a, b, c, d, e]
                upd sees [a, b, c, d, e] | post sees [a, b, c, d, e] | ren sees [a, b, c, d, e]""");
    }

    @Test
    void accumulatorCarriesOverAndGivesAlpha() {
        countSteps();
        update(SHORT, 0.03125, SHORT, 0.15625, 0, 0.046875, 0.25);
        expect("""
                frame 1 | steps=0 alpha=0.25
                frame 2 | steps=0 alpha=0.75
                frame 3 | steps=1 alpha=0.0
                frame 4 | steps=2 alpha=0.5
                frame 5 | steps=0 alpha=0.5
                frame 6 | steps=1 alpha=0.25
                frame 7 | steps=4 alpha=0.25""");
    }

    @Test
    void capDropsTheBacklog() {
        countSteps();
        update(1.015625, 0, SHORT, 0.0625);
        expect("""
                frame 1 | steps=8 alpha=0.0
                frame 2 | steps=0 alpha=0.0
                frame 3 | steps=0 alpha=0.25
                frame 4 | steps=1 alpha=0.25""");
    }

    @Test
    void priorityComesBeforeRegistrationOrder() {
        logging("A");
        logging("B").priority(10);
        logging("C").priority(-5);
        logging("D").priority(10);
        logging("E").priority(0);
        logging("F").in(Phase.POST_UPDATE).priority(100);
        logging("G").in(Phase.PRE_UPDATE).priority(-100);
        update(SHORT);
        expect("""
                frame 1 | G | B | D | A | E | C | F""");
    }

    @Test
    void movedSystemKeepsItsPlaceInRegistrationOrder() {
        logging("R1").in(Phase.RENDER);
        logging("M");
        logging("R2").in(Phase.RENDER);
        logging("U");
        logging("P").in(Phase.PRE_UPDATE);
        update(SHORT);
        schedule.move("M", Phase.RENDER);
        update(SHORT);
        schedule.move("M", Phase.PRE_UPDATE);
        update(SHORT);
        expect("""
                frame 1 | P | M | U | R1 | R2
                frame 2 | P | U | R1 | M | R2
                frame 3 | M | P | U | R1 | R2""");
    }

    @Test
    void anyDisabledGroupSkipsASystem() {
        logging("A").group("draw");
        logging("B").group("draw").group("fx");
        logging("C").group("fx");
        logging("D");
        Groups groups = schedule.groups();
        update(SHORT);
        groups.disable("draw");
        groups.names()
                .forEach(name ->
                        log.add(name + " enabled=" + groups.isEnabled(name) + " members=" + groups.systems(name)));
        update(SHORT);
        groups.disable("fx");
        groups.disable("fx");
        groups.enable("draw");
        update(SHORT);
        groups.enable("fx");
        update(SHORT);
        expect("""
                frame 1 | A | B | C | D | draw enabled=false members=[A, B] | fx enabled=true members=[B, C]
                frame 2 | C | D
                frame 3 | A | D
                frame 4 | A | B | C | D""");
    }

    @Test
    void systemsAreInitialisedAndDetachedOnce() {
        living("A").in(Phase.RENDER);
        living("B");
        living("C").priority(10).group("g");
        schedule.groups().disable("g");
        schedule.initialize();
        update(SHORT);
        schedule.groups().enable("g");
        schedule.remove("B");
        update(SHORT);
        schedule.remove("A");
        update(SHORT);
        expect("""
                init A | init B | init C
                frame 1 | run B | run A | detach B
                frame 2 | run C | run A | detach A
                frame 3 | run C""");
    }

    @Test
    void entityEntersOncePerMatch() {
        Entity a = spawn("a", new Enemy(), new Count(0));
        Entity b = spawn("b", new Enemy());
        greeting(ALL.with(Enemy.class, Count.class));
        update(SHORT, SHORT);
        world.set(b, new Count(0));
        update(SHORT);
        world.remove(a, Count.class);
        update(SHORT);
        world.set(a, new Count(0));
        update(SHORT);
        expect("""
                frame 1 | enter a | run [a]
                frame 2 | run [a]
                frame 3 | enter b | run [a, b]
                frame 4 | run [b]
                frame 5 | enter a | run [a, b]""");
    }

    @Test
    void enteringIsJudgedWhenTheSystemRuns() {
        Entity a = spawn("a", new Enemy());
        greeting(ALL.with(Enemy.class)).group("g");
        update(SHORT);
        world.remove(a, Enemy.class);
        world.set(a, new Enemy());
        world.despawn(spawn("b", new Enemy()));
        update(SHORT);
        schedule.groups().disable("g");
        spawn("c", new Enemy());
        update(SHORT);
        schedule.groups().enable("g");
        update(SHORT);
        expect("""
                frame 1 | enter a | run [a]
                frame 2 | run [a]
                frame 3
                frame 4 | enter c | run [a, c]""");
    }

    @Test
    void postUpdateHooksSeeThatPhasesCommands() {
        logging("ren").in(Phase.RENDER);
        schedule.system("post").in(Phase.POST_UPDATE).run(frame -> {
            log.add("post");
            spawnInFirstFrame(frame, "a");
        });
        List<Subscription> hooks = Stream.of("h1", "h2", "h3")
                .map(name -> schedule.onPostUpdate(
                        (_, dt) -> log.add(name + " dt=" + dt + " sees " + list(ALL.with(Mark.class)))))
                .toList();
        update(0.0625);
        hooks.get(1).unsubscribe();
        update(SHORT);
        hooks.get(1).unsubscribe();
        update(SHORT);
        expect("""
                frame 1 | post | h1 dt=0.0625 sees [a] | h2 dt=0.0625 sees [a] | h3 dt=0.0625 sees [a] | ren
                frame 2 | post | h1 dt=0.015625 sees [a] | h3 dt=0.015625 sees [a] | ren
                frame 3 | post | h1 dt=0.015625 sees [a] | h3 dt=0.015625 sees [a] | ren""");
    }

    @Test
    void queryRequiresExcludesAndTakesOptionals() {
        Entity a = spawn("a", new Mark());
        Entity b = spawn("b", new Mark(), new Count(2));
        Entity c = spawn("c", new Mark(), new Count(3), new Frozen());
        spawn("d", new Count(4));
        spawn("e", new Mark(), new Hidden());
        Query query = ALL.with(Mark.class).without(Frozen.class, Hidden.class).optional(Count.class);
        schedule.system("S").run(frame -> {
            Set<String> seen = new TreeSet<>();
            frame.select(query)
                    .columns(rows -> IntStream.range(0, rows.size())
                            .forEach(row -> seen.add(labels.get(rows.entity(row)) + "="
                                    + (rows.has(Count.class) ? rows.read(COUNT).get(row) : "none"))));
            log.add("S sees " + seen);
        });
        update(SHORT);
        world.remove(c, Frozen.class);
        world.set(b, new Frozen());
        world.set(a, new Count(1));
        update(SHORT);
        expect("""
                frame 1 | S sees [a=none, b=2]
                frame 2 | S sees [a=1, c=3]""");
    }

    @Test
    void parentHasLooksAtTheDirectParent() {
        record Ship() {}
        Entity ship = spawn("ship", new Ship());
        Entity rock = spawn("rock", new Other(0));
        Entity gun = spawn("gun", new Mark());
        Entity scope = spawn("scope", new Mark());
        world.hierarchy().attach(gun, ship);
        world.hierarchy().attach(scope, gun);
        world.hierarchy().attach(spawn("moss", new Mark()), rock);
        spawn("loose", new Mark());
        schedule.system("S")
                .run(_ -> log.add("S sees " + list(ALL.with(Mark.class).parentHas(Ship.class))));
        update(SHORT);
        world.set(rock, new Ship());
        update(SHORT);
        world.hierarchy().attach(scope, ship);
        world.hierarchy().detach(gun);
        update(SHORT);
        world.remove(ship, Ship.class);
        update(SHORT);
        expect("""
                frame 1 | S sees [gun]
                frame 2 | S sees [gun, moss]
                frame 3 | S sees [moss, scope]
                frame 4 | S sees [moss]""");
    }

    @Test
    void addedAndChangedAreSeenOnce() {
        List<Entity> abc = new ArrayList<>();
        schedule.system("writer").run(frame -> {
            Commands commands = frame.commands();
            switch (frames) {
                case 1 -> {
                    abc.addAll(List.of(commands.spawn(new Count(0)), commands.spawn(new Count(0)), commands.spawn()));
                    labels.putAll(Map.of(abc.get(0), "a", abc.get(1), "b", abc.get(2), "c"));
                }
                case 3 -> IntStream.of(1, 2).forEach(value -> frame.set(abc.get(0), new Count(value)));
                case 4 -> commands.set(abc.get(2), new Count(5));
                case 5 -> commands.set(abc.get(1), new Count(7));
                case 6 -> abc.forEach(entity -> frame.get(entity, Count.class));
                default -> {}
            }
        });
        Query added = ALL.added(Count.class);
        Query changed = ALL.changed(Count.class);
        schedule.system("reader")
                .in(Phase.POST_UPDATE)
                .query(added)
                .query(changed)
                .run(_ -> log.add("added " + list(added) + " changed " + list(changed)));
        update(SHORT, SHORT, SHORT, SHORT, SHORT, SHORT);
        expect("""
                frame 1 | added [a, b] changed [a, b]
                frame 2 | added [] changed []
                frame 3 | added [] changed [a]
                frame 4 | added [c] changed [c]
                frame 5 | added [] changed [b]
                frame 6 | added [] changed []""");
    }

    private void useFixedStep(double seconds) {
        schedule.close();
        schedule = Schedule.builder(world).threads(1).fixedStep(seconds).build();
    }

    private void countSteps() {
        useFixedStep(0.0625);
        schedule.system("count").in(Phase.FIXED_UPDATE).run(_ -> steps++);
        schedule.system("report").in(Phase.RENDER).run(frame -> {
            log.add("steps=" + steps + " alpha=" + frame.alpha());
            steps = 0;
        });
    }

    private SystemBuilder loggingDt(String name) {
        return schedule.system(name).run(frame -> log.add(name + " dt=" + frame.dt()));
    }

    private SystemBuilder living(String name) {
        return schedule.system(name)
                .onInitialize(_ -> log.add("init " + name))
                .onDetach(_ -> log.add("detach " + name))
                .run(_ -> log.add("run " + name));
    }

    private SystemBuilder greeting(Query query) {
        return schedule.system("S")
                .query(query)
                .onEntityEnter((entity, _) -> log.add("enter " + labels.get(entity)))
                .run(_ -> log.add("run " + list(query)));
    }

    private void spawning(String name, Phase phase, String... spawned) {
        schedule.system(name).in(phase).run(frame -> {
            log.add(name + " sees " + list(ALL.with(Mark.class)));
            Stream.of(spawned).forEach(label -> spawnInFirstFrame(frame, label));
        });
    }

    private void spawnInFirstFrame(Frame frame, String label) {
        if (frames == 1) {
            labels.put(frame.commands().spawn(new Mark()), label);
        }
    }

    private Entity spawn(String label, Object... components) {
        Entity entity = world.spawn(components);
        labels.put(entity, label);
        return entity;
    }

    private List<String> list(Query query) {
        return world.select(query).entities().stream().map(labels::get).sorted().toList();
    }

    private void update(double... times) {
        for (double dt : times) {
            log.add("frame " + ++frames);
            schedule.advance(dt);
        }
    }

    /** Compares the log with a text that has a line per frame, and bars between the entries. */
    private void expect(String recorded) {
        assertThat(log).isEqualTo(List.of(recorded.split("\n| \\| ", -1)));
    }
}
