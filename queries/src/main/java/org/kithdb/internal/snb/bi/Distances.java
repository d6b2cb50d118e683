package org.kithdb.internal.snb.bi;

import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;

/** Picks persons by the length of their shortest chain of friendships to someone. */
final class Distances {
  private final Persons persons;

  Distances(Schema schema) {
    persons = new Persons(schema);
  }

  /**
   * The candidates, other than {@code start}, who are from {@code min} to {@code max} steps away.
   * The last and widest step is taken backwards, from the candidates who are left.
   */
  RowSet between(ReadTx tx, int start, int min, int max, RowSet candidates) {
    RowSet found = RowSet.borrow(tx, persons.table);
    if (start == ReadTx.NONE || max < Math.max(min, 1)) {
      return found;
    }
    EdgeCursor friends = persons.friends(tx);
    RowSet seen = RowSet.borrow(tx, persons.table);
    seen.add(start);
    int next = 0;
    for (int distance = 1; distance < max && next < seen.size(); distance++) {
      for (int end = seen.size(); next < end; next++) {
        seen.addNeighbours(friends, seen.row(next));
      }
      for (int i = next; distance >= min && i < seen.size(); i++) {
        if (candidates.contains(seen.row(i))) {
          found.add(seen.row(i));
        }
      }
    }
    for (int i = 0; i < candidates.size(); i++) {
      int candidate = candidates.row(i);
      if (!seen.contains(candidate) && knowsAny(friends, candidate, seen)) {
        found.add(candidate);
      }
    }
    return found;
  }

  private static boolean knowsAny(EdgeCursor friends, int person, RowSet others) {
    for (friends.seek(person); friends.next(); ) {
      if (others.contains(friends.neighbour())) {
        return true;
      }
    }
    return false;
  }
}
