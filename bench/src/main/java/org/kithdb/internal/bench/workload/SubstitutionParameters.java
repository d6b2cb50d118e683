package org.kithdb.internal.bench.workload;

import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.InputFiles;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Ic1;
import org.kithdb.internal.snb.interactive.Ic10;
import org.kithdb.internal.snb.interactive.Ic11;
import org.kithdb.internal.snb.interactive.Ic12;
import org.kithdb.internal.snb.interactive.Ic13;
import org.kithdb.internal.snb.interactive.Ic14;
import org.kithdb.internal.snb.interactive.Ic2;
import org.kithdb.internal.snb.interactive.Ic3;
import org.kithdb.internal.snb.interactive.Ic4;
import org.kithdb.internal.snb.interactive.Ic5;
import org.kithdb.internal.snb.interactive.Ic6;
import org.kithdb.internal.snb.interactive.Ic7;
import org.kithdb.internal.snb.interactive.Ic8;
import org.kithdb.internal.snb.interactive.Ic9;
import org.kithdb.internal.snb.interactive.Operation;

/** Reads {@code interactive_<n>_param.txt}: a header, then one call of a complex read per line. */
public final class SubstitutionParameters {
  private SubstitutionParameters() {}

  /** The {@code Parameters} records that a data set lists for a complex read: at least one. */
  public static List<Record> read(DataSet data, Operation complexRead) {
    String header =
        Arrays.stream(complexRead.procedure().parameters().getRecordComponents())
            .map(RecordComponent::getName)
            .collect(Collectors.joining("|"));
    String remedy = "Give the header " + header + ", then rows of those values.";
    List<Record> rows = new ArrayList<>();
    try (var lines = new LineReader(file(data, complexRead), remedy)) {
      if (!header.equalsIgnoreCase(lines.next(String::strip))) {
        throw lines.error("this is not the header of " + complexRead, remedy);
      }
      Record row;
      while ((row = lines.next(line -> parse(complexRead, line))) != null) {
        rows.add(row);
      }
      if (rows.isEmpty()) {
        throw lines.error("no row follows the header", remedy);
      }
    }
    return List.copyOf(rows);
  }

  private static Path file(DataSet data, Operation complexRead) {
    String name = "interactive_" + (Mix.COMPLEX_READS.indexOf(complexRead) + 1) + "_param.txt";
    return data.parameters()
        .flatMap(folder -> InputFiles.find(folder.resolve(name)))
        .orElseThrow(
            () ->
                new KithException(
                    "%s: there is no substitution_parameters/%s beside it. Unpack the parameters there."
                        .formatted(data.graph(), name)));
  }

  private static Record parse(Operation complexRead, String line) {
    var f = new Fields(line);
    long person = f.number();
    Record parameters =
        switch (complexRead) {
          case IC1 -> new Ic1.Parameters(person, f.text());
          case IC2 -> new Ic2.Parameters(person, f.number());
          case IC3 -> new Ic3.Parameters(person, f.number(), f.smallNumber(), f.text(), f.text());
          case IC4 -> new Ic4.Parameters(person, f.number(), f.smallNumber());
          case IC5 -> new Ic5.Parameters(person, f.number());
          case IC6 -> new Ic6.Parameters(person, f.text());
          case IC7 -> new Ic7.Parameters(person);
          case IC8 -> new Ic8.Parameters(person);
          case IC9 -> new Ic9.Parameters(person, f.number());
          case IC10 -> new Ic10.Parameters(person, f.smallNumber());
          case IC11 -> new Ic11.Parameters(person, f.text(), f.smallNumber());
          case IC12 -> new Ic12.Parameters(person, f.text());
          case IC13 -> new Ic13.Parameters(person, f.number());
          case IC14 -> new Ic14.Parameters(person, f.number());
          default -> throw new IllegalStateException(complexRead + " is not a complex read");
        };
    f.end();
    return parameters;
  }
}
