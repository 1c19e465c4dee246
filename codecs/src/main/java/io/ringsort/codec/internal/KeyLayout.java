package io.ringsort.codec.internal;

import static io.ringsort.codec.internal.FieldFormat.NOTHING;
import static io.ringsort.codec.internal.FieldFormat.UNSIGNED;
import static io.ringsort.codec.internal.FieldFormat.VARIABLE;
import static java.util.stream.Collectors.joining;

import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import java.util.ArrayList;
import java.util.List;

/**
 * The fields that a codec writes, or that an order reads from the start of a key. Comparing the two, before any key is
 * seen, finds an order that would read a key as another type. What users' code writes or reads is one field of any bytes.
 */
public final class KeyLayout {
    static final KeyLayout UNKNOWN = of(UNSIGNED);

    public static final KeyLayout OTHER = of(FieldFormat.OTHER);

    private final List<FieldFormat> fields;

    private KeyLayout(List<FieldFormat> fields) {
        this.fields = fields;
    }

    static KeyLayout of(FieldFormat field) {
        return new KeyLayout(field == NOTHING ? List.of() : List.of(field));
    }

    public static KeyLayout writtenBy(Codec<?> codec) {
        return codec instanceof KnownLayout known ? known.layout() : UNKNOWN;
    }

    public static KeyLayout readBy(RawComparator order) {
        if (order instanceof WordOrder words) {
            return of(words.format());
        }
        if (order instanceof SortKeyOrder sortKeys) {
            return sortKeys.layout();
        }
        return order instanceof DecodedOrder<?> decoded ? writtenBy(decoded.codec()) : UNKNOWN;
    }

    /** Returns the fields of {@code parts}, one after another. */
    public static KeyLayout concat(List<KeyLayout> parts) {
        List<FieldFormat> fields = new ArrayList<>();
        for (KeyLayout part : parts) {
            fields.addAll(part.fields);
        }
        return new KeyLayout(fields);
    }

    /**
     * Refuses an order that is known to misread the keys of {@code codec}.
     *
     * @return whether the keys are known to go on after the fields that it reads
     */
    public static boolean check(Codec<?> codec, RawComparator order) {
        if (!(codec instanceof KnownLayout known)) {
            return false;
        }
        KeyLayout read = readBy(order);
        KeyLayout written = known.layout();
        Fit fit = read.fitOn(written);
        if (fit == Fit.MISREADS) {
            throw new IllegalArgumentException("the order reads " + read + " from the start of a key, but a key of "
                    + codec.type().getSimpleName() + " is stored as " + written + "; use an order such as "
                    + known.suggestOrder(read));
        }
        return fit == Fit.LEAVES_SOME;
    }

    private enum Fit {
        MISREADS,
        LEAVES_SOME,
        /** Or nobody can tell. */
        READS_ALL
    }

    /**
     * Numbers may be read as others of the same total width, such as two INTs as a LONG. A field may be left half read,
     * such as a TEXT after its count, only if the order goes on to take the rest as it comes.
     */
    private Fit fitOn(KeyLayout key) {
        int taken = 0; // of the key's fields
        int spareBytes = 0; // of the last of those, which is then a number
        for (int i = 0; i < fields.size(); i++) {
            FieldFormat field = fields.get(i);
            FieldFormat next = key.fieldAt(taken);
            if (field == UNSIGNED || next == UNSIGNED) {
                return Fit.READS_ALL;
            }
            if (spareBytes == 0 && field.isCountOf(next) && fieldAt(i + 1) == UNSIGNED) {
                return Fit.READS_ALL;
            }
            if (field.width == VARIABLE) {
                if (spareBytes != 0 || field != next) {
                    return Fit.MISREADS;
                }
                taken++;
                continue;
            }
            for (spareBytes -= field.width; spareBytes < 0; taken++) {
                if (key.fieldAt(taken).width <= 0) {
                    return Fit.MISREADS;
                }
                spareBytes += key.fieldAt(taken).width;
            }
        }
        if (spareBytes != 0) {
            return Fit.MISREADS;
        }
        return taken < key.fields.size() && key.fieldAt(taken) != UNSIGNED ? Fit.LEAVES_SOME : Fit.READS_ALL;
    }

    private FieldFormat fieldAt(int index) {
        return index < fields.size() ? fields.get(index) : NOTHING;
    }

    /** Returns whether {@code other} is one field or more, and this layout starts with them. */
    public boolean startsWith(KeyLayout other) {
        int count = other.fields.size();
        return count > 0 && count <= fields.size() && fields.subList(0, count).equals(other.fields);
    }

    /** Returns what is left of this layout after {@code start}, which it {@link #startsWith}. */
    public KeyLayout after(KeyLayout start) {
        return new KeyLayout(fields.subList(start.fields.size(), fields.size()));
    }

    /** Returns source code for the order that reads these fields. */
    String asOrder() {
        return "RawComparators." + (fields.size() > 1 ? "composite" : "") + this;
    }

    @Override
    public String toString() {
        return fields.size() > 1
                ? fields.stream().map(FieldFormat::name).collect(joining(", ", "(", ")"))
                : fieldAt(0).name();
    }
}
