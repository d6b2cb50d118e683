package org.kithdb.internal.store;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;

/**
 * Copies what one version of a store holds into a new, loading store. Only what that version can
 * reach is read, so no freed block or former value comes along. The source's writer may go on.
 */
public final class StoreCopy {
  private final long version;
  private final long commit;
  private final Store target;
  private final Blobs blobs;
  private final LongConsumer advance;
  private final Set<Structure> copied = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The cells of the arrays that are done, and of those and the present one. */
  private long cellsBefore;

  private long cellsAfter;
  private long cellsDone;

  /**
   * Prepares a copy.
   *
   * @param commit the number of the commit that the version shows
   * @param advance hears after each small piece of work how many cells are done, by their arrays'
   *     {@link Cells#limit}. It may spill the target, or throw
   */
  public StoreCopy(long version, long commit, Store target, LongConsumer advance) {
    assert target.isLoading();
    this.version = version;
    this.commit = commit;
    this.target = target;
    this.advance = advance;
    blobs = new Blobs(target);
  }

  public long version() {
    return version;
  }

  public long commit() {
    return commit;
  }

  public Store target() {
    return target;
  }

  /** The target's array of the same name. */
  public Cells target(Cells source) {
    return target.cells(source.name(), source.width());
  }

  /** Must follow each entry or block that a structure writes, so that memory stays bounded. */
  public void advance() {
    advance.accept(cellsDone);
  }

  /** Copies an array, with the rest of its structure unless that has been copied. */
  public void copy(Cells source) {
    cellsBefore = cellsAfter;
    cellsAfter += source.limit();
    cellsDone = cellsBefore;
    Structure structure = source.structure();
    if (structure == null) {
      keep(source, _ -> true);
    } else if (copied.add(structure)) {
      structure.copy(this);
    }
  }

  /** Gives the target's array a new cell for each of the source's that is not zero. */
  public void fill(Cells source, IntToLongFunction cellOf) {
    fill(source, _ -> true, cellOf);
  }

  /** Copies some of an array's cells, and leaves the others zero. */
  public void keep(Cells source, IntPredicate kept) {
    fill(source, kept, row -> source.get(row, version));
  }

  private void fill(Cells source, IntPredicate kept, IntToLongFunction cellOf) {
    int end = source.end(kept, version);
    if (end == 0) {
      return;
    }
    Cells cells = target(source);
    cells.expect(end);
    for (int row = 0; (row = source.nextNonZero(row, end, version)) < end; row++) {
      if (kept.test(row)) {
        cells.set(row, cellOf.applyAsLong(row));
      }
      cellsDone = Math.clamp(cellsBefore + row, cellsDone, cellsAfter);
      advance();
    }
  }

  /** Copies a blob, and returns its reference in the target. */
  public long blob(Blobs source, long ref) {
    return blobs.add(source.bytes(ref));
  }
}
