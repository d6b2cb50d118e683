package org.kithdb.internal.cypher.routine;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.ValueType;

/** A routine's map of settings. As in APOC, a key that the routine does not know is ignored. */
public final class Config {
  private final Map<String, @Nullable Object> settings;
  private final Invocation call;

  public Config(Map<String, @Nullable Object> settings, Invocation call) {
    this.settings = settings;
    this.call = call;
  }

  public @Nullable Object get(String key) {
    return settings.get(key);
  }

  public boolean flag(String key, boolean otherwise) {
    return (Boolean) setting(key, ValueType.BOOLEAN, otherwise);
  }

  public long integer(String key, long otherwise) {
    return (Long) setting(key, ValueType.INTEGER, otherwise);
  }

  public String string(String key, String otherwise) {
    return (String) setting(key, ValueType.STRING, otherwise);
  }

  /** The strings under all of some keys, which are spellings of one setting. */
  public Set<String> names(String... keys) {
    Set<String> names = new HashSet<>();
    for (String key : keys) {
      for (Object name : (List<?>) setting(key, ValueType.LIST, List.of())) {
        names.add((String) call.as(ValueType.STRING, name, "each item of " + key));
      }
    }
    return names;
  }

  /** The ids of the nodes under all of some keys, which are spellings of one setting. */
  public Set<Long> nodes(String... keys) {
    Set<Long> nodes = new HashSet<>();
    for (String key : keys) {
      nodes.addAll(call.entities(settings.get(key), ValueType.NODE));
    }
    return nodes;
  }

  private Object setting(String key, ValueType type, Object otherwise) {
    Object value = settings.get(key);
    return value == null ? otherwise : call.as(type, value, "the setting " + key);
  }
}
