package dev.colonnade.core.type;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.ByteField;
import dev.colonnade.core.CharField;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.EntityField;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.Field;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.IntField;
import dev.colonnade.core.LongField;
import dev.colonnade.core.ReferenceField;
import dev.colonnade.core.ShortField;
import java.util.List;
import java.util.Objects;

/** The typed fields. They are records so that the JIT folds one held in a {@code static final}. */
public final class Fields {
    private Fields() {}

    /** A leaf of a layout, by its position. */
    public record Place(Layout layout, int leaf) {}

    /** What every field is made of. */
    public sealed interface Located extends Field {
        Place place();

        @Override
        default Class<?> component() {
            return place().layout().type();
        }

        @Override
        default String path() {
            return place().layout().leaves().get(place().leaf()).path();
        }
    }

    public record OfFloat(Place place) implements Located, FloatField {}

    public record OfDouble(Place place) implements Located, DoubleField {}

    public record OfInt(Place place) implements Located, IntField {}

    public record OfLong(Place place) implements Located, LongField {}

    public record OfShort(Place place) implements Located, ShortField {}

    public record OfByte(Place place) implements Located, ByteField {}

    public record OfChar(Place place) implements Located, CharField {}

    public record OfBoolean(Place place) implements Located, BooleanField {}

    public record OfEntity(Place place) implements Located, EntityField {}

    public record OfEnum<E extends Enum<E>>(Place place, List<E> constants) implements Located, EnumField<E> {}

    public record OfReference<R>(Place place, Class<R> type) implements Located, ReferenceField<R> {}

    public static Place placeOf(Field field) {
        return ((Located) field).place();
    }

    static Place locate(Class<?> component, String path, Class<?> type) {
        Objects.requireNonNull(path, "path");
        Objects.requireNonNull(type, "type");
        Layout layout = Shapes.layout(component);
        List<Leaf> leaves = layout.leaves();
        int leaf = leaves.indexOf(new Leaf(path, LeafKind.of(type), type));
        if (leaf < 0) {
            throw CoreError.NO_SUCH_FIELD.because(
                    component.getSimpleName() + " has no " + type.getSimpleName() + " field '" + path + "'.",
                    "Its fields are: "
                            + leaves.stream()
                                    .map(each -> each.type().getSimpleName() + " " + each.path())
                                    .toList() + ".");
        }
        return new Place(layout, leaf);
    }
}
