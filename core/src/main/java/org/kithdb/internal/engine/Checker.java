package org.kithdb.internal.engine;

import org.kithdb.CheckReport;
import org.kithdb.error.DamagedFileException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.Faults;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.index.Rules;
import org.kithdb.internal.index.StoredSearchIndex;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tx.ReadTransaction;

/** Checks a database's files, and then has every element of its catalog check itself. */
final class Checker {
  private Checker() {}

  static CheckReport check(Catalog catalog, ReadTransaction snapshot, Runnable verifyFiles) {
    var faults = new Faults(snapshot.commitNumber());
    try {
      verifyFiles.run();
    } catch (DamagedFileException e) {
      // The graph may be mapped from the damaged file, so it is not read.
      faults.add("Files", String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
      return faults.report();
    }
    for (Element element : catalog.everyElement(Element.class, snapshot.commitNumber())) {
      long version = snapshot.version;
      Version.requireLive(version);
      try {
        element.check(version, faults);
        if (element instanceof StoredNodes table) {
          Rules.checkKey(catalog, table, version, faults);
        } else if (element instanceof StoredSearchIndex index) {
          index.check(snapshot, faults);
        }
      } catch (RuntimeException e) {
        faults.add(element, "cannot be read: " + e);
      }
    }
    Version.requireLive(snapshot.version);
    return faults.report();
  }
}
