package dev.colonnade.scheduler.lift;

import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;

/** A method as bytecode names it, before it is resolved. */
record Call(Kind kind, Class<?> owner, String name, MethodTypeDesc type) {
    enum Kind {
        STATIC,
        /** Of an instance method or a constructor, with no choice by the receiver's class. */
        DIRECT,
        VIRTUAL,
        /** Of a constructor, on an object that the call itself makes. */
        NEW;

        /** Returns the kind for one of the constants of {@link MethodHandleInfo}. */
        static Kind of(int reference) {
            return switch (reference) {
                case MethodHandleInfo.REF_invokeStatic -> STATIC;
                case MethodHandleInfo.REF_invokeSpecial -> DIRECT;
                case MethodHandleInfo.REF_newInvokeSpecial -> NEW;
                default -> VIRTUAL;
            };
        }
    }

    static Call of(Kind kind, Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        String descriptor = MethodType.methodType(result, parameters).toMethodDescriptorString();
        return new Call(kind, owner, name, MethodTypeDesc.ofDescriptor(descriptor));
    }

    static Call constructor(Class<?> owner, Class<?>... parameters) {
        return of(Kind.NEW, owner, ConstantDescs.INIT_NAME, void.class, parameters);
    }

    boolean hasReceiver() {
        return kind == Kind.DIRECT || kind == Kind.VIRTUAL;
    }

    Call on(Class<?> other) {
        return new Call(kind, other, name, type);
    }

    /** Returns the refusal for a method whose code is not read. */
    Refusal cannotFollow() {
        return new Refusal("calls " + owner.getSimpleName() + "." + name
                + ", which is not known to be pure; call it in a system of its own, or only for rare rows");
    }
}
