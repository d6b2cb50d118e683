package org.kithdb.internal.loader.importer;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kithdb.error.KithException;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Schema;

/** The tables that an import fills. The survey adds to it, one thread at a time. */
final class Plan {
  /** Stops a column of free text from being taken for labels or types. */
  private static final int MOST_NAMES = 10_000;

  private final Settings settings;
  private final List<String> remarks;
  private final Map<Target, Draft> drafts = new LinkedHashMap<>();
  private final Set<Part> mixedParts = new HashSet<>();

  Plan(Settings settings, List<String> remarks) {
    this.settings = settings;
    this.remarks = remarks;
  }

  /** The draft of a table that a file has rows for, perhaps among those of other tables. */
  Draft add(Target target, Part part, boolean mixed) {
    Draft draft = drafts.computeIfAbsent(target, Draft::new);
    Map<String, Profile> _ = draft.profiles(part);
    if (mixed) {
      mixedParts.add(part);
    }
    if (drafts.size() > MOST_NAMES || draft.labels.size() > MOST_NAMES) {
      throw part.headerLine.error(
          "the rows name more than %s labels or types".formatted(MOST_NAMES),
          "Check that the :LABEL and :TYPE columns are the right ones");
    }
    return draft;
  }

  Draft draft(Target target, Part part) {
    Draft draft = drafts.get(target);
    if (draft == null) {
      throw part.headerLine.error("the file changed while it was read", "Import it again");
    }
    return draft;
  }

  List<Declaration> declarations(Schema known) {
    requireUsed("--key", settings.keys().keySet(), false);
    requireUsed("--ends", settings.ends().keySet(), true);
    var overrides = new TypeOverrides(settings.types());
    List<Declaration> declarations =
        drafts.values().stream()
            .map(draft -> draft.declare(known, overrides, mixedParts, remarks))
            .toList();
    overrides.requireUsed();
    return declarations;
  }

  boolean insistsOnKeyType(String label) {
    Draft draft = drafts.get(Target.nodes(label));
    return draft != null && draft.insistsOnKeyType();
  }

  void resolve(Schema schema) {
    drafts.values().forEach(draft -> draft.resolve(schema));
  }

  List<ImportReport.Table> report() {
    return drafts.values().stream().map(Draft::report).toList();
  }

  private void requireUsed(String option, Set<String> names, boolean ofEdges) {
    for (String name : names) {
      if (drafts.keySet().stream()
          .noneMatch(t -> t.holdsEdges() == ofEdges && t.name().equals(name))) {
        throw new KithException(
            "%s names %s, and no file holds such %s. Check its spelling."
                .formatted(option, name, ofEdges ? "edges" : "nodes"));
      }
    }
  }
}
