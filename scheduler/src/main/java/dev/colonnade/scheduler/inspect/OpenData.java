package dev.colonnade.scheduler.inspect;

import dev.colonnade.scheduler.Report;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.openmbean.ArrayType;
import javax.management.openmbean.CompositeDataSupport;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;

/** Maps a report to JMX's open types by the methods of its interfaces, so that the bean grows with it. */
record OpenData(OpenType<?> type, OpenData.Converter converter) {
    interface Converter {
        Object convert(Object value) throws JMException, ReflectiveOperationException;
    }

    private static final Map<Type, OpenType<?>> PLAIN = Map.of(
            boolean.class, SimpleType.BOOLEAN,
            int.class, SimpleType.INTEGER,
            long.class, SimpleType.LONG,
            double.class, SimpleType.DOUBLE);

    static Object of(Report report) {
        try {
            return mapping(Report.class).converter.convert(report);
        } catch (JMException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static OpenData mapping(Type type) throws JMException, ReflectiveOperationException {
        OpenType<?> plain = PLAIN.get(type);
        if (plain != null) {
            return new OpenData(plain, value -> value);
        }
        return switch (type) {
            case ParameterizedType list -> array(mapping(list.getActualTypeArguments()[0]));
            case Class<?> entry when entry.isInterface() -> composite(entry);
            default -> new OpenData(SimpleType.STRING, Object::toString);
        };
    }

    private static OpenData array(OpenData element) throws JMException, ReflectiveOperationException {
        Class<?> elementClass = Class.forName(element.type.getClassName());
        return new OpenData(new ArrayType<>(1, element.type), value -> {
            List<?> list = (List<?>) value;
            Object[] array = (Object[]) Array.newInstance(elementClass, list.size());
            for (int i = 0; i < array.length; i++) {
                array[i] = element.converter.convert(list.get(i));
            }
            return array;
        });
    }

    private static OpenData composite(Class<?> entry) throws JMException, ReflectiveOperationException {
        Method[] methods = entry.getMethods();
        String[] names = Stream.of(methods).map(Method::getName).toArray(String[]::new);
        List<OpenData> items = new ArrayList<>();
        for (Method method : methods) {
            items.add(mapping(method.getGenericReturnType()));
        }
        OpenType<?>[] types = items.stream().map(OpenData::type).toArray(OpenType<?>[]::new);
        CompositeType type = new CompositeType(entry.getName(), entry.getSimpleName(), names, names, types);
        return new OpenData(type, value -> {
            Object[] values = new Object[methods.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = items.get(i).converter.convert(methods[i].invoke(value));
            }
            return new CompositeDataSupport(type, names, values);
        });
    }
}
