package io.ringsort;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A caller that catches a failure and reads on must not get a result with a record missing. */
@ExtendWith(LeakCheck.class)
class StickyFailureTest {
    private final RuntimeException failure = new ArithmeticException("once");
    private final AtomicBoolean armed = new AtomicBoolean();
    private final Codec<Long> flaky = Codecs.of(Long.class, (number, out) -> out.writeLong(number), in -> {
        if (armed.getAndSet(false)) {
            throw failure;
        }
        return in.readLong();
    });

    @TempDir
    Path directory;

    enum Way {
        ITERATOR,
        GROUP_MEMBERS,
        JOIN,
        MERGE,
        RECORD_FILE
    }

    private Sorter<Long, Long> filled() {
        Sorter<Long, Long> sorter = Sorter.of(Codecs.LONG, flaky).open();
        LongStream.range(0, 5).forEach(value -> sorter.add(0L, value));
        return sorter;
    }

    private Iterator<?> read(Way way, SortedRecords<Long, Long> first, SortedRecords<Long, Long> second) {
        return switch (way) {
            case ITERATOR -> first.iterator();
            case GROUP_MEMBERS -> first.groups().iterator().next().iterator();
            case JOIN -> first.join(second).iterator();
            case MERGE ->
                Sorter.of(Codecs.LONG, flaky).merge(List.of(first, second)).iterator();
            case RECORD_FILE -> {
                first.saveTo(directory.resolve("saved"));
                yield RecordFile.open(directory.resolve("saved"), Codecs.LONG, flaky)
                        .iterator();
            }
        };
    }

    @ParameterizedTest
    @EnumSource
    void codecThatThrowsOnceFailsEveryLaterCall(Way way) {
        try (var first = filled();
                var second = filled()) {
            Iterator<?> records = read(way, first.sorted(), second.sorted());
            records.next();
            armed.set(true);

            assertThatThrownBy(records::next).isSameAs(failure);
            assertThatThrownBy(records::hasNext).isSameAs(failure);
            assertThatThrownBy(records::next).isSameAs(failure);
        }
    }

    @Test
    void usersOwnExceptionAboutTheHeapIsNotUnwrapped() {
        RuntimeException own = new IllegalArgumentException("too large to compare", new OutOfMemoryError());
        try (var sorter = Sorter.of(Codecs.LONG)
                .sortComparator((left, right) -> {
                    throw own;
                })
                .open()) {
            List.of(2L, 1L).forEach(sorter::add);

            assertThatThrownBy(sorter::sorted).isSameAs(own);
        }
    }
}
