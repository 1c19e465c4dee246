package io.ringsort.hadoop.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.text.SimpleDateFormat;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fields are only looked at. No two of different meaning share a name, since all these classes are one nest. */
@SuppressWarnings("unused")
class SharedStateTest {
    static class Constants {
        public static String property = "my.order";
        private static int width = Integer.getInteger("width", 4);
        static Log log = LogFactory.getLog(Constants.class);
        static final long LARGE = System.nanoTime() + 1_000_000_000_000L;
        static final byte[] EMPTY = {};
        static final TimeUnit UNIT = TimeUnit.DAYS;
        static final Direction DIRECTION = Direction.UP;
        static final Comparator<String> ORDER = String.CASE_INSENSITIVE_ORDER;
        static final WritableComparator DELEGATE = new Text.Comparator();
    }

    enum Direction {
        UP
    }

    static class AssignsAString {
        public static String last = "";

        void compare(String key) {
            last = key;
        }
    }

    static class AssignsInALambda {
        private static int left;

        IntSupplier compare(int key) {
            return () -> left = key;
        }
    }

    static class AssignedByAnInnerClass {
        private static long right;

        static class Helper {
            Helper(long key) {
                right = key;
            }
        }
    }

    static class AnyoneMayAssign {
        static int position;
    }

    static class ScratchArray {
        private static final byte[] BYTES = new byte[8];
    }

    static class ScratchOfTheJdk {
        private static final SimpleDateFormat DATES = new SimpleDateFormat();
    }

    static class ScratchKey {
        private static final Text KEY = new Text();
    }

    static class DelegateThatDecodes {
        private static final WritableComparator DECODER = WritableComparator.get(VIntWritable.class);
    }

    static class DelegateWithStaticState {
        private static final Object HELPER = new ScratchArray();
    }

    static class Inherits extends ScratchArray {}

    @ParameterizedTest
    @ValueSource(classes = {Constants.class, KeyFieldBasedComparator.class, Text.class, String.class})
    void staticFieldsThatNothingChangesAreHarmless(Class<?> type) {
        assertThat(SharedState.staticState(List.of(type))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                AssignsAString.class,
                AssignsInALambda.class,
                AssignedByAnInnerClass.class,
                AnyoneMayAssign.class,
                ScratchArray.class,
                ScratchOfTheJdk.class,
                ScratchKey.class,
                DelegateThatDecodes.class,
                DelegateWithStaticState.class,
                Inherits.class
            })
    void anyOtherStaticFieldIsState(Class<?> type) {
        assertThat(SharedState.staticState(List.of(type)).map(Field::getDeclaringClass))
                .hasValueSatisfying(owner -> assertThat(owner).isAssignableFrom(type));
    }

    /** As HBase's comparator does. */
    static class Delegates extends WritableComparator {
        private WritableComparator delegate;

        Delegates(WritableComparator delegate) {
            this.delegate = delegate;
        }
    }

    static class Counts extends WritableComparator {
        private int calls;

        void count() {
            calls++;
        }
    }

    @Test
    void anInstanceIsStatelessIfAllThatItHoldsIs() {
        int[] captured = {0};
        WritableComparator captures = new WritableComparator() {
            @Override
            public String toString() {
                return Integer.toString(captured[0]++);
            }
        };

        assertThat(SharedState.isStateless(new Delegates(new Delegates(new BytesWritable.Comparator()))))
                .isTrue();
        assertThat(List.of(new Counts(), captures, WritableComparator.get(VIntWritable.class)))
                .noneMatch(SharedState::isStateless)
                .noneMatch(comparator -> SharedState.isStateless(new Delegates(comparator)));
    }
}
