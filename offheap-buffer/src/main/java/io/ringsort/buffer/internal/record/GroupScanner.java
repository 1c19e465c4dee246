package io.ringsort.buffer.internal.record;

import io.ringsort.codec.internal.KeyOrder;

/**
 * Cuts the records of a scanner's partition into groups of equal keys. It holds a group's first record and no more, and
 * reads ahead only when it is asked whether there is more.
 */
public final class GroupScanner {
    /** What the scanner's record is to the current group. */
    private enum Place {
        /** A member that has been handed out, or no record yet. */
        TAKEN,
        /** Not compared yet: the comparator threw. */
        UNKNOWN,
        MEMBER,
        /** The next group's first, or the end. */
        BEYOND
    }

    private final RecordScanner records;
    private final GroupKey key;
    private Place place = Place.TAKEN;
    private boolean begun;

    public GroupScanner(RecordScanner records, KeyOrder grouping) {
        this.records = records;
        key = new GroupKey(grouping);
    }

    /** Skips what is left of the current group, and returns whether another follows. */
    public boolean hasGroup() {
        while (hasMember()) {
            take();
        }
        return records.hasRecord();
    }

    /** Moves before the next group's first record, which is a member even if the order is inconsistent. */
    public boolean nextGroup() {
        if (!hasGroup()) {
            return false;
        }
        key.set(records);
        begun = true;
        place = Place.MEMBER;
        return true;
    }

    /** Returns whether the current group has a record that has not been taken. */
    public boolean hasMember() {
        if (place == Place.TAKEN) {
            place = records.next() && begun ? Place.UNKNOWN : Place.BEYOND;
        }
        if (place == Place.UNKNOWN) {
            place = key.matches(records) ? Place.MEMBER : Place.BEYOND;
        }
        return place == Place.MEMBER;
    }

    /** Returns the record that {@link #hasMember} has found. It lasts until that is asked again. */
    public RecordView take() {
        place = Place.TAKEN;
        return records;
    }

    /** Returns whether the scanner is still on the record that was taken last. */
    public boolean isOnTaken() {
        return place == Place.TAKEN;
    }

    /** Returns the current group's first record. */
    public RecordView first() {
        return key.first();
    }

    /** Returns whether a record from elsewhere has the current group's key. */
    public boolean contains(RecordView record) {
        return begun && key.matches(record);
    }
}
