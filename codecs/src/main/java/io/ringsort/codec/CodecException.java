package io.ringsort.codec;

/** A key or value could not be written or read: it is malformed or too large, or its codec threw an IOException. */
public class CodecException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Creates an exception that says what is wrong with the bytes or the value. */
    public CodecException(String message) {
        super(message);
    }

    /** Creates an exception for a checked failure inside a codec. */
    public CodecException(String message, Throwable cause) {
        super(message, cause);
    }
}
