package io.ringsort.codec.internal.keys;

import io.ringsort.codec.internal.ByteSink;
import java.io.File;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Writes the names of things: URIs, files and charsets. A URI goes part by part, as {@link URI#compareTo} looks at them, and a missing
 * part comes first.
 *
 * <pre>
 * hierarchical  | scheme | 00 | user | host, or else the whole authority | port | path | query | fragment |
 * opaque        | scheme | 01 | the rest | fragment |
 * </pre>
 */
final class NameKeys {
    private static final boolean UNIX = File.separatorChar == '/';

    /** The class of the paths that are compared by their bytes, or one without instances. */
    private static final Class<?> UNIX_PATH = UNIX ? Path.of("").getClass() : Void.class;

    /** The types that {@link #append} takes. */
    static final List<Class<?>> FAMILIES = List.of(URI.class, File.class, Charset.class, UNIX_PATH);

    private NameKeys() {}

    static boolean append(Object value, ByteSink out) {
        if (value instanceof URI uri) {
            appendUri(uri, out);
        } else if (value instanceof File file && UNIX) {
            ValueKeys.appendString(file.getPath(), out);
        } else if (value instanceof File file) {
            ValueKeys.appendIgnoringCase(file.getPath(), out);
        } else if (value instanceof Charset charset) {
            ValueKeys.appendIgnoringCase(charset.name(), out);
        } else if (value.getClass() == UNIX_PATH) {
            ValueKeys.appendString(value.toString(), out);
        } else {
            return false;
        }
        return true;
    }

    private static void appendUri(URI uri, ByteSink out) {
        appendPart(lowerCase(uri.getScheme()), out);
        out.writeBoolean(uri.isOpaque());
        if (uri.isOpaque()) {
            appendPart(uri.getRawSchemeSpecificPart(), out);
        } else {
            appendPart(uri.getRawUserInfo(), out);
            appendPart(uri.getHost() != null ? lowerCase(uri.getHost()) : uri.getRawAuthority(), out);
            ValueKeys.appendWhole(uri.getPort(), out);
            appendPart(uri.getRawPath(), out);
            appendPart(uri.getRawQuery(), out);
        }
        appendPart(uri.getRawFragment(), out);
    }

    /**
     * Returns whether a value's bytes have the right order beside any other's. If not, they have it at least beside those that do.
     *
     * <p>An authority that is no server's, such as a name with an underscore, is compared as one string with any other, and that is not the
     * order of a server's user, host and port. A path is compared in the file system's encoding, which need not follow its chars.
     */
    static boolean isExact(Object value) {
        if (value instanceof URI uri) {
            return uri.getRawAuthority() == null || uri.getRawAuthority().equals(lowerCase(uri.getHost()));
        }
        return value.getClass() != UNIX_PATH || value.toString().chars().allMatch(next -> next <= Byte.MAX_VALUE);
    }

    private static @Nullable String lowerCase(@Nullable String ascii) {
        return ascii == null ? null : ascii.toLowerCase(Locale.ROOT);
    }

    private static void appendPart(@Nullable String part, ByteSink out) {
        out.writeBoolean(part != null);
        if (part != null) {
            ValueKeys.appendString(part.indexOf('%') < 0 ? part : withLowerCaseEscapes(part), out);
        }
    }

    private static String withLowerCaseEscapes(String part) {
        char[] chars = part.toCharArray();
        for (int i = 1; i < chars.length; i++) {
            if (chars[i - 1] == '%' || (i > 1 && chars[i - 2] == '%')) {
                chars[i] = Character.toLowerCase(chars[i]);
            }
        }
        return new String(chars);
    }
}
