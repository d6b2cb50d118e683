package org.kithdb.internal.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LossesTest {
  private static final long SECOND = 1_000_000_000;

  private final Losses losses = new Losses();

  @Test
  void patienceGrowsWithEachLossUpToItsLimit() {
    Lineage slow = Lineage.ofFirstCall("slow", Map.of());
    var seconds = new ArrayList<Long>();
    for (int i = 0; i < 4; i++) {
      losses.lost(slow, losses.patienceOf(slow), 30 * SECOND);
      seconds.add(losses.patienceOf(slow) / SECOND);
    }

    assertThat(seconds).containsExactly(1L, 4L, 16L, 16L);
    assertThat(losses.patienceOf(Lineage.ofFirstCall("other", Map.of()))).isZero();
  }

  @Test
  void anyCommitEndsThePatienceOfItsThread() {
    Lineage thread = Lineage.ofThisThread();
    losses.lost(thread, 0, SECOND);
    losses.committed(thread, 1);
    assertThat(losses.patienceOf(thread)).isZero();
  }

  @Test
  void onlyACommitAsSlowAsTheLoserEndsThePatienceOfItsKind() {
    losses.lost(Lineage.ofFirstCall("same", Map.of("try", 1)), 0, SECOND);
    Lineage next = Lineage.ofFirstCall("same", Map.of("try", 2));

    losses.committed(next, SECOND / 100);
    assertThat(losses.patienceOf(next)).isEqualTo(SECOND);
    losses.committed(next, SECOND);
    assertThat(losses.patienceOf(next)).isZero();
  }
}
