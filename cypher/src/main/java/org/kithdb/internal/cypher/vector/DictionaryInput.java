package org.kithdb.internal.cypher.vector;

import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.runtime.Frame;

/**
 * The codes of a column of text that has a dictionary. They can stand for the text wherever only
 * its equality matters.
 */
record DictionaryInput(PropertyInput texts, StoredProperty property) implements Input {
  @Override
  public VectorType type() {
    return VectorType.INTEGER;
  }

  @Override
  public Reader open(Frame frame) {
    return (batch, into) -> {
      long[] ids = texts.ids(batch, frame.graph);
      if (ids == null) {
        return false;
      }
      long[] codes = into.reset(VectorType.INTEGER, batch.size);
      property.cells().gather(ids, batch.size, codes, frame.graph.reader.version);
      int table = property.table().id;
      for (int row = 0; row < batch.size; row++) {
        if (codes[row] == 0 || Ids.table(ids[row]) != table) {
          into.setNull(row);
        }
      }
      return true;
    };
  }

  /** A code that no row has, if no row has the text. */
  long codeOf(byte[] utf8, Graph graph) {
    return property.storage.codeOf(utf8, graph.reader.version);
  }
}
