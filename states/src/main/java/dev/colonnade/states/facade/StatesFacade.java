package dev.colonnade.states.facade;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Selection;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.core.attachment.StateRequest;
import dev.colonnade.core.attachment.WorldAttachments;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.States;
import dev.colonnade.states.world.Boundary;
import dev.colonnade.states.world.Machine;
import dev.colonnade.states.world.MachineSpec;
import dev.colonnade.states.world.Machines;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** A world's states. */
public final class StatesFacade implements States {
    private final Machines machines;

    private StatesFacade(Machines machines) {
        this.machines = machines;
    }

    public static States install(Schedule schedule, List<StateMachine<?>> specs) {
        Machines machines = Machines.of(schedule.world());
        machines.install(
                schedule, specs.stream().<MachineSpec<?>>map(StatesFacade::spec).toList());
        return machines.attachments.attach(StatesFacade.class, () -> new StatesFacade(machines));
    }

    @Override
    public void uninstall(StateMachine<?> machine) {
        machines.uninstall(spec(machine));
    }

    @Override
    public List<StateMachine<?>> machines() {
        machines.attachments.runningThreadContext();
        return machines.installed().stream()
                .<StateMachine<?>>map(machine -> machine.spec)
                .toList();
    }

    @Override
    public <S> S current(StateMachine<S> machine) {
        return spec(machine).table().get(readable(machine).activeVariant());
    }

    @Override
    public <S> Optional<S> find(StateMachine<S> machine) {
        return readable(machine).active ? Optional.of(current(machine)) : Optional.empty();
    }

    @Override
    public <S> S previous(StateMachine<S> machine) {
        return spec(machine).table().get(readable(machine).previous);
    }

    @Override
    public <S> Optional<S> requested(StateMachine<S> machine) {
        int requested = readable(machine).requested;
        return requested == Machine.NO_REQUEST
                ? Optional.empty()
                : Optional.of(spec(machine).table().get(requested));
    }

    @Override
    public <S> void request(StateMachine<S> machine, S variant) {
        request(machine, variant, false);
    }

    @Override
    public <S> void requestForced(StateMachine<S> machine, S variant) {
        request(machine, variant, true);
    }

    @Override
    public <S> Subscription onEnter(StateMachine<S> machine, S variant, Consumer<World> callback) {
        return subscribe(machine, Boundary.ENTER.scope(spec(machine).indexOf(variant)), callback);
    }

    @Override
    public <S> Subscription onExit(StateMachine<S> machine, S variant, Consumer<World> callback) {
        return subscribe(machine, Boundary.EXIT.scope(spec(machine).indexOf(variant)), callback);
    }

    @Override
    public <S> Subscription onTransition(StateMachine<S> machine, S from, S to, Consumer<World> callback) {
        return subscribe(machine, Boundary.between(spec(machine).indexOf(from), machine.indexOf(to)), callback);
    }

    @Override
    public <S> void despawnOnExit(Entity entity, StateMachine<S> machine, S variant) {
        mark(Boundary.EXIT, machine, variant, entity.toLong());
    }

    @Override
    public <S> void despawnOnExit(Selection selection, StateMachine<S> machine, S variant) {
        mark(Boundary.EXIT, machine, variant, machines.attachments.handles(selection));
    }

    @Override
    public <S> void despawnOnEnter(Entity entity, StateMachine<S> machine, S variant) {
        mark(Boundary.ENTER, machine, variant, entity.toLong());
    }

    @Override
    public <S> void despawnOnEnter(Selection selection, StateMachine<S> machine, S variant) {
        mark(Boundary.ENTER, machine, variant, machines.attachments.handles(selection));
    }

    private static <S> MachineSpec<S> spec(StateMachine<S> machine) {
        return (MachineSpec<S>) Objects.requireNonNull(machine, "machine");
    }

    private Machine readable(StateMachine<?> machine) {
        machines.attachments.runningThreadContext();
        return machines.require(spec(machine));
    }

    private <S> void request(StateMachine<S> machine, S variant, boolean forced) {
        ThreadContext threadContext = machines.attachments.runningThreadContext();
        Machine target = machines.require(spec(machine));
        int index = spec(machine).table().indexOf(variant);
        target.checkRequest(index);
        if (threadContext == null) {
            machines.internals.checkWritable();
            machines.request(target, index, forced);
        } else if (machines.attachments.isSharded()) {
            threadContext.commands().run(new StateRequest(machine.name(), index, forced));
        } else {
            threadContext.commands().run(_ -> request(machine, variant, forced));
        }
    }

    private Subscription subscribe(StateMachine<?> machine, int moment, Consumer<World> callback) {
        machines.checkOutsideSystems("register a state callback");
        return machines.attachments.guarded(machines.require(spec(machine)).subscribe(moment, callback));
    }

    private <S> void mark(Boundary boundary, StateMachine<S> machine, S variant, long... handles) {
        WorldAttachments attachments = machines.attachments;
        ThreadContext threadContext = attachments.runningThreadContext();
        Machine target = machines.require(spec(machine));
        int scope = boundary.scope(spec(machine).table().indexOf(variant));
        if (threadContext != null) {
            threadContext
                    .commands()
                    .run(_ -> machines.require(spec(machine))
                            .mark(
                                    scope,
                                    LongStream.of(handles)
                                            .filter(attachments::isAliveOrPending)
                                            .toArray()));
            return;
        }
        machines.internals.checkWritable();
        for (long handle : handles) {
            if (!attachments.isAliveOrPending(handle)) {
                throw WorldAttachments.dead(handle);
            }
        }
        target.mark(scope, handles);
    }
}
