package io.ringsort.buffer.internal.guess;

import static java.util.stream.Collectors.partitioningBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the fields that some keys may have. A field lies a fixed way after a <i>landmark</i>: the start of the key, or
 * the end of another field whose size varies. Most of the list is chance, which only the comparator can tell.
 */
final class Layout {
    private static final int PROBES = 32;
    private static final int MAX_GAP = 64;

    /** Nearly any bytes can be read as varying numbers, so the search has to stop somewhere. */
    private static final int MAX_LANDMARKS = 12;

    private final Keys keys;
    private final int[] probes;
    private final List<Field> fields = new ArrayList<>();

    /** Where each landmark is in each of the probed keys. */
    private final List<int[]> landmarks = new ArrayList<>();

    Layout(Keys keys) {
        this.keys = keys;
        probes = IntStream.range(0, PROBES).map(i -> i * keys.count() / PROBES).toArray();
        addLandmark(null);
        for (int i = 0; i < fields.size() && landmarks.size() < MAX_LANDMARKS; i++) {
            Field field = fields.get(i);
            if (field.shape().isString() || field.gap() == 0) {
                addLandmark(field);
            }
        }
    }

    /** Returns the fields in ascending direction. Of those that explain a sample equally well, the first is likeliest. */
    List<Field> fields() {
        return fields;
    }

    /** Says that the comparator looks at {@code field}, so that it is likely to go on with what lies next to that. */
    void expectAfter(Field field) {
        addLandmark(field);
        int[] ends = endsOf(field);
        Map<Boolean, List<Field>> adjacent = fields.stream().collect(partitioningBy(next -> startsAt(next, ends)));
        fields.clear();
        fields.addAll(adjacent.getOrDefault(true, List.of()));
        fields.addAll(adjacent.getOrDefault(false, List.of()));
    }

    private int[] endsOf(@Nullable Field field) {
        return Arrays.stream(probes)
                .map(key -> Field.endOf(field, keys.array(), keys.offset(key), keys.limit(key)))
                .toArray();
    }

    private boolean startsAt(Field field, int[] places) {
        for (int i = 0; i < PROBES; i++) {
            if (field.start(keys.array(), keys.offset(probes[i]), keys.limit(probes[i])) != places[i]) {
                return false;
            }
        }
        return true;
    }

    /** Lists the fields after {@code field}, unless they can be found from another landmark. */
    private void addLandmark(@Nullable Field field) {
        int[] places = endsOf(field);
        if (landmarks.stream().anyMatch(known -> reaches(known, places))) {
            return;
        }
        landmarks.add(places);
        int[] left = IntStream.range(0, PROBES)
                .map(i -> keys.limit(probes[i]) - places[i])
                .sorted()
                .toArray();
        for (int gap = 0; gap < Math.min(MAX_GAP, left[PROBES / 2]); gap++) {
            for (Shape shape : Shape.values()) {
                if (fitsAndVaries(shape, places, gap)) {
                    fields.add(new Field(field, gap, shape, false));
                }
            }
        }
    }

    private static boolean reaches(int[] landmark, int[] places) {
        int gap = places[0] - landmark[0];
        return gap >= 0
                && gap < MAX_GAP / 2
                && IntStream.range(0, PROBES).allMatch(i -> places[i] - landmark[i] == gap);
    }

    private boolean fitsAndVaries(Shape shape, int[] landmark, int gap) {
        byte[] bytes = keys.array();
        int first = Math.min(keys.limit(probes[0]), landmark[0] + gap);
        int firstEnd = shape.end(bytes, first, keys.limit(probes[0]));
        boolean varies = false;
        for (int i = 0; i < PROBES; i++) {
            int limit = keys.limit(probes[i]);
            int at = Math.min(limit, landmark[i] + gap);
            long size = shape.size(bytes, at, limit);
            if (size < 0 || size > limit - at) {
                return false;
            }
            varies = varies || !Arrays.equals(bytes, first, firstEnd, bytes, at, at + (int) size);
        }
        return varies;
    }
}
