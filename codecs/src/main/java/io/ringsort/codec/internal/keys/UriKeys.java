package io.ringsort.codec.internal.keys;

import io.ringsort.codec.internal.ByteSink;
import java.net.URI;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Writes a URI part by part, as {@link URI#compareTo} looks at them. A missing part comes first.
 *
 * <pre>
 * hierarchical  | scheme | 00 | user | host, or else the whole authority | port | path | query | fragment |
 * opaque        | scheme | 01 | the rest | fragment |
 * </pre>
 */
final class UriKeys {
    private UriKeys() {}

    static void append(URI uri, ByteSink out) {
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
     * Returns whether its bytes have the right order beside any other URI's. An authority that is no server's, such as a name with an
     * underscore, is compared as one string with any other, and that is not the order of a server's user, host and port.
     */
    static boolean isExact(URI uri) {
        String authority = uri.getRawAuthority();
        return authority == null || authority.equals(lowerCase(uri.getHost()));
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
