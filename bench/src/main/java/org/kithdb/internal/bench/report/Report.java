package org.kithdb.internal.bench.report;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Durability;
import org.kithdb.internal.bench.runner.Machine;
import org.kithdb.internal.snb.data.DataSet;

/**
 * What a benchmark found, whatever its workload. All text in it is plain text.
 *
 * @param title names the benchmark
 * @param headlines the few figures that sum it up
 * @param remarks what a reader should know before quoting them
 * @param sections the charts, in order
 * @param conditions what it ran on
 */
public record Report(
    String title,
    List<Fact> headlines,
    List<String> remarks,
    List<Section> sections,
    Conditions conditions) {

  /**
   * What a benchmark ran on.
   *
   * @param data the folder of the graph
   * @param generatedData whether Kith's generator made it
   * @param durability when commits were acknowledged, or null if there were none
   * @param machine where it ran
   * @param settings what was asked for
   */
  public record Conditions(
      Path data,
      boolean generatedData,
      @Nullable Durability durability,
      Machine machine,
      List<Fact> settings) {

    /** For a run on this machine. */
    public static Conditions of(
        DataSet data, @Nullable Durability durability, List<Fact> settings) {
      return new Conditions(
          data.graph(), data.isGenerated(), durability, Machine.current(), settings);
    }
  }

  /** Writes a page that needs no other file and no network. */
  public void writeHtml(Path file) {
    HtmlPage.write(this, file);
  }
}
