package dev.colonnade.core.snapshot.schema;

import dev.colonnade.core.Codec;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replaces the handles inside references, in one pass over some entities, and refuses to leave any as it was. */
public final class HandleRewriter {
    private final UnaryOperator<Entity> replacement;
    private final ObjectFields fields = new ObjectFields();

    /** The handles that codecs were given, and the objects that have been searched for others. */
    private final Set<Object> cleared = Collections.newSetFromMap(new IdentityHashMap<>());

    public HandleRewriter(UnaryOperator<Entity> replacement) {
        this.replacement = replacement;
    }

    /** Returns a value with its handles replaced. A codec may change the value itself. */
    public @Nullable Object rewrite(Schema type, FieldForm form, @Nullable Object value) {
        if (value == null || !form.mayHoldHandles()) {
            return value;
        }
        return switch (form) {
            case FieldForm.Plain _ -> replacement.apply((Entity) value);
            case FieldForm.Primitives _ -> value;
            case FieldForm.Sequence sequence -> rewriteElements(type, sequence, value);
            case FieldForm.Coded coded ->
                checked(type, form, form.type().cast(coded.codec().rewriteHandles(value, this::replaceForCodec)));
            case FieldForm.Unstorable _ -> checked(type, form, value);
        };
    }

    private Object rewriteElements(Schema type, FieldForm.Sequence sequence, Object value) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object element : sequence.elements(value)) {
            if (element == null) {
                elements.add(null);
                continue;
            }
            @Nullable Object[] parts = sequence.split(element);
            for (int i = 0; i < parts.length; i++) {
                parts[i] = rewrite(type, sequence.members().get(i), parts[i]);
            }
            elements.add(sequence.join(parts));
        }
        return sequence.collect(elements);
    }

    /** Old and new handles can be equal, so only their identity tells them apart. */
    private Entity replaceForCodec(Entity old) {
        Entity replaced = replacement.apply(old);
        cleared.add(replaced);
        return replaced;
    }

    private Object checked(Schema type, FieldForm form, Object value) {
        Deque<Object> waiting = new ArrayDeque<>();
        Consumer<@Nullable Object> visit = part -> {
            if (part != null
                    && (part instanceof Entity || !ObjectFields.isValue(part))
                    && !Entity.NONE.equals(part)
                    && cleared.add(part)) {
                waiting.add(part);
            }
        };
        visit.accept(value);
        while (!waiting.isEmpty()) {
            Object part = waiting.remove();
            if (part instanceof Entity || (hidesHandles(part) && !rewrites(form))) {
                throw CoreError.SNAPSHOT_MISMATCH.because(
                        type.name() + "." + form.path() + " holds "
                                + (part instanceof Entity
                                        ? part
                                        : "handles in a " + part.getClass().getName())
                                + ", which an import would leave pointing at some other entity.",
                        "Override rewriteHandles in the codec of " + form.type().getSimpleName()
                                + ". An array or a list of entities or records needs no codec, and is rewritten.");
            }
            forEachPart(part, visit);
        }
        return value;
    }

    private void forEachPart(Object value, Consumer<@Nullable Object> visit) {
        switch (value) {
            case World _ -> {
                // What a world holds is no part of a value that refers to it.
                return;
            }
            case Object[] array -> Arrays.asList(array).forEach(visit);
            case Collection<?> collection -> collection.forEach(visit);
            case Map<?, ?> map -> {
                map.keySet().forEach(visit);
                map.values().forEach(visit);
            }
            case Map.Entry<?, ?> entry ->
                Arrays.asList(entry.getKey(), entry.getValue()).forEach(visit);
            case Optional<?> optional -> optional.ifPresent(visit);
            case AtomicReference<?> reference -> visit.accept(reference.get());
            default -> {}
        }
        for (Field field : fields.of(value.getClass()).readable()) {
            if (!field.getType().isPrimitive() && !Modifier.isTransient(field.getModifiers())) {
                visit.accept(ObjectFields.read(field, value));
            }
        }
    }

    /** Where a module keeps its fields closed, only their declared types can tell. */
    private boolean hidesHandles(Object value) {
        return fields.of(value.getClass()).closed().stream()
                .anyMatch(field -> field.getGenericType().getTypeName().contains(Entity.class.getName()));
    }

    private static boolean rewrites(FieldForm form) {
        return form instanceof FieldForm.Coded coded
                && Stream.of(coded.codec().getClass().getMethods())
                        .anyMatch(method ->
                                method.getName().equals("rewriteHandles") && method.getDeclaringClass() != Codec.class);
    }
}
