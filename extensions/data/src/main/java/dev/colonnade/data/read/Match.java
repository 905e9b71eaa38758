package dev.colonnade.data.read;

import dev.colonnade.data.DataError;
import dev.colonnade.data.table.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The targets that have one of a header's columns, which each is read from, and what stands in the way. */
record Match(List<String> header, List<Target> targets, List<Integer> columns, List<String> problems) {
    static Match of(List<String> header, List<Target> targets, Settings settings) {
        List<String> problems = new ArrayList<>();
        // The columns that are mapped take the others' place.
        List<String> mapped = new ArrayList<>(Collections.nCopies(header.size(), ""));
        List<String> unmapped = new ArrayList<>(header);
        settings.mapped.forEach((column, name) -> {
            List<Integer> found = find(header, List.of(column));
            if (found.size() != 1) {
                problems.add(found.size() + " columns are named '" + column + "', which is mapped to " + name);
            } else if (targets.stream()
                    .allMatch(target -> find(List.of(name), target.names()).isEmpty())) {
                problems.add("'" + column + "' is mapped to '" + name + "', which names no single field");
            } else {
                mapped.set(found.getFirst(), name);
                unmapped.set(found.getFirst(), "");
            }
        });
        List<Target> matched = new ArrayList<>();
        List<Integer> columns = new ArrayList<>();
        for (Target target : targets) {
            List<Integer> found = find(mapped, target.names());
            found = found.isEmpty() ? find(unmapped, target.names()) : found;
            if (found.isEmpty() && target.kind() == Target.Kind.PRESENCE) {
                continue;
            }
            if (found.isEmpty()) {
                problems.add("no column for " + target.label() + " is named "
                        + String.join(" or ", target.names().reversed()));
            } else if (found.size() > 1) {
                problems.add(target.label() + " matches the columns "
                        + found.stream().map(header::get).toList());
            } else if (columns.contains(found.getFirst())) {
                problems.add(target.label() + " and another field both match '" + header.get(found.getFirst()) + "'");
            } else {
                matched.add(target);
                columns.add(found.getFirst());
            }
        }
        return new Match(header, matched, columns, problems);
    }

    /** Returns the header's name for each target. */
    List<String> names() {
        return columns.stream().map(header::get).toList();
    }

    /** Returns this match, if it is complete. */
    Match require(String table, String advice) {
        if (!problems.isEmpty()) {
            throw DataError.NO_MATCH.because(
                    "In " + table + ", " + String.join("; ", problems) + ". Its columns are "
                            + Conversion.brief(header.toString(), 400) + ".",
                    "Rename a column, or map it to its field." + advice);
        }
        return this;
    }

    /** Returns the columns with the first of some names that any has. An exact name goes before a loose one. */
    private static List<Integer> find(List<String> header, List<String> names) {
        for (String name : names) {
            String loose = Names.loose(name);
            List<Integer> alike = IntStream.range(0, header.size())
                    .filter(i -> header.get(i).equals(name)
                            || (!loose.isEmpty() && Names.loose(header.get(i)).equals(loose)))
                    .boxed()
                    .toList();
            List<Integer> exact =
                    alike.stream().filter(i -> header.get(i).equals(name)).toList();
            if (!alike.isEmpty()) {
                return exact.isEmpty() ? alike : exact;
            }
        }
        return List.of();
    }
}
