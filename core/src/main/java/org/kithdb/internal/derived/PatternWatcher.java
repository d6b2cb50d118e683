package org.kithdb.internal.derived;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Watcher;
import org.kithdb.internal.store.Version;

/**
 * Turns a change to one node or edge into the matches that it ends and those that it begins: the
 * ones that contained it before, and the ones that contain it after.
 */
final class PatternWatcher implements Watcher {
  interface Effect {
    /** Accounts for a match that has begun ({@code sign} 1) or ended (-1). */
    void apply(int[] match, int sign, Adjustments later);
  }

  private final long slots;
  private final Matcher matcher;
  private int sign;
  private @Nullable Adjustments later;

  private PatternWatcher(CompiledPattern pattern, long slots, Effect effect) {
    this.slots = slots;
    matcher =
        new Matcher(
            pattern, Version.LATEST, match -> effect.apply(match, sign, requireNonNull(later)));
  }

  /** Watches everything that the pattern, with the fields resolved so far, depends on. */
  static void install(Derivation owner, CompiledPattern pattern, Effect effect) {
    pattern.sensitivity.forEach(
        (element, slots) -> owner.follow(element, new PatternWatcher(pattern, slots, effect)));
  }

  @Override
  public void before(int row, Adjustments adjustments) {
    run(row, -1, adjustments);
  }

  @Override
  public void after(int row, Adjustments adjustments) {
    run(row, 1, adjustments);
  }

  private void run(int row, int newSign, Adjustments adjustments) {
    sign = newSign;
    later = adjustments;
    matcher.findWith(slots, row);
  }
}
