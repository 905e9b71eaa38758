package dev.colonnade.core.change;

import java.util.ArrayList;
import java.util.List;

/** Tells the systems that missed a change to a disabled entity when it is enabled. */
public final class EnableWatchers {
    public final List<UnseenRows> all = new ArrayList<>();

    public boolean areWaiting() {
        return all.stream().anyMatch(UnseenRows::awaitsEnabling);
    }

    public void noteEnabled(long handle) {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).noteEnabled(handle);
        }
    }
}
