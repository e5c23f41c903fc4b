package dev.dryrack.opencl.ir;

import java.util.Locale;

/** What a work-item may ask about its place in the range. */
public enum WorkItemQuery {
    GLOBAL_ID,
    LOCAL_ID,
    GROUP_ID,
    GLOBAL_SIZE,
    LOCAL_SIZE,
    NUM_GROUPS,
    GLOBAL_OFFSET,
    WORK_DIM;

    public boolean perItem() {
        return this == GLOBAL_ID || this == LOCAL_ID;
    }

    @Override
    public String toString() {
        return "get_" + name().toLowerCase(Locale.ROOT);
    }
}
