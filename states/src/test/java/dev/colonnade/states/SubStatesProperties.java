package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Schedule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SubStatesProperties {
    private static final int NONE = -1;
    private static final List<String> DIGITS = List.of("0", "1", "2");
    private static final StateMachine<String> ROOT = StateMachine.of("root", DIGITS);
    private static final StateMachine<String> OTHER = StateMachine.of("other", DIGITS);
    private static final StateMachine<String> CHILD =
            StateMachine.of("child", DIGITS).within(ROOT, "1").within(ROOT, "2");
    private static final StateMachine<String> GRANDCHILD =
            StateMachine.of("grandchild", DIGITS).within(CHILD, "0");
    private static final StateMachine<String> SUM = StateMachine.of("sum", DIGITS)
            .computedFrom(CHILD, OTHER, (a, b) -> DIGITS.get((DIGITS.indexOf(a) + 2 * DIGITS.indexOf(b)) % 3));
    private static final List<StateMachine<String>> ALL = List.of(ROOT, OTHER, CHILD, GRANDCHILD, SUM);

    @Property(seed = "1", tries = 40)
    void valuesAndCallbacksMatchAPlainModelInAnyOrderOfInstallation(@ForAll long seed) {
        Random random = new Random(seed);
        try (World world = World.create();
                Schedule schedule = Schedule.builder(world).threads(1).build()) {
            List<StateMachine<String>> shuffled = new ArrayList<>(ALL);
            Collections.shuffle(shuffled, random);
            shuffled.forEach(machine -> States.install(schedule, machine));
            States states = States.install(schedule);
            List<String> log = logCallbacks(states);
            int[] values = {0, 0, NONE, NONE, NONE};
            for (int frame = 0; frame < 30; frame++) {
                int[] requests = random.ints(4, -3, 3).toArray();
                boolean restart = requests[0] == values[0] && random.nextBoolean();
                for (int i = 0; i < requests.length; i++) {
                    if (requests[i] >= 0) {
                        states.request(ALL.get(i), DIGITS.get(requests[i]));
                    }
                }
                if (restart) {
                    states.requestForced(ROOT, DIGITS.get(requests[0]));
                }
                strayAndReturn(schedule, states, random.nextInt(6));
                log.clear();
                schedule.step(1);

                int[] before = values.clone();
                values[0] = requests[0] >= 0 ? requests[0] : before[0];
                values[1] = requests[1] >= 0 ? requests[1] : before[1];
                values[2] = values[0] == 0 ? NONE : next(before[2], requests[2], restart);
                values[3] = values[2] != 0 ? NONE : next(before[3], requests[3], restart);
                values[4] = values[2] == NONE ? NONE : (values[2] + 2 * values[1]) % 3;
                for (int i = 0; i < values.length; i++) {
                    StateMachine<String> machine = ALL.get(i);
                    assertThat(states.find(machine).map(machine::indexOf).orElse(NONE))
                            .isEqualTo(values[i]);
                    assertThat(log.stream().filter(line -> line.startsWith(machine.name())))
                            .isEqualTo(callbacks(machine.name(), before[i], values[i], restart && i != 1, i == 0));
                }
            }
        }
    }

    @Property(seed = "1", tries = 40)
    void stepsSeeTheSameStatesAtAnyFrameRate(@ForAll long seed) {
        List<String> expected = play(seed, 1);
        for (double stepsPerFrame : new double[] {0, 0.125, 0.75, 2.5}) {
            assertThat(play(seed, stepsPerFrame)).isEqualTo(expected);
        }
    }

    /** Returns what the first steps see, when both they and the callbacks make requests. At 0 the steps run alone. */
    private static List<String> play(long seed, double stepsPerFrame) {
        Random random = new Random(seed);
        try (World world = World.create();
                Schedule schedule =
                        Schedule.builder(world).threads(1).fixedStep(1).build()) {
            States states = States.install(schedule, ALL.toArray(StateMachine<?>[]::new));
            Runnable request = () -> states.request(ALL.get(random.nextInt(4)), DIGITS.get(random.nextInt(3)));
            ALL.forEach(machine -> states.onEnter(machine, "1", _ -> request.run()));
            ALL.forEach(machine -> states.onExit(machine, "0", _ -> request.run()));
            List<String> seen = new ArrayList<>();
            schedule.system("watch").in(Phase.FIXED_UPDATE).run(_ -> {
                seen.add(ALL.stream().map(states::find).toList().toString());
                request.run();
            });
            while (seen.size() < 30) {
                if (stepsPerFrame == 0) {
                    schedule.stepFixed(1);
                } else {
                    schedule.advance(stepsPerFrame);
                }
            }
            return seen.subList(0, 30);
        }
    }

    private static int next(int before, int request, boolean restart) {
        if (restart && before != NONE) {
            return 0;
        }
        return request >= 0 ? request : Math.max(0, before);
    }

    private static List<String> callbacks(String name, int from, int to, boolean restart, boolean root) {
        List<String> lines = new ArrayList<>();
        if (from != to || restart) {
            if (from != NONE) {
                lines.add(name + " exits " + from);
            }
            if (from != NONE && to != NONE && (root || !restart)) {
                lines.add(name + " moves " + from + to);
            }
            if (to != NONE) {
                lines.add(name + " enters " + to);
            }
        }
        return lines;
    }

    private static List<String> logCallbacks(States states) {
        List<String> log = new ArrayList<>();
        for (StateMachine<String> machine : ALL) {
            for (String from : DIGITS) {
                states.onEnter(machine, from, _ -> log.add(machine.name() + " enters " + from));
                states.onExit(machine, from, _ -> log.add(machine.name() + " exits " + from));
                DIGITS.forEach(to ->
                        states.onTransition(machine, from, to, _ -> log.add(machine.name() + " moves " + from + to)));
            }
        }
        return log;
    }

    private static void strayAndReturn(Schedule schedule, States states, int way) {
        if (way < 2) {
            Snapshot saved = Snapshot.of(schedule.world());
            try (Checkpoint checkpoint = Checkpoint.of(schedule.world())) {
                states.request(ROOT, states.current(ROOT).equals("0") ? "1" : "0");
                schedule.step(1);
                if (way == 0) {
                    checkpoint.rewind();
                } else {
                    saved.restore(schedule.world());
                }
            }
        }
    }
}
