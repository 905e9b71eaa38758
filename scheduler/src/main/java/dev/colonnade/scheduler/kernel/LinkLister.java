package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.pass.StagedLinks;
import dev.colonnade.scheduler.graph.Item;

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
        for (int i = 0; i < count; i++) {
            int row = items.rows[i];
            for (int skip = 0; slots[row] >= 0; skip += Items.STEP) {
                int at = items.count;
                int listed = links.list(source, slots[row], skip, Items.STEP, at);
                // A fixed count has no branch to mispredict.
                for (int item = 0; item < Items.STEP; item++) {
                    owners[at + item] = row;
                }
                items.count = at + listed;
                if (!items.goesOn(row) || listed < Items.STEP) {
                    break;
                }
            }
        }
        items.flush();
    }

    @Override
    public void read(Item item, int detail, Object column, int count) {
        System.arraycopy(item.part() == Item.Part.OTHER_END ? links.others : links.records, 0, column, 0, count);
    }
}
