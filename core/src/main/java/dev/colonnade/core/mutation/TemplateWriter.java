package dev.colonnade.core.mutation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.mutation.TemplatePlan.Edge;
import dev.colonnade.core.mutation.TemplatePlan.Row;
import dev.colonnade.core.prefab.Originals;
import dev.colonnade.core.prefab.ReferenceCopier;
import dev.colonnade.core.prefab.Template;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.HandleList;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.InlineBarrier;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.core.type.TypeUser;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Spawns instances of a template, all or none. It runs the user's code and reserves the memory first, then has the
 * {@link EntityWriter} store each entity, makes the edges, and only then fires hooks.
 *
 * <p>The handle of member {@code m} of instance {@code i}, of {@code count}, is at {@code m * count + i}. The overrides
 * of the instances are in pages, one instance after another.
 */
public final class TemplateWriter implements TypeUser {
    private static final MethodHandle SPAWN = InlineBarrier.neverInlined(MethodHandles.lookup(), "spawnPacked");
    private static final int PAGE_SHIFT = 12;
    private static final int PAGE_MASK = (1 << PAGE_SHIFT) - 1;
    private static final Object[] NO_COPIES = {};

    /** Each takes the handles of originals and of their coming copies, reserves memory, and returns a change that cannot fail. */
    public final List<BiFunction<long[], long[], Runnable>> followers = new ArrayList<>();

    private final Storage storage;
    private final Access access;
    private final Relations relations;
    private final Mutator mutator;
    private final EntityWriter writer;
    private final ReferenceCopier copier;

    /** Weak, because a prefab may be made for one spawn. */
    private final Map<Template, TemplatePlan> plans = new WeakHashMap<>();

    public TemplateWriter(
            Access access, Relations relations, Mutator mutator, EntityWriter writer, ReferenceCopier copier) {
        this.copier = copier;
        this.storage = access.storage;
        this.access = access;
        this.relations = relations;
        this.mutator = mutator;
        this.writer = writer;
        storage.types.addUser(this);
    }

    @Override
    public void forget(Set<Class<?>> types) {
        plans.clear();
        copier.forget(types);
    }

    /** Lets go of the plans. */
    public void shrink() {
        plans.clear();
    }

    /** Returns the template of a copy of an entity and its descendants. */
    public Template copyOf(long handle) {
        storage.guard.enterIteration();
        try {
            return Originals.templateOf(storage, relations, handle);
        } finally {
            storage.guard.leaveIteration();
        }
    }

    /** Spawns one instance, and returns its members' handles. */
    public long[] spawn(Template template, Object[] overrides) {
        Objects.requireNonNull(overrides, "overrides");
        int from = writer.packed.size();
        try {
            writer.packed.addAll(overrides);
            return (long[]) SPAWN.invokeExact(this, template, from);
        } catch (Throwable e) {
            writer.packed.truncate(from);
            throw Handles.unchecked(e);
        }
    }

    public long[] spawnWithOne(Template template, Object override) {
        int from = writer.packed.size();
        try {
            writer.packed.add(override);
            return (long[]) SPAWN.invokeExact(this, template, from);
        } catch (Throwable e) {
            writer.packed.truncate(from);
            throw Handles.unchecked(e);
        }
    }

    /** Spawns one instance with packed overrides, whose root may have been claimed, and returns its members' handles. */
    public long[] spawn(long claimed, Template template, WritePlan overrides, PackedValues values, int at) {
        boolean deferring = mutator.isDeferring("spawn");
        TemplatePlan plan = planOf(template, overrides);
        checkOverrides(template, plan, values, at);
        if (deferring) {
            PackedValues kept = new PackedValues(0);
            kept.append(values, at);
            return defer(template, plan, 1, new PackedValues[] {kept});
        }
        check(template, plan);
        long[] handles = new long[plan.rows.length];
        handles[0] = claimed;
        place(template, plan, 1, handles, claimed == EntityWriter.UNCLAIMED ? 0 : 1, new PackedValues[] {values}, at);
        mutator.hooks.settle();
        return handles;
    }

    /** Spawns many instances, each with the override that a function gives, and returns their roots' handles. */
    public List<Entity> spawnMany(int count, Template template, @Nullable IntFunction<?> overrides) {
        if (count < 0) {
            throw CoreError.INVALID_ARGUMENT.because("Cannot spawn " + count + " entities.", "Give 0 or more.");
        }
        boolean deferring = mutator.isDeferring("spawn");
        int total = (int) Math.min((long) count * template.members.size(), Integer.MAX_VALUE);
        storage.entities.checkLimit(total);
        if (count == 0) {
            return List.of();
        }
        // A count that the budget refuses must not fill the heap first.
        storage.entities.reserve(total);
        PackedValues[] pages = new PackedValues[(count + PAGE_MASK) >>> PAGE_SHIFT];
        Arrays.setAll(pages, _ -> new PackedValues(0));
        TemplatePlan plan =
                overrides == null ? planOf(template, writer.plans) : gather(template, count, overrides, pages);
        if (deferring) {
            return roots(defer(template, plan, count, pages), count);
        }
        check(template, plan);
        long[] handles = new long[total];
        place(template, plan, count, handles, 0, pages, 0);
        mutator.hooks.settle();
        return roots(handles, count);
    }

    @SuppressWarnings("UnusedMethod") // Called through SPAWN.
    private long[] spawnPacked(Template template, int from) {
        long[] handles = spawn(EntityWriter.UNCLAIMED, template, writer.planOf(from), writer.packed, from);
        writer.packed.truncate(from);
        return handles;
    }

    private static List<Entity> roots(long[] handles, int count) {
        HandleList roots = new HandleList();
        for (int i = 0; i < count; i++) {
            roots.append(handles[i]);
        }
        return roots;
    }

    private TemplatePlan planOf(Template template, WritePlan overrides) {
        TemplatePlan first = plans.get(template);
        for (TemplatePlan plan = first; plan != null; plan = plan.other) {
            if (plan.overrides == overrides) {
                return plan;
            }
        }
        overrides.prepare();
        TemplatePlan plan = new TemplatePlan(template, overrides, first, writer.plans, storage, relations, copier);
        if (template.isPrefab) {
            plans.put(template, plan);
        }
        return plan;
    }

    /** Packs and checks every instance's override. */
    private TemplatePlan gather(Template template, int count, IntFunction<?> overrides, PackedValues[] pages) {
        PackedValues packed = writer.packed;
        int from = packed.size();
        storage.guard.enterIteration();
        try {
            packed.add(overrides.apply(0));
            TemplatePlan plan = planOf(template, writer.planOf(from));
            for (int i = 1; ; i++) {
                checkOverrides(template, plan, packed, from);
                pages[(i - 1) >>> PAGE_SHIFT].append(packed, from);
                packed.truncate(from);
                if (i == count) {
                    return plan;
                }
                packed.add(overrides.apply(i));
                if (writer.planOf(from) != plan.overrides) {
                    throw CoreError.INVALID_ARGUMENT.because(
                            "The override for instance " + i + " has other components than that for instance 0.",
                            "Spawn one batch for each combination.");
                }
            }
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        } finally {
            packed.truncate(from);
            storage.guard.leaveIteration();
        }
    }

    private static void checkOverrides(Template template, TemplatePlan plan, PackedValues values, int at) {
        plan.overrides.check(values, at);
        for (int i = 0; i < plan.overridingFields.size(); i++) {
            TemplatePlan.memberIn(template, plan.overridingFields.get(i), values, at);
        }
    }

    private void check(Template template, TemplatePlan plan) {
        for (int i = 0; i < plan.checked.size(); i++) {
            plan.checked.get(i).type().validate(plan.checked.get(i).value());
        }
        for (long outsider : template.outsiders) {
            mutator.requireAliveOrComing(outsider);
        }
        ComponentType identity = storage.types.identity();
        if (identity != null && template.scope instanceof Originals originals) {
            refuseSharedIdentities(originals, plan, identity);
        }
    }

    /** Two entities of one identity would draw the same random numbers. */
    private static void refuseSharedIdentities(Originals originals, TemplatePlan plan, ComponentType identity) {
        for (int member = plan.overrides.types.contains(identity) ? 1 : 0; member < plan.rows.length; member++) {
            if (plan.rows[member].plan.types.contains(identity)) {
                throw CoreError.INVALID_ARGUMENT.because(
                        "A copy of " + Entity.fromLong(originals.handles()[member]) + " would have the same identity.",
                        member == 0
                                ? "Give the copy a new " + identity.name() + " as an override."
                                : "Copy a descendant that has an identity by itself, with a new one, and attach it.");
            }
        }
    }

    /** Claims all the handles for a hook. The spawn is dropped if an entity that it points an edge at dies first. */
    private long[] defer(Template template, TemplatePlan plan, int count, PackedValues[] pages) {
        check(template, plan);
        storage.entities.reserve(count * plan.rows.length);
        long[] handles = new long[count * plan.rows.length];
        Arrays.setAll(handles, _ -> storage.entities.claim());
        mutator.hooks.deferred.addSpawn(handles[0], () -> {
            try {
                if (Arrays.stream(template.outsiders).allMatch(target -> storage.entities.locationOf(target) >= 0)) {
                    place(template, plan, count, handles, handles.length, pages, 0);
                }
            } finally {
                Arrays.stream(handles).forEach(mutator::forfeit);
            }
        });
        for (int i = 1; i < handles.length; i++) {
            mutator.hooks.deferred.addSpawn(handles[i], () -> {});
        }
        return handles;
    }

    /** Fills in the handles after the first {@code claimed}, and brings them all alive. */
    private void place(
            Template template,
            TemplatePlan plan,
            int count,
            long[] handles,
            int claimed,
            PackedValues[] pages,
            int at) {
        if (claimed > 0 && !storage.entities.isClaimed(handles[0])) {
            throw Storage.dead(handles[0]);
        }
        @Nullable
        Object[] copies =
                plan.references.isEmpty() ? NO_COPIES : copyReferences(template, plan, count, handles, claimed);
        storage.guard.checkOpen();
        foresee(handles, claimed);
        List<Runnable> followed =
                template.scope instanceof Originals originals ? prepareFollowers(originals, handles) : List.of();
        List<TemplateLinks.Added> links = reserve(plan, count, handles);
        insert(template, plan, count, handles, claimed, pages, at, copies);
        for (int i = 0; i < count; i++) {
            for (Edge edge : plan.edges) {
                int source = (int) handles[edge.source() * count + i];
                edge.table().link(source, targetOf(edge, handles, count, i), access.tick());
            }
        }
        for (int i = 0; i < links.size(); i++) {
            links.get(i).kind().complete(links.get(i).ends(), handles, count, access.tick());
        }
        for (int i = 0; i < followed.size(); i++) {
            followed.get(i).run();
        }
        announce(plan, count, handles);
        for (int i = 0; i < links.size(); i++) {
            links.get(i).announce(mutator.edgeHooks);
        }
    }

    private List<Runnable> prepareFollowers(Originals originals, long[] copies) {
        return followers.stream()
                .map(follower -> follower.apply(originals.handles(), copies))
                .toList();
    }

    private void insert(
            Template template,
            TemplatePlan plan,
            int count,
            long[] handles,
            int claimed,
            PackedValues[] pages,
            int at,
            @Nullable Object[] copies) {
        PackedValues values = plan.values;
        for (int member = 0, next = 0; member < plan.rows.length; member++) {
            Row row = plan.rows[member];
            for (int i = 0; i < count; i++, next++) {
                if (member == 0 && plan.overrides.words > 0) {
                    int start = at + (i & PAGE_MASK) * plan.overrides.words;
                    override(template, plan, pages[i >>> PAGE_SHIFT], start, handles, count, i);
                }
                for (int pair = 0; pair < row.handles.length; pair += 2) {
                    PackedValues.setLong(values.words, row.handles[pair], handles[row.handles[pair + 1] * count + i]);
                }
                for (int number = row.firstReference; number < row.referencesEnd; number++) {
                    values.references[plan.references.get(number).at()] = copies[number * count + i];
                }
                writer.insert(next < claimed ? handles[next] : EntityWriter.UNCLAIMED, row.plan, values, row.start);
            }
        }
        if (values.references.length > 0) {
            Arrays.fill(values.references, 0, Math.min(plan.overrides.words, values.references.length), null);
            plan.references.forEach(reference -> values.references[reference.at()] = null);
        }
    }

    private void announce(TemplatePlan plan, int count, long[] handles) {
        for (int i = 0; mutator.hooks.any() && i < count; i++) {
            for (int member = 0; member < plan.rows.length; member++) {
                if (plan.rows[member].plan.hooked) {
                    writer.fireAdded((int) handles[member * count + i], plan.rows[member].plan.types);
                }
            }
        }
        for (Edge edge : plan.edges) {
            for (int i = 0; mutator.edgeHooks.watches(edge.table()) && i < count; i++) {
                int source = (int) handles[edge.source() * count + i];
                mutator.edgeHooks.related(edge.table(), source, targetOf(edge, handles, count, i));
            }
        }
    }

    private @Nullable Object[] copyReferences(
            Template template, TemplatePlan plan, int count, long[] handles, int claimed) {
        foresee(handles, claimed);
        @Nullable Object[] copies = new Object[Math.multiplyExact(plan.references.size(), count)];
        storage.guard.enterIteration();
        try {
            for (int next = 0; next < copies.length; next++) {
                copies[next] = plan.copy(template, plan.references.get(next / count), handles, count, next % count);
            }
        } finally {
            storage.guard.leaveIteration();
        }
        return copies;
    }

    /** Finds the handles that the next entities will get, without taking them. */
    private void foresee(long[] handles, int from) {
        storage.entities.reserve(handles.length - from);
        storage.entities.upcomingHandles(handles, from);
    }

    /** Links cannot be reserved, so they are added last, and taken back if one of them is refused. */
    private List<TemplateLinks.Added> reserve(TemplatePlan plan, int count, long[] handles) {
        List<TemplateLinks.Added> links = plan.links.length == 0 ? List.of() : new ArrayList<>();
        int slots = storage.entities.slots() + handles.length;
        try {
            for (int member = 0; member < plan.rows.length; member++) {
                Row row = plan.rows[member];
                row.plan.prepare();
                row.plan.archetype().reserve(row.sharers * count);
                if (!plan.sparseCounts.isEmpty()) {
                    reserveSparse(plan, row, handles, member * count, count);
                }
            }
            for (int i = 0; i < count; i++) {
                for (Edge edge : plan.edges) {
                    edge.table().reserve((int) handles[edge.source() * count + i], targetOf(edge, handles, count, i));
                }
            }
            for (TemplateLinks kind : plan.links) {
                links.add(kind.add(handles, count, slots));
            }
            return links;
        } catch (RuntimeException e) {
            links.forEach(added -> added.undo(slots));
            storage.tables().forEach(Table::trim);
            throw e;
        }
    }

    private void reserveSparse(TemplatePlan plan, Row row, long[] handles, int first, int count) {
        for (ComponentType type : row.plan.types) {
            if (type.sparse) {
                storage.sparse(type).reserve(plan.sparseCounts.getOrDefault(type, 0) * count);
                for (int i = first; i < first + count; i++) {
                    storage.sparse(type).reserveFor((int) handles[i]);
                }
            }
        }
    }

    /** Puts one instance's overrides in front of the root's other values. */
    private static void override(
            Template template,
            TemplatePlan plan,
            PackedValues page,
            int start,
            long[] handles,
            int count,
            int instance) {
        int words = plan.overrides.words;
        PackedValues values = plan.values;
        System.arraycopy(page.words, start, values.words, 0, words);
        int references = Math.min(Math.min(words, values.references.length), page.references.length - start);
        if (references > 0) {
            System.arraycopy(page.references, start, values.references, 0, references);
        }
        for (int i = 0; i < plan.overridingFields.size(); i++) {
            TemplatePlan.OverridingField field = plan.overridingFields.get(i);
            int member = TemplatePlan.memberIn(template, field, page, start);
            if (member != Template.OUTSIDE) {
                PackedValues.setLong(values.words, field.at(), handles[member * count + instance]);
            }
        }
    }

    private static int targetOf(Edge edge, long[] handles, int count, int instance) {
        return (int) (edge.target() == Template.OUTSIDE ? edge.handle() : handles[edge.target() * count + instance]);
    }
}
