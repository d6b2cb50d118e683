package org.kithdb.internal.checkpoint;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import org.kithdb.internal.disk.Bytes;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.log.Log;

/** Stands in for the engine: a heap whose content follows from the number of its last commit. */
final class ModelHeap implements PageImage {
  /** The pages that commits 1, 2 and so on change. Some pages stay holes, the last one included. */
  private static final int[][] CHANGES = {{1, 2, 4}, {2, 4, 6, 7}, {1, 3}, {10}, {4, 11}};

  private static final int[] PAGE_COUNTS = {1, 6, 9, 9, 11, 13};

  final MemorySegment memory = Bytes.allocate(Pages.bytes(13));
  int commit;

  private final BitSet changed = new BitSet();

  static ModelHeap at(long commit) {
    var heap = new ModelHeap();
    while (heap.commit < commit) {
      heap.advance();
    }
    return heap;
  }

  /** Loads a checkpoint, and checks that it holds exactly the state of the commit it names. */
  static ModelHeap load(Disk disk, Checkpoints checkpoints) {
    var heap = new ModelHeap();
    heap.commit = (int) checkpoints.commit();
    Arrays.stream(checkpoints.load(heap.memory, page -> page % 2 == 0)).forEach(heap.changed::set);
    assertThat(heap.memory.mismatch(at(heap.commit).memory)).isEqualTo(-1);
    assertThat(checkpoints.pageCount()).isEqualTo(heap.pageCount());
    assertThat(checkpoints.state()).containsExactly(heap.commit);
    Log.Tail tail =
        Log.replay(
            checkpoints.files(),
            checkpoints.identity(),
            checkpoints.logPosition(),
            heap.commit,
            (_, _) -> {});
    assertThat(tail.lastCommit()).isEqualTo(heap.commit);
    return heap;
  }

  /** Opens and checks the database, and returns its commit. */
  static int verify(Disk disk) {
    try (Checkpoints checkpoints = Checkpoints.open(disk)) {
      return load(disk, checkpoints).commit;
    }
  }

  void advance() {
    byte[] content = new byte[PAGE_BYTES];
    var random = new SplittableRandom(commit);
    for (int page : CHANGES[commit++]) {
      random.nextBytes(content);
      MemorySegment.copy(content, 0, memory, JAVA_BYTE, Pages.bytes(page), PAGE_BYTES);
      changed.set(page);
    }
  }

  void fill(int page, int value) {
    Pages.slice(memory, page, 1).fill((byte) value);
    changed.set(page);
  }

  void advanceAndWrite(Checkpoints checkpoints) {
    advance();
    checkpoints.write(this, commit, checkpoints.logPosition(), new byte[] {(byte) commit});
    changed.clear();
  }

  @Override
  public int pageCount() {
    return PAGE_COUNTS[commit];
  }

  @Override
  public int[] changedPages() {
    return changed.stream().toArray();
  }

  @Override
  public void read(int page, MemorySegment target) {
    target.copyFrom(Pages.slice(memory, page, 1));
  }
}
