package io.ringsort.mapreduce.internal.input;

import java.io.IOException;
import java.util.List;

/**
 * The first bytes of the binary formats that people mistake for text: compressed files, archives and containers of records. A
 * pattern is in Latin-1, with {@code ?} for any byte, and goes on until it has a byte that text would not have there.
 */
public enum Signature {
    GZIP("compressed with gzip", Remedy.DECOMPRESS, "\u001f\u008b"),
    /** After the block size comes the mark of a first block, or of the end. */
    BZIP2("compressed with bzip2", Remedy.DECOMPRESS, "BZh?1AY&SY", "BZh?\u0017rE8P"),
    XZ("compressed with xz", Remedy.DECOMPRESS, "\u00fd7zXZ\0"),
    /** The second is a skippable frame, with which pzstd starts. */
    ZSTD("compressed with zstd", Remedy.DECOMPRESS, "(\u00b5/\u00fd", "?*M\u0018"),
    LZ4("compressed with lz4", Remedy.DECOMPRESS, "\u0004\"M\u0018", "\u0002!L\u0018"),
    LZIP("compressed with lzip", Remedy.DECOMPRESS, "LZIP\u0001?\0"),
    LZMA("compressed with lzma", Remedy.DECOMPRESS, "]\0\0??\u00ff\u00ff\u00ff\u00ff\u00ff\u00ff\u00ff\u00ff"),
    LZOP("compressed with lzop", Remedy.DECOMPRESS, "\u0089LZO\0"),
    SNAPPY("compressed with Snappy", Remedy.DECOMPRESS, "\u00ff\u0006\0\0sNaPpY", "\u0082SNAPPY\0"),
    COMPRESS("compressed with compress", Remedy.DECOMPRESS, "\u001f\u009d"),

    /** The second is the oldest form, which has no mark, but its mode, owner, group, size and time at fixed places. */
    TAR(
            "a tar archive",
            Remedy.UNPACK,
            "?".repeat(257) + "ustar\0" + "00",
            "?".repeat(257) + "ustar  \0",
            "?".repeat(100) + "0??????\0" + "0??????\0".repeat(2) + "???????????\0".repeat(2) + "??????\0 "),
    ZIP(
            "a zip archive, or a workbook such as .xlsx",
            "unpack it, or save it as text",
            "PK\u0003\u0004",
            "PK\u0005\u0006",
            "PK\u0007\u0008"),
    SEVEN_ZIP("a 7z archive", Remedy.UNPACK, "7z\u00bc\u00af'\u001c"),
    RAR("a RAR archive", Remedy.UNPACK, "Rar!\u001a\u0007"),
    AR("an ar archive", Remedy.UNPACK, "!<arch>\n" + "?".repeat(58) + "`\n"),

    OFFICE("an Office file, such as .xls", Remedy.EXPORT, "\u00d0\u00cf\u0011\u00e0\u00a1\u00b1\u001a\u00e1"),
    PARQUET("a Parquet file", Remedy.HADOOP, "PAR1\u0015"),
    /** Byte 1 is also Hive's separator, so the metadata must follow: a key of Avro's own, or a usual count of keys. */
    AVRO(
            "an Avro file",
            Remedy.HADOOP,
            "Obj\u0001??avro.",
            "Obj\u0001\u0003",
            "Obj\u0001\u0004",
            "Obj\u0001\u0005",
            "Obj\u0001\u0006",
            "Obj\u0001\u0008",
            "Obj\u0001\u000c",
            "Obj\u0001\u000e",
            "Obj\u0001\u0010",
            "Obj\u0001\u0012"),
    ARROW("an Arrow file", Remedy.EXPORT, "ARROW1\0\0"),
    SQLITE("an SQLite database", Remedy.EXPORT, "SQLite format 3\0"),
    SEQUENCE_FILE("a SequenceFile", Remedy.HADOOP, "SEQ\u0006"),
    RECORD_FILE("a RecordFile", "read it with RecordInput", "\u0089RSF\r\n\u001a\n");

    /** The length of the longest pattern. */
    public static final int BYTES = 265;

    private static final class Remedy {
        static final String DECOMPRESS = "decompress it first";
        static final String UNPACK = "unpack it first";
        static final String EXPORT = "export it as text first";
        static final String HADOOP = EXPORT + ", or read it in a job with HadoopInput";
    }

    private final String description;
    private final String remedy;

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    private final List<String> patterns;

    Signature(String description, String remedy, String... patterns) {
        this.description = description;
        this.remedy = remedy;
        this.patterns = List.of(patterns);
    }

    /** Throws if the first {@code length} bytes of what is about to be read as text have a signature. */
    public static void requireNone(byte[] start, int length) throws IOException {
        for (Signature signature : values()) {
            if (signature.matches(start, length)) {
                throw new IOException("its content is not text but " + signature.description + "; " + signature.remedy);
            }
        }
    }

    public boolean matches(byte[] start, int length) {
        for (String pattern : patterns) {
            int same = 0;
            while (same < Math.min(pattern.length(), length)
                    && (pattern.charAt(same) == '?' || pattern.charAt(same) == (start[same] & 0xff))) {
                same++;
            }
            if (same == pattern.length()) {
                return true;
            }
        }
        return false;
    }
}
