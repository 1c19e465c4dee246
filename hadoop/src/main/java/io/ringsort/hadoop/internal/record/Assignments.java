package io.ringsort.hadoop.internal.record;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/**
 * Reads a class file to tell whether its code may assign a field. It does not tell instructions from their operands, nor
 * two fields of one name apart, and so errs only towards yes. The format is chapter 4 of the JVM's specification.
 */
final class Assignments {
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int FIELD_REF = 9;
    private static final int NAME_AND_TYPE = 12;

    private static final byte PUT_STATIC = (byte) 0xb3;
    private static final byte PUT_FIELD = (byte) 0xb5;

    private final DataInputStream in;
    private final String[] strings;

    /** For a field's entry in the constant pool, that of its name and type; and for such an entry, that of the name. */
    private final int[] links;

    private Assignments(DataInputStream in) throws IOException {
        this.in = in;
        in.skipNBytes(8); // magic number, version
        strings = new String[in.readUnsignedShort()];
        links = new int[strings.length];
        for (int entry = 1; entry < strings.length; entry++) {
            int tag = in.readUnsignedByte();
            switch (tag) {
                case UTF8 -> strings[entry] = in.readUTF();
                case FIELD_REF -> links[entry] = in.readInt() & 0xffff;
                case NAME_AND_TYPE -> links[entry] = in.readInt() >>> Short.SIZE;
                case LONG, DOUBLE -> {
                    in.skipNBytes(8);
                    entry++; // these count twice
                }
                case 7, 8, 16, 19, 20 -> in.skipNBytes(2); // class, string, method type, module, package
                case 15 -> in.skipNBytes(3); // method handle
                case 3, 4, 10, 11, 17, 18 -> in.skipNBytes(4); // int, float, methods, dynamic constants and calls
                default -> throw new IOException("unknown constant " + tag);
            }
        }
        in.skipNBytes(6); // flags, this class, superclass
        in.skipNBytes(2L * in.readUnsignedShort()); // interfaces
    }

    /** Returns false only if {@code code} surely leaves {@code field} as the initializers of its class have set it. */
    static boolean mayChange(Class<?> code, Field field) {
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        String initializer = code != field.getDeclaringClass() ? "" : isStatic ? "<clinit>" : "<init>";
        try (InputStream file = code.getResourceAsStream("/" + code.getName().replace('.', '/') + ".class")) {
            return file == null
                    || new Assignments(new DataInputStream(file))
                            .has(isStatic ? PUT_STATIC : PUT_FIELD, field.getName(), initializer);
        } catch (IOException e) {
            return true;
        }
    }

    private boolean has(byte opcode, String field, String exemptMethod) throws IOException {
        boolean found = false;
        for (int table = 0; table < 2; table++) { // the fields, then the methods, which are laid out alike
            for (int members = in.readUnsignedShort(); members > 0; members--) {
                in.skipNBytes(2); // flags
                boolean exempt = exemptMethod.equals(strings[in.readUnsignedShort()]);
                in.skipNBytes(2); // descriptor
                for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
                    boolean isCode = "Code".equals(strings[in.readUnsignedShort()]);
                    byte[] attribute = in.readNBytes(in.readInt());
                    found |= isCode && !exempt && holds(attribute, opcode, field);
                }
            }
        }
        return found;
    }

    private boolean holds(byte[] code, byte opcode, String field) {
        for (int at = 0; at + 2 < code.length; at++) {
            int entry = (code[at + 1] & 0xff) << Byte.SIZE | code[at + 2] & 0xff;
            if (code[at] == opcode && entry < links.length && field.equals(strings[links[links[entry]]])) {
                return true;
            }
        }
        return false;
    }
}
