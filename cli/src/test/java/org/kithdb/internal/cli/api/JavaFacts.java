package org.kithdb.internal.cli.api;

import static java.lang.reflect.Modifier.isAbstract;
import static java.lang.reflect.Modifier.isFinal;
import static java.lang.reflect.Modifier.isProtected;
import static java.lang.reflect.Modifier.isPublic;
import static java.lang.reflect.Modifier.isStatic;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What code that is compiled against some types can rely on. */
final class JavaFacts {
  private static final Pattern QUALIFIED_NAME = Pattern.compile("\\b([a-z]\\w*\\.)+[A-Z][\\w$]*");
  private static final Pattern PACKAGE = Pattern.compile("\\b([a-z]\\w*\\.)+(?=[A-Z])");
  private static final Pattern INCIDENTAL_MODIFIER =
      Pattern.compile("\\b(public|abstract|default|final|synchronized|(non-)?sealed) ");
  private static final Pattern OBJECT_METHOD =
      Pattern.compile(".*\\.(toString\\(\\)|hashCode\\(\\)|equals\\(java.lang.Object\\))");

  /** With the packages of the types that it mentions. */
  private record Fact(String subject, String text) {}

  private final Set<String> names;
  private final List<Fact> facts = new ArrayList<>();

  /**
   * Reads those of the types that other packages can see.
   *
   * @param closed the interfaces that users are told not to implement
   */
  JavaFacts(Collection<Class<?>> types, Set<Class<?>> closed) throws IllegalAccessException {
    List<Class<?>> visible = types.stream().filter(JavaFacts::isVisible).toList();
    names = visible.stream().map(Class::getName).collect(Collectors.toSet());
    for (Class<?> type : visible) {
      addType(type);
      addMembers(type);
      if (isExtensible(type) && !closed.contains(type)) {
        addDutiesOfSubtypes(type);
      }
    }
  }

  List<String> lines() {
    return facts.stream()
        .map(fact -> fact.subject + ": " + PACKAGE.matcher(fact.text).replaceAll(""))
        .map(line -> line.replace('$', '.'))
        .toList();
  }

  /** The signatures that mention a type which is neither among these nor the JDK's. */
  List<String> leaks() {
    return facts.stream()
        .filter(
            fact ->
                QUALIFIED_NAME
                    .matcher(fact.text)
                    .results()
                    .map(MatchResult::group)
                    .anyMatch(name -> !name.startsWith("java.") && !names.contains(name)))
        .map(fact -> fact.subject + ": " + fact.text)
        .toList();
  }

  private void addType(Class<?> type) {
    add(type, plain(type.toGenericString()));
    Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .filter(parent -> !parent.equals(Object.class))
        .map(Type::getTypeName)
        .forEach(parent -> add(type, "is a " + parent));
    if (!isAbstract(type.getModifiers()) && type.getConstructors().length > 0) {
      add(type, "users may create one");
    }
    if (type.isRecord()) {
      RecordComponent[] components = type.getRecordComponents();
      for (int i = 0; i < components.length; i++) {
        add(type, "component %s is %s".formatted(i, components[i].getName()));
      }
    }
  }

  private void addMembers(Class<?> type) throws IllegalAccessException {
    Stream.<Executable[]>of(type.getDeclaredConstructors(), type.getDeclaredMethods())
        .flatMap(Arrays::stream)
        .filter(member -> isVisible(member) && !OBJECT_METHOD.matcher(member.toString()).matches())
        .forEach(member -> add(type, signature(member, member.toGenericString())));
    for (Field field : type.getDeclaredFields()) {
      if (isVisible(field)) {
        add(type, signature(field, field.toGenericString()) + inlinedValue(field));
        if (!isFinal(field.getModifiers())) {
          add(type, "users may set " + field.getName());
        }
      }
    }
  }

  private void addDutiesOfSubtypes(Class<?> type) {
    String subject = type.getName() + " subtype";
    facts.add(new Fact(subject, "users may write one"));
    Stream.concat(Stream.of(type.getMethods()), Stream.of(type.getDeclaredMethods()))
        .filter(method -> isVisible(method) && method.getDeclaringClass() != Object.class)
        .filter(method -> !isStatic(method.getModifiers()) && !isFinal(method.getModifiers()))
        .distinct()
        .forEach(method -> addDuty(subject, method));
  }

  private void addDuty(String subject, Method method) {
    String signature = signature(method, method.toGenericString());
    if (isAbstract(method.getModifiers())) {
      facts.add(new Fact(subject, "requires " + signature));
    } else if (names.contains(method.getDeclaringClass().getName())) {
      facts.add(new Fact(subject, "may override " + signature));
    }
  }

  private void add(Class<?> type, String text) {
    facts.add(new Fact(type.getName(), text));
  }

  private static String signature(Member member, String declaration) {
    return plain(declaration).replace(member.getDeclaringClass().getName() + ".", "");
  }

  private static String plain(String declaration) {
    return INCIDENTAL_MODIFIER.matcher(declaration).replaceAll("");
  }

  /** The compiler copies such a constant into its users. */
  private static String inlinedValue(Field field) throws IllegalAccessException {
    boolean isLiteral = field.getType().isPrimitive() || field.getType() == String.class;
    return isLiteral && isStatic(field.getModifiers()) ? " = " + field.get(null) : "";
  }

  private static boolean isExtensible(Class<?> type) {
    return !type.isSealed()
        && !isFinal(type.getModifiers())
        && (type.isInterface()
            || Stream.of(type.getDeclaredConstructors()).anyMatch(JavaFacts::isVisible));
  }

  private static boolean isVisible(Class<?> type) {
    return isVisible(type.getModifiers())
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }

  private static boolean isVisible(Member member) {
    return isVisible(member.getModifiers()) && !member.isSynthetic();
  }

  private static boolean isVisible(int modifiers) {
    return isPublic(modifiers) || isProtected(modifiers);
  }
}
