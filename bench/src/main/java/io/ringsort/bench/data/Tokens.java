package io.ringsort.bench.data;

/** Walks the words of a text as Hadoop's WordCount splits them. */
public final class Tokens {
    private final byte[] text;
    private int start;
    private int end;

    public Tokens(byte[] text) {
        this.text = text;
    }

    /** Moves to the first gap between words after {@code fraction} of the text. */
    void skipTo(double fraction) {
        end = (int) (fraction * text.length);
        skipWord();
    }

    public boolean next() {
        while (end < text.length && isSpace(text[end])) {
            end++;
        }
        start = end;
        skipWord();
        return end > start;
    }

    public byte[] text() {
        return text;
    }

    public int offset() {
        return start;
    }

    public int length() {
        return end - start;
    }

    private void skipWord() {
        while (end < text.length && !isSpace(text[end])) {
            end++;
        }
    }

    private static boolean isSpace(byte b) {
        return b == ' ' || b == '\n' || b == '\t' || b == '\r' || b == '\f';
    }
}
