package org.kithdb.internal.loader.importer;

import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.importer.Heading.Role;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;

/** Which of a header's columns hold keys, ends, labels and properties. */
final class HeaderLayout {
  static final int NONE = -1;

  final InputPart part;
  final List<String> header;
  final List<Heading> headings;

  private final Map<Role, Integer> firstOfRole = new EnumMap<>(Role.class);
  private final Map<String, Integer> byText = new HashMap<>();
  private final Map<String, Integer> byLooseName = new HashMap<>();
  private final Set<String> names = new HashSet<>();

  /** Found when first needed. Threads that race find the same. */
  private @Nullable EdgeEnds edgeEnds;

  HeaderLayout(InputPart part, List<String> header) {
    this.part = part;
    this.header = header;
    this.headings = part.headings(header);
    Set<String> seen = new HashSet<>();
    for (int column = 0; column < header.size(); column++) {
      Heading heading = headings.get(column);
      Role role = heading.role();
      firstOfRole.putIfAbsent(role, column);
      byText.putIfAbsent(header.get(column), column);
      byLooseName.putIfAbsent(Heading.loose(heading.name()), column);
      names.add(heading.name());
      boolean repeats = role == Role.LABEL || role == Role.IGNORE || heading.text().isBlank();
      if (!repeats && !seen.add(role == Role.PROPERTY ? heading.text() : "\n" + role)) {
        throw error(
            column, "an earlier column has this name or role", "Rename one, or add :IGNORE");
      }
      String problem = heading.problem();
      if (problem != null) {
        throw error(column, problem, "Correct the header");
      }
      if (!fits(role)) {
        throw error(
            column,
            "this column belongs in a file of " + (part.input.holdsEdges() ? "nodes" : "edges"),
            "Exchange --nodes and --edges, or call the column :IGNORE");
      }
    }
  }

  /** Whether there are no columns, as in a file of JSON Lines with no rows. */
  boolean isEmpty() {
    return header.isEmpty();
  }

  IntStream columns(Role role) {
    return IntStream.range(0, headings.size()).filter(i -> headings.get(i).role() == role);
  }

  /** The columns with no role, but for the unnamed one in which a data frame numbers its rows. */
  IntStream plainColumns() {
    return columns(Role.PROPERTY).filter(i -> i > 0 || !headings.getFirst().name().isEmpty());
  }

  int column(Role role) {
    return firstOfRole.getOrDefault(role, NONE);
  }

  /** The id space of the column with a role. */
  String group(Role role) {
    return column(role) == NONE ? "" : headings.get(column(role)).group();
  }

  /** The columns that are stored as properties, with any key. */
  int[] values() {
    return IntStream.range(0, headings.size()).filter(this::isValue).toArray();
  }

  boolean isValue(int column) {
    return isStored(headings.get(column)) && !(part.input.holdsEdges() && ends().contains(column));
  }

  /** Whether a column has exactly this name, before any colon. */
  boolean hasName(String name) {
    return names.contains(name);
  }

  /** The column by which edges refer to a table's nodes, or {@link #NONE}. */
  int id(String label, Optional<NodeTable> known) {
    int marked = column(Role.ID);
    if (marked != NONE) {
      return marked;
    }
    String chosen = chosenKey(label);
    if (chosen != null) {
      return require(chosen, "--key");
    }
    if (part.identity != null) {
      return require(part.identity, "--key");
    }
    int key = key(label, known);
    // A label that Cypher made has no key, but a merge must tell its nodes apart.
    return key == NONE && part.settings.merges() && !isEmpty() ? usualKey() : key;
  }

  /** The column of a table's primary key, or {@link #NONE} if it has none. */
  int key(String label, Optional<NodeTable> known) {
    Optional<String> declared = known.flatMap(NodeTable::key).map(Property::name);
    if (isEmpty() || (known.isPresent() && declared.isEmpty())) {
      return NONE;
    }
    String chosen = chosenKey(label);
    if (chosen != null) {
      return require(chosen, "--key");
    }
    int marked = column(Role.ID);
    if (declared.isPresent()) {
      int named = find(part.input.columns().getOrDefault(declared.get(), declared.get()));
      if (named == NONE && marked == NONE) {
        throw part.headerLine.error(
            "no column holds the key of %s, %s".formatted(label, Line.quote(declared.get())),
            "Name one with --key %s=COLUMN".formatted(label));
      }
      return named != NONE ? named : marked;
    }
    if (marked != NONE) {
      return isStored(headings.get(marked)) ? marked : NONE;
    }
    return usualKey();
  }

  /** The members of a JSON object have no order that anyone keeps. */
  private int usualKey() {
    return part.isJson() && findLeading("id") != NONE ? findLeading("id") : plainColumn(0);
  }

  /** The columns of an edge's source and target. */
  List<Integer> ends() {
    return edgeEnds().columns();
  }

  EdgeEnds edgeEnds() {
    EdgeEnds found = edgeEnds;
    if (found == null) {
      found = findEnds();
      edgeEnds = found;
    }
    return found;
  }

  /** Whether the header is surely one, since it marks a column or an option names one. */
  boolean isVouchedFor() {
    String name = part.input.name();
    return part.settings.columnsOf(part.input) != null
        || !headings.stream().allMatch(Heading::isPlain)
        || (part.input.holdsEdges()
            ? edgeEnds().areNamed()
            : name != null && chosenKey(name) != null);
  }

  /** A column as the summary names it. */
  String describe(int column) {
    return "column "
        + (part.hasHeader() && !header.get(column).isBlank()
            ? Line.quote(header.get(column))
            : column + 1);
  }

  private EdgeEnds findEnds() {
    List<String> chosen =
        part.input.name() == null || part.input.isLink()
            ? null
            : part.settings.ends().get(part.input.name());
    int source = end(chosen == null ? part.input.start().column() : chosen.get(0), Role.START_ID);
    int target = end(chosen == null ? part.input.end().column() : chosen.get(1), Role.END_ID);
    if (source != NONE && target != NONE) {
      return EdgeEnds.named(List.of(source, target));
    }
    if (source != NONE || target != NONE) {
      throw part.headerLine.error(
          "only one end of the edges is named", "Name both, as --ends TYPE=FROM,TO does");
    }
    return EdgeEnds.in(this, List.of(plainColumn(0), plainColumn(1)));
  }

  /** The column of a name, as it is written or else loosely, or {@link #NONE}. */
  int find(String name) {
    Integer exact = byText.get(name);
    return exact != null ? exact : byLooseName.getOrDefault(Heading.loose(name), NONE);
  }

  int require(String name, String namedBy) {
    int column = find(name);
    if (column == NONE) {
      throw part.headerLine.error(
          "no column is named " + Line.quote(name),
          "Give %s one of %s"
              .formatted(
                  namedBy, header.stream().limit(30).map(Line::quote).collect(joining(", "))));
    }
    return column;
  }

  KithException error(int column, String cause, String remedy) {
    return part.headerLine.error(column, header.get(column), cause, remedy);
  }

  private int findLeading(String name) {
    int column = find(name);
    return column < part.leadingColumns ? column : NONE;
  }

  private @Nullable String chosenKey(String label) {
    return part.settings.keys().getOrDefault(label, part.input.start().column());
  }

  private int end(@Nullable String chosen, Role role) {
    return chosen == null ? column(role) : require(chosen, "--ends");
  }

  private int plainColumn(int index) {
    return plainColumns()
        .skip(index)
        .findFirst()
        .orElseThrow(
            () ->
                part.headerLine.error(
                    "the header has too few columns for "
                        + (part.input.holdsEdges() ? "the two ends of an edge" : "a key"),
                    "Check the header, or name what separates its columns with --delimiter"));
  }

  private static boolean isStored(Heading heading) {
    return !heading.name().isEmpty()
        && (heading.role() == Role.PROPERTY || heading.role() == Role.ID);
  }

  private boolean fits(Role role) {
    return switch (role) {
      case PROPERTY, PROPERTIES, IGNORE -> true;
      case ID, LABEL -> !part.input.holdsEdges();
      case START_ID, END_ID, TYPE, START_LABEL, END_LABEL -> part.input.holdsEdges();
    };
  }
}
