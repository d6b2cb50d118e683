package org.kithdb.internal.cypher.temporal;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The names that something takes, in any case of letters. */
final class Keys {
  private final String owner;
  private final List<String> names;
  private final Map<String, String> spellings = new HashMap<>();

  Keys(String owner, Collection<String> names) {
    this.owner = owner;
    this.names = names.stream().sorted().toList();
    for (String name : names) {
      spellings.put(name, name);
      spellings.put(name.toLowerCase(Locale.ROOT), name);
    }
  }

  /** The usual spelling of a name. An unknown one is refused. */
  String spell(String name) {
    String found = spellings.get(name);
    if (found == null) {
      found = spellings.get(name.toLowerCase(Locale.ROOT));
    }
    if (found == null) {
      throw Mistakes.value(
          "%s has no %s. It has %s."
              .formatted(owner, Mistakes.describe(name), String.join(", ", names)));
    }
    return found;
  }

  /** A copy of a map without nulls, with each key in its usual spelling. */
  Map<String, Object> spell(Map<?, ?> map) {
    Map<String, Object> copy = new HashMap<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      String key = spell(String.valueOf(entry.getKey()));
      if (copy.put(key, Objects.requireNonNull(entry.getValue())) != null) {
        throw Mistakes.value("%s was given %s twice.".formatted(owner, key));
      }
    }
    return copy;
  }
}
