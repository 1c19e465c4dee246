package io.ringsort.codec.internal.keys;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds which of the JDK's methods made a comparator, and from what. Most of them return serializable lambdas, which show their name and
 * what they captured to an object stream. The stream stops there, so it never reaches a user's object.
 *
 * <p>Nothing is assumed of those names, or of the order of what is captured: both are learnt from examples. A comparator that matches no
 * example is opaque, which costs only speed. An instance belongs to one thread.
 */
final class JdkComparators {
    /** A method that makes comparators. */
    enum Factory {
        THEN_COMPARING,
        COMPARING,
        COMPARING_WITH,
        COMPARING_INT,
        COMPARING_LONG,
        COMPARING_DOUBLE,
        BY_KEY,
        BY_KEY_WITH,
        BY_VALUE,
        BY_VALUE_WITH,
        REVERSED,
        NULLS_FIRST,
        NULLS_LAST
    }

    /** @param arguments with the receiver first, and without a null */
    record Call(Factory factory, List<Object> arguments) {}

    /** @param places where each argument is among what the lambda captured */
    private record Shape(Factory factory, List<Integer> places) {}

    /** Stands for any argument in an example. */
    private static final class Marker
            implements Comparator<Object>,
                    Function<Object, String>,
                    ToIntFunction<Object>,
                    ToLongFunction<Object>,
                    ToDoubleFunction<Object> {
        @Override
        public int compare(Object left, Object right) {
            return apply(left).compareTo(apply(right));
        }

        @Override
        public String apply(Object object) {
            return "";
        }

        @Override
        public int applyAsInt(Object object) {
            return 0;
        }

        @Override
        public long applyAsLong(Object object) {
            return 0;
        }

        @Override
        public double applyAsDouble(Object object) {
            return 0;
        }
    }

    private static final Marker FIRST = new Marker();
    private static final Marker SECOND = new Marker();
    private static final Class<?> REVERSING = Collections.reverseOrder(FIRST).getClass();
    private static final Class<?> NULL_FRIENDLY = Comparator.nullsFirst(FIRST).getClass();
    private static final Map<String, Shape> SHAPES = new HashMap<>();

    static {
        learn(Factory.THEN_COMPARING, FIRST.thenComparing((Comparator<Object>) SECOND), FIRST, SECOND);
        learn(Factory.COMPARING, Comparator.comparing(FIRST), FIRST);
        learn(Factory.COMPARING_WITH, Comparator.comparing(FIRST, SECOND), FIRST, SECOND);
        learn(Factory.COMPARING_INT, Comparator.comparingInt(FIRST), FIRST);
        learn(Factory.COMPARING_LONG, Comparator.comparingLong(FIRST), FIRST);
        learn(Factory.COMPARING_DOUBLE, Comparator.comparingDouble(FIRST), FIRST);
        learn(Factory.BY_KEY, Map.Entry.<String, String>comparingByKey());
        learn(Factory.BY_KEY_WITH, Map.Entry.comparingByKey(FIRST), FIRST);
        learn(Factory.BY_VALUE, Map.Entry.<String, String>comparingByValue());
        learn(Factory.BY_VALUE_WITH, Map.Entry.comparingByValue(FIRST), FIRST);
    }

    /** Made when it is first needed. Setting one up costs more than showing it a lambda. */
    private @Nullable StoppingStream stream;

    private static void learn(Factory factory, Comparator<?> example, Object... arguments) {
        if (new JdkComparators().shown(example) instanceof SerializedLambda lambda
                && lambda.getCapturedArgCount() == arguments.length) {
            List<Object> captured = new ArrayList<>();
            for (int i = 0; i < arguments.length; i++) {
                captured.add(lambda.getCapturedArg(i));
            }
            List<Integer> places = new ArrayList<>();
            for (Object argument : arguments) {
                places.add(captured.indexOf(argument));
            }
            if (!places.contains(-1) && SHAPES.put(nameOf(lambda), new Shape(factory, places)) != null) {
                SHAPES.remove(nameOf(lambda)); // it stands for two things
            }
        }
    }

    private static String nameOf(SerializedLambda lambda) {
        return lambda.getImplClass() + "." + lambda.getImplMethodName();
    }

    /** Returns the call that made {@code comparator}, whose class is the JDK's, or null if it is none of the known ones. */
    @Nullable
    Call callOf(Comparator<?> comparator) {
        Class<?> type = comparator.getClass();
        if (type == REVERSING) {
            return new Call(Factory.REVERSED, List.of(comparator.reversed()));
        }
        if (type == NULL_FRIENDLY) {
            return nullsCallOf(comparator);
        }
        return type.isSynthetic() ? lambdaCallOf(shown(comparator)) : null;
    }

    private static @Nullable Call lambdaCallOf(@Nullable Object shown) {
        if (!(shown instanceof SerializedLambda lambda)) {
            return null;
        }
        Shape shape = SHAPES.get(nameOf(lambda));
        if (shape == null) {
            return null;
        }
        List<Object> arguments = new ArrayList<>();
        for (int place : shape.places()) {
            arguments.add(lambda.getCapturedArg(place));
        }
        return new Call(shape.factory(), arguments);
    }

    /**
     * A stream would call the {@code writeReplace} of the comparator inside this one, which may be a user's. But {@code thenComparing} goes
     * inside too, and puts a lambda of the JDK's in between.
     */
    @SuppressWarnings({"unchecked", "NullAway"}) // it compares a null with anything, without looking at that
    private @Nullable Call nullsCallOf(Comparator<?> comparator) {
        Comparator<Object> nullFriendly = (Comparator<Object>) comparator;
        Factory factory = nullFriendly.compare(null, FIRST) < 0 ? Factory.NULLS_FIRST : Factory.NULLS_LAST;
        Object inside = shown(nullFriendly.thenComparing((Comparator<Object>) SECOND));
        if (inside == SECOND) {
            return new Call(factory, List.of());
        }
        Call then = lambdaCallOf(inside);
        return then != null
                        && then.factory() == Factory.THEN_COMPARING
                        && then.arguments().get(1) == SECOND
                ? new Call(factory, then.arguments().subList(0, 1))
                : null;
    }

    /** Returns the first object that serializing a comparator meets, other than those of {@code nullsFirst} and {@code nullsLast}. */
    private @Nullable Object shown(Comparator<?> comparator) {
        try {
            if (stream == null) {
                stream = new StoppingStream();
            }
            return stream.firstOf(comparator);
        } catch (IOException | SecurityException e) {
            return null;
        }
    }

    private static final class StoppingStream extends ObjectOutputStream {
        private @Nullable Object first;

        StoppingStream() throws IOException {
            super(OutputStream.nullOutputStream());
            enableReplaceObject(true);
        }

        @Nullable
        Object firstOf(Object root) throws IOException {
            reset(); // or an object that it has met before would be written as a reference
            first = null;
            writeObject(root);
            return first;
        }

        @Override
        protected @Nullable Object replaceObject(Object object) {
            if (object.getClass() == NULL_FRIENDLY) {
                return object;
            }
            if (first == null) {
                first = object;
            }
            return null;
        }
    }
}
