package io.ringsort.mapreduce.usage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.Nothing;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.CacheFile;
import io.ringsort.mapreduce.FixedLengthInput;
import io.ringsort.mapreduce.InputFormat;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Scanner;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A compressed file gives all of its contents, or fails the job. The command {@code gzip} says which. */
class CompressedInputTest extends JobFixture {
    /** Every line has four bytes, so that they are also records of one length. */
    private static final List<String> MEMBERS = List.of("one\ntwo\n", "", "six\nsix\nsix\nsix\n", "ten\n");

    private static final String CONTENTS = String.join("", MEMBERS);
    private static final int GZIP_HEADER_BYTES = 10;

    /** The ways in which a job reads a file. Each writes out the lines that it got. */
    enum Route {
        LINES,
        FIXED_LENGTH,
        CACHED_LINES,
        /** A scanner takes any failure for the end. */
        CACHED_BY_SCANNER;

        Job copying(String file) {
            return switch (this) {
                case LINES -> copy(TextInput.of(file));
                case FIXED_LENGTH -> copy(FixedLengthInput.of(4, file));
                case CACHED_LINES ->
                    copy(CacheFile.<List<String>>ofLines(file, ArrayList::new, (all, line) -> all.add(line + "")));
                case CACHED_BY_SCANNER ->
                    copy(CacheFile.of(file, in -> {
                        try (Scanner scanner = new Scanner(in, ISO_8859_1)) {
                            return scanner.tokens().toList();
                        }
                    }));
            };
        }
    }

    private static Job copy(InputFormat<Long, Text> input) {
        return Job.reading(input)
                .map(
                        Codecs.STRING,
                        Codecs.NOTHING,
                        (offset, line, out) -> out.emit((line + "").strip(), Nothing.NOTHING))
                .writing(TextOutput.to("out"));
    }

    private static Job copy(CacheFile<List<String>> file) {
        return Job.reading(TextInput.of("one-line"))
                .map(Codecs.STRING, Codecs.NOTHING, (offset, line, out) -> {
                    out.cached(file).forEach(cached -> out.emit(cached, Nothing.NOTHING));
                })
                .writing(TextOutput.to("out"))
                .caching(file);
    }

    @ParameterizedTest
    @EnumSource
    void aGzipFileCutAnywhereIsJudgedAsGzipJudgesIt(Route route) throws Exception {
        byte[] whole = gzipMembers();
        for (int length = 1; length <= whole.length; length++) {
            agreesWithGzip(route, Arrays.copyOf(whole, length));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aGzipFileWithAnyBitFlippedIsJudgedAsGzipJudgesIt(Route route) throws Exception {
        byte[] whole = gzipMembers();
        List<Integer> bits =
                IntStream.range(0, whole.length * Byte.SIZE).boxed().collect(Collectors.toList());
        Collections.shuffle(bits, new Random(route.ordinal()));
        boolean everyBit = Boolean.getBoolean("sweeps") && route == Route.LINES;
        for (int bit : everyBit ? bits : bits.subList(0, 60)) {
            byte[] damaged = whole.clone();
            damaged[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
            agreesWithGzip(route, damaged);
        }
    }

    @ParameterizedTest
    @EnumSource
    void onlyZerosMayFollowTheLastMember(Route route) throws Exception {
        for (int zeros : new int[] {0, 1, 2, 512, 200_000}) {
            byte[] gzip = join(gzipMembers(), new byte[zeros]);
            byte[] zlib = join(zlibMembers(MEMBERS), new byte[zeros]);
            assertThat(gunzip(gzip)).hasValue(CONTENTS);
            assertThat(outcome(route, "in.gz", gzip)).hasValue(CONTENTS);
            assertThat(outcome(route, "in.deflate", zlib)).hasValue(CONTENTS);
            for (String garbage : List.of("\n", "\u001f", "x", "plain text\n")) {
                assertThat(outcome(route, "in.gz", join(gzip, bytes(garbage)))).isEmpty();
                assertThat(outcome(route, "in.deflate", join(zlib, bytes(garbage))))
                        .isEmpty();
            }
            agreesWithGzip(route, join(gzip, gzipMembers()));
            agreesWithGzip(route, join(new byte[zeros], gzipMembers()));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDeflateFileIsWholeOnlyIfItEndsWithAStream(Route route) throws IOException {
        byte[] whole = zlibMembers(MEMBERS);
        int members = 0;
        for (int length = 1; length <= whole.length; length++) {
            List<String> next = MEMBERS.subList(0, members + 1);
            boolean atEnd = length == zlibMembers(next).length;
            assertThat(outcome(route, "in.deflate", Arrays.copyOf(whole, length)))
                    .as("the first %d bytes", length)
                    .isEqualTo(atEnd ? Optional.of(String.join("", next)) : Optional.empty());
            members += atEnd ? 1 : 0;
        }
        assertThat(members).isEqualTo(MEMBERS.size());
    }

    @Test
    void aDamagedDeflateFileNeverGivesOtherContents() throws IOException {
        byte[] whole = zlibMembers(MEMBERS);
        for (int bit = 0; bit < whole.length * Byte.SIZE; bit += Boolean.getBoolean("sweeps") ? 1 : 7) {
            byte[] damaged = whole.clone();
            damaged[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
            assertThat(outcome(Route.LINES, "in.deflate", damaged)) // the bits that fill up a byte mean nothing
                    .as("bit %d", bit)
                    .isIn(Optional.empty(), Optional.of(CONTENTS));
        }
    }

    @Test
    void aDeflateStreamThatNeedsADictionaryIsNotEmpty() throws IOException {
        Deflater deflater = new Deflater();
        deflater.setDictionary(bytes("one"));

        assertThat(outcome(Route.LINES, "in.deflate", deflate(CONTENTS, deflater)))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aReadErrorAtAnyPlaceIsTheJobsCause(Route route) throws Exception {
        for (String file : List.of("in.gz", "in.deflate")) {
            byte[] whole = join(file.endsWith(".gz") ? gzipMembers() : zlibMembers(MEMBERS), new byte[2]);
            for (int place = 0; place < whole.length; place++) {
                byte[] readable = Arrays.copyOf(whole, place);
                AtomicBoolean submitted = new AtomicBoolean();
                MemoryStore store = storeOf(
                        file,
                        whole,
                        () -> submitted.getAndSet(true) ? failingOnceAfter(readable) : new ByteArrayInputStream(whole));
                assertThatThrownBy(() -> run(route.copying(file), store), "%s at %d", file, place)
                        .hasMessageContaining(file)
                        .hasRootCauseMessage("bad sector");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1 << 20})
    void largeMembersComeWholeHoweverTheStoreHandsThemOut(int bytesPerRead) throws Exception {
        String text = text(randomWords(1, 60_000, 1 << 16));
        byte[] member = gzip(text);
        byte[] whole = join(member, member);
        MemoryStore store = storeOf("in.gz", whole, () -> new ByteArrayInputStream(whole) {
            @Override
            public int read(byte[] bytes, int offset, int length) {
                return super.read(bytes, offset, Math.min(length, bytesPerRead));
            }

            @Override
            public int available() {
                return 0;
            }
        });

        assertThat(run(Route.LINES.copying("in.gz"), store).equals(text + text)).isTrue();
    }

    @Test
    void theFailureSaysWhereTheDamagedMemberStarts() throws Exception {
        byte[] member = gzip("one\n");
        MemoryStore store = new MemoryStore().put("in.gz", join(member, bytes("two\n")));

        assertThatThrownBy(() -> run(Route.LINES.copying("in.gz"), store))
                .hasMessageContainingAll("in.gz", "from byte " + member.length, "not in gzip format");
    }

    @Test
    void aLoaderThatStopsBeforeTheChecksumStillHearsOfDamage() throws Exception {
        Job job = copy(CacheFile.of("in.gz", in -> List.of(new String(in.readNBytes(3), ISO_8859_1))));
        byte[] stored = gzip("one");
        assertThat(run(job, new MemoryStore().put("in.gz", stored))).isEqualTo("one\n");

        stored[stored.length - Long.BYTES] ^= 1;
        assertThatThrownBy(() -> run(job, new MemoryStore().put("in.gz", stored)))
                .hasMessageContaining("checksum");
    }

    @Test
    void aLoaderMayReadForAsLongAsItsReaderIsReady() throws Exception {
        Job job = copy(CacheFile.of("in.gz", in -> {
            BufferedReader reader = new BufferedReader(new InputStreamReader(in, ISO_8859_1));
            List<String> lines = new ArrayList<>();
            for (String line; reader.ready() && (line = reader.readLine()) != null; ) {
                lines.add(line);
            }
            return lines;
        }));

        assertThat(run(job, new MemoryStore().put("in.gz", gzipMembers()))).isEqualTo(CONTENTS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"in.gz", "in.deflate"})
    void aFileOfNoBytesIsAnEmptyInputButNoCacheFile(String file) {
        assertThat(outcome(Route.LINES, file, new byte[0])).hasValue("");
        assertThat(outcome(Route.FIXED_LENGTH, file, new byte[0])).hasValue("");
        assertThat(outcome(Route.CACHED_LINES, file, new byte[0])).isEmpty();
    }

    @Test
    void aFileThatHasNotItsListedLengthIsNotMisread() throws Exception {
        byte[] whole = gzipMembers();
        Job job = Route.LINES.copying("in.gz");

        assertThatThrownBy(() -> run(job, storeOf("in.gz", whole, InputStream::nullInputStream)))
                .isInstanceOf(JobException.class);
        assertThatThrownBy(() -> run(job, storeOf("in.gz", new byte[0], () -> new ByteArrayInputStream(whole))))
                .hasMessageContainingAll("in.gz", "no length");
    }

    private void agreesWithGzip(Route route, byte[] stored) throws Exception {
        assertThat(outcome(route, "in.gz", stored))
                .as(() -> HexFormat.of().formatHex(stored, 0, Math.min(stored.length, 200)))
                .isEqualTo(gunzip(stored));
    }

    /** Returns what the job read, or nothing if it failed. */
    private Optional<String> outcome(Route route, String file, byte[] stored) {
        MemoryStore store = new MemoryStore().put(file, stored);
        try {
            return Optional.of(run(route.copying(file), store));
        } catch (JobException e) {
            assertThat(e).hasMessageContaining(file).hasCauseInstanceOf(IOException.class);
            assertThat(store.find("out")).isEmpty();
            return Optional.empty();
        }
    }

    private String run(Job job, MemoryStore store) {
        LocalRunner.submit(job.settings(settings()), store.put("one-line", "\n"))
                .await();
        return store.text("out/part-m-00000");
    }

    /** Returns a store that lists {@code file} as {@code listed}, and opens it as {@code opened}. */
    private static MemoryStore storeOf(String file, byte[] listed, Supplier<InputStream> opened) {
        return new MemoryStore() {
            @Override
            public InputStream open(String path, long offset) throws IOException {
                return path.equals(file) ? opened.get() : super.open(path, offset);
            }
        }.put(file, listed);
    }

    private static InputStream failingOnceAfter(byte[] readable) {
        return new SequenceInputStream(new ByteArrayInputStream(readable), new InputStream() {
            private boolean failed;

            @Override
            public int read() throws IOException {
                if (failed) {
                    return -1;
                }
                failed = true;
                throw new IOException("bad sector");
            }
        });
    }

    /** Returns {@link #MEMBERS} as gzip compresses them, the third with every option that a header can have. */
    private byte[] gzipMembers() throws Exception {
        byte[] plain = gzip(MEMBERS.get(2));
        byte[] header = join(Arrays.copyOf(plain, GZIP_HEADER_BYTES), bytes("\4\0RS\0\0" + "name\0" + "note\0"));
        header[3] = 0x1e;
        CRC32 crc = new CRC32();
        crc.update(header);
        byte[] headerCrc = ByteBuffer.allocate(Short.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort((short) crc.getValue())
                .array();
        byte[] rest = Arrays.copyOfRange(plain, GZIP_HEADER_BYTES, plain.length);
        return join(gzip(MEMBERS.get(0)), gzip(MEMBERS.get(1)), header, headerCrc, rest, gzip(MEMBERS.get(3)));
    }

    private byte[] gzip(String text) throws Exception {
        return bytes(gzipCommand("--no-name", bytes(text)).orElseThrow());
    }

    private Optional<String> gunzip(byte[] stored) throws Exception {
        return gzipCommand("--decompress", stored);
    }

    /** Returns the command's output, or nothing if it failed or warned. */
    private Optional<String> gzipCommand(String option, byte[] input) throws Exception {
        Process gzip = new ProcessBuilder("gzip", option)
                .redirectInput(Files.write(dir.resolve("stdin"), input).toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (InputStream out = gzip.getInputStream()) {
            String output = new String(out.readAllBytes(), ISO_8859_1);
            return gzip.waitFor() == 0 ? Optional.of(output) : Optional.empty();
        }
    }

    private static byte[] zlibMembers(List<String> members) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (String member : members) {
            all.writeBytes(deflate(member, new Deflater()));
        }
        return all.toByteArray();
    }

    private static byte[] deflate(String text, Deflater deflater) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(stored, deflater)) {
            out.write(bytes(text));
        } finally {
            deflater.end();
        }
        return stored.toByteArray();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Stream.of(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }
}
