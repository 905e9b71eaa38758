package dev.colonnade.scheduler.lift;

import dev.colonnade.core.spi.UserCode;
import dev.colonnade.scheduler.Tick;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The method behind an {@code update} body, with the values that precede the row's among its arguments. */
public final class Body {
    private final Class<?> owner;
    private final String name;
    private final MethodTypeDesc type;
    private final int referenceKind;
    private final List<Object> captured;
    private final boolean lambda;

    private Body(Object instance, int components) {
        this.owner = instance.getClass();
        this.name = "apply";
        this.type = MethodTypeDesc.of(ConstantDescs.CD_Object, Collections.nCopies(components, ConstantDescs.CD_Object))
                .insertParameterTypes(components, ClassDesc.of(Tick.class.getName()));
        this.referenceKind = MethodHandleInfo.REF_invokeVirtual;
        this.captured = List.of(instance);
        this.lambda = false;
    }

    private Body(SerializedLambda form, Class<?> lambdaClass) {
        this.owner = Members.resolve(form.getImplClass(), lambdaClass);
        this.name = form.getImplMethodName();
        this.type = MethodTypeDesc.ofDescriptor(form.getImplMethodSignature());
        this.referenceKind = form.getImplMethodKind();
        this.captured = IntStream.range(0, form.getCapturedArgCount())
                .mapToObj(form::getCapturedArg)
                .toList();
        this.lambda = true;
    }

    /**
     * Looks into a lambda, a method reference or an instance of a class that implements one of the interfaces.
     *
     * @throws Refusal if its module does not allow that
     */
    public static Body of(Object function, int components) {
        if (!function.getClass().isHidden()) {
            return new Body(function, components);
        }
        try {
            return new Body(UserCode.describe(function), function.getClass());
        } catch (ReflectiveOperationException e) {
            throw new Refusal("the lambda's code cannot be found: " + e.getMessage());
        }
    }

    List<Object> captured() {
        return captured;
    }

    Site site() {
        return new Site(owner, name, 0);
    }

    /** Reads the call of the body with a row's values and the tick, and returns its result. */
    Value call(Reading reading, List<Value> parameters) {
        boolean constructs = referenceKind == MethodHandleInfo.REF_newInvokeSpecial;
        boolean hasReceiver = !constructs && referenceKind != MethodHandleInfo.REF_invokeStatic;
        List<Value> arguments = new ArrayList<>();
        for (int i = 0; i < captured.size(); i++) {
            Source source = new Source.Captured(i);
            Class<?> declared = hasReceiver && i == 0 ? owner : classOf(type.parameterType(hasReceiver ? i - 1 : i));
            arguments.add(
                    lambda
                            ? reading.heap().uniform(source, declared)
                            : new Value.Shared(owner, true, reading.heap().slot(source)));
        }
        arguments.addAll(parameters);
        if (constructs) {
            return reading.calls().construct(owner, type, arguments);
        }
        boolean virtual = hasReceiver && referenceKind != MethodHandleInfo.REF_invokeSpecial;
        return reading.calls().invoke(owner, name, type, virtual, arguments);
    }

    private Class<?> classOf(ClassDesc desc) {
        return MethodType.fromMethodDescriptorString("()" + desc.descriptorString(), owner.getClassLoader())
                .returnType();
    }
}
