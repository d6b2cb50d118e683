package org.kithdb.internal.server.http;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.server.neo4j.Target;

/**
 * What a request of the Query API asks for. Its bookmarks need nothing, as over Bolt.
 *
 * @param statement empty if it has none
 * @param timeoutMillis 0 for the server's limit
 */
record QueryBody(
    String statement,
    Map<String, @Nullable Object> parameters,
    boolean includeCounters,
    boolean onlyReads,
    long timeoutMillis) {
  private static final List<String> MEMBERS =
      List.of(
          "statement",
          "parameters",
          "includeCounters",
          "accessMode",
          "maxExecutionTime",
          "bookmarks",
          "impersonatedUser",
          "txMetadata",
          "txType");

  /** {@code typed} is whether the parameters spell out their types. */
  static QueryBody of(Map<String, @Nullable Object> json, boolean typed) {
    for (String name : json.keySet()) {
      if (!MEMBERS.contains(name)) {
        throw new BindingException(
            "The body takes no \"%.200s\".%s".formatted(name, Suggestion.of(name, MEMBERS)));
      }
    }
    if (!member(json, "impersonatedUser", String.class, "", "text").isEmpty()) {
      throw Target.noImpersonation();
    }
    String mode = member(json, "accessMode", String.class, "WRITE", "READ or WRITE");
    if (!mode.equalsIgnoreCase("READ") && !mode.equalsIgnoreCase("WRITE")) {
      throw mustBe("accessMode", "READ or WRITE");
    }
    long seconds = member(json, "maxExecutionTime", Long.class, 0L, "a whole number of seconds");
    if (seconds < 0) {
      throw mustBe("maxExecutionTime", "positive, or 0 for the server's limit");
    }
    Map<?, ?> given = member(json, "parameters", Map.class, Map.of(), "an object");
    Map<String, @Nullable Object> parameters = new HashMap<>();
    given.forEach(
        (name, value) ->
            parameters.put(
                (String) name, typed ? TypedJson.parameter((String) name, value) : value));
    return new QueryBody(
        member(json, "statement", String.class, "", "text"),
        parameters,
        member(json, "includeCounters", Boolean.class, false, "true or false"),
        mode.equalsIgnoreCase("READ"),
        TimeUnit.SECONDS.toMillis(seconds));
  }

  private static <T> T member(
      Map<String, @Nullable Object> json, String name, Class<T> type, T otherwise, String wanted) {
    Object value = Objects.requireNonNullElse(json.get(name), otherwise);
    if (!type.isInstance(value)) {
      throw mustBe(name, wanted);
    }
    return type.cast(value);
  }

  private static BindingException mustBe(String name, String wanted) {
    return new BindingException("The body's %s must be %s.".formatted(name, wanted));
  }
}
