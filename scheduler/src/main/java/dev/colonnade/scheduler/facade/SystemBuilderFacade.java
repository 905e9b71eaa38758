package dev.colonnade.scheduler.facade;

import dev.colonnade.core.Field;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Rows;
import dev.colonnade.core.World;
import dev.colonnade.core.pass.RunVisitor;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.memory.Varargs;
import dev.colonnade.scheduler.ForEach;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Propagate;
import dev.colonnade.scheduler.Reduction;
import dev.colonnade.scheduler.SystemBuilder;
import dev.colonnade.scheduler.Update;
import dev.colonnade.scheduler.clock.Period;
import dev.colonnade.scheduler.spi.RunVisitorBuilder;
import dev.colonnade.scheduler.system.Body;
import dev.colonnade.scheduler.system.Definition;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes a system's settings into its definition. */
public final class SystemBuilderFacade implements SystemBuilder, RunVisitorBuilder {
    private final Definition definition;

    /** The query that was declared last, or null if that is the body's. */
    private @Nullable Query lastQuery;

    SystemBuilderFacade(Definition definition) {
        this.definition = definition;
    }

    @Override
    public SystemBuilder in(Phase phase) {
        open().moveTo(Objects.requireNonNull(phase, "phase"));
        return this;
    }

    @Override
    public SystemBuilder priority(int priority) {
        open().priority = priority;
        return this;
    }

    @Override
    public SystemBuilder before(String... names) {
        open().placement.before.addAll(Varargs.copy(names, "names"));
        definition.placement.checked = false;
        return this;
    }

    @Override
    public SystemBuilder after(String... names) {
        open().placement.after.addAll(Varargs.copy(names, "names"));
        definition.placement.checked = false;
        return this;
    }

    @Override
    public SystemBuilder afterCommands() {
        open().afterCommands = true;
        return this;
    }

    @Override
    public SystemBuilder every(int steps) {
        return period(Period.ofSteps(steps));
    }

    @Override
    public SystemBuilder everySeconds(double seconds) {
        return period(Period.ofSeconds(seconds));
    }

    @Override
    public SystemBuilder group(String name) {
        open().groups.add(Objects.requireNonNull(name, "name"));
        return this;
    }

    @Override
    public SystemBuilder runIf(Predicate<World> condition) {
        open().placement.conditions.add(Objects.requireNonNull(condition, "condition"));
        return this;
    }

    @Override
    public SystemBuilder where(Query query) {
        open().where.add(Objects.requireNonNull(query, "query"));
        lastQuery = null;
        return this;
    }

    @Override
    public SystemBuilder query(Query query) {
        open().queries.add(Objects.requireNonNull(query, "query"));
        lastQuery = query;
        return this;
    }

    @Override
    public SystemBuilder concurrent() {
        open().concurrent = true;
        return this;
    }

    @Override
    public SystemBuilder requireSimd() {
        open().requiresSimd = true;
        return this;
    }

    @Override
    public SystemBuilder shuffled() {
        return order(new Definition.Ordering(null, false));
    }

    @Override
    public SystemBuilder sortedBy(Field field) {
        return order(new Definition.Ordering(Objects.requireNonNull(field, "field"), false));
    }

    @Override
    public SystemBuilder sortedByDescending(Field field) {
        return order(new Definition.Ordering(Objects.requireNonNull(field, "field"), true));
    }

    @Override
    public SystemBuilder rollback(boolean undo) {
        open().rollback = undo;
        return this;
    }

    @Override
    public SystemBuilder seesRewinds(boolean sees) {
        open().declarations.add(binding -> binding.seen.seesRewinds(sees));
        return this;
    }

    @Override
    public SystemBuilder reads(Class<?>... components) {
        return declare(SystemBinding::reads, components);
    }

    @Override
    public SystemBuilder writes(Class<?>... components) {
        return declare(SystemBinding::writes, components);
    }

    @Override
    public SystemBuilder looksUp(Class<?>... components) {
        return declare(SystemBinding::looksUp, components);
    }

    @Override
    public SystemBuilder readsEvents(Class<?>... events) {
        return declare(SystemBinding::readsEvents, events);
    }

    @Override
    public SystemBuilder readsRemovals(Class<?>... components) {
        return declare(SystemBinding::readsRemovals, components);
    }

    @Override
    public SystemBuilder emits(Class<?>... events) {
        return declare(SystemBinding::emits, events);
    }

    @Override
    public SystemBuilder readsResource(Class<?>... resources) {
        open().resourcesRead.addAll(Varargs.copy(resources, "resources"));
        return this;
    }

    @Override
    public SystemBuilder writesResource(Class<?>... resources) {
        open().resourcesWritten.addAll(Varargs.copy(resources, "resources"));
        return this;
    }

    @Override
    public SystemBuilder needs(Class<?>... services) {
        open().services.addAll(Varargs.copy(services, "services"));
        return this;
    }

    @Override
    public SystemBuilder reduces(Reduction<?>... reductions) {
        open().reductions.addAll(Varargs.copy(reductions, "reductions"));
        return this;
    }

    @Override
    public SystemBuilder onInitialize(Consumer<World> callback) {
        Objects.requireNonNull(callback, "callback");
        return onInitializeAsync(world -> {
            callback.accept(world);
            return CompletableFuture.completedStage(world);
        });
    }

    @Override
    public SystemBuilder onInitializeAsync(Function<World, ? extends CompletionStage<?>> callback) {
        open().initializers.add(Objects.requireNonNull(callback, "callback"));
        definition.hasInitializer = true;
        return this;
    }

    @Override
    public SystemBuilder onDetach(Consumer<World> callback) {
        open().detachers.add(Objects.requireNonNull(callback, "callback"));
        return this;
    }

    @Override
    public SystemBuilder onEntityEnter(ForEach.Of0 callback) {
        open().onEnter.add(new Definition.OnEnter(lastQuery, Objects.requireNonNull(callback, "callback")));
        return this;
    }

    @Override
    public <A> SystemBuilder update(Class<A> a, Update.Of1<A> body) {
        return body(new Body.Updating(Update.Of1.class, body, types(a)));
    }

    @Override
    public <A, B> SystemBuilder update(Class<A> a, Class<B> b, Update.Of2<A, B> body) {
        return body(new Body.Updating(Update.Of2.class, body, types(a, b)));
    }

    @Override
    public <A, B, C> SystemBuilder update(Class<A> a, Class<B> b, Class<C> c, Update.Of3<A, B, C> body) {
        return body(new Body.Updating(Update.Of3.class, body, types(a, b, c)));
    }

    @Override
    public SystemBuilder forEach(ForEach.Of0 body) {
        return body(new Body.Visiting(ForEach.Of0.class, body, List.of()));
    }

    @Override
    public <A> SystemBuilder forEach(Class<A> a, ForEach.Of1<A> body) {
        return body(new Body.Visiting(ForEach.Of1.class, body, types(a)));
    }

    @Override
    public <A, B> SystemBuilder forEach(Class<A> a, Class<B> b, ForEach.Of2<A, B> body) {
        return body(new Body.Visiting(ForEach.Of2.class, body, types(a, b)));
    }

    @Override
    public <A, B, C> SystemBuilder forEach(Class<A> a, Class<B> b, Class<C> c, ForEach.Of3<A, B, C> body) {
        return body(new Body.Visiting(ForEach.Of3.class, body, types(a, b, c)));
    }

    @Override
    public SystemBuilder columns(Query query, BiConsumer<Rows, Frame> body) {
        Objects.requireNonNull(query, "query");
        Objects.requireNonNull(body, "body");
        return body(new Body.Columns(query, body));
    }

    @Override
    public SystemBuilder run(Consumer<Frame> body) {
        Objects.requireNonNull(body, "body");
        return body(new Body.Running(body));
    }

    @Override
    public <G, L> SystemBuilder propagate(
            Relation hierarchy, Class<G> global, Class<L> local, Function<L, G> root, BiFunction<G, L, G> child) {
        Objects.requireNonNull(hierarchy, "hierarchy");
        Objects.requireNonNull(global, "global");
        Objects.requireNonNull(local, "local");
        Objects.requireNonNull(root, "root");
        Objects.requireNonNull(child, "child");
        return body(new Body.Propagating(hierarchy, global, local, root, child));
    }

    @Override
    public <G, L> SystemBuilder propagate(
            Relation hierarchy,
            Class<G> global,
            Class<L> local,
            Propagate.Root<L, G> root,
            Propagate.Child<G, L> child) {
        return propagate(hierarchy, global, local, (Function<L, G>) root, (BiFunction<G, L, G>) child);
    }

    private static List<Class<?>> types(Class<?>... types) {
        return Varargs.copy(types, "type");
    }

    private SystemBuilder declare(BiConsumer<SystemBinding, Class<?>> declaration, Class<?>[] types) {
        List<Class<?>> copy = types(types);
        open().declarations.add(binding -> copy.forEach(type -> declaration.accept(binding, type)));
        return this;
    }

    private SystemBuilder period(Period period) {
        if (open().period != null) {
            throw definition.invalid("already runs " + definition.period, "Keep one every or everySeconds.");
        }
        definition.period = period;
        return this;
    }

    private SystemBuilder order(Definition.Ordering ordering) {
        if (open().ordering != null) {
            throw definition.invalid("already has an order", "Keep one of shuffled, sortedBy and sortedByDescending.");
        }
        definition.ordering = ordering;
        if (ordering.field() != null) {
            definition.where.add(Query.all().with(ordering.field().component()));
        }
        return this;
    }

    @Override
    public void forEachRun(RunVisitor visitor) {
        body(new Body.Walking(visitor));
    }

    private SystemBuilder body(Body body) {
        if (open().body != null) {
            throw definition.invalid("already has a body", "Make the second one a system of its own.");
        }
        definition.body = body;
        if (definition.hasOwnQuery()) {
            lastQuery = null;
        }
        return this;
    }

    private Definition open() {
        if (definition.live != null) {
            throw definition.invalid(
                    "has joined the schedule, so its builder is finished",
                    "Use the schedule's move or prioritize, or remove the system and add it again.");
        }
        return definition;
    }
}
