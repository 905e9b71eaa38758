package dev.colonnade.explorer.control;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Field;
import dev.colonnade.core.Subscription;
import dev.colonnade.explorer.view.Machines;
import dev.colonnade.explorer.view.Names;
import dev.colonnade.explorer.view.Texts;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.States;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out commands, on the world's thread. During a pause the world always equals one of the checkpoints. */
public final class Controls {
    /** What the page's controls show. */
    public record Status(
            boolean editable, boolean paused, List<History.Moment> checkpoints, long current, String problem) {}

    public final WorldThread thread;

    private final Schedule schedule;
    private final boolean editable;
    private final History history;
    private @Nullable Subscription timing;

    public Controls(Schedule schedule, boolean editable, int checkpoints) {
        this.schedule = schedule;
        this.editable = editable;
        this.history = new History(schedule, checkpoints);
        this.thread = new WorldThread(schedule.inbox(), this::afterFrame, this::release);
    }

    /** Does what is done only while a page is open: times the next frame, and keeps a checkpoint a second. */
    public Status watch() {
        timeNextFrame();
        if (!thread.paused) {
            history.captureIfDue();
        }
        return status();
    }

    public Status obey(Command command) {
        switch (command) {
            case Command.Pause() -> pause();
            case Command.Resume() -> {
                history.dropFuture();
                thread.paused = false;
            }
            case Command.Step() -> {
                pause();
                timeNextFrame();
                thread.stepping = true;
            }
            case Command.Rewind(long checkpoint) -> {
                if (!thread.paused) {
                    throw CoreError.INVALID_ARGUMENT.because("The world is running.", "Pause it before rewinding.");
                }
                history.rewind(checkpoint);
            }
            case Command.Edit edit -> change(() -> edit(edit));
            case Command.SwitchGroup(String group, boolean enabled) ->
                change(
                        enabled
                                ? () -> schedule.groups().enable(group)
                                : () -> schedule.groups().disable(group));
            case Command.RequestState(String machine, int variant) ->
                change(() -> request(Machines.named(schedule, machine), variant));
        }
        return status();
    }

    private void pause() {
        if (!thread.paused) {
            thread.paused = true;
            history.capture();
        }
    }

    private void change(Runnable change) {
        change.run();
        if (thread.paused) {
            history.capture();
        }
    }

    private void edit(Command.Edit edit) {
        Field field = Names.field(schedule.world(), edit.field());
        schedule.world().set(Texts.entity(edit.entity()), field, Texts.parse(field, edit.value()));
    }

    private <S> void request(StateMachine<S> machine, int variant) {
        if (variant < 0 || variant >= machine.variants().size()) {
            throw Names.unknown("variant", Integer.toString(variant));
        }
        States.install(schedule).request(machine, machine.variants().get(variant));
    }

    private void timeNextFrame() {
        if (timing == null) {
            timing = schedule.inspector().timeSystems();
            thread.askForVisit();
        }
    }

    private void afterFrame() {
        stopTiming();
        if (thread.paused) {
            history.capture();
        }
    }

    private void release() {
        stopTiming();
        history.clear();
    }

    private void stopTiming() {
        if (timing != null) {
            timing.unsubscribe();
            timing = null;
        }
    }

    private Status status() {
        return new Status(editable, thread.paused, history.moments(), history.current, history.problem);
    }
}
