package org.kithdb.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.output.Printable;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Column;
import org.kithdb.schema.Owner;
import org.kithdb.schema.Type;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Declares one {@link Alteration}. Finding nothing to change is a failure, since a name may be
 * mistyped.
 */
@Command(
    name = "alter",
    description = "Delete, rename or retype a part of a database's schema, with its data.",
    synopsisSubcommandLabel = "ACTION",
    commandListHeading = "Actions:%n",
    footer = {"", "Example: kith alter db rename-label City Town"})
final class AlterCommand extends KithCommand {
  static final class OwnerOption {
    @Option(
        names = "--label",
        required = true,
        paramLabel = "LABEL",
        description = "Of the nodes that bear this label.")
    private @Nullable String label;

    @Option(
        names = "--type",
        required = true,
        paramLabel = "TYPE",
        description = "Of the edges of this type.")
    private @Nullable String type;

    Owner owner() {
      return label != null ? Owner.label(label) : Owner.type(Objects.requireNonNull(type));
    }

    String name(String property) {
      return owner() + "." + property;
    }
  }

  /** An alteration, with what to say once it is done, and what is missing if it does nothing. */
  private record Action(Alteration alteration, String done, String missing) {}

  /** Required, but checked later, so that an action's help needs no database. */
  @Parameters(
      index = "0",
      arity = "0..1",
      hideParamSyntax = true,
      paramLabel = "DB",
      description = "The database's folder.")
  private @Nullable Path folder;

  @Mixin private MemoryLimitOption memory;
  private @Nullable Action action;

  @Command(
      name = "delete-nodes",
      customSynopsis = "kith alter DB delete-nodes LABEL",
      description = "Delete a label, and every node that bears it, with its edges.",
      footer = {"", "Example: kith alter db delete-nodes Draft"})
  int deleteNodes(@Parameters(paramLabel = "LABEL", description = "The label.") String label)
      throws IOException, InterruptedException {
    return alter(
        new Alteration.DeleteNodes(label),
        "Deleted the label %s, and its nodes with their edges".formatted(label),
        "label " + label);
  }

  @Command(
      name = "delete-edges",
      customSynopsis = "kith alter DB delete-edges TYPE",
      description = "Delete an edge type, and every edge of it.",
      footer = {"", "Example: kith alter db delete-edges LIKES"})
  int deleteEdges(@Parameters(paramLabel = "TYPE", description = "The edge type.") String type)
      throws IOException, InterruptedException {
    return alter(
        new Alteration.DeleteEdges(type),
        "Deleted the edge type %s, and its edges".formatted(type),
        "edge type " + type);
  }

  @Command(
      name = "delete-property",
      customSynopsis = "kith alter DB delete-property (--label=LABEL | --type=TYPE) PROPERTY",
      description = "Delete a property, and its values.",
      footer = {"", "Example: kith alter db delete-property --label City motto"})
  int deleteProperty(
      @ArgGroup(multiplicity = "1") OwnerOption of,
      @Parameters(paramLabel = "PROPERTY", description = "The property's name.") String property)
      throws IOException, InterruptedException {
    return alter(
        new Alteration.DeleteProperty(of.owner(), property),
        "Deleted %s, and its values".formatted(of.name(property)),
        "property " + of.name(property));
  }

  @Command(
      name = "drop-key",
      customSynopsis = "kith alter DB drop-key LABEL",
      description = "Make a label's key an ordinary property.",
      footer = {"", "Example: kith alter db drop-key City"})
  int dropKey(@Parameters(paramLabel = "LABEL", description = "The label.") String label)
      throws IOException, InterruptedException {
    return alter(
        new Alteration.DropKey(label),
        "Dropped the key of %s, and kept its values".formatted(label),
        "key of " + label);
  }

  @Command(
      name = "drop-derived-list",
      customSynopsis = "kith alter DB drop-derived-list LIST",
      description = "Drop a derived list.",
      footer = {"", "Example: kith alter db drop-derived-list sales"})
  int dropDerivedList(
      @Parameters(paramLabel = "LIST", description = "The list's name.") String list)
      throws IOException, InterruptedException {
    return alter(
        new Alteration.DropDerivedList(list),
        "Dropped the derived list " + list,
        "derived list " + list);
  }

  @Command(
      name = "drop-derived-property",
      customSynopsis = "kith alter DB drop-derived-property (--label=LABEL | --type=TYPE) PROPERTY",
      description = "Drop a derived count or root.",
      footer = {"", "Example: kith alter db drop-derived-property --label Shop sold"})
  int dropDerivedProperty(
      @ArgGroup(multiplicity = "1") OwnerOption of,
      @Parameters(paramLabel = "PROPERTY", description = "The property's name.") String property)
      throws IOException, InterruptedException {
    return alter(
        new Alteration.DropDerivedProperty(of.owner(), property),
        "Dropped the derived property " + of.name(property),
        "derived property " + of.name(property));
  }

  @Command(
      name = "rename-label",
      customSynopsis = "kith alter DB rename-label LABEL NEW",
      description = "Rename a label.",
      footer = {"", "Example: kith alter db rename-label City Town"})
  int renameLabel(
      @Parameters(paramLabel = "LABEL", description = "The label.") String label,
      @Parameters(paramLabel = "NEW", description = "Its new name.") String to)
      throws IOException, InterruptedException {
    return alter(
        new Alteration.RenameLabel(label, to),
        renamed(label, to),
        "label %s to rename".formatted(label));
  }

  @Command(
      name = "rename-type",
      customSynopsis = "kith alter DB rename-type TYPE NEW",
      description = "Rename an edge type.",
      footer = {"", "Example: kith alter db rename-type ROAD STREET"})
  int renameType(
      @Parameters(paramLabel = "TYPE", description = "The edge type.") String type,
      @Parameters(paramLabel = "NEW", description = "Its new name.") String to)
      throws IOException, InterruptedException {
    return alter(
        new Alteration.RenameType(type, to),
        renamed(type, to),
        "edge type %s to rename".formatted(type));
  }

  @Command(
      name = "rename-property",
      customSynopsis = "kith alter DB rename-property (--label=LABEL | --type=TYPE) PROPERTY NEW",
      description = "Rename a property, which may be a key or derived.",
      footer = {"", "Example: kith alter db rename-property --type ROAD km length"})
  int renameProperty(
      @ArgGroup(multiplicity = "1") OwnerOption of,
      @Parameters(paramLabel = "PROPERTY", description = "The property's name.") String property,
      @Parameters(paramLabel = "NEW", description = "Its new name.") String to)
      throws IOException, InterruptedException {
    return alter(
        new Alteration.RenameProperty(of.owner(), property, to),
        renamed(of.name(property), to),
        "property %s to rename".formatted(of.name(property)));
  }

  @Command(
      name = "rename-derived-list",
      customSynopsis = "kith alter DB rename-derived-list LIST NEW",
      description = "Rename a derived list.",
      footer = {"", "Example: kith alter db rename-derived-list sales orders"})
  int renameDerivedList(
      @Parameters(paramLabel = "LIST", description = "The list's name.") String list,
      @Parameters(paramLabel = "NEW", description = "Its new name.") String to)
      throws IOException, InterruptedException {
    return alter(
        new Alteration.RenameDerivedList(list, to),
        renamed(list, to),
        "derived list %s to rename".formatted(list));
  }

  @Command(
      name = "retype",
      customSynopsis = "kith alter DB retype (--label=LABEL | --type=TYPE) PROPERTY VALUE_TYPE",
      description = "Declare another type for a property, and convert its values.",
      footer = {"", "Example: kith alter db retype --label City population LONG"})
  int retype(
      @ArgGroup(multiplicity = "1") OwnerOption of,
      @Parameters(paramLabel = "PROPERTY", description = "The property's name.") String property,
      @Parameters(paramLabel = "VALUE_TYPE", description = "One of ${COMPLETION-CANDIDATES}.")
          Type type,
      @Option(names = "--dictionary", description = "Store each distinct STRING once.")
          boolean dictionary)
      throws IOException, InterruptedException {
    return alter(
        new Alteration.Retype(of.owner(), column(property, type, dictionary)),
        "%s holds %s values".formatted(of.name(property), type),
        "property %s of another type".formatted(of.name(property)));
  }

  private Column column(String property, Type type, boolean dictionary) {
    require(!dictionary || type == Type.STRING, "--dictionary needs the type STRING.");
    return new Column(property, type, dictionary);
  }

  private static String renamed(String name, String to) {
    return "Renamed %s to %s".formatted(name, to);
  }

  private int alter(Alteration alteration, String done, String missing)
      throws IOException, InterruptedException {
    action = new Action(alteration, done, missing);
    return call();
  }

  @Override
  protected void run() {
    Action chosen = action;
    if (folder == null || chosen == null) {
      throw wrongUsage("Give the database's folder, DB, and then an action, such as rename-label.");
    }
    try (Database database = ExistingDatabase.open(folder, memory.applyTo(Options.defaults()))) {
      long before = database.read(ReadTx::commitNumber);
      database.declare(chosen.alteration());
      if (database.read(ReadTx::commitNumber) == before) {
        throw new KithException(
            "%s has no %s, so nothing was changed. 'kith info' shows what it has."
                .formatted(folder, chosen.missing()));
      }
    }
    out().println(Printable.of(chosen.done() + "."));
  }
}
