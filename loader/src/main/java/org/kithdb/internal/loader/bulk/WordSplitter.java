package org.kithdb.internal.loader.bulk;

import java.util.List;
import java.util.StringTokenizer;

/** Fills {@link Records} from an edge list as SNAP and KONECT publish it. */
final class WordSplitter {
  private WordSplitter() {}

  static void split(List<String> lines, Records records) {
    for (int line = 0; line < lines.size(); line++) {
      records.begin(line);
      for (var words = new StringTokenizer(lines.get(line), " \t"); words.hasMoreTokens(); ) {
        String word = words.nextToken();
        if (records.pendingCells() == 0 && (word.equals("#") || word.equals("%"))) {
          break;
        }
        records.add(word.toCharArray(), 0, word.length(), Cell.Form.PLAIN);
      }
      records.finishUnlessBlank();
    }
    records.begin(lines.size());
  }
}
