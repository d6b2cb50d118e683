package org.kithdb.internal.cli.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A file of released facts, each a line of the form {@code subject: fact}.
 *
 * <p>Most facts offer something, and break users by going away. One that starts with {@code
 * requires} asks something of them, and breaks them by appearing on a released subject.
 */
record Promises(Path file) {
  private static final String RECORD =
      "mvn test -pl cli -am -Dtest=ReleasedApiTest -Dsurefire.failIfNoSpecifiedTests=false -Dkith.record";

  /** Fails unless today's facts keep every promise, and are all recorded. */
  void check(Collection<String> today) throws IOException {
    List<String> released = released();
    requireKept(released, today);
    assertThat(without(today, released))
        .as("New in %s. To promise these for ever, run%n  %s%n", file.getFileName(), RECORD)
        .isEmpty();
  }

  /** Adds today's facts to the file, if they keep every promise. */
  void record(Collection<String> today) throws IOException {
    List<String> released = released();
    requireKept(released, today);
    Set<String> all = new TreeSet<>(released);
    all.addAll(today);
    Files.writeString(file, String.join("\n", all) + "\n");
  }

  private List<String> released() throws IOException {
    return Files.exists(file) ? Files.readAllLines(file) : List.of();
  }

  private void requireKept(List<String> released, Collection<String> today) {
    assertThat(without(released, today).stream().filter(line -> !isDemand(line)))
        .as("Released in %s, and now gone or changed. Restore them.", file.getFileName())
        .isEmpty();
    Set<String> subjects = released.stream().map(Promises::subject).collect(Collectors.toSet());
    assertThat(
            without(today, released).stream()
                .filter(line -> isDemand(line) && subjects.contains(subject(line))))
        .as("Users of %s do not supply these. Give each a default.", file.getFileName())
        .isEmpty();
  }

  private static Set<String> without(Collection<String> lines, Collection<String> others) {
    Set<String> rest = new TreeSet<>(lines);
    others.forEach(rest::remove);
    return rest;
  }

  private static boolean isDemand(String line) {
    return line.contains(": requires ");
  }

  private static String subject(String line) {
    return line.split(": ", 2)[0];
  }
}
