package io.ringsort.buffer;

import org.jspecify.annotations.Nullable;

/** A setting was refused, before any work. The message has its name, its value and what it accepts. */
public final class SettingException extends RingsortException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure with its cause, if it has one. */
    public SettingException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
