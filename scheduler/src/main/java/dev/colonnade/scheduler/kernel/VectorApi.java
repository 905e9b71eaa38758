package dev.colonnade.scheduler.kernel;

import static dev.colonnade.core.type.HiddenClass.describe;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.colonnade.scheduler.graph.Column;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Emits calls of the Vector API for one lane count. The API is named only as text, so no module has to require it. */
final class VectorApi {
    static final String MODULE = "jdk.incubator.vector";

    /** The size of the smallest vector. */
    static final int MIN_BYTES = 8;

    /** The JIT has no masks, and no casts of bytes or shorts, for fewer. Ints and floats get these, even if two are idle. */
    static final int FEWEST_NARROW_LANES = 4;

    private static final ClassDesc VECTOR = ClassDesc.of(MODULE, "Vector");
    private static final ClassDesc MASK = ClassDesc.of(MODULE, "VectorMask");
    private static final ClassDesc SPECIES = ClassDesc.of(MODULE, "VectorSpecies");
    private static final ClassDesc OPERATORS = ClassDesc.of(MODULE, "VectorOperators");
    private static final ClassDesc SEGMENT = describe(MemorySegment.class);
    private static final ClassDesc ORDER = describe(ByteOrder.class);

    private final CodeBuilder code;
    private final int lanes;

    VectorApi(CodeBuilder code, int lanes) {
        this.code = code;
        this.lanes = lanes;
    }

    /** Links this module to the API, and returns the size of the processor's vectors. */
    static int open() {
        VectorApi.class
                .getModule()
                .addReads(ModuleLayer.boot().findModule(MODULE).orElseThrow());
        try {
            Class<?> shape = Class.forName(MODULE + ".VectorShape");
            Object preferred = shape.getMethod("preferredShape").invoke(null);
            int bits = (Integer) shape.getMethod("vectorBitSize").invoke(preferred);
            return Math.clamp(Integer.highestOneBit(bits), 128, 512) / Byte.SIZE;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    void pushSpecies(TypeKind kind) {
        pushSpecies(kind, lanesOf(kind));
    }

    void pushOperator(String name) {
        try {
            Class<?> type =
                    Class.forName(MODULE + ".VectorOperators").getField(name).getType();
            code.getstatic(OPERATORS, name, describe(type));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Takes a species and a scalar. */
    void broadcast(TypeKind kind) {
        code.invokestatic(vector(kind), "broadcast", MethodTypeDesc.of(vector(kind), SPECIES, kind.upperBound()));
    }

    /** Loads one cell per row. The argument pushes a segment and an offset. */
    void load(TypeKind kind, Runnable address) {
        pushSpecies(kind, lanes);
        address.run();
        code.getstatic(ORDER, "LITTLE_ENDIAN", ORDER);
        code.invokestatic(
                vector(kind), "fromMemorySegment", MethodTypeDesc.of(vector(kind), SPECIES, SEGMENT, CD_long, ORDER));
        resize(kind, lanes, lanesOf(kind));
    }

    /** Takes a vector, and stores one cell per row. */
    void store(TypeKind kind, Runnable address) {
        resize(kind, lanesOf(kind), lanes);
        address.run();
        code.getstatic(ORDER, "LITTLE_ENDIAN", ORDER);
        call(kind, "intoMemorySegment", CD_void, SEGMENT, CD_long, ORDER);
    }

    /** Takes a species, an array and an index. */
    void loadArray(TypeKind kind) {
        ClassDesc array = kind.upperBound().arrayType();
        code.invokestatic(vector(kind), "fromArray", MethodTypeDesc.of(vector(kind), SPECIES, array, CD_int));
    }

    /** Takes a vector, an array and an index. */
    void storeArray(TypeKind kind) {
        call(kind, "intoArray", CD_void, kind.upperBound().arrayType(), CD_int);
    }

    /** Takes a vector, an operator and the other operands. */
    void lanewise(TypeKind kind, int operands) {
        List<ClassDesc> parameters = new ArrayList<>(Collections.nCopies(operands - 1, VECTOR));
        parameters.addFirst(
                OPERATORS.nested(List.of("Unary", "Binary", "Ternary").get(operands - 1)));
        call(kind, "lanewise", vector(kind), parameters.toArray(ClassDesc[]::new));
    }

    /** Takes a vector, an operator and a scalar of the same kind. */
    void lanewiseWithScalar(TypeKind kind) {
        call(kind, "lanewise", vector(kind), OPERATORS.nested("Binary"), kind.upperBound());
    }

    /** Takes a vector, an operator and a vector. */
    void compare(TypeKind kind) {
        call(kind, "compare", MASK, OPERATORS.nested("Comparison"), VECTOR);
    }

    /** Takes the vector for unset lanes, that for set lanes and the mask. */
    void blend(TypeKind kind) {
        call(kind, "blend", vector(kind), VECTOR, MASK);
    }

    /** Takes a vector. */
    void convert(TypeKind from, TypeKind to) {
        if (from != to) {
            pushOperator(from.name().charAt(0) + "2" + to.name().charAt(0));
            pushSpecies(to);
            code.iconst_0();
            call(from, "convertShape", VECTOR, OPERATORS.nested("Conversion"), SPECIES, CD_int);
            code.checkcast(vector(to));
        }
    }

    /** Takes a vector. */
    void reinterpret(TypeKind from, TypeKind to) {
        call(from, "reinterpretAs" + StageClass.capitalised(to) + "s", vector(to));
    }

    /** Takes an int that holds a narrow cell for each lane, and leaves those as ints. */
    void unpack(TypeKind cell) {
        pushSpecies(TypeKind.INT);
        code.swap();
        broadcast(TypeKind.INT);
        reinterpret(TypeKind.INT, cell);
        convert(cell, TypeKind.INT);
    }

    /** The reverse of {@link #unpack}. */
    void pack(TypeKind cell) {
        convert(TypeKind.INT, cell);
        reinterpret(cell, TypeKind.INT);
        code.iconst_0();
        call(TypeKind.INT, "lane", CD_int, CD_int);
    }

    /** Takes one mask for {@code not}, and two for {@code and} and {@code or}. */
    void combineMasks(String method, int operands) {
        code.invokevirtual(MASK, method, MethodTypeDesc.of(MASK, Collections.nCopies(operands - 1, MASK)));
    }

    /** Takes a vector, and leaves it with its exact class known to the JIT. */
    void pinClass(TypeKind kind) {
        pushSpecies(kind);
        code.invokeinterface(SPECIES, "vectorType", MethodTypeDesc.of(CD_Class));
        code.swap().invokevirtual(CD_Class, "cast", MethodTypeDesc.of(CD_Object, CD_Object));
        code.checkcast(vector(kind));
    }

    /** Takes a mask, and leaves whether it holds in any lane. */
    void anyTrue() {
        code.invokevirtual(MASK, "anyTrue", MethodTypeDesc.of(CD_boolean));
    }

    /** Takes a mask. */
    void castMask(TypeKind from, TypeKind to) {
        if (from != to) {
            pushSpecies(to);
            code.invokevirtual(MASK, "cast", MethodTypeDesc.of(MASK, SPECIES));
        }
    }

    private void pushSpecies(TypeKind kind, int count) {
        int bytes = Math.max(MIN_BYTES, count * Column.widthOf(kind));
        code.getstatic(vector(kind), "SPECIES_" + bytes * Byte.SIZE, SPECIES);
    }

    private int lanesOf(TypeKind kind) {
        return Column.widthOf(kind) == Long.BYTES ? lanes : Math.max(lanes, FEWEST_NARROW_LANES);
    }

    private void resize(TypeKind kind, int from, int to) {
        if (from != to) {
            pushSpecies(kind, to);
            code.iconst_0();
            call(kind, "reinterpretShape", VECTOR, SPECIES, CD_int);
            code.checkcast(vector(kind));
        }
    }

    private void call(TypeKind kind, String method, ClassDesc result, ClassDesc... parameters) {
        code.invokevirtual(vector(kind), method, MethodTypeDesc.of(result, parameters));
    }

    private static ClassDesc vector(TypeKind kind) {
        return ClassDesc.of(MODULE, StageClass.capitalised(kind) + "Vector");
    }
}
