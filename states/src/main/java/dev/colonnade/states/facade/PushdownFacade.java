package dev.colonnade.states.facade;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Lookup;
import dev.colonnade.core.Query;
import dev.colonnade.core.Selection;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.core.attachment.WorldAttachments;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.SystemBuilder;
import dev.colonnade.scheduler.spi.DirectFrames;
import dev.colonnade.scheduler.spi.RunVisitorBuilder;
import dev.colonnade.states.Move;
import dev.colonnade.states.Pushdown;
import dev.colonnade.states.stack.Automata;
import dev.colonnade.states.stack.Automaton;
import dev.colonnade.states.stack.PushdownSpec;
import dev.colonnade.states.stack.Ticker;
import dev.colonnade.states.table.Variants;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A pushdown machine. */
public final class PushdownFacade<S extends Enum<S>> implements Pushdown<S> {
    private final World world;
    private final WorldAttachments attachments;
    private final Class<?> key;
    private final Automaton<S> automaton;
    private final SystemBuilder system;
    private final DirectFrames directFrames;

    PushdownFacade(Schedule schedule, PushdownSpec<S> spec) {
        world = schedule.world();
        attachments = WorldAttachments.of(world);
        key = spec.key();
        Automata automata = Automata.of(world);
        automata.checkInstallable(spec);
        // What can be refused comes first: the key's name may be taken, and so may the system's.
        Subscription renewing = world.hooks().onAdd(key, (entity, _) -> renew(entity));
        try {
            system = schedule.system(spec.name());
        } catch (ColonnadeException e) {
            renewing.unsubscribe();
            throw e;
        }
        directFrames = new DirectFrames(schedule, spec.name());
        Automaton<S> added = automata.add(spec);
        automaton = added;
        added.hooks.add(renewing);
        added.hooks.add(world.hooks()
                .onRemove(key, (entity, _) -> withFrame(entity, frame -> added.unwind(entity.toLong(), frame))));
        system.onDetach(_ -> added.detached = true);
        system.where(Query.all().with(key)).writes(key);
        ((RunVisitorBuilder) system).forEachRun(new Ticker<>(added));
        added.facade = this;
    }

    public static List<Pushdown<?>> installedIn(World world) {
        return Automata.of(world).installed();
    }

    @Override
    public String name() {
        attachments.runningThreadContext();
        return automaton.spec.name();
    }

    @Override
    public Class<?> key() {
        attachments.runningThreadContext();
        return key;
    }

    @Override
    public Map<S, Integer> count(Selection selection) {
        Variants<S> variants = automaton.spec.states();
        List<S> states = variants.values();
        int[] counts = new int[states.size()];
        selection.forEach(
                key, (entity, _) -> automaton.top(entity.toLong()).ifPresent(top -> counts[variants.indexOf(top)]++));
        Map<S, Integer> byState = new LinkedHashMap<>();
        states.forEach(state -> byState.put(state, counts[variants.indexOf(state)]));
        return Collections.unmodifiableMap(byState);
    }

    @Override
    public SystemBuilder system() {
        return system;
    }

    @Override
    public void push(Entity entity, S state) {
        apply(entity, Move.push(state));
    }

    @Override
    public void pop(Entity entity) {
        apply(entity, Move.pop());
    }

    @Override
    public void replace(Entity entity, S state) {
        apply(entity, Move.replace(state));
    }

    @Override
    public Optional<S> top(Entity entity) {
        return automaton.top(readable(entity));
    }

    @Override
    public List<S> stack(Entity entity) {
        return automaton.states(readable(entity));
    }

    @Override
    public float time(Entity entity) {
        return automaton.time(readable(entity));
    }

    private void renew(Entity entity) {
        automaton.renew(entity.toLong());
    }

    private void apply(Entity entity, Move<S> move) {
        withFrame(entity, frame -> automaton.apply(entity.toLong(), frame, move));
    }

    private void withFrame(Entity entity, Consumer<Frame> action) {
        ThreadContext threadContext = attachments.runningThreadContext();
        if (threadContext != null && threadContext.frame instanceof Frame frame) {
            action.accept(frame);
        } else {
            directFrames.run(entity, action);
        }
    }

    /** Returns the handle of an entity, after the world has checked that it has the key and that the caller may read it. */
    private long readable(Entity entity) {
        ThreadContext threadContext = attachments.runningThreadContext();
        Lookup lookup = threadContext == null ? world : threadContext;
        lookup.get(entity, key);
        return entity.toLong();
    }
}
