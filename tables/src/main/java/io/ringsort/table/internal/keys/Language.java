package io.ringsort.table.internal.keys;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RawCollationKey;
import com.ibm.icu.util.IllformedLocaleException;
import com.ibm.icu.util.ULocale;
import io.ringsort.codec.internal.ByteSink;
import java.text.Normalizer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A language's alphabetical order and letter case, from ICU, whose tables are the same on every JDK. No other class names ICU, so
 * a run that does not need this one never loads it.
 */
public final class Language {
    /** A collator that threads share takes a lock for each key. */
    @SuppressWarnings("ThreadLocalUsage") // a run has one instance
    private final ThreadLocal<Collator> collators;

    private final boolean dotlessI;

    private Language(ULocale locale) {
        Collator model = Collator.getInstance(locale);
        model.setDecomposition(Collator.CANONICAL_DECOMPOSITION);
        model.freeze();
        collators = ThreadLocal.withInitial(model::cloneAsThawed);
        dotlessI = locale.getLanguage().equals("tr") || locale.getLanguage().equals("az");
    }

    /**
     * Reads a tag of BCP 47 such as {@code de-AT}, or a POSIX name such as {@code de_AT.UTF-8}.
     *
     * @throws IllegalArgumentException if it names no language
     */
    public static Language of(String tag) {
        try {
            ULocale locale = new ULocale.Builder()
                    .setLanguageTag(tag.replaceFirst("\\..*", "").replace('_', '-'))
                    .build();
            String language = locale.getLanguage();
            if (tag.startsWith("und")
                    || Arrays.asList(ULocale.getISOLanguages()).contains(language)) {
                return new Language(locale);
            }
        } catch (IllformedLocaleException e) {
            throw unknown(tag, e);
        }
        throw unknown(tag, null);
    }

    private static IllegalArgumentException unknown(String tag, @Nullable Exception cause) {
        return new IllegalArgumentException(
                "--locale takes the tag of a language, such as en, de-AT or zh-u-co-stroke, not '" + tag + "'", cause);
    }

    /** Returns what {@code text} has in common with its spellings in other letter cases. */
    static String foldCase(String text, @Nullable Language language) {
        if (language != null && language.dotlessI) { // whose dotted capital must stay one character
            return UCharacter.foldCase(Normalizer.normalize(text, Normalizer.Form.NFC), false);
        }
        return UCharacter.foldCase(Normalizer.normalize(text, Normalizer.Form.NFD), true);
    }

    /** Appends a key that ends with its only zero byte. */
    void appendKey(String text, ByteSink out) {
        RawCollationKey key = collators.get().getRawCollationKey(text, null);
        out.write(key.bytes, 0, key.size);
    }
}
