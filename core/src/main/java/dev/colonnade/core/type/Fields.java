package dev.colonnade.core.type;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.ByteField;
import dev.colonnade.core.CharField;
import dev.colonnade.core.ColonnadeException;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The typed fields. They are records so that the JIT folds one held in a {@code static final}. */
public final class Fields {
    private Fields() {}

    /**
     * A leaf of a layout, by its position.
     *
     * @param fullStart where its column starts among the type's, in a chunk of full size
     */
    public record Place(Layout layout, int leaf, int fullStart) {
        Place(Layout layout, int leaf) {
            this(layout, leaf, ColumnTable.fullStart(layout.leaves(), leaf));
        }

        public LeafKind kind() {
            return layout.leaves().get(leaf).kind();
        }

        @Override
        public String toString() {
            return layout.type().getSimpleName() + "."
                    + layout.leaves().get(leaf).path();
        }
    }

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

        @Override
        default Class<?> type() {
            return place().layout().leaves().get(place().leaf()).type();
        }

        @Override
        default @Nullable Object valueIn(Object component) {
            return FieldValues.split(place().layout(), component).get(place().leaf());
        }

        @Override
        default Object withValue(Object component, @Nullable Object value) {
            List<@Nullable Object> values = FieldValues.split(place().layout(), component);
            values.set(place().leaf(), value);
            return FieldValues.build(place().layout(), values);
        }
    }

    public record OfFloat(Place place) implements Located, FloatField {
        @Override
        public String toString() {
            return place.toString();
        }
    }

    public record OfDouble(Place place) implements Located, DoubleField {
        @Override
        public String toString() {
            return place.toString();
        }
    }

    public record OfInt(Place place) implements Located, IntField {
        @Override
        public String toString() {
            return place.toString();
        }
    }

    public record OfLong(Place place) implements Located, LongField {
        @Override
        public String toString() {
            return place.toString();
        }
    }

    public record OfShort(Place place) implements Located, ShortField {
        @Override
        public String toString() {
            return place.toString();
        }
    }

    public record OfByte(Place place) implements Located, ByteField {
        @Override
        public String toString() {
            return place.toString();
        }
    }

    public record OfChar(Place place) implements Located, CharField {
        @Override
        public String toString() {
            return place.toString();
        }
    }

    public record OfBoolean(Place place) implements Located, BooleanField {
        @Override
        public String toString() {
            return place.toString();
        }
    }

    public record OfEntity(Place place) implements Located, EntityField {
        @Override
        public String toString() {
            return place.toString();
        }
    }

    public record OfEnum<E extends Enum<E>>(Place place, List<E> constants) implements Located, EnumField<E> {
        @Override
        public String toString() {
            return place.toString();
        }
    }

    public record OfReference<R>(Place place, Class<R> type) implements Located, ReferenceField<R> {
        @Override
        public String toString() {
            return place.toString();
        }
    }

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
            throw missing(layout, type.getSimpleName() + " field '" + path + "'");
        }
        return new Place(layout, leaf);
    }

    public static List<Field> of(Layout layout) {
        return IntStream.range(0, layout.leaves().size())
                .mapToObj(leaf -> at(new Place(layout, leaf)))
                .toList();
    }

    static Field named(Layout layout, String path) {
        for (int leaf = 0; leaf < layout.leaves().size(); leaf++) {
            if (layout.leaves().get(leaf).path().equals(path)) {
                return at(new Place(layout, leaf));
            }
        }
        throw missing(layout, "field '" + path + "'");
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // The constants are those of the leaf's own enum.
    private static Field at(Place place) {
        Class<?> type = place.layout().leaves().get(place.leaf()).type();
        return switch (place.kind()) {
            case BOOLEAN -> new OfBoolean(place);
            case BYTE -> new OfByte(place);
            case SHORT -> new OfShort(place);
            case CHAR -> new OfChar(place);
            case INT -> new OfInt(place);
            case LONG -> new OfLong(place);
            case FLOAT -> new OfFloat(place);
            case DOUBLE -> new OfDouble(place);
            case ENUM -> new OfEnum(place, List.of(type.getEnumConstants()));
            case ENTITY -> new OfEntity(place);
            case REFERENCE -> new OfReference<>(place, type);
        };
    }

    private static ColonnadeException missing(Layout layout, String wanted) {
        return CoreError.NO_SUCH_FIELD.because(
                layout.type().getSimpleName() + " has no " + wanted + ".",
                "Its fields are: "
                        + layout.leaves().stream()
                                .map(each -> each.type().getSimpleName() + " " + each.path())
                                .toList() + ".");
    }
}
