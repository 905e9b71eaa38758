package dev.colonnade.core.type;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.ByteField;
import dev.colonnade.core.CharField;
import dev.colonnade.core.Codec;
import dev.colonnade.core.Component;
import dev.colonnade.core.Decoder;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.EntityField;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.IntField;
import dev.colonnade.core.LongField;
import dev.colonnade.core.ReferenceField;
import dev.colonnade.core.ShortField;
import dev.colonnade.core.Validator;
import java.util.List;
import java.util.Optional;

/** A component type's descriptor. */
public record ComponentSpec<T>(Class<T> type, ValueRules<T> rules, boolean isSparse) implements Component<T> {
    public static <T> ComponentSpec<T> of(Class<T> type) {
        Shapes.layout(type);
        return new ComponentSpec<>(type, ValueRules.defaults(type), false);
    }

    @Override
    public Component<T> named(String name) {
        return new ComponentSpec<>(type, rules.named(name), isSparse);
    }

    @Override
    public Component<T> validatedBy(Validator<? super T> validator) {
        return new ComponentSpec<>(type, rules.validatedBy(validator), isSparse);
    }

    @Override
    public Component<T> decodedBy(Decoder<T> decoder) {
        return new ComponentSpec<>(type, rules.decodedBy(decoder), isSparse);
    }

    @Override
    public Component<T> notSaved() {
        return new ComponentSpec<>(type, rules.notSaved(), isSparse);
    }

    @Override
    public <R> Component<T> withCodec(Class<R> reference, Codec<R> codec) {
        return new ComponentSpec<>(type, rules.withCodec(reference, codec), isSparse);
    }

    @Override
    public Component<T> sparse() {
        return new ComponentSpec<>(type, rules, true);
    }

    @Override
    public String name() {
        return rules.name();
    }

    @Override
    public boolean isTransient() {
        return rules.isTransient();
    }

    @Override
    public Optional<Validator<? super T>> validator() {
        return rules.validator();
    }

    @Override
    public Optional<Decoder<T>> decoder() {
        return rules.decoder();
    }

    @Override
    public <R> Optional<Codec<R>> codec(Class<R> reference) {
        return rules.codec(reference);
    }

    @Override
    public boolean isTag() {
        return Shapes.layout(type).leaves().isEmpty();
    }

    @Override
    public boolean isState() {
        return type.isEnum();
    }

    @Override
    public FloatField floatField(String path) {
        return new Fields.OfFloat(Fields.locate(type, path, float.class));
    }

    @Override
    public DoubleField doubleField(String path) {
        return new Fields.OfDouble(Fields.locate(type, path, double.class));
    }

    @Override
    public IntField intField(String path) {
        return new Fields.OfInt(Fields.locate(type, path, int.class));
    }

    @Override
    public LongField longField(String path) {
        return new Fields.OfLong(Fields.locate(type, path, long.class));
    }

    @Override
    public ShortField shortField(String path) {
        return new Fields.OfShort(Fields.locate(type, path, short.class));
    }

    @Override
    public ByteField byteField(String path) {
        return new Fields.OfByte(Fields.locate(type, path, byte.class));
    }

    @Override
    public CharField charField(String path) {
        return new Fields.OfChar(Fields.locate(type, path, char.class));
    }

    @Override
    public BooleanField booleanField(String path) {
        return new Fields.OfBoolean(Fields.locate(type, path, boolean.class));
    }

    @Override
    public EntityField entityField(String path) {
        return new Fields.OfEntity(Fields.locate(type, path, Entity.class));
    }

    @Override
    public <E extends Enum<E>> EnumField<E> enumField(String path, Class<E> constants) {
        return new Fields.OfEnum<>(Fields.locate(type, path, constants), List.of(constants.getEnumConstants()));
    }

    @Override
    public <R> ReferenceField<R> referenceField(String path, Class<R> reference) {
        return new Fields.OfReference<>(Fields.locate(type, path, reference), reference);
    }
}
