package dev.colonnade.core.type;

import dev.colonnade.core.CoreError;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stack of component values, taken apart into 32-bit words on their way from a caller to a row.
 *
 * <p>Packing is the only part of a write that sees the caller's records. It is small enough to be inlined where they
 * are made, so that they need no allocation, and all that can be wrong with a record shows before anything changes.
 */
public final class PackedValues {
    /** Takes the place of a value that {@link #addUpToSix} is not given. */
    public static final Object ABSENT = new Object();

    private static final InlineBarrier ADD_ONE = InlineBarrier.to(MethodHandles.lookup(), "addOne");
    private static final InlineBarrier ADD_ONLY = InlineBarrier.to(MethodHandles.lookup(), "addOnly");
    private static final InlineBarrier ADD_SIX = InlineBarrier.to(MethodHandles.lookup(), "addSix");
    private static final InlineBarrier ADD_EACH = InlineBarrier.to(MethodHandles.lookup(), "addEach");
    private static final InlineBarrier SHAPE_OF = InlineBarrier.to(Shapes.LOOKUP);
    private static final InlineBarrier PACK =
            InlineBarrier.to(Handles.method(MethodHandles.lookup().in(RowCodec.class), "pack"));
    private static final Object[] NO_REFERENCES = {};
    private static final Layout[] NO_LAYOUTS = {};

    /** A word for each leaf, and two for one of eight bytes. */
    public int[] words;

    /** The reference leaves, each at the position of its word. */
    public @Nullable Object[] references = NO_REFERENCES;

    /** The layout of each value that was added here, at the position of its first word. */
    private @Nullable Layout[] layouts = NO_LAYOUTS;

    private int size;

    /** Counts the times that a position got another layout than it had before. */
    private long layoutChanges;

    /** No reference is held from here on. */
    private int referencesEnd;

    public PackedValues(int capacity) {
        words = new int[capacity];
    }

    /** Packs one component or bundle. */
    public static PackedValues of(Object value) {
        PackedValues values = new PackedValues(0);
        try {
            values.add(value);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
        return values;
    }

    /** Returns the number of words in use, which is the position of the next value. */
    public int size() {
        return size;
    }

    /** Returns the layout of the value that {@link #add} put at a position. */
    @SuppressWarnings("NullAway") // Only the positions between values, and those not in use, are null.
    public Layout layoutAt(int at) {
        return layouts[at];
    }

    /** Returns a number that stays the same for as long as every position is used for the layout that it last had. */
    public long layoutChanges() {
        return layoutChanges;
    }

    /** Adds a component, or each of a bundle's. After a failure the caller truncates. */
    public void add(Object value) throws Throwable {
        // The JIT inlines only two nested handles of one shape, so this one has a parameter more than those around it.
        Class<?> type = Shapes.classOf(RowCodec.present(value, "A component"));
        ADD_ONE.at(type).invokeExact(this, type, value);
    }

    /** The JIT cannot tell the classes in an array of several new records, as it can those of separate arguments. */
    public void addUpToSix(Object first, Object second, Object third, Object fourth, Object fifth, Object sixth)
            throws Throwable {
        ADD_SIX.at(RowCodec.present(first, "A component").getClass())
                .invokeExact(this, first, second, third, fourth, fifth, sixth);
    }

    public void addAll(Object[] values) throws Throwable {
        // One call for both, since the JIT does not inline one in a branch that other callers seldom take.
        (values.length == 1 ? ADD_ONLY : ADD_EACH).at(values.getClass()).invokeExact(this, values);
    }

    /** Adds the words and references of another stack's values from a position on, without their layouts. */
    public void append(PackedValues other, int from) {
        int count = other.size - from;
        if (size + count > words.length) {
            words = Arrays.copyOf(words, 2 * (size + count));
        }
        System.arraycopy(other.words, from, words, size, count);
        if (other.referencesEnd > from) {
            holdReferencesUpTo(size + count);
            System.arraycopy(other.references, from, references, size, other.referencesEnd - from);
        }
        size += count;
    }

    /** Drops the values from a position on. */
    public void truncate(int newSize) {
        size = newSize;
        if (referencesEnd > newSize) {
            dropReferences();
        }
    }

    /** Lets go of the layouts of values that are gone, so that their classes can be unloaded. */
    public void forgetLayouts() {
        layouts = Arrays.copyOf(layouts, Math.min(size, layouts.length));
    }

    /** Called by generated code: makes room for a value, and returns its position. */
    public int push(Layout layout) {
        int at = size;
        int end = at + layout.words();
        if (end > layouts.length) {
            grow(2 * end);
        }
        // The last value here was usually of the same type, and storing a reference costs a write barrier.
        if (layouts[at] != layout) {
            layouts[at] = layout;
            layoutChanges++;
        }
        if (layout.hasReferences()) {
            holdReferencesUpTo(end);
        }
        size = end;
        return at;
    }

    /** Called by generated code. */
    public static void setLong(int[] words, int at, long value) {
        words[at] = (int) value;
        words[at + 1] = (int) (value >>> 32);
    }

    /** Called by generated code. */
    public static long getLong(int[] words, int at) {
        return Integer.toUnsignedLong(words[at]) | (long) words[at + 1] << 32;
    }

    /** Returns a handle that takes a stack and a bundle, and adds the bundle's members in order. */
    static MethodHandle packerOf(RecordHandles bundle, List<Shape> members) {
        return packerOf(bundle, members, 0, members.size());
    }

    /** Joins the members' handles as a balanced tree, because the JIT inlines handles only so deep. */
    private static MethodHandle packerOf(RecordHandles bundle, List<Shape> members, int from, int to) {
        if (from == to) {
            return MethodHandles.empty(MethodType.methodType(void.class, PackedValues.class, Object.class));
        }
        if (to - from > 1) {
            int middle = (from + to) / 2;
            return MethodHandles.foldArguments(
                    packerOf(bundle, members, middle, to), packerOf(bundle, members, from, middle));
        }
        MethodHandle add = members.get(from) instanceof Shape.Group group
                ? MethodHandles.filterArguments(group.packer(), 1, Handles.method(MethodHandles.lookup(), "member"))
                : MethodHandles.insertArguments(
                        Handles.method(MethodHandles.lookup(), "addMember"), 1, members.get(from));
        return MethodHandles.filterArguments(add, 1, bundle.accessors().get(from));
    }

    @SuppressWarnings("UnusedMethod") // Called through ADD_ONE.
    private void addOne(Class<?> type, Object value) throws Throwable {
        Shape shape = (Shape) SHAPE_OF.at(type).invokeExact(type);
        if (shape instanceof Layout layout) {
            pack(layout, value);
        } else if (shape instanceof Shape.Group group) {
            group.packer().invokeExact(this, value);
        } else {
            throw CoreError.NOT_A_COMPONENT.because(value + " is an entity, not a component.", "Wrap it in a record.");
        }
    }

    @SuppressWarnings("UnusedMethod") // Called through ADD_ONLY.
    private void addOnly(Object[] values) throws Throwable {
        add(values[0]);
    }

    @SuppressWarnings("UnusedMethod") // Called through ADD_SIX.
    private void addSix(Object first, Object second, Object third, Object fourth, Object fifth, Object sixth)
            throws Throwable {
        addIfGiven(first);
        addIfGiven(second);
        addIfGiven(third);
        addIfGiven(fourth);
        addIfGiven(fifth);
        addIfGiven(sixth);
    }

    private void addIfGiven(Object value) throws Throwable {
        if (value != ABSENT) {
            add(value);
        }
    }

    @SuppressWarnings("UnusedMethod") // Called through ADD_EACH.
    private void addEach(Object[] values) throws Throwable {
        for (Object value : values) {
            addListed(value);
        }
    }

    /** The JIT cannot tell the classes in a list of several, so this first tries the layout that the position last had. */
    private void addListed(@Nullable Object value) throws Throwable {
        Layout last = size < layouts.length ? layouts[size] : null;
        Object component = RowCodec.present(value, "A component");
        if (last != null && last.type() == component.getClass()) {
            last.codec().pack(this, last, component);
        } else {
            add(component);
        }
    }

    @SuppressWarnings("UnusedMethod") // Called through a bundle's packer.
    private void addMember(Shape shape, @Nullable Object value) throws Throwable {
        Object member = member(value);
        if (shape instanceof Layout layout) {
            pack(layout, member);
        } else if (shape instanceof Shape.Maybe maybe && ((Optional<?>) member).isPresent()) {
            pack(maybe.layout(), ((Optional<?>) member).get());
        }
    }

    /** A plain call would inline the codecs that it has met, and make its callers too large to be inlined themselves. */
    private void pack(Layout layout, Object value) throws Throwable {
        PACK.at(layout).invokeExact(layout.codec(), this, layout, value);
    }

    private void dropReferences() {
        Arrays.fill(references, size, referencesEnd, null);
        referencesEnd = size;
    }

    private void grow(int capacity) {
        layouts = Arrays.copyOf(layouts, capacity);
        words = Arrays.copyOf(words, Math.max(words.length, capacity));
    }

    private static Object member(@Nullable Object value) {
        return RowCodec.present(value, "A bundle's member");
    }

    private void holdReferencesUpTo(int end) {
        if (end > references.length) {
            references = Arrays.copyOf(references, 2 * end);
        }
        referencesEnd = end;
    }
}
