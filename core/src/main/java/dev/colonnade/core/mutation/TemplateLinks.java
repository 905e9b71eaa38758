package dev.colonnade.core.mutation;

import dev.colonnade.core.prefab.Template;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.LinkValues;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.memory.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A template's links of one kind, in one world. Handles are arranged as in {@link TemplateWriter}. */
final class TemplateLinks {
    /** The links that one spawn has added, as a source and a target in turn, and which of them were no repeats. */
    record Added(TemplateLinks kind, IntList ends, BitSet firsts) {
        void undo(int slots) {
            kind.table.undo(ends, firsts, slots);
        }

        void announce(EdgeHooks hooks) {
            if (hooks.watches(kind.table)) {
                firsts.stream().forEach(i -> hooks.related(kind.table, ends.get(2 * i), ends.get(2 * i + 1)));
            }
        }
    }

    final LinkTable table;
    final List<Template.Linkage> links = new ArrayList<>();

    /** The links' records in turn, and their entity fields that hold members, as pairs of a position and a member. */
    final PackedValues records = new PackedValues(0);

    final IntList memberFields = new IntList();

    TemplateLinks(LinkTable table) {
        this.table = table;
    }

    /** Adds every instance's links, all or none, between slots that need not be in use yet. */
    Added add(long[] handles, int count, int slots) {
        IntList ends = new IntList();
        for (int i = 0; i < count; i++) {
            for (Template.Linkage link : links) {
                ends.add((int) handles[link.source() * count + i]);
                ends.add(
                        (int) (link.target() == Template.OUTSIDE ? link.handle() : handles[link.target() * count + i]));
            }
        }
        return new Added(this, ends, table.addAll(ends, slots));
    }

    /** Stores the records of the links that were added, and marks them as changed. It cannot fail. */
    void complete(IntList ends, long[] handles, int count, long tick) {
        LinkValues values = table.values;
        for (int i = 0, end = 0; i < count; i++) {
            for (int pair = 0; pair < memberFields.size(); pair += 2) {
                long handle = handles[memberFields.get(pair + 1) * count + i];
                PackedValues.setLong(records.words, memberFields.get(pair), handle);
            }
            for (int number = 0; number < links.size(); number++, end += 2) {
                if (values != null) {
                    int row = table.lists(false).find(ends.get(end), ends.get(end + 1));
                    values.store(row, records, number * values.type.layout.words());
                }
                table.noteEdit(ends.get(end), ends.get(end + 1), tick);
            }
        }
    }
}
