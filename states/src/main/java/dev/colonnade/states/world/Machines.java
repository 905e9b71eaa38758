package dev.colonnade.states.world;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.core.attachment.StateRequest;
import dev.colonnade.core.attachment.WorldAttachments;
import dev.colonnade.core.spi.Shared;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.spi.ScheduleInternals;
import dev.colonnade.states.StateError;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The machines of one world, and the hooks that move them. */
public final class Machines {
    private static final int USERS_LISTED = 10;

    public final WorldAttachments attachments;
    public final WorldInternals internals;

    /** It also has the uninstalled machines whose markers remain. */
    private final Map<String, Machine> byName = new HashMap<>();

    /** Weak, because a world may outlive many schedules. */
    private final Map<Schedule, Subscription> hooks = new WeakHashMap<>();

    private List<Machine> installed = List.of();
    private Subscription saving = () -> {};

    /**
     * Whether a request made now is due between this frame's fixed steps. Those of state callbacks are too, so that a
     * chain of transitions advances once per step however many steps a frame has.
     */
    private boolean stepping;

    /** Whether the machines are being moved, so that a request comes from a state callback. */
    private boolean passing;

    private Machines(WorldAttachments attachments, WorldInternals internals) {
        this.internals = internals;
        this.attachments = attachments;
        attachments.followCopies(this::markCopies);
    }

    public static Machines of(World world) {
        WorldAttachments attachments = WorldAttachments.of(world);
        return attachments.attach(Machines.class, () -> new Machines(attachments, WorldInternals.of(world)));
    }

    public List<Machine> installed() {
        return installed;
    }

    public void request(Machine machine, int variant, boolean forced) {
        machine.request(variant, forced);
        machine.dueBetweenSteps = stepping;
        machine.madeInThisPass = passing;
    }

    private void handle(StateRequest request) {
        Machine machine = require(Objects.requireNonNull(byName.get(request.machine())).spec);
        machine.checkRequest(request.variant());
        request(machine, request.variant(), request.forced());
    }

    /** Returns the installed machines, and those whose markers remain. */
    Collection<Machine> all() {
        return byName.values();
    }

    /** Installs all the machines, or none. */
    public void install(Schedule schedule, List<MachineSpec<?>> asked) {
        checkOutsideSystems("install a machine");
        var _ = attachments.attach(StateRequest.Handler.class, () -> this::handle);
        Set<MachineSpec<?>> specs = new LinkedHashSet<>();
        asked.forEach(spec -> addAfterInputs(spec, specs));
        Map<String, MachineSpec<?>> named = new HashMap<>();
        byName.forEach((name, machine) -> named.put(name, machine.spec));
        for (MachineSpec<?> spec : specs) {
            MachineSpec<?> namesake = named.putIfAbsent(spec.name(), spec);
            if (namesake != null && !namesake.equals(spec)) {
                throw StateError.ALREADY_DEFINED.because(
                        "Two different machines are named '" + spec.name() + "': one with " + namesake.variants()
                                + ", one with " + spec.variants() + ".",
                        "Give one another name with named(...), or keep one machine in a constant.");
            }
        }
        hooks.computeIfAbsent(schedule, _ -> attachments.outsidePlugins(() -> hook(schedule)));
        specs.forEach(this::install);
        specs.forEach(spec -> share(require(spec)));
    }

    public void uninstall(MachineSpec<?> spec) {
        checkOutsideSystems("uninstall a machine");
        Machine machine = byName.get(spec.name());
        if (machine == null || !machine.spec.equals(spec)) {
            return;
        }
        if (machine.installed) {
            checkUnused(machine);
            stop(machine);
        }
        long users = machine.markers.living().count();
        if (users > 0) {
            List<Entity> first = machine.markers
                    .living()
                    .limit(USERS_LISTED)
                    .mapToObj(Entity::fromLong)
                    .toList();
            throw StateError.COMPONENT_IN_USE.because(
                    "Machine '" + spec.name() + "' was stopped, but its markers are still on " + first
                            + (users > USERS_LISTED ? " and " + (users - USERS_LISTED) + " more." : "."),
                    "Despawn them and uninstall it again, or install it again.");
        }
        forget(machine);
    }

    public Machine require(MachineSpec<?> spec) {
        Machine machine = find(spec);
        if (machine == null) {
            throw StateError.NOT_REGISTERED.because(
                    "Machine " + spec + " is not installed in this world, which has "
                            + installed.stream().map(other -> other.spec).toList() + ".",
                    "Pass this very machine, with all its settings, to States.install.");
        }
        return machine;
    }

    /** Returns null if no machine of that name is installed. One with other settings is a mistake, so that throws. */
    @Nullable
    Machine findByName(MachineSpec<?> spec) {
        Machine machine = byName.get(spec.name());
        if (machine == null || !machine.installed) {
            return null;
        }
        return machine.spec.equals(spec) ? machine : require(spec);
    }

    @Nullable
    Machine find(MachineSpec<?> spec) {
        Machine machine = byName.get(spec.name());
        return machine != null && machine.installed && Objects.equals(machine.spec, spec) ? machine : null;
    }

    public void checkOutsideSystems(String operation) {
        if (attachments.runningThreadContext() != null) {
            throw CoreError.STRUCTURAL_CHANGE.because(
                    "A system tried to " + operation + ".", "Do it between frames, or through frame.commands().run.");
        }
        internals.checkWritable();
    }

    private Runnable markCopies(long[] originals, long[] copies) {
        List<Runnable> changes = installed.stream()
                .map(machine -> machine.markers.prepareCopies(originals, copies))
                .toList();
        return () -> changes.forEach(Runnable::run);
    }

    private static void addAfterInputs(MachineSpec<?> spec, Set<MachineSpec<?>> specs) {
        if (!specs.contains(spec)) {
            spec.dependence().machines().forEach(input -> addAfterInputs(input, specs));
            specs.add(spec);
        }
    }

    /** Lets the machine go with the last plugin that installed it, unless the host did too. Marked entities stay. */
    private void share(Machine machine) {
        List<Subscription> parts = attachments.pluginParts();
        if (machine.installers.add(parts) && parts != null) {
            parts.add(new Shared() {
                @Override
                public Optional<Object> lastShareOf() {
                    return Optional.<Object>of(machine.spec)
                            .filter(_ -> machine.installed && machine.installers.size() == 1);
                }

                @Override
                public void unsubscribe() {
                    if (lastShareOf().isPresent()) {
                        stop(machine);
                        forget(machine);
                    }
                    machine.installers.remove(parts);
                }
            });
        }
    }

    private void checkUnused(Machine machine) {
        List<String> users = Stream.concat(
                        machine.dependents.stream().map(other -> "the machine '" + other.spec.name() + "'"),
                        ScheduleInternals.gatedOn(internals, machine.spec).stream())
                .toList();
        if (!users.isEmpty()) {
            throw StateError.MACHINE_IN_USE.because(
                    "Machine '" + machine.spec.name() + "' is still needed by " + String.join(", ", users) + ".",
                    "Remove those first. Nothing was changed.");
        }
    }

    private void stop(Machine machine) {
        machine.installed = false;
        machine.inputs.forEach(input -> input.dependents.remove(machine));
        installed = installed.stream().filter(other -> other.installed).toList();
        if (installed.isEmpty()) {
            hooks.values().forEach(Subscription::unsubscribe);
            hooks.clear();
        }
    }

    private void forget(Machine machine) {
        machine.markers.release();
        byName.remove(machine.spec.name());
        if (byName.isEmpty()) {
            saving.unsubscribe();
        }
    }

    private void install(MachineSpec<?> spec) {
        if (byName.isEmpty()) {
            saving = attachments.addSection(new MachinesSection(this));
        }
        Machine known = byName.get(spec.name());
        if (known == null || !known.installed) {
            Machine machine = new Machine(
                    spec,
                    known == null
                            ? new Markers(
                                    attachments, Boundary.scopes(spec.table().size()))
                            : known.markers,
                    spec.dependence().machines().stream().map(this::require).toList());
            machine.inputs.forEach(input -> input.dependents.addFirst(machine));
            byName.put(spec.name(), machine);
            installed = Stream.concat(installed.stream(), Stream.of(machine)).toList();
        }
    }

    private Subscription hook(Schedule schedule) {
        StateWatch watch = new StateWatch(schedule, this);
        ScheduleInternals steps = (ScheduleInternals) schedule;
        List<Subscription> subscriptions = List.of(
                schedule.onFrameStart(world -> startFrame(world, watch, anyAwaitsStep() && steps.isStepping())),
                steps.onLoneStepStart(world -> startFrame(world, watch, anyAwaitsStep() && !steps.isPaused())),
                steps.beforeFixedStep(world -> startStep(world, watch)));
        return () -> subscriptions.forEach(Subscription::unsubscribe);
    }

    private void startFrame(World world, StateWatch watch, boolean stepIsComing) {
        if (!stepIsComing) {
            stopAwaitingStep();
        }
        stepping = true;
        pass(world, watch, false);
        stepping = false;
    }

    private void startStep(World world, StateWatch watch) {
        if (stepping) {
            pass(world, watch, true);
        }
        stepping = true;
        stopAwaitingStep();
    }

    private void pass(World world, StateWatch watch, boolean betweenSteps) {
        List<Machine> due = installed;
        passing = true;
        try {
            for (int i = 0; i < due.size(); i++) {
                Machine machine = due.get(i);
                if (machine.installed) {
                    machine.advance(world, watch, betweenSteps ? machine.dueBetweenSteps : !machine.awaitsStep);
                }
            }
        } finally {
            passing = false;
            for (int i = 0; i < installed.size(); i++) {
                Machine machine = installed.get(i);
                machine.awaitsStep |= machine.madeInThisPass;
                machine.madeInThisPass = false;
            }
        }
    }

    private boolean anyAwaitsStep() {
        for (int i = 0; i < installed.size(); i++) {
            if (installed.get(i).awaitsStep) {
                return true;
            }
        }
        return false;
    }

    private void stopAwaitingStep() {
        for (int i = 0; i < installed.size(); i++) {
            installed.get(i).awaitsStep = false;
        }
    }
}
