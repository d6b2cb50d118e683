package org.kithdb.internal.snb.data.download;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A workload of LDBC's Social Network Benchmark, and what is published for it. */
public enum Workload {
  /** Version 1 of the Interactive workload, from Datagen 1.0.0. */
  INTERACTIVE,
  /** The Business Intelligence workload. Its larger sets come in pieces, and are not offered. */
  BI;

  /** The scale factors, as the archives spell them. */
  public List<String> scales() {
    return switch (this) {
      case INTERACTIVE -> List.of("0.1", "0.3", "1", "3", "10", "30", "100", "300", "1000");
      case BI -> List.of("1", "3", "10", "30", "100", "300");
    };
  }

  /** Whether LDBC publishes expected answers at a scale factor. */
  public boolean hasAnswers(String scale) {
    return switch (this) {
      case INTERACTIVE -> Double.parseDouble(scale) <= 10;
      case BI -> scale.equals("10");
    };
  }

  List<Archive> archives(String scale) {
    return switch (this) {
      case INTERACTIVE -> interactive(scale);
      case BI -> bi(scale);
    };
  }

  private List<Archive> interactive(String scale) {
    List<Archive> archives = new ArrayList<>();
    archives.add(
        Archive.of(
            "snb-interactive-v1/social_network-sf%s-CsvComposite-LongDateFormatter.tar.zst"
                .formatted(scale),
            "(?:static|dynamic)/\\w+\\.csv",
            "social_network/$1",
            "social_network"));
    archives.add(
        Archive.of(
            "snb-interactive-v1-updates/social_network-sf%s-numpart-1.tar.zst".formatted(scale),
            "updateStream\\w*\\.(?:csv|properties)",
            "update_streams/$1",
            "update_streams"));
    archives.add(
        Archive.of(
            "snb-interactive-v1-parameters/substitution_parameters-sf%s.tar.zst".formatted(scale),
            "interactive_\\d+_param\\.txt",
            "substitution_parameters/$1",
            "substitution_parameters"));
    if (hasAnswers(scale)) {
      archives.add(
          Archive.of(
              "interactive-v1/validation_params-interactive-v1.0.0-sf0.1-to-sf10.tar.zst",
              Pattern.quote("validation_params-sf" + scale + ".csv"),
              "validation_params.csv",
              "validation_params.csv"));
    }
    return archives;
  }

  private List<Archive> bi(String scale) {
    List<Archive> archives = new ArrayList<>();
    archives.add(
        Archive.of(
            "bi-pre-audit/bi-sf%s-composite-merged-fk.tar.zst".formatted(scale),
            "(?:initial_snapshot|inserts|deletes)/[\\w=/-]+/part-[\\w.-]+",
            "$1",
            "initial_snapshot",
            "inserts",
            "deletes"));
    archives.add(
        Archive.of(
            "snb-bi/ldbc-snb-bi-parameters-sf1-to-sf30000.zip",
            "(?<=parameters-sf%s/)bi-\\w+\\.csv".formatted(scale),
            "parameters/$1",
            "parameters"));
    if (hasAnswers(scale)) {
      archives.add(
          Archive.of(
              "bi-pre-audit/output-sf10-validation-umbra.tar.zst",
              "results\\.csv",
              "validation/$1",
              "validation"));
    }
    return archives;
  }
}
