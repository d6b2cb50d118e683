package org.kithdb.internal.bench.workload;

import java.util.List;
import org.kithdb.internal.snb.interactive.Ins1;
import org.kithdb.internal.snb.interactive.Ins2;
import org.kithdb.internal.snb.interactive.Ins3;
import org.kithdb.internal.snb.interactive.Ins4;
import org.kithdb.internal.snb.interactive.Ins5;
import org.kithdb.internal.snb.interactive.Ins6;
import org.kithdb.internal.snb.interactive.Ins7;
import org.kithdb.internal.snb.interactive.Ins8;
import org.kithdb.internal.snb.interactive.Operation;

/** A line of an update stream file: {@code time|dependencyTime|type|fields}. */
record StreamLine(
    String text, long time, long dependencyTime, Operation operation, Record parameters) {

  static StreamLine parse(String text) {
    var line = new Fields(text);
    long time = line.number();
    long dependencyTime = line.number();
    int type = line.smallNumber();
    Record parameters = parameters(type, line);
    line.end();
    return new StreamLine(text, time, dependencyTime, Operation.valueOf("INS" + type), parameters);
  }

  /** The records' components are in the order of the files' fields. */
  private static Record parameters(int type, Fields f) {
    return switch (type) {
      case 1 ->
          new Ins1.Parameters(
              f.number(),
              f.text(),
              f.text(),
              f.word(),
              f.number(),
              f.number(),
              f.text(),
              f.word(),
              f.number(),
              texts(f),
              texts(f),
              ids(f),
              organizations(f),
              organizations(f));
      case 2 -> new Ins2.Parameters(f.number(), f.number(), f.number());
      case 3 -> new Ins3.Parameters(f.number(), f.number(), f.number());
      case 4 -> new Ins4.Parameters(f.number(), f.text(), f.number(), f.number(), ids(f));
      case 5 -> new Ins5.Parameters(f.number(), f.number(), f.number());
      case 6 ->
          new Ins6.Parameters(
              f.number(),
              f.text(),
              f.number(),
              f.text(),
              f.word(),
              f.word(),
              f.text(),
              f.smallNumber(),
              f.number(),
              f.number(),
              f.number(),
              ids(f));
      case 7 ->
          new Ins7.Parameters(
              f.number(),
              f.number(),
              f.text(),
              f.word(),
              f.text(),
              f.smallNumber(),
              f.number(),
              f.number(),
              f.number(),
              f.number(),
              ids(f));
      case 8 -> new Ins8.Parameters(f.number(), f.number(), f.number());
      default -> throw new IllegalArgumentException("the type is " + type + ", not 1 to 8");
    };
  }

  private static List<String> texts(Fields fields) {
    return fields.list(text -> text, "texts");
  }

  private static List<Long> ids(Fields fields) {
    return fields.list(Long::valueOf, "ids");
  }

  private static List<Ins1.Organization> organizations(Fields fields) {
    return fields.list(StreamLine::organization, "id,year pairs");
  }

  private static Ins1.Organization organization(String pair) {
    int comma = pair.indexOf(',');
    if (comma < 0) {
      throw new IllegalArgumentException("no year");
    }
    return new Ins1.Organization(
        Long.parseLong(pair.substring(0, comma)), Integer.parseInt(pair.substring(comma + 1)));
  }
}
