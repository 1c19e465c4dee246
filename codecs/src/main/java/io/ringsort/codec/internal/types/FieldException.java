package io.ringsort.codec.internal.types;

import io.ringsort.codec.CodecException;

/** Refuses a value that would not come back equal. Each object that it is thrown through adds its step to the path. */
public final class FieldException extends CodecException {
    /** The remedy for any type. */
    public static final String GIVE_A_CODEC = "give it a codec with Codecs.classBuilder(...).with(type, codec)";

    private static final long serialVersionUID = 1;
    private static final int SHOWN_CHARS = 200;

    private String path = "";

    public FieldException(String reason) {
        super(reason);
    }

    public static FieldException from(CodecException failure) {
        if (failure instanceof FieldException known) {
            return known;
        }
        FieldException located = new FieldException(String.valueOf(failure.getMessage()));
        located.initCause(failure);
        return located;
    }

    /** Puts a name, or an index in brackets, before the path. */
    public FieldException within(String step) {
        path = step + (path.isEmpty() || path.startsWith("[") ? "" : ".") + path;
        return this;
    }

    @Override
    public String getMessage() {
        String shown = path.length() > SHOWN_CHARS ? path.substring(0, SHOWN_CHARS) + "..." : path;
        return "cannot store " + (shown.isEmpty() ? "a value" : shown) + ": " + super.getMessage();
    }
}
