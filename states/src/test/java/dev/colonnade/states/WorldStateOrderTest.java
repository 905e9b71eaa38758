package dev.colonnade.states;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Subscription;
import java.lang.classfile.Label;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The order of requests, despawns and callbacks, as whole logs. */
class WorldStateOrderTest extends Fixture {
    private static final StateMachine<String> MODE = StateMachine.of("Mode", List.of("menu", "play", "pause"));
    private static final StateMachine<String> NET = StateMachine.of("Net", List.of("off", "on"));

    private final States states = States.install(schedule, MODE, NET);
    private final Map<String, Entity> labelled = new TreeMap<>();

    @Test
    void requestWaitsForTheNextFrame() {
        logCallbacks(MODE, () -> "");
        report(MODE);
        frame();
        states.request(MODE, "play");
        report(MODE);
        frame();
        report(MODE);
        frame();
        report(MODE);
        go("pause");
        report(MODE);
        assertLog("""
                Mode current=menu previous=menu; frame 1; Mode current=menu previous=menu;
                frame 2; exit menu; enter play; Mode current=play previous=menu;
                frame 3; Mode current=play previous=menu;
                frame 4; exit play; enter pause; Mode current=pause previous=play""");
    }

    @Test
    void lastRequestWins() {
        logCallbacks(MODE, () -> "");
        states.request(MODE, "play");
        go("pause");
        report(MODE);
        frame();
        states.request(MODE, "play");
        go("pause");
        report(MODE);
        assertLog("""
                frame 1; exit menu; enter pause; Mode current=pause previous=menu;
                frame 2; frame 3; Mode current=pause previous=menu""");
    }

    @Test
    void requestForTheCurrentVariantDoesNothingUnlessForced() {
        logCallbacks(MODE, () -> "");
        go("play");
        go("play");
        report(MODE);
        states.requestForced(MODE, "play");
        frame();
        report(MODE);
        frame();
        states.requestForced(MODE, "pause");
        frame();
        report(MODE);
        assertLog("""
                frame 1; exit menu; enter play; frame 2; Mode current=play previous=menu;
                frame 3; exit play; enter play; Mode current=play previous=play; frame 4;
                frame 5; exit play; enter pause; Mode current=pause previous=play""");
    }

    @Test
    void laterRequestReplacesTheForceFlag() {
        logCallbacks(MODE, () -> "");
        states.requestForced(MODE, "menu");
        go("menu");
        states.request(MODE, "menu");
        states.requestForced(MODE, "menu");
        frame();
        frame();
        assertLog("frame 1; frame 2; exit menu; enter menu; frame 3");
    }

    @Test
    void scopedDespawnPrecedesTheCallbacksOfItsBoundary() {
        states.despawnOnExit(spawn("a"), MODE, "menu");
        states.despawnOnEnter(spawn("b"), MODE, "play");
        states.despawnOnExit(spawn("c"), MODE, "play");
        states.despawnOnEnter(spawn("d"), MODE, "menu");
        spawn("e");
        for (int i = 1; i <= 2; i++) {
            int number = i;
            states.onEnter(MODE, "play", _ -> log.add("n" + number + " " + values(MODE) + " " + alive()));
            states.onExit(MODE, "menu", _ -> log.add("x" + number + " " + values(MODE) + " " + alive()));
        }
        frame();
        log.add(alive());
        for (String variant : List.of("play", "pause", "menu")) {
            go(variant);
            log.add(alive());
        }
        assertLog("""
                frame 1; alive [a, b, c, d, e]; frame 2;
                x1 current=play previous=menu alive [b, c, d, e]; x2 current=play previous=menu alive [b, c, d, e];
                n1 current=play previous=menu alive [c, d, e]; n2 current=play previous=menu alive [c, d, e];
                alive [c, d, e]; frame 3; alive [d, e]; frame 4; alive [e]""");
    }

    @Test
    void requestInsideACallbackWaitsForTheNextFrame() {
        logCallbacks(MODE, () -> "");
        states.onEnter(MODE, "play", _ -> states.request(MODE, "pause"));
        states.onExit(MODE, "pause", _ -> states.request(MODE, "play"));
        go("play");
        report(MODE);
        frame();
        report(MODE);
        frame();
        go("menu");
        report(MODE);
        frame();
        report(MODE);
        assertLog("""
                frame 1; exit menu; enter play; Mode current=play previous=menu;
                frame 2; exit play; enter pause; Mode current=pause previous=play; frame 3;
                frame 4; exit pause; enter menu; Mode current=menu previous=pause;
                frame 5; exit menu; enter play; Mode current=play previous=menu""");
    }

    @Test
    void requestInsideACallbackReachesALaterMachineInTheSamePass() {
        logCallbacks(NET, () -> "");
        states.onEnter(MODE, "play", _ -> states.request(NET, "on"));
        go("play");
        assertLog("frame 1; exit off; enter on");
    }

    @Test
    void dispatchKeepsTheCallbacksThatItStartedWith() {
        List<Subscription> subscriptions = new ArrayList<>();
        subscriptions.add(states.onEnter(MODE, "play", _ -> {
            log.add("c1");
            subscriptions.get(0).unsubscribe();
            subscriptions.get(1).unsubscribe();
            states.onEnter(MODE, "play", _ -> log.add("c4"));
        }));
        subscriptions.add(states.onEnter(MODE, "play", _ -> log.add("c2")));
        Subscription third = states.onEnter(MODE, "play", _ -> log.add("c3"));
        go("play");
        go("menu");
        go("play");
        third.unsubscribe();
        third.unsubscribe();
        go("menu");
        go("play");
        assertLog("frame 1; c1; c2; c3; frame 2; frame 3; c3; c4; frame 4; frame 5; c4");
    }

    @Test
    void machinesMoveInTheOrderInstalled() {
        Supplier<String> both = () -> " Mode=" + states.current(MODE) + " Net=" + states.current(NET);
        logCallbacks(MODE, both);
        logCallbacks(NET, both);
        states.request(NET, "on");
        go("play");
        states.request(NET, "off");
        frame();
        assertLog("""
                frame 1; exit menu Mode=play Net=off; enter play Mode=play Net=off;
                exit off Mode=play Net=on; enter on Mode=play Net=on;
                frame 2; exit on Mode=play Net=off; enter off Mode=play Net=off""");
    }

    @Test
    void throwingCallbackKeepsTheFlipAndTheRequestsOfLaterMachines() {
        RuntimeException failure = new IllegalStateException();
        states.despawnOnExit(spawn("a"), MODE, "menu");
        states.despawnOnEnter(spawn("b"), MODE, "play");
        states.onExit(MODE, "menu", _ -> log.add("x1"));
        states.onExit(MODE, "menu", _ -> log.add("x2"));
        states.onEnter(MODE, "play", _ -> {
            log.add("n1");
            throw failure;
        });
        states.onEnter(MODE, "play", _ -> log.add("n2"));
        states.onEnter(NET, "on", _ -> log.add("net"));
        states.request(MODE, "play");
        states.request(NET, "on");
        assertThatThrownBy(this::frame).cause().isSameAs(failure);
        report(MODE);
        report(NET);
        log.add(alive());
        frame();
        report(MODE);
        report(NET);
        log.add(alive());
        assertLog("""
                frame 1; x1; x2; n1; Mode current=play previous=menu; Net current=off previous=off; alive [];
                frame 2; net; Mode current=play previous=menu; Net current=on previous=off; alive []""");
    }

    @Test
    void conditionGatesSystemsFromTheFrameOfTheFlip() {
        logCallbacks(MODE, () -> "");
        schedule.system("inMenu").runIf(MODE.is("menu")).run(_ -> {
            log.add("run inMenu");
            states.request(MODE, "play");
        });
        schedule.system("inPlay").runIf(MODE.is("play")).run(_ -> log.add("run inPlay"));
        frame();
        frame();
        frame();
        go("pause");
        assertLog("""
                frame 1; run inMenu; frame 2; exit menu; enter play; run inPlay;
                frame 3; run inPlay; frame 4; exit play; enter pause""");
    }

    @Test
    void entityHasOneMarkerPerMachine() {
        Entity a = spawn("a");
        Entity b = spawn("b");
        attempt(() -> states.despawnOnExit(a, MODE, "play"));
        attempt(() -> states.despawnOnExit(a, MODE, "menu"));
        attempt(() -> states.despawnOnEnter(a, MODE, "play"));
        attempt(() -> states.despawnOnExit(b, MODE, "play"));
        attempt(() -> states.despawnOnEnter(b, NET, "on"));
        go("play");
        log.add(alive());
        states.request(NET, "on");
        frame();
        log.add(alive());
        go("menu");
        log.add(alive());
        assertLog("""
                accepted; rejected; rejected; accepted; accepted;
                frame 1; alive [a, b]; frame 2; alive [a]; frame 3; alive []""");
    }

    @Test
    void machineThatAsksForItEntersItsDefaultOnceAndThenTakesAnEarlierRequest() {
        StateMachine<String> boot =
                StateMachine.of("Boot", List.of("load", "run")).enteringDefault();
        States.install(schedule, boot);
        logCallbacks(boot, () -> "");
        states.request(boot, "run");
        frame();
        frame();
        assertLog("frame 1; enter load; exit load; enter run; frame 2");
    }

    private void logCallbacks(StateMachine<String> machine, Supplier<String> suffix) {
        for (String variant : machine.variants()) {
            states.onEnter(machine, variant, _ -> log.add("enter " + variant + suffix.get()));
            states.onExit(machine, variant, _ -> log.add("exit " + variant + suffix.get()));
        }
    }

    private void go(String mode) {
        states.request(MODE, mode);
        frame();
    }

    private void report(StateMachine<String> machine) {
        log.add(machine.name() + " " + values(machine));
    }

    private String values(StateMachine<String> machine) {
        return "current=" + states.current(machine) + " previous=" + states.previous(machine);
    }

    private Entity spawn(String label) {
        return labelled.computeIfAbsent(label, _ -> world.spawn(new Label(0)));
    }

    private String alive() {
        return "alive "
                + labelled.entrySet().stream()
                        .filter(entry -> world.isAlive(entry.getValue()))
                        .map(Map.Entry::getKey)
                        .toList();
    }

    private void attempt(Runnable mark) {
        try {
            mark.run();
            log.add("accepted");
        } catch (ColonnadeException _) {
            log.add("rejected");
        }
    }
}
