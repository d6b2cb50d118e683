package org.kithdb.internal.cypher.tck;

import io.cucumber.gherkin.GherkinParser;
import io.cucumber.messages.types.Envelope;
import io.cucumber.messages.types.Pickle;
import io.cucumber.messages.types.PickleDocString;
import io.cucumber.messages.types.PickleStep;
import io.cucumber.messages.types.PickleStepArgument;
import io.cucumber.messages.types.PickleTable;
import io.cucumber.messages.types.PickleTableCell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarEntry;

/**
 * One scenario, or one example of an outline.
 *
 * @param name such as {@code clauses/match/Match1 [7] Its title #2}, where #2 counts the examples
 */
record Scenario(String name, List<Step> steps) {
  private static final String FEATURES = "features/";
  private static final String SUFFIX = ".feature";

  /** A sentence, with the query or the table that follows it. */
  record Step(String text, String query, List<List<String>> table) {}

  /** The names of the TCK's feature files, such as {@code clauses/match/Match1}. */
  static List<String> tckFeatures() {
    try {
      var jar =
          (JarURLConnection)
              Scenario.class.getResource("/" + FEATURES + "clauses").openConnection();
      return jar.getJarFile().stream()
          .map(JarEntry::getName)
          .filter(name -> name.endsWith(SUFFIX))
          .map(name -> name.substring(FEATURES.length(), name.length() - SUFFIX.length()))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Scenario> ofTck(String feature) {
    return parse(feature, resource("/" + FEATURES + feature + SUFFIX));
  }

  static List<Scenario> parse(String feature, String text) {
    List<Envelope> envelopes =
        GherkinParser.builder()
            .includeSource(false)
            .includeGherkinDocument(false)
            .build()
            .parse(feature, text.getBytes(StandardCharsets.UTF_8))
            .toList();
    Map<String, Integer> examples = new HashMap<>();
    List<Scenario> scenarios = new ArrayList<>();
    for (Envelope envelope : envelopes) {
      Pickle pickle =
          envelope
              .getPickle()
              .orElseThrow(
                  () -> new IllegalArgumentException(feature + ": " + envelope.getParseError()));
      List<String> origins = pickle.getAstNodeIds();
      String example =
          origins.size() == 1 ? "" : " #" + examples.merge(origins.getFirst(), 1, Integer::sum);
      scenarios.add(
          new Scenario(
              feature + " " + pickle.getName() + example,
              pickle.getSteps().stream().map(Scenario::step).toList()));
    }
    return scenarios;
  }

  private static Step step(PickleStep step) {
    Optional<PickleStepArgument> argument = step.getArgument();
    return new Step(
        step.getText(),
        argument
            .flatMap(PickleStepArgument::getDocString)
            .map(PickleDocString::getContent)
            .orElse(""),
        argument
            .flatMap(PickleStepArgument::getDataTable)
            .map(PickleTable::getRows)
            .orElse(List.of())
            .stream()
            .map(row -> row.getCells().stream().map(PickleTableCell::getValue).toList())
            .toList());
  }

  static String resource(String name) {
    try (var in = Scenario.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
