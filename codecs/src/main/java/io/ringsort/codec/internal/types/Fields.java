package io.ringsort.codec.internal.types;

import static java.lang.invoke.MethodType.genericMethodType;
import static java.lang.invoke.MethodType.methodType;

import io.ringsort.codec.CodecException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of a record or a plain class, and the means to take one apart and put one together. A record has its components.
 * A class has the fields that are neither static nor transient, its superclass's first.
 */
public final class Fields {
    /** Goes before the name of a field, once for each field of a subclass that hides it. */
    public static final String HIDDEN = "super.";

    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    /**
     * A component or field.
     *
     * @param name starts with {@link #HIDDEN} if a subclass has a field of the same name
     * @param owner the class that declares it
     */
    public record Member(String name, Class<?> type, Type genericType, Class<?> owner) {}

    private final Class<?> type;
    private final List<Member> members = new ArrayList<>();
    private final List<String> transients = new ArrayList<>();
    private final List<MethodHandle> getters = new ArrayList<>();
    private final List<MethodHandle> setters = new ArrayList<>();

    /** Takes the components of a record, and nothing for a class. */
    private final MethodHandle constructor;

    /** Made when it is first wanted, since a codec needs none. A race only makes it twice. */
    private @Nullable MethodHandle fromArray;

    private Fields(Class<?> type) throws ReflectiveOperationException {
        this.type = type;
        constructor = type.isRecord() ? findComponents() : findFields();
    }

    /**
     * Finds the fields of a class.
     *
     * @throws IllegalArgumentException with the reason, if a copy of them would not be the object
     */
    public static Fields of(Class<?> type) {
        try {
            return new Fields(type);
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            throw new IllegalArgumentException(
                    "cannot reach " + type.getName() + ": open its package to the module io.ringsort.codec", e);
        }
    }

    /** Returns whether a class is the JDK's, whose fields may change with any release. */
    public static boolean isJdks(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    /** Returns a class and its superclasses, from the class up. */
    static Stream<Class<?>> lineage(Class<?> type) {
        return Stream.<Class<?>>iterate(type, next -> next != null, Class::getSuperclass);
    }

    static Stream<Field> declaredBy(Class<?> type) {
        return Arrays.stream(type.getDeclaredFields()).filter(field -> !Modifier.isStatic(field.getModifiers()));
    }

    private MethodHandle findComponents() throws ReflectiveOperationException {
        for (RecordComponent component : type.getRecordComponents()) {
            members.add(new Member(component.getName(), component.getType(), component.getGenericType(), type));
            getters.add(LOOKUP.unreflect(opened(component.getAccessor())).asType(genericMethodType(1)));
        }
        Class<?>[] types = members.stream().map(Member::type).toArray(Class<?>[]::new);
        return LOOKUP.unreflectConstructor(opened(type.getDeclaredConstructor(types)))
                .asType(genericMethodType(types.length));
    }

    private MethodHandle findFields() throws ReflectiveOperationException {
        if (isJdks(type) || Modifier.isAbstract(type.getModifiers()) || type.isEnum() || type.isHidden()) {
            throw new IllegalArgumentException(type.getTypeName() + " is neither a record nor a plain class");
        }
        addFieldsOf(type, List.of());
        if (!transients.isEmpty() && declares("writeObject", "writeReplace", "writeExternal")) {
            throw new IllegalArgumentException(
                    type.getName() + " has its own way to serialize its transient fields " + transients);
        }
        if (declares("readResolve") && !overrides("equals", Object.class)) {
            throw new IllegalArgumentException(type.getName() + " has a readResolve, and is equal only to itself");
        }
        // Every other field is about to be overwritten, so a constructor could only cost time and have side effects.
        for (Constructor<?> declared : type.getDeclaredConstructors()) {
            if (declared.getParameterCount() == 0 && !transients.isEmpty()) {
                return LOOKUP.unreflectConstructor(opened(declared)).asType(genericMethodType(0));
            }
        }
        return allocator();
    }

    private void addFieldsOf(Class<?> owner, List<String> hiding) throws IllegalAccessException {
        List<Field> declared = declaredBy(owner).toList();
        if (isJdks(owner) && !declared.isEmpty()) {
            throw new IllegalArgumentException(
                    type.getName() + " inherits fields from " + owner.getName() + ", whose module is closed");
        }
        if (owner.getSuperclass() != null) {
            Stream<String> names = declared.stream().map(Field::getName);
            addFieldsOf(
                    owner.getSuperclass(), Stream.concat(hiding.stream(), names).toList());
        }
        for (Field field : declared) {
            int hidden = (int) hiding.stream().filter(field.getName()::equals).count();
            String name = HIDDEN.repeat(hidden) + field.getName();
            if (Modifier.isTransient(field.getModifiers())) {
                transients.add(name);
            } else if (field.isSynthetic() && (name.contains("this$") || name.contains("val$"))) {
                throw new IllegalArgumentException(
                        owner.getName() + " holds on to what encloses it: make it a static nested class");
            } else {
                members.add(new Member(name, field.getType(), field.getGenericType(), owner));
                getters.add(LOOKUP.unreflectGetter(opened(field)).asType(genericMethodType(1)));
                setters.add(LOOKUP.unreflectSetter(field).asType(methodType(void.class, Object.class, Object.class)));
            }
        }
    }

    private boolean declares(String... methods) {
        return lineage(type)
                .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()))
                .anyMatch(method -> List.of(methods).contains(method.getName()));
    }

    boolean overrides(String method, Class<?>... parameters) {
        try {
            return type.getMethod(method, parameters).getDeclaringClass() != Object.class;
        } catch (NoSuchMethodException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** The JDK keeps this factory for serialization libraries. It is named by a string, since javac warns of any other use. */
    private MethodHandle allocator() throws ReflectiveOperationException {
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        Object blank = factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, Object.class.getConstructor());
        return MethodHandles.insertArguments(
                LOOKUP.findStatic(Fields.class, "newInstance", methodType(Object.class, Constructor.class)), 0, blank);
    }

    /** A handle of {@code Constructor.newInstance} itself would go through an adapter, since that method asks for its caller. */
    @SuppressWarnings("UnusedMethod") // through a handle
    private static Object newInstance(Constructor<?> blank) throws ReflectiveOperationException {
        return blank.newInstance();
    }

    private static <T extends AccessibleObject> T opened(T member) {
        member.setAccessible(true);
        return member;
    }

    public Class<?> type() {
        return type;
    }

    public List<Member> members() {
        return List.copyOf(members);
    }

    public List<String> transients() {
        return List.copyOf(transients);
    }

    MethodHandle getter(int member) {
        return getters.get(member);
    }

    /** Returns a handle that makes an object from a {@code source}, of which {@code values} give each member's value in turn. */
    MethodHandle maker(Class<?> source, List<MethodHandle> values) {
        if (type.isRecord()) {
            return MethodHandles.permuteArguments(
                    MethodHandles.filterArguments(constructor, 0, values.toArray(MethodHandle[]::new)),
                    methodType(Object.class, source),
                    new int[values.size()]);
        }
        List<MethodHandle> steps = IntStream.range(0, values.size())
                .mapToObj(i -> MethodHandles.filterArguments(setters.get(i), 1, values.get(i)))
                .toList();
        MethodHandle filled = MethodHandles.foldArguments(
                MethodHandles.dropArguments(MethodHandles.identity(Object.class), 1, source),
                inTurn(methodType(void.class, Object.class, source), steps));
        return MethodHandles.foldArguments(filled, constructor);
    }

    static MethodHandle inTurn(MethodType type, List<MethodHandle> steps) {
        if (steps.size() <= 1) {
            return steps.isEmpty() ? MethodHandles.empty(type) : steps.get(0);
        }
        int half = steps.size() / 2;
        return MethodHandles.foldArguments(
                inTurn(type, steps.subList(half, steps.size())), inTurn(type, steps.subList(0, half)));
    }

    public @Nullable Object get(int member, Object object) {
        try {
            return (Object) getters.get(member).invokeExact(object);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** Makes an object from a value for each member. */
    public Object create(@Nullable Object[] values) {
        MethodHandle maker = fromArray;
        if (maker == null) {
            MethodHandle element = MethodHandles.arrayElementGetter(Object[].class);
            maker = maker(
                    Object[].class,
                    IntStream.range(0, members.size())
                            .mapToObj(i -> MethodHandles.insertArguments(element, 1, i))
                            .toList());
            fromArray = maker;
        }
        try {
            return (Object) maker.invokeExact(values);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException e ? e : new CodecException(type.getName() + " threw", thrown);
    }
}
