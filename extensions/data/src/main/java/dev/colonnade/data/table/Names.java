package dev.colonnade.data.table;

import dev.colonnade.core.Field;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names of columns. */
public final class Names {
    private static final Pattern FILLER = Pattern.compile("[^\\p{L}\\p{N}]");

    private Names() {}

    /** Returns what is left of a name without its case, spaces and punctuation. */
    public static String loose(String name) {
        return FILLER.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /** Returns the path of a field, or the name of an enum component. */
    public static String plain(Field field) {
        return field.component().isEnum() ? owner(field) : field.path().replace('.', '_');
    }

    /** Returns a field's name with that of its component. */
    public static String qualified(Field field) {
        return owner(field) + "_" + field.path().replace('.', '_');
    }

    /** Names each field plainly, or with its component where that would be another field's or column's name. */
    public static List<String> of(List<Field> fields, List<String> taken) {
        Map<String, Long> uses = Stream.concat(taken.stream(), fields.stream().map(Names::plain))
                .collect(Collectors.groupingBy(Names::loose, Collectors.counting()));
        Set<String> used = new HashSet<>(taken);
        return fields.stream()
                .map(field ->
                        unique(uses.getOrDefault(loose(plain(field)), 0L) > 1 ? qualified(field) : plain(field), used))
                .toList();
    }

    /** Names the column that tells whether a row has a component, for each of some. None can be taken for a field's. */
    public static Map<Class<?>, String> ofPresence(List<Class<?>> components) {
        Set<String> used = Tables.fields(components).stream()
                .flatMap(field -> Stream.of(plain(field), qualified(field), owner(field)))
                .map(Names::loose)
                .collect(Collectors.toCollection(HashSet::new));
        Map<Class<?>, String> names = new LinkedHashMap<>();
        for (Class<?> type : components) {
            String name = "has_" + variable(type);
            for (int number = 2; !used.add(loose(name)); number++) {
                name = "has_" + variable(type) + "_" + number;
            }
            names.put(type, name);
        }
        return names;
    }

    /** Numbers a name if it is used already, in any case, as neither SQL nor some file systems tell cases apart. */
    public static String unique(String name, Set<String> used) {
        String free = name;
        for (int number = 2; !used.add(free.toLowerCase(Locale.ROOT)); number++) {
            free = name + "_" + number;
        }
        return free;
    }

    /** Returns the name of a field's component, as that of a variable. */
    public static String owner(Field field) {
        return variable(field.component());
    }

    private static String variable(Class<?> type) {
        String name = type.getSimpleName();
        return name.substring(0, 1).toLowerCase(Locale.ROOT) + name.substring(1);
    }
}
