package org.kithdb.internal.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.loader.Progress;

/**
 * What a loading JVM tells its parent: marked lines of JSON, among whatever else the JVM prints.
 */
final class LoadReports implements Progress {
  private static final String MARK = "kith-load:";
  private static final ObjectMapper JSON = new ObjectMapper();

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
  @JsonSubTypes({
    @JsonSubTypes.Type(Started.class),
    @JsonSubTypes.Type(Advanced.class),
    @JsonSubTypes.Type(Finished.class),
    @JsonSubTypes.Type(Loaded.class),
    @JsonSubTypes.Type(Failed.class)
  })
  sealed interface Report {}

  record Started(String task, long total) implements Report {}

  record Advanced(long amount) implements Report {}

  record Finished() implements Report {}

  record Loaded(LoadCost cost) implements Report {}

  record Failed(String message) implements Report {}

  private final PrintStream parent =
      new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);

  /** The report in a line of the child's output, or null if the line is not ours. */
  static @Nullable Report parse(String line) throws JsonProcessingException {
    int mark = line.indexOf(MARK);
    return mark < 0 ? null : JSON.readValue(line.substring(mark + MARK.length()), Report.class);
  }

  void send(Report report) {
    parent.print(MARK + JSON.valueToTree(report) + "\n");
  }

  @Override
  public void start(String task, long total) {
    send(new Started(task, total));
  }

  @Override
  public void advance(long amount) {
    send(new Advanced(amount));
  }

  @Override
  public void finish() {
    send(new Finished());
  }
}
