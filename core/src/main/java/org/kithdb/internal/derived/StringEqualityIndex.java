package org.kithdb.internal.derived;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.Arrays;
import org.agrona.collections.Int2IntHashMap;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Faults;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.list.EntryBuffer;
import org.kithdb.internal.list.ListBuilder;
import org.kithdb.internal.list.ListCursor;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Version;

/**
 * Finds rows by a string property.
 *
 * <p>The strings with one hash code make a <em>term</em>, and each term has a versioned list of
 * rows. A {@link TermMap} leads from the hash code to the term. That map has no versions, so it
 * keeps a term for as long as any reader may see rows in it, and a reader checks each row against
 * its own snapshot. It is rebuilt from the lists when it is first needed, which is before they
 * first change.
 */
final class StringEqualityIndex extends PropertyIndex {
  private static final int[] NO_ROWS = {};
  private static final byte[] NO_BUFFER = {};

  private final SortedLists postings;
  private final Cells hashCodes;
  private final Cells termLimit;
  private volatile @Nullable TermMap terms;

  // The writer's.
  private final long[] entry = new long[1];
  private final IntArrayList unusedTerms = new IntArrayList();
  private int nextTerm;

  /** For each term that may be empty, the ticket of the latest request to drop it. */
  private final Long2LongHashMap dropTickets = new Long2LongHashMap(0);

  /** The ticket of the latest request to drop the whole index. */
  private long endTicket;

  private long tickets;

  StringEqualityIndex(Catalog catalog, StoredProperty property) {
    super(catalog, property);
    postings = new SortedLists(store, storageName("postings"), Integer.BYTES);
    hashCodes = cells("hashes", Cells.Width.INT);
    termLimit = cells("terms", Cells.Width.LONG);
    start();
  }

  @Override
  public int[] findAll(Object value, Version reader) {
    int term = value instanceof String ? terms().get(value.hashCode()) : TermMap.NONE;
    if (term == TermMap.NONE) {
      return NO_ROWS;
    }
    int[] rows = new int[postings.size(term, reader.version)];
    int found = 0;
    var cursor = new ListCursor(postings, 0, reader, false);
    for (cursor.seek(term); cursor.next(); ) {
      if (value.equals(property.string(cursor.neighbour(), reader.version, NO_BUFFER))) {
        rows[found++] = cursor.neighbour();
      }
    }
    return found == rows.length ? rows : Arrays.copyOf(rows, found);
  }

  @Override
  public void before(int row, Adjustments later) {
    String text = property.string(row, LATEST, NO_BUFFER);
    if (text != null) {
      int term = terms().get(text.hashCode());
      entry[0] = row;
      postings.remove(term, entry);
      if (postings.size(term, LATEST) == 0) {
        dropIfLeftEmpty(term, text.hashCode());
      }
    }
  }

  @Override
  public void after(int row, Adjustments later) {
    String text = property.string(row, LATEST, NO_BUFFER);
    if (text != null) {
      int known = terms().get(text.hashCode());
      int term = known != TermMap.NONE ? known : addTerm(text.hashCode());
      hashCodes.set(term, text.hashCode());
      termLimit.set(0, nextTerm);
      entry[0] = row;
      postings.insert(term, entry);
    }
  }

  private int addTerm(int hashCode) {
    TermMap map = terms();
    if (map.isFull()) {
      terms = map.rehashed();
      store.blocks().afterReaders(map::close);
    }
    int term = unusedTerms.isEmpty() ? nextTerm++ : unusedTerms.popInt();
    terms().put(hashCode, term);
    // The transaction may yet roll back.
    dropIfLeftEmpty(term, hashCode);
    return term;
  }

  private void dropIfLeftEmpty(int term, int hashCode) {
    long ticket = ++tickets;
    dropTickets.put(term, ticket);
    store.blocks().afterReaders(() -> drop(term, hashCode, ticket));
  }

  private void drop(int term, int hashCode, long ticket) {
    TermMap map = terms;
    if (map != null && dropTickets.get(term) == ticket) {
      dropTickets.remove(term);
      if (postings.size(term, LATEST) == 0) {
        map.remove(hashCode);
        unusedTerms.pushInt(term);
      }
    }
  }

  @Override
  public void end() {
    super.end();
    long ticket = ++tickets;
    endTicket = ticket;
    store.blocks().afterReaders(() -> closeIfEnded(ticket));
  }

  private void closeIfEnded(long ticket) {
    if (endTicket == ticket && !existsAt(Long.MAX_VALUE)) {
      close();
    }
  }

  private TermMap terms() {
    TermMap map = terms;
    return map != null ? map : mapTerms();
  }

  private synchronized TermMap mapTerms() {
    TermMap map = terms;
    if (map == null) {
      int limit = (int) termLimit.getLong(0, LATEST);
      map = new TermMap(limit);
      for (int term = 0; term < limit; term++) {
        if (postings.size(term, LATEST) == 0) {
          unusedTerms.pushInt(term);
        } else {
          map.put(hashCodes.getInt(term, LATEST), term);
        }
      }
      nextTerm = limit;
      terms = map;
    }
    return map;
  }

  @Override
  public void build() {
    var termOfHash = new Int2IntHashMap(TermMap.NONE);
    var entries = new EntryBuffer(postings);
    for (int row = 0, limit = property.table().rowLimit(LATEST); row < limit; row++) {
      String text = property.string(row, LATEST, NO_BUFFER);
      if (text != null) {
        int term = termOfHash.computeIfAbsent(text.hashCode(), (int _) -> termOfHash.size());
        hashCodes.set(term, text.hashCode());
        entry[0] = row;
        entries.add(term, entry);
      }
    }
    termLimit.set(0, termOfHash.size());
    ListBuilder.build(postings, entries);
  }

  @Override
  public void check(long version, Faults faults) {
    var termOfHash = new Int2IntHashMap(TermMap.NONE);
    TermMap map = terms;
    for (int term = 0; term < termLimit.getLong(0, version); term++) {
      int hashCode = hashCodes.getInt(term, version);
      if (postings.size(term, version) > 0
          && (termOfHash.put(hashCode, term) != TermMap.NONE
              || (map != null && terms().get(hashCode) != term))) {
        faults.add(this, "term " + term + " cannot be looked up");
      }
    }
    var entries = new EntryBuffer(postings);
    for (int row = 0, limit = property.table().rowLimit(version); row < limit; row++) {
      String text = property.string(row, version, NO_BUFFER);
      if (text != null && termOfHash.containsKey(text.hashCode())) {
        entries.add(termOfHash.get(text.hashCode()), new long[] {row});
      } else if (text != null) {
        faults.add(this, "row " + row + " is missing");
      }
    }
    faults.expectLists(this, postings, entries, version);
  }

  @Override
  protected synchronized void close() {
    TermMap map = terms;
    terms = null;
    if (map != null) {
      map.close();
    }
  }
}
