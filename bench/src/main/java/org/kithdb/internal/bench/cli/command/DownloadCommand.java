package org.kithdb.internal.bench.cli.command;

import java.net.URI;
import java.nio.file.Path;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.internal.snb.data.download.Download;
import org.kithdb.internal.snb.data.download.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kith download}. */
@Command(
    name = "download",
    description = "Fetch one of LDBC's SNB data sets. Run it again to resume.",
    footerHeading = "%nExamples:%n",
    footer = {"  kith download interactive --scale 1 sf1", "  kith download bi --scale 10 bi-sf10"})
public final class DownloadCommand extends KithCommand {
  private static final int MAX_PORT = 65_535;

  @Parameters(index = "0", paramLabel = "WORKLOAD", description = "interactive or bi.")
  private Workload workload;

  @Parameters(index = "1", paramLabel = "DATA", description = "An absent or empty folder.")
  private Path folder;

  @Option(names = "--scale", required = true, paramLabel = "SF", description = "The scale factor.")
  private double scale;

  @Option(
      names = "--from",
      paramLabel = "URL",
      description = "A mirror with the same paths. Default: ${DEFAULT-VALUE}")
  private URI server = Download.LDBC;

  @Override
  protected void run() {
    String factor =
        workload.scales().stream()
            .filter(published -> Double.parseDouble(published) == scale)
            .findFirst()
            .orElseThrow(
                () ->
                    wrongUsage(
                        "--scale must be one of: " + String.join(", ", workload.scales()) + "."));
    require(
        String.valueOf(server.getScheme()).matches("(?i)https?")
            && server.getHost() != null
            && server.getPort() <= MAX_PORT
            && server.getUserInfo() == null
            && server.getQuery() == null
            && server.getFragment() == null,
        "--from must be an http:// or https:// address of a folder, with no user or query.");
    new Download(server, folder, TerminalProgress.on(err()))
        .run(workload, factor, address -> out().println("Fetching " + address));
    out().printf("%s holds LDBC's data set at scale factor %s.%n", folder, factor);
    if (!workload.hasAnswers(factor)) {
      out().println("LDBC publishes no validation file at this scale.");
    }
  }
}
