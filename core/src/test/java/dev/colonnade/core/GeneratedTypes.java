package dev.colonnade.core;

import java.lang.classfile.ClassFile;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.RecordAttribute;
import java.lang.classfile.attribute.RecordComponentInfo;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Builds records and enums in numbers and sizes that would be absurd to write out. */
final class GeneratedTypes {
    private static final AtomicInteger SERIALS = new AtomicInteger();
    private static final List<Class<?>> TAGS = new ArrayList<>();

    private GeneratedTypes() {}

    /** Returns distinct tag types, the same ones each time. */
    static synchronized List<Class<?>> tags(int count) {
        while (TAGS.size() < count) {
            TAGS.add(record(List.of()));
        }
        return List.copyOf(TAGS.subList(0, count));
    }

    /** Returns a record of {@code int}s, {@code long}s or such records. */
    static Class<?> record(List<Class<?>> fields) {
        ClassDesc self = newName();
        ClassDesc base = describe(Record.class);
        return define(ClassFile.of().build(self, type -> {
            type.withFlags(ClassFile.ACC_FINAL).withSuperclass(base);
            List<RecordComponentInfo> components = new ArrayList<>();
            for (Class<?> field : fields) {
                String name = "f" + components.size();
                type.withField(name, describe(field), ClassFile.ACC_PRIVATE | ClassFile.ACC_FINAL);
                components.add(RecordComponentInfo.of(name, describe(field)));
                type.withMethodBody(name, MethodTypeDesc.of(describe(field)), ClassFile.ACC_PUBLIC, code -> {
                    code.aload(0).getfield(self, name, describe(field));
                    code.return_(TypeKind.from(field));
                });
            }
            type.with(RecordAttribute.of(components));
            type.withMethodBody("<init>", constructor(fields.stream()), 0, code -> {
                code.aload(0).invokespecial(base, "<init>", ConstantDescs.MTD_void);
                for (int i = 0; i < fields.size(); i++) {
                    code.aload(0).loadLocal(TypeKind.from(fields.get(i)), code.parameterSlot(i));
                    code.putfield(self, "f" + i, describe(fields.get(i)));
                }
                code.return_();
            });
        }));
    }

    static Class<?> ints(int count) {
        return record(Collections.nCopies(count, int.class));
    }

    static Class<?> enumOf(int constants) {
        ClassDesc self = newName();
        MethodTypeDesc init = constructor(Stream.of(String.class, int.class));
        return define(ClassFile.of().build(self, type -> {
            type.withFlags(ClassFile.ACC_FINAL | ClassFile.ACC_ENUM).withSuperclass(ConstantDescs.CD_Enum);
            type.withMethodBody(
                    "<init>",
                    init,
                    0,
                    code -> code.aload(0)
                            .aload(1)
                            .iload(2)
                            .invokespecial(ConstantDescs.CD_Enum, "<init>", init)
                            .return_());
            type.withMethodBody(
                    "values",
                    MethodTypeDesc.of(self.arrayType()),
                    ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC,
                    code -> {
                        code.loadConstant(constants).anewarray(self);
                        for (int i = 0; i < constants; i++) {
                            code.dup()
                                    .loadConstant(i)
                                    .new_(self)
                                    .dup()
                                    .loadConstant("C" + i)
                                    .loadConstant(i);
                            code.invokespecial(self, "<init>", init).aastore();
                        }
                        code.areturn();
                    });
        }));
    }

    /** Returns a value of a generated record. */
    static Object zero(Class<?> type) {
        var constructor = type.getDeclaredConstructors()[0];
        try {
            return constructor.newInstance(Stream.of(constructor.getParameterTypes())
                    .map(field -> field.isPrimitive() ? (Object) 0 : zero(field))
                    .toArray());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type.getName(), e);
        }
    }

    private static MethodTypeDesc constructor(Stream<Class<?>> fields) {
        return MethodTypeDesc.of(
                ConstantDescs.CD_void, fields.map(GeneratedTypes::describe).toList());
    }

    private static ClassDesc describe(Class<?> type) {
        return type.describeConstable().orElseThrow();
    }

    private static ClassDesc newName() {
        return ClassDesc.of(GeneratedTypes.class.getPackageName(), "Generated" + SERIALS.incrementAndGet());
    }

    private static Class<?> define(byte[] bytes) {
        try {
            return MethodHandles.lookup().defineClass(bytes);
        } catch (IllegalAccessException e) {
            throw new LinkageError("Could not define a test type", e);
        }
    }
}
