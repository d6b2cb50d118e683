package org.kithdb.internal.loader.importer;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kithdb.error.KithException;
import org.kithdb.loader.ImportReport;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Schema;

/** The tables that an import fills. The survey adds to it, one thread at a time. */
final class ImportPlan {
  /** Stops a column of free text from being taken for labels or types. */
  private static final int MOST_NAMES = 10_000;

  private final Settings settings;
  private final List<String> remarks;
  private final Map<TargetTable, TableDraft> drafts = new LinkedHashMap<>();
  private final Set<InputPart> mixedParts = new HashSet<>();

  ImportPlan(Settings settings, List<String> remarks) {
    this.settings = settings;
    this.remarks = remarks;
  }

  /** The draft of a table that a file has rows for, perhaps among those of other tables. */
  TableDraft add(TargetTable target, InputPart part, boolean mixed) {
    TableDraft draft = drafts.computeIfAbsent(target, TableDraft::new);
    Map<String, ColumnProfile> _ = draft.profiles(part);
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

  TableDraft draft(TargetTable target, InputPart part) {
    TableDraft draft = drafts.get(target);
    if (draft == null) {
      throw part.headerLine.error("the file changed while it was read", "Import it again");
    }
    return draft;
  }

  Map<TargetTable, TableDraft> drafts() {
    return Collections.unmodifiableMap(drafts);
  }

  List<Declaration> declarations(Schema known) {
    requireUsed("--key", settings.keys().keySet(), false);
    requireUsed("--ends", settings.ends().keySet(), true);
    var overrides = new TypeOverrides(settings.types());
    List<Declaration> declarations =
        drafts.values().stream()
            .map(draft -> draft.declare(known, settings, overrides, mixedParts, remarks))
            .toList();
    overrides.requireUsed();
    return declarations;
  }

  boolean insistsOnKeyType(String label) {
    TableDraft draft = drafts.get(TargetTable.nodes(label));
    return draft != null && draft.insistsOnKeyType();
  }

  void resolve(Schema schema) {
    drafts.values().forEach(draft -> draft.resolve(schema));
  }

  List<String> describeColumns() {
    return drafts.values().stream().flatMap(TableDraft::describeColumns).distinct().toList();
  }

  List<ImportReport.Table> report() {
    return drafts.values().stream().map(TableDraft::report).toList();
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
