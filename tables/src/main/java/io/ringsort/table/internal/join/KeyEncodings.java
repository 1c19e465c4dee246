package io.ringsort.table.internal.join;

import io.ringsort.codec.Text;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.keys.UnicodeComparison;
import io.ringsort.table.internal.rows.Row;
import org.jspecify.annotations.Nullable;

/**
 * Notices that one file of a join is in UTF-8 and another in an encoding that nobody has named, so that their keys with accents
 * would never match. Each file is judged by its first key that is not ASCII.
 */
final class KeyEncodings {
    // The places of such keys. Guarded by this.
    private @Nullable String inUtf8;
    private @Nullable String inOther;

    synchronized void add(Text key, Row row) {
        if (UnicodeComparison.decode(key.array(), key.offset(), key.offset() + key.length()) != null) {
            inUtf8 = row.place();
        } else {
            inOther = row.place();
        }
        if (inUtf8 != null && inOther != null) {
            throw new TableException("the key at " + inOther + " is not in UTF-8, as that at " + inUtf8
                    + " is; name the encoding of each side, as in --encoding UTF-8=windows-1252");
        }
    }
}
