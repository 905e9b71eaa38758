package dev.colonnade.core.command;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.change.TaskSpans;
import dev.colonnade.core.command.CommandLog.Page;
import dev.colonnade.core.mutation.EntityWriter;
import dev.colonnade.core.mutation.HookTable;
import dev.colonnade.core.mutation.Mutator;
import dev.colonnade.core.mutation.RunWriter;
import dev.colonnade.core.mutation.TemplateWriter;
import dev.colonnade.core.mutation.WritePlan;
import dev.colonnade.core.prefab.PrefabSpec;
import dev.colonnade.core.prefab.Template;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.Shapes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Carries commands out in order: a long run many at a time where that has the same result, and others singly. */
public final class Playback {
    private static final int SHORTEST_BATCH = 8;

    /** The number of commands dropped because their entity was dead. */
    public long skipped;

    final Mutator mutator;
    final EntityWriter writer;

    private final World world;
    private final Storage storage;
    private final RunWriter runs;
    private final TemplateWriter templates;
    private final boolean strict;

    public Playback(
            World world,
            Storage storage,
            Mutator mutator,
            EntityWriter writer,
            TemplateWriter templates,
            boolean strict) {
        this.world = world;
        this.storage = storage;
        this.mutator = mutator;
        this.writer = writer;
        this.templates = templates;
        this.runs = mutator.runs;
        this.strict = strict;
    }

    /** Plays the threads' commands in the order of a serial run, but for those of failed systems, and counts them. */
    public int playAll(List<SystemCommands> buffers, List<ColonnadeException> failures) {
        int played = 0;
        try {
            if (storage.identities.areUsed()) {
                played = play(
                        TaskSpans.byIssuer(buffers, buffer -> buffer.spans, buffer -> buffer.log.size()), failures);
            }
            for (int next; (next = TaskSpans.earliest(buffers, buffer -> buffer.spans)) >= 0; ) {
                SystemCommands buffer = buffers.get(next);
                SystemState issuer = buffer.spans.systemState();
                if (!issuer.failed) {
                    int start = buffer.spans.start();
                    played += play(buffer.log, start, buffer.spans.end(buffer.log.size()), issuer, failures) - start;
                }
                buffer.spans.advance();
            }
        } finally {
            runs.finish();
        }
        for (int i = 0; i < buffers.size(); i++) {
            buffers.get(i).clear();
        }
        return played;
    }

    /** Plays a standalone buffer's commands until one restores or rewinds the world, and returns how many it played. */
    int playBuffer(CommandLog log, List<ColonnadeException> failures) {
        try {
            return play(log, 0, log.size(), null, failures);
        } finally {
            runs.finish();
        }
    }

    /** Plays commands in a given order, and those that were recorded one after another together. */
    private int play(List<TaskSpans.Entry<SystemCommands>> commands, List<ColonnadeException> failures) {
        for (int i = 0; i < commands.size(); ) {
            var first = commands.get(i++);
            int end = first.position() + 1;
            for (; i < commands.size() && follows(commands.get(i), first, end); i++) {
                end++;
            }
            var _ = play(first.buffer().log, first.position(), end, first.system(), failures);
        }
        return commands.size();
    }

    private static boolean follows(
            TaskSpans.Entry<SystemCommands> next, TaskSpans.Entry<SystemCommands> first, int end) {
        return next.position() == end && next.buffer() == first.buffer() && next.system() == first.system();
    }

    int play(CommandLog log, int from, int to, @Nullable SystemState issuer, List<ColonnadeException> failures) {
        long epoch = storage.entities.epoch();
        int next = from;
        int run = from < to ? log.pageOf(from).runOf(from & CommandLog.PAGE_MASK) : 0;
        while (next < to && mayGoOn(issuer, epoch)) {
            Page page = log.pageOf(next);
            int start = next & CommandLog.PAGE_MASK;
            int end = page.endOf(run, Math.min(CommandLog.PAGE_SIZE, start + to - next));
            next += playRun(page, run, start, end, issuer, failures) - start;
            run = end == CommandLog.PAGE_SIZE ? 0 : run + 1;
        }
        return next;
    }

    private boolean mayGoOn(@Nullable SystemState issuer, long epoch) {
        return issuer != null || storage.entities.epoch() == epoch;
    }

    private int playRun(
            Page page, int run, int start, int end, @Nullable SystemState issuer, List<ColonnadeException> failures) {
        long epoch = storage.entities.epoch();
        Command kind = page.kinds[run];
        Object subject = kind == Command.REMOVE ? planOf(page.subjects[run]) : page.subjects[run];
        int words = subject instanceof WritePlan plan
                ? plan.words
                : subject instanceof Instance instance ? instance.overrides().words : 0;
        boolean batching = end - start >= SHORTEST_BATCH && runs.isAvailable();
        if (batching && kind.aimed) {
            runs.prefetch(page.entities, start, end);
        }
        int next = start;
        while (next < end && mayGoOn(issuer, epoch)) {
            int played = 1;
            try {
                if (isAlive(page, kind, next)) {
                    int at = page.valueStarts[run] + (next - page.starts[run]) * words;
                    played = batching ? playMany(page, kind, subject, next, end, at) : 0;
                    if (played == 0) {
                        played = 1;
                        runs.finish();
                        playOne(page, kind, subject, next, at);
                    }
                }
            } catch (Throwable e) {
                fail(kind, issuer, e, failures);
                if (kind == Command.SPAWN && !storage.guard.isClosed()) {
                    mutator.forfeit(page.entities[next]);
                }
            }
            next += played;
        }
        return next;
    }

    /** Returns the plan for removing a class, or why there is none. */
    private Object planOf(@Nullable Object type) {
        try {
            return writer.plans.then(Shapes.of((Class<?>) Objects.requireNonNull(type)));
        } catch (RuntimeException | Error e) {
            return e;
        }
    }

    private int playMany(Page page, Command kind, @Nullable Object subject, int from, int to, int at) {
        if (!(subject instanceof WritePlan plan)) {
            return kind == Command.DESPAWN ? runs.despawn(page.entities, from, to) : 0;
        }
        return switch (kind) {
            case SPAWN, SPAWN_LATER -> runs.spawn(page.entities, from, to, plan, page.values, at);
            case SET -> runs.set(page.entities, from, to, plan, page.values, at);
            case REMOVE -> runs.remove(page.entities, from, to, plan);
            default -> 0;
        };
    }

    // Each kind is recorded with a subject and a callback of the types that it is played with.
    @SuppressWarnings({"unchecked", "NullAway"})
    private void playOne(Page page, Command kind, @Nullable Object subject, int index, int at) throws Throwable {
        if (subject instanceof Throwable failure) {
            throw failure;
        }
        long handle = page.entities[index];
        if (subject instanceof Instance instance) {
            playInstance(page, kind, instance, index, at);
            return;
        }
        switch (kind) {
            case SPAWN, SPAWN_LATER -> writer.spawn(handle, (WritePlan) subject, page.values, at);
            case SPAWN_AND_CALL ->
                ((Consumer<Entity>) page.callbacks[index])
                        .accept(Entity.fromLong(writer.spawn(handle, (WritePlan) subject, page.values, at)));
            case DESPAWN -> writer.despawn(handle);
            case SET -> writer.set(handle, (WritePlan) subject, page.values, at);
            case REMOVE -> writer.remove(handle, (WritePlan) subject);
            case UPDATE -> update(handle, (Class<?>) subject, (UnaryOperator<?>) page.callbacks[index]);
            case RELATE -> mutator.edges((Relation) subject).relate(handle, page.targets[index]);
            case UNRELATE -> mutator.edges((Relation) subject).unrelate(handle);
            case TRIGGER -> trigger(Entity.fromLong(handle), page.callbacks[index], (Relation) subject);
            case LINK ->
                mutator.links((Link<?>) subject)
                        .set(handle, page.targets[index], ((Optional<?>) page.callbacks[index]).orElse(null));
            case UNLINK -> mutator.links((Link<?>) subject).remove(handle, page.targets[index]);
            case RUN -> ((Consumer<World>) page.callbacks[index]).accept(world);
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // As in playOne.
    private void playInstance(Page page, Command kind, Instance instance, int index, int at) {
        Template template = templateOf(instance.model());
        if (template == null) {
            if (kind == Command.SPAWN) {
                mutator.forfeit(page.entities[index]);
            }
            return;
        }
        long root = templates.spawn(page.entities[index], template, instance.overrides(), page.values, at)[0];
        if (kind == Command.SPAWN_AND_CALL) {
            ((Consumer<Entity>) page.callbacks[index]).accept(Entity.fromLong(root));
        }
    }

    /** Returns null if the command is skipped, because an entity that it needs is dead. */
    private @Nullable Template templateOf(Object model) {
        if (model instanceof Entity original) {
            return isAlive(original.toLong()) ? templates.copyOf(original.toLong()) : null;
        }
        Template template = PrefabSpec.templateOf((Prefab) model);
        for (long target : template.outsiders) {
            if (!isAlive(target)) {
                return null;
            }
        }
        return template;
    }

    private void trigger(Entity entity, Object event, @Nullable Relation hierarchy) {
        if (hierarchy == null) {
            world.trigger(entity, event);
        } else {
            world.trigger(entity, event, hierarchy);
        }
    }

    private void update(long handle, Class<?> type, UnaryOperator<?> function) {
        Updater.of(type, function).run(world, handle, function);
    }

    private boolean isAlive(Page page, Command kind, int index) {
        return (!kind.aimed || isAlive(page.entities[index])) && (!kind.hasTarget() || isAlive(page.targets[index]));
    }

    /** Returns whether a command aimed at an entity is played, and counts it or throws if not. */
    public boolean isAlive(long handle) {
        storage.guard.checkReachable();
        if (storage.entities.locationOf(handle) >= 0) {
            return true;
        }
        if (strict) {
            throw Storage.dead(handle);
        }
        skipped++;
        return false;
    }

    private static void fail(
            Command kind, @Nullable SystemState issuer, Throwable cause, List<ColonnadeException> failures) {
        if (failures.size() < HookTable.FAILURES_KEPT) {
            failures.add(CoreError.COMMAND_FAILED.because(
                    "A " + kind.title + " command" + (issuer == null ? "" : " of system '" + issuer.name + "'")
                            + " failed: " + cause,
                    "See the cause. The other commands were played back.",
                    cause));
        }
    }
}
