package io.ringsort;

import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.internal.HeldGroup;
import java.util.Map;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Walks two sorted results side by side. The left one streams; each group of the right that has a match is held. */
final class Join<K, V, W> extends Spliterators.AbstractSpliterator<Joined<K, V, W>> {
    enum Kind {
        INNER,
        LEFT,
        FULL
    }

    private final Kind kind;
    private final Reading<K, V> leftSide;
    private final Reading<K, W> rightSide;
    private final Cursor left;
    private final Cursor right;
    private final LastKeys rightKeys;
    private final HeldGroup held;

    /** Whether the right cursor's record is the last of {@link #rightKeys}, and if so whether its key is a new one. */
    private boolean rightIsTrailed;

    private boolean rightStartsGroup;

    /** The left record that is being paired with the held group, and the place in that. */
    private Map.@Nullable Entry<K, V> current;

    private @Nullable RecordScanner partners;
    private boolean ended;

    private Join(Kind kind, Reading<K, V> leftSide, Reading<K, W> rightSide) {
        super(Long.MAX_VALUE, ORDERED | NONNULL);
        this.kind = kind;
        this.leftSide = leftSide;
        this.rightSide = rightSide;
        left = leftSide.cursor();
        right = rightSide.cursor();
        rightKeys = new LastKeys(leftSide.plan().order());
        held = new HeldGroup(rightSide.plan().inCode());
        leftSide.runs().own(held);
    }

    static <K, V, W> Stream<Joined<K, V, W>> of(Kind kind, Reading<K, V> left, Reading<K, W> right) {
        String leftKeys = KnownLayout.describe(left.plan().keys());
        String rightKeys = KnownLayout.describe(right.plan().keys());
        if (!leftKeys.equals(rightKeys)) {
            throw new IllegalArgumentException(
                    "a join needs the same key codec on both sides, not " + leftKeys + " and " + rightKeys);
        }
        Runnable closeLeft = left.joinAs("left");
        Runnable closeRight = right.joinAs("right");
        return StreamSupport.stream(new Join<>(kind, left, right), false)
                .onClose(closeLeft)
                .onClose(closeRight);
    }

    @Override
    public boolean tryAdvance(Consumer<? super Joined<K, V, W>> action) {
        Joined<K, V, W> row = left.step(this::next);
        if (row != null) {
            action.accept(row);
        }
        return row != null;
    }

    /** The right side is read to its end whatever the kind, since that alone shows whether it had the left's order. So is a presorted left one. */
    private @Nullable Joined<K, V, W> next() {
        while (!ended) {
            if (current != null && partners != null && partners.next()) {
                return new Joined<>(current.getKey(), current.getValue(), rightSide.value(partners));
            }
            current = null;
            if (!held.isEmpty() && left.hasNext() && rightKeys.compare(left.peek(), hasRight() ? 1 : 0) == 0) {
                current = leftSide.entry(left.take());
                partners = held.open();
                continue;
            }
            held.clear();
            if (!hasRight() && !(left.hasNext() && (kind != Kind.INNER || leftSide.isPresorted()))) {
                ended = true;
                leftSide.end();
                break;
            }
            int order = !hasRight() ? -1 : left.hasNext() ? rightKeys.compare(left.peek(), 0) : 1;
            if (order == 0) {
                holdGroup();
            } else if (order < 0) {
                RecordView alone = left.take();
                if (kind != Kind.INNER) {
                    return new Joined<>(leftSide.key(alone), leftSide.value(alone), null);
                }
            } else {
                RecordView alone = takeRight();
                if (kind == Kind.FULL) {
                    return new Joined<>(rightSide.key(alone), null, rightSide.value(alone));
                }
            }
        }
        return null;
    }

    private void holdGroup() {
        do {
            held.add(takeRight());
        } while (hasRight() && !rightStartsGroup);
    }

    private boolean hasRight() {
        if (!rightIsTrailed && right.hasNext()) {
            int order = rightKeys.add(right.peek());
            if (order < 0) {
                throw new IllegalArgumentException(
                        "the right side of a join is not in the left side's order: its record " + rightKeys.count()
                                + " comes before record " + (rightKeys.count() - 1));
            }
            rightStartsGroup = order > 0;
            rightIsTrailed = true;
        }
        return rightIsTrailed;
    }

    private RecordView takeRight() {
        rightIsTrailed = false;
        return right.take();
    }
}
