package org.kithdb.internal.loader.importer;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.loader.bulk.Workers;
import org.kithdb.internal.loader.schema.SchemaFile;
import org.kithdb.loader.ImportReport;
import org.kithdb.loader.LoaderProvider.Link;
import org.kithdb.loader.Progress;
import org.kithdb.schema.Declaration;

/** One run of an import: its stages, in order. */
final class ImportRun implements AutoCloseable {
  private final Settings settings;
  private final Progress progress;
  private final List<InputPart> nodeParts = new ArrayList<>();
  private final List<InputPart> edgeParts = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>();
  private final Map<Input, RowTally> tallies = new LinkedHashMap<>();
  private final IdSpaces ids;
  private final ImportPlan plan;
  private final BadRows badRows;
  private final Workers workers = new Workers();
  private final ImpliedNodes impliedNodes;
  private @Nullable KeylessNodes keyless;

  ImportRun(Settings settings, List<Input> inputs, Progress progress, long memoryLimit)
      throws IOException {
    this.ids = new IdSpaces(memoryLimit);
    this.settings = settings;
    this.progress = progress;
    this.plan = new ImportPlan(settings, remarks);
    for (Input input : inputs) {
      (input.holdsEdges() ? edgeParts : nodeParts).addAll(PartFinder.of(input, settings, remarks));
    }
    requireInputs("--columns", settings.columns().keySet(), inputs);
    requireInputs("--sheet", settings.sheets().keySet(), inputs);
    this.impliedNodes = new ImpliedNodes(settings, ids, workers);
    this.badRows = new BadRows(settings.badRowsFile());
  }

  /**
   * Reads what it must of the files, and returns what they need beyond a known schema.
   *
   * @param existing the graph that they are added to, if there is one
   */
  List<Declaration> plan(SchemaView known, @Nullable GraphReader existing, SchemaFile listed)
      throws IOException {
    ids.prepare(known, nodeParts, edgeParts);
    Predicate<String> isAnEnd = ids.labelsNamedBy(edgeParts).or(this::isLinked);
    if (existing != null) {
      keyless = new KeylessNodes(existing);
      keyless.identify(nodeParts, isAnEnd, settings);
      keyless
          .properties()
          .forEach(
              (label, property) ->
                  remarks.add(
                      "%s has no key, so its nodes were found by %s. To choose another property, use --key."
                          .formatted(label, property)));
    }
    ids.idsByLabel.prepare(existing, keyless, nodeParts, isAnEnd);
    var survey = new Survey(known, plan, ids, settings, workers, progress);
    forEach("Finding the types of nodes", nodeParts, survey::read);
    for (Link link : settings.links()) {
      edgeParts.addAll(ForeignKeys.parts(link, nodeParts, known));
    }
    for (InputPart implied : impliedNodes.of(edgeParts, known, remarks)) {
      nodeParts.add(implied);
      survey.read(implied);
    }
    forEach("Finding the types of edges", edgeParts, survey::read);
    ids.idsByLabel.endSurvey();
    settings.columnChoices().requireUsed();
    plan.drafts().forEach(new TwinSearch(plan, ids, workers)::settle);
    plan.placeEdges(known, existing);
    return plan.declarations(known, listed);
  }

  void load(Destination graph) {
    plan.resolve(graph.schema());
    var load =
        new RowLoad(
            graph, plan, ids, badRows, workers, progress, settings.merges() ? keyless : null);
    Consumer<InputPart> read =
        part -> load.read(part, tallies.computeIfAbsent(part.input, _ -> new RowTally()));
    forEach("Reading nodes", nodeParts, read);
    tallies.values().forEach(RowTally::requireSoundRow);
    graph.finishNodes();
    edgeParts.forEach(new EndsCheck(graph, ids)::settle);
    forEach("Reading edges", edgeParts, read);
    tallies.values().forEach(RowTally::requireSoundRow);
    badRows.flush();
    load.describeMerge().ifPresent(remarks::add);
    progress.start("Building the database", 1);
    try {
      graph.commit();
      progress.advance(1);
    } finally {
      progress.finish();
    }
  }

  ImportReport report() {
    List<String> all = new ArrayList<>(plan.describeColumns());
    all.addAll(remarks);
    tallies.values().forEach(tally -> all.addAll(tally.remarks()));
    return new ImportReport(plan.report(), badRows.count(), all);
  }

  private boolean isLinked(String label) {
    return settings.links().stream()
        .anyMatch(link -> link.source().equals(label) || link.target().equals(label));
  }

  private static void requireInputs(String option, Set<String> names, List<Input> inputs) {
    for (String name : names) {
      if (inputs.stream().noneMatch(input -> name.equals(input.name()))) {
        throw new KithException(
            "%s names %s, and no file has that label or type. Check its spelling."
                .formatted(option, name));
      }
    }
  }

  private void forEach(String task, List<InputPart> parts, Consumer<InputPart> read) {
    progress.start(task, Math.max(1, parts.stream().mapToLong(InputPart::bytes).sum()));
    try {
      parts.forEach(read);
    } catch (RuntimeException | Error e) {
      // They must stop before the graph that they write to is closed.
      workers.close();
      throw e;
    } finally {
      progress.finish();
    }
  }

  @Override
  public void close() throws IOException {
    workers.close();
    ids.close();
    impliedNodes.close();
    badRows.close();
  }
}
