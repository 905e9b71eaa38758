package dev.colonnade.core.type;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.memory.ClassCache;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Finds the shape of a class. The first classes are found through a chain of class tests in a call site, which the
 * JIT folds away for a constant class. The chain holds its classes strongly, so those that could be unloaded
 * leave it whenever a world closes or undefines a type, and come back if they are still in use.
 */
public final class Shapes {
    private static final int CHAIN_LIMIT = 64;

    // Each change of the chain throws compiled code away, so a class that has left it waits longer to come back.
    private static final int FIRST_WAIT = 1 << 8;
    private static final int LONGEST_WAIT = 1 << 24;

    private static final class Known {
        final Shape shape;
        final boolean lasting;

        /** The lookups that must miss before the class joins the chain. */
        int wait;

        /** Threads race for this count, which only has to be roughly right. */
        int misses;

        Known(Class<?> type) {
            shape = analyse(type, new ArrayList<>());
            lasting = ClassCache.outlivesLibrary(type);
            wait = lasting ? 0 : FIRST_WAIT;
        }
    }

    /**
     * One link of the chain. The JIT stops inlining into a method at 18,000 nodes, and a link takes 150 even if it is
     * folded away, so each tests several classes.
     */
    private record ClassTest(
            Class<?> a,
            Class<?> b,
            Class<?> c,
            Class<?> d,
            Class<?> e,
            Class<?> f,
            Class<?> g,
            Class<?> h,
            List<Shape> shapes) {
        static final int CLASSES = 8;
        private static final MethodHandle HAS = Handles.method(MethodHandles.lookup(), "has");
        private static final MethodHandle SHAPE_OF = Handles.method(MethodHandles.lookup(), "shapeOf");

        /** Returns a chain that tests a few classes before it goes on to another. */
        static MethodHandle before(MethodHandle rest, List<Class<?>> types) {
            Class<?>[] all = new Class<?>[CLASSES];
            Shape[] shapes = new Shape[CLASSES];
            for (int i = 0; i < CLASSES; i++) {
                all[i] = types.get(i % types.size());
                shapes[i] = KNOWN.get(all[i]).shape;
            }
            ClassTest test =
                    new ClassTest(all[0], all[1], all[2], all[3], all[4], all[5], all[6], all[7], List.of(shapes));
            return MethodHandles.guardWithTest(HAS.bindTo(test), SHAPE_OF.bindTo(test), rest);
        }

        @SuppressWarnings("UnusedMethod") // Called through HAS.
        private boolean has(Class<?> type) {
            return type == a || type == b || type == c || type == d || type == e || type == f || type == g || type == h;
        }

        @SuppressWarnings("UnusedMethod") // Called through SHAPE_OF.
        private Shape shapeOf(Class<?> type) {
            return shapes.get(
                    type == a
                            ? 0
                            : type == b
                                    ? 1
                                    : type == c
                                            ? 2
                                            : type == d ? 3 : type == e ? 4 : type == f ? 5 : type == g ? 6 : 7);
        }
    }

    private static final ClassCache<Known> KNOWN = new ClassCache<>(Known::new);
    private static final MethodHandle MISS = Handles.method(MethodHandles.lookup(), "miss");
    private static final MutableCallSite CHAIN = new MutableCallSite(MISS);
    static final MethodHandle LOOKUP = CHAIN.dynamicInvoker();
    private static final Set<Class<?>> CHAINED = ConcurrentHashMap.newKeySet();

    private Shapes() {}

    public static Shape of(Class<?> type) {
        try {
            return (Shape) LOOKUP.invokeExact(type);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /** Returns the layout of a class that must be one component or event. */
    public static Layout layout(Class<?> type) {
        if (of(type) instanceof Layout layout) {
            return layout;
        }
        throw notSingle(type);
    }

    /** Returns the layout of an event, or of a removal notice, which is a bare handle. */
    public static Layout event(Class<?> type) {
        return type == Entity.class ? Layout.OfHandle.LAYOUT : layout(type);
    }

    /** Returns the class that a value is stored under, which for an enum constant with a body is not its own. */
    public static Class<?> classOf(Object value) {
        return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    }

    /** Lets go of every class that could be unloaded. */
    public static void releaseUnloadable() {
        synchronized (CHAIN) {
            int before = CHAINED.size();
            for (Class<?> type : new ArrayList<>(CHAINED)) {
                Known known = KNOWN.get(type);
                if (!known.lasting) {
                    CHAINED.remove(type);
                    known.misses = 0;
                    known.wait = Math.min(known.wait * 8, LONGEST_WAIT);
                }
            }
            if (CHAINED.size() < before) {
                relink();
            }
        }
    }

    private static ColonnadeException notSingle(Class<?> type) {
        return CoreError.NOT_A_COMPONENT.because(
                type.getName() + " stands for an entity or several components, and one is needed here.",
                "Name a single record or enum.");
    }

    @SuppressWarnings("UnusedMethod") // Called through CHAIN.
    private static Shape miss(Class<?> type) {
        Known known = KNOWN.get(Objects.requireNonNull(type, "type"));
        if (CHAINED.size() < CHAIN_LIMIT && known.misses++ >= known.wait) {
            synchronized (CHAIN) {
                if (CHAINED.add(type)) {
                    relink();
                }
            }
        }
        return known.shape;
    }

    private static void relink() {
        List<Class<?>> types = new ArrayList<>(CHAINED);
        MethodHandle chain = MISS;
        for (int from = 0; from < types.size(); from += ClassTest.CLASSES) {
            chain = ClassTest.before(chain, types.subList(from, Math.min(from + ClassTest.CLASSES, types.size())));
        }
        CHAIN.setTarget(chain);
    }

    private static Shape analyse(Class<?> type, List<Class<?>> enclosing) {
        if (type == Entity.class) {
            return new Shape.Own();
        }
        if (!isBundle(type)) {
            return Layout.of(type);
        }
        if (enclosing.contains(type)) {
            throw CoreError.NOT_A_COMPONENT.because(type.getName() + " contains itself.", "Remove that member.");
        }
        enclosing.add(type);
        List<Shape> members = Stream.of(type.getRecordComponents())
                .map(member -> member(member, enclosing))
                .toList();
        enclosing.removeLast();
        RecordHandles handles = RecordHandles.of(type);
        Shape.Group group = new Shape.Group(handles, members, PackedValues.packerOf(handles, members));
        if (Set.copyOf(group.layouts()).size() < group.layouts().size()) {
            throw CoreError.NOT_A_COMPONENT.because(
                    "Bundle " + type.getName() + " holds one component type twice.",
                    "An entity has at most one of each.");
        }
        return group;
    }

    private static Shape member(RecordComponent member, List<Class<?>> enclosing) {
        if (member.getType() == Optional.class
                && member.getGenericType() instanceof ParameterizedType optional
                && optional.getActualTypeArguments()[0] instanceof Class<?> component) {
            if (isBundle(component)) {
                throw notSingle(component);
            }
            return new Shape.Maybe(layout(component));
        }
        return isBundle(member.getType()) ? analyse(member.getType(), enclosing) : of(member.getType());
    }

    private static boolean isBundle(Class<?> type) {
        return type.isRecord() && Bundle.class.isAssignableFrom(type);
    }
}
