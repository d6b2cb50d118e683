package org.kithdb.internal.cypher.procedure;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.routine.Config;

/** Decides, by labels and by lists of nodes, where an {@link Expansion}'s paths go and end. */
final class NodeFilter {
  /** Whether a path that has come to a node is a result, and whether it goes on. */
  record Verdict(boolean includes, boolean continues) {
    private Verdict and(Verdict other) {
      return new Verdict(includes && other.includes, continues && other.continues);
    }
  }

  /** Four sets of nodes, of which each may be absent. */
  private record Rules(
      @Nullable LongPredicate denied,
      @Nullable LongPredicate allowed,
      @Nullable LongPredicate ends,
      @Nullable LongPredicate terminators) {
    Verdict judge(long node, boolean isLongEnough) {
      if (holds(denied, node)) {
        return new Verdict(false, false);
      }
      if (holds(terminators, node)) {
        return new Verdict(isLongEnough, !isLongEnough);
      }
      if (holds(ends, node)) {
        return new Verdict(isLongEnough, true);
      }
      return allowed == null || allowed.test(node) ? pass(isLongEnough) : new Verdict(false, false);
    }

    Verdict pass(boolean isLongEnough) {
      return new Verdict(isLongEnough && ends == null && terminators == null, true);
    }

    private static boolean holds(@Nullable LongPredicate set, long node) {
      return set != null && set.test(node);
    }
  }

  private static final String SIGNS = "-+>/";

  private final Rules byLabel;
  private final Rules byNode;
  private final boolean filtersStart;

  NodeFilter(Config config, Graph graph) {
    String labels = config.string("labelFilter", "");
    byLabel =
        new Rules(
            bearers(labels, '-', graph),
            bearers(labels, '+', graph),
            bearers(labels, '>', graph),
            bearers(labels, '/', graph));
    byNode =
        new Rules(
            members(config.nodes("denylistNodes", "blacklistNodes")),
            members(config.nodes("allowlistNodes", "whitelistNodes")),
            members(config.nodes("endNodes")),
            members(config.nodes("terminatorNodes")));
    filtersStart = config.flag("filterStartNode", false);
  }

  private static @Nullable LongPredicate members(Set<Long> nodes) {
    return nodes.isEmpty() ? null : nodes::contains;
  }

  /** The nodes that the parts with a sign choose, in a filter such as {@code +A:B|-C|/D}. */
  private static @Nullable LongPredicate bearers(String filter, char sign, Graph graph) {
    List<List<String>> choices =
        Arrays.stream(filter.split("\\|"))
            .map(String::strip)
            .filter(part -> !part.isEmpty())
            .map(part -> SIGNS.indexOf(part.charAt(0)) < 0 ? "+" + part : part)
            .filter(part -> part.charAt(0) == sign)
            .map(part -> labels(part.substring(1)))
            .toList();
    return choices.isEmpty()
        ? null
        : node ->
            choices.stream()
                .anyMatch(all -> all.stream().allMatch(label -> graph.tx.hasLabel(node, label)));
  }

  private static List<String> labels(String compound) {
    return Arrays.stream(compound.replace("`", "").split(":"))
        .map(String::strip)
        .filter(label -> !label.isEmpty() && !label.equals("*"))
        .toList();
  }

  Verdict judge(long node, boolean isStart, boolean isLongEnough) {
    return isStart && !filtersStart
        ? byLabel.pass(isLongEnough).and(byNode.pass(isLongEnough))
        : byLabel.judge(node, isLongEnough).and(byNode.judge(node, isLongEnough));
  }
}
