package dev.colonnade.core.propagation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.type.Shape;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.TypeRegistry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * The columns of a batch: the entities' slots, the global value's leaves and the local value's, as a kernel numbers
 * them, and then the global value's again, for the parents.
 */
final class BatchFormat {
    // Columns a power of two apart share cache sets and evict each other.
    private static final int COLUMN_PADDING = 64;

    final List<Class<?>> parameters;

    /** The components of the global value and then of the local one, and each one's first column. */
    final ComponentType[] types;

    final int[] firstColumns;
    final int globalTypes;
    final int globalColumns;

    // By index in the types.
    final BitSet optional = new BitSet();
    final BitSet validated = new BitSet();

    /** How far a column of the parents is after that of the same leaf of their children. */
    final int parentShift;

    /** Whether the local value has an entity or an optional member, for which column 0 must be filled. */
    final boolean needsSlots;

    final LeafKind[] kinds;

    /** Where each column starts, and last the size of them all. */
    final int[] offsets;

    BatchFormat(TypeRegistry registry, Class<?> global, Class<?> local) {
        if (!holdsOnlyComponents(Shapes.of(global))) {
            throw CoreError.NOT_A_COMPONENT.because(
                    "The propagated bundle " + global.getSimpleName() + " is empty, or has an Entity or an Optional.",
                    "Give it only components that every covered entity has, and put the rest in the local bundle.");
        }
        this.needsSlots = !holdsOnlyComponents(Shapes.of(local));
        this.parameters = List.of(global, local);
        List<Shape> shapes = Stream.of(global, local)
                .flatMap(type -> Shapes.of(type).components().stream())
                .toList();
        this.types = Stream.of(global, local)
                .flatMap(type -> registry.expand(type).stream())
                .toArray(ComponentType[]::new);
        this.globalTypes = Shapes.of(global).components().size();
        this.firstColumns = new int[types.length + 1];
        List<LeafKind> columns = new ArrayList<>(List.of(LeafKind.INT));
        for (int i = 0; i < types.length; i++) {
            firstColumns[i] = columns.size();
            types[i].layout.leaves().forEach(leaf -> columns.add(leaf.kind()));
            optional.set(i, shapes.get(i) instanceof Shape.Maybe);
            validated.set(i, types[i].validated);
        }
        firstColumns[types.length] = columns.size();
        this.globalColumns = firstColumns[globalTypes] - 1;
        this.parentShift = columns.size() - 1;
        columns.addAll(List.copyOf(columns.subList(1, 1 + globalColumns)));
        this.kinds = columns.toArray(LeafKind[]::new);
        this.offsets = new int[kinds.length + 1];
        for (int column = 0; column < kinds.length; column++) {
            offsets[column + 1] = offsets[column] + kinds[column].width() * Batch.ROWS + COLUMN_PADDING;
        }
    }

    private static boolean holdsOnlyComponents(Shape shape) {
        return shape instanceof Shape.Group group
                ? !group.members().isEmpty() && group.members().stream().allMatch(BatchFormat::holdsOnlyComponents)
                : shape instanceof Layout;
    }
}
