package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.Migrations;
import dev.colonnade.core.snapshot.format.StoredType;
import dev.colonnade.core.type.ValueRules;
import dev.colonnade.memory.Varargs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Migrations: rules, each found by what it does and the names that it applies to. */
public final class MigrationSpec implements Migrations {
    public static final MigrationSpec NONE = new MigrationSpec(Map.of());

    private enum Rule {
        RENAME_TYPE,
        RENAME_FIELD,
        RENAME_CONSTANT,
        RENAME_RELATION,
        RENAME_LINK,
        DROP_TYPE,
        DROP_FIELD,
        DROP_RELATION,
        DROP_LINK,
        DROP_SECTION,
        KEEP_EMPTY_TABLES,
        DROP_UNKNOWN,
        DEFAULT_VALUE,
        CONVERT
    }

    private record Key(Rule rule, List<String> names) {}

    private final Map<Key, Object> rules;

    private MigrationSpec(Map<Key, Object> rules) {
        this.rules = rules;
    }

    @Override
    public Migrations renameType(String stored, String now) {
        return with(now, Rule.RENAME_TYPE, stored);
    }

    @Override
    public Migrations renameField(String type, String stored, String now) {
        return with(now, Rule.RENAME_FIELD, type, stored);
    }

    @Override
    public Migrations renameConstant(String type, String field, String stored, String now) {
        return with(now, Rule.RENAME_CONSTANT, type, field, stored);
    }

    @Override
    public Migrations renameRelation(String stored, String now) {
        return with(now, Rule.RENAME_RELATION, stored);
    }

    @Override
    public Migrations renameLink(String stored, String now) {
        return with(now, Rule.RENAME_LINK, stored);
    }

    @Override
    public Migrations dropLink(String stored) {
        return with(true, Rule.DROP_LINK, stored);
    }

    @Override
    public Migrations dropType(String stored) {
        return with(true, Rule.DROP_TYPE, stored);
    }

    @Override
    public Migrations dropField(String type, String stored) {
        return with(true, Rule.DROP_FIELD, type, stored);
    }

    @Override
    public Migrations dropRelation(String stored) {
        return with(true, Rule.DROP_RELATION, stored);
    }

    @Override
    public Migrations keepEmptyArchetypes() {
        return with(true, Rule.KEEP_EMPTY_TABLES);
    }

    @Override
    public Migrations dropSection(String name) {
        return with(true, Rule.DROP_SECTION, name);
    }

    @Override
    public Migrations dropUnknown() {
        return with(true, Rule.DROP_UNKNOWN);
    }

    @Override
    public Migrations defaultValue(String type, String field, Object value) {
        return with(value, Rule.DEFAULT_VALUE, type, field);
    }

    @Override
    public <T> Migrations convert(String stored, Class<T> now, Function<Migrations.Fields, ? extends T> function) {
        return convert(stored, 1, now, function);
    }

    @Override
    public <T> Migrations convert(
            String stored, int version, Class<T> now, Function<Migrations.Fields, ? extends T> function) {
        return with(
                new Conversion(Objects.requireNonNull(now, "now"), Objects.requireNonNull(function, "function")),
                Rule.CONVERT,
                stored,
                Integer.toString(ValueRules.checkVersion(version)));
    }

    @Override
    public Rules rules() {
        return new MigrationRules(this);
    }

    String typeName(String stored) {
        return renamed(stored, Rule.RENAME_TYPE, stored);
    }

    String constantName(String type, String field, String stored) {
        return renamed(stored, Rule.RENAME_CONSTANT, type, field, stored);
    }

    String relationName(String stored) {
        return renamed(stored, Rule.RENAME_RELATION, stored);
    }

    /** Returns a stored field's present path, or nothing if it is dropped. The rule for the longest prefix wins. */
    Optional<String> fieldPath(String type, String stored) {
        // No rule names a longer path, and trying every prefix of a long one would take quadratic time.
        int longest = rules.keySet().stream()
                .flatMap(key -> key.names().stream())
                .mapToInt(String::length)
                .max()
                .orElse(0);
        for (int end = stored.length() <= longest ? stored.length() : stored.lastIndexOf('.', longest);
                end > 0;
                end = stored.lastIndexOf('.', end - 1)) {
            if (find(Rule.DROP_FIELD, type, stored.substring(0, end)).isPresent()) {
                return Optional.empty();
            }
            Optional<Object> renamed = find(Rule.RENAME_FIELD, type, stored.substring(0, end));
            if (renamed.isPresent()) {
                return Optional.of(renamed.get() + stored.substring(end));
            }
        }
        return Optional.of(stored);
    }

    boolean dropsType(String stored) {
        return find(Rule.DROP_TYPE, stored).isPresent();
    }

    boolean dropsRelation(String stored) {
        return find(Rule.DROP_RELATION, stored).isPresent();
    }

    String linkName(String stored) {
        return renamed(stored, Rule.RENAME_LINK, stored);
    }

    boolean dropsLink(String stored) {
        return find(Rule.DROP_LINK, stored).isPresent();
    }

    boolean keepsEmptyTables() {
        return find(Rule.KEEP_EMPTY_TABLES).isPresent();
    }

    boolean dropsSection(String name) {
        return find(Rule.DROP_SECTION, name).isPresent();
    }

    boolean dropsUnknown() {
        return find(Rule.DROP_UNKNOWN).isPresent();
    }

    Optional<Object> defaultOf(String type, String field) {
        return find(Rule.DEFAULT_VALUE, type, field);
    }

    /** Returns the fields of a type that are given a default. */
    List<String> defaulted(String type) {
        return rules.keySet().stream()
                .filter(key -> key.rule() == Rule.DEFAULT_VALUE
                        && key.names().getFirst().equals(type))
                .map(key -> key.names().getLast())
                .sorted()
                .toList();
    }

    MigrationSpec withoutConversions() {
        Map<Key, Object> others = new HashMap<>(rules);
        others.keySet().removeIf(key -> key.rule() == Rule.CONVERT);
        return new MigrationSpec(others);
    }

    Optional<Conversion> conversion(StoredType stored) {
        return conversion(stored.name(), stored.version());
    }

    Optional<Conversion> conversion(String stored, int version) {
        return find(Rule.CONVERT, stored, Integer.toString(version)).map(Conversion.class::cast);
    }

    private String renamed(String otherwise, Rule rule, String... names) {
        return (String) find(rule, names).orElse(otherwise);
    }

    private Optional<Object> find(Rule rule, String... names) {
        return Optional.ofNullable(rules.get(new Key(rule, List.of(names))));
    }

    private Migrations with(Object value, Rule rule, String... names) {
        Map<Key, Object> more = new HashMap<>(rules);
        more.put(new Key(rule, Varargs.copy(names, "a name")), Objects.requireNonNull(value, "the new name or value"));
        return new MigrationSpec(Map.copyOf(more));
    }
}
