package org.kithdb.internal.cli.api;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** The numbers that the two ends of a connection must agree on. */
final class RpcFacts {
  private RpcFacts() {}

  /** The {@code byte} constants of a class. */
  static List<String> codes(String kind, Class<?> holder) throws IllegalAccessException {
    List<String> lines = new ArrayList<>();
    for (Field field : holder.getDeclaredFields()) {
      if (field.getType() == byte.class && Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        lines.add("%s %s: is %s".formatted(kind, field.getName(), field.get(null)));
      }
    }
    return lines;
  }
}
