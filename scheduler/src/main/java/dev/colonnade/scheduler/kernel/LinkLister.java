package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.pass.StagedLinks;
import dev.colonnade.scheduler.graph.Item;
import java.util.Arrays;

/** Lists the links or the edges of entities. */
final class LinkLister implements Items.Lister {
    private final Items items;
    private final Strip rows;
    private final StagedLinks links = new StagedLinks(Strip.ROWS);

    LinkLister(Items items, Strip rows) {
        this.items = items;
        this.rows = rows;
    }

    @Override
    public void list(WalkStage walk, Object source, int count) {
        int[] slots = rows.ints[walk.arguments[0].column().index()];
        int[] owners = items.strip.owners;
        for (int i = 0; i < count; ) {
            i = links.listShort(source, slots, items.rows, i, count, owners, items.count);
            items.count = links.end;
            if (items.count > Strip.ROWS - Items.STEP) {
                items.flush();
            } else if (i < count) {
                listInSteps(source, slots[items.rows[i]], items.rows[i++]);
            }
        }
        items.flush();
    }

    @Override
    public void read(Item item, int detail, Object column, int count) {
        System.arraycopy(item.part() == Item.Part.OTHER_END ? links.others : links.records, 0, column, 0, count);
    }

    private void listInSteps(Object source, int slot, int row) {
        boolean hasMore = slot >= 0;
        for (int skip = 0; hasMore; skip += Items.STEP) {
            int listed = links.list(source, slot, skip, Items.STEP, items.count);
            Arrays.fill(items.strip.owners, items.count, items.count + listed, row);
            items.count += listed;
            hasMore = items.goesOn(row) && listed == Items.STEP;
        }
    }
}
