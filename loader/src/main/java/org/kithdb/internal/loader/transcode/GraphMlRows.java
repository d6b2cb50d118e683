package org.kithdb.internal.loader.transcode;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.InputFiles;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.bulk.TextSource;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.query.Row;
import org.kithdb.schema.NodeTable;

/** The nodes or the edges of a GraphML file, as JSON Lines in Neo4j's notation. */
public final class GraphMlRows extends RowStream {
  /** The space of its ids. */
  public static final String GROUP = "graphml";

  private static final int MOST_KEYS = 1_000_000;

  private final boolean ofEdges;
  private final boolean isNamed;
  private final InputStream bytes;
  private final Map<String, GraphMlKey> keys = new HashMap<>();

  /** The keys with no name, under which yEd keeps its drawings. */
  private final Set<String> drawings = new HashSet<>();

  private final Map<String, Object> defaults = new LinkedHashMap<>();
  private final Set<String> ownNames = new HashSet<>();
  private @Nullable XMLStreamReader xml;
  private boolean keepsIds = true;

  private GraphMlRows(Path file, InputStream text, boolean ofEdges, boolean isNamed) {
    super(file);
    this.bytes = bounded(text);
    this.ofEdges = ofEdges;
    this.isNamed = isNamed;
  }

  /** {@code isNamed} says that an argument gives the label or the type. */
  public static TextSource source(boolean ofEdges, boolean isNamed) {
    return (file, progress) ->
        new GraphMlRows(file, InputFiles.text(file, progress), ofEdges, isNamed);
  }

  @Override
  @Nullable Row next() throws IOException {
    try {
      XMLStreamReader in = xml == null ? open() : xml;
      while (in.hasNext()) {
        startRow();
        if (in.next() == XMLStreamConstants.START_ELEMENT) {
          switch (in.getLocalName()) {
            case "key" -> readKey(in);
            // Canonical ids only number the nodes.
            case "graph" ->
                keepsIds = !"canonical".equals(in.getAttributeValue(null, "parse.nodeids"));
            case "hyperedge" ->
                throw line(in)
                    .error("a hyperedge has no place in a property graph", "Make it a node");
            case "node", "edge" -> {
              if (in.getLocalName().equals("edge") == ofEdges) {
                return new Row(line(in).number(), readElement(in));
              }
            }
            default -> {}
          }
        }
      }
      return null;
    } catch (XMLStreamException e) {
      var line =
          new Line(
              file, e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNumber()));
      if (e.getNestedException() instanceof CharacterCodingException) {
        throw line.error(
            "at or after this line, the text is not in the encoding that the file declares",
            "Save it as UTF-8, or name its encoding in <?xml version=\"1.0\" encoding=\"...\"?>");
      }
      if (e.getNestedException() instanceof IOException damage) {
        throw damage;
      }
      String reason =
          String.valueOf(e.getMessage())
              .replaceFirst("(?s).*?Message: ", "")
              .replaceFirst("\\.$", "");
      throw line.error(
          "expected XML with no entities of its own (%s)".formatted(reason), "Correct the file");
    }
  }

  private XMLStreamReader open() throws IOException, XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // With no DTD, these would only count the likes of &amp; over the whole file.
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    XMLStreamReader in = factory.createXMLStreamReader(XmlText.decode(file, bytes));
    xml = in;
    while (!in.isStartElement()) {
      in.next();
    }
    if (!in.getLocalName().equals("graphml")) {
      throw line(in).error("this is XML, but not GraphML", "Export the graph as GraphML");
    }
    return in;
  }

  private void readKey(XMLStreamReader in) throws XMLStreamException {
    String id = required(in, "id");
    if (keys.size() == MOST_KEYS) {
      throw line(in).error("the file has more than %s keys".formatted(MOST_KEYS), "Check the file");
    }
    if (in.getAttributeValue(null, "yfiles.type") != null) {
      drawings.add(id);
    }
    var key = new GraphMlKey(attribute(in, "attr.name", id), attribute(in, "for", "all"), type(in));
    // TinkerPop's ids are its names, so a key of nodes and one of edges may share one.
    if (isOwn(key)) {
      keys.put(id, key);
      ownNames.add(key.name());
    } else {
      keys.putIfAbsent(id, key);
    }
    while (in.nextTag() == XMLStreamConstants.START_ELEMENT) {
      if (in.getLocalName().equals("default") && isOwn(key) && !drawings.contains(id)) {
        readValue(in, key, defaults);
      } else {
        skip(in);
      }
    }
  }

  private static String type(XMLStreamReader key) {
    String spelling = key.getAttributeValue(GraphMlKey.KITH_NAMESPACE, "spelling");
    if (spelling != null) {
      return spelling;
    }
    // APOC writes a list as JSON, under the type of its members.
    return key.getAttributeValue(null, "attr.list") != null
        ? GraphMlKey.JSON
        : attribute(key, "attr.type", "string");
  }

  private String readElement(XMLStreamReader in) throws XMLStreamException {
    Map<String, Object> row = new LinkedHashMap<>();
    if (ofEdges) {
      row.put(":START_ID(" + GROUP + ")", required(in, "source"));
      row.put(":END_ID(" + GROUP + ")", required(in, "target"));
    } else {
      row.put(idName() + ":ID(" + GROUP + "){id-type:string}", required(in, "id"));
    }
    // APOC writes it as an attribute, and again as data.
    String apocName = ofEdges ? "label" : "labels";
    String fromApoc = in.getAttributeValue(null, apocName);
    Map<String, Object> properties = readData(in);
    Object names = properties.remove(ofEdges ? GraphMlKey.TYPE : GraphMlKey.LABELS);
    if (fromApoc != null) {
      properties.remove(apocName);
      names = ofEdges ? fromApoc : fromApoc.replace(":", "::");
    }
    if (ofEdges) {
      row.put(":TYPE", names != null ? names.toString() : isNamed ? "" : "EDGE");
    } else {
      row.put(":LABEL", labels(names));
    }
    row.put(":PROPERTIES", JsonValues.objectText(properties));
    return JsonValues.objectText(row);
  }

  private List<?> labels(@Nullable Object names) {
    List<?> written =
        names instanceof List<?> list ? list : List.of(Objects.toString(names, "").split("::", -1));
    List<?> labels = written.stream().filter(label -> label != null && !label.equals("")).toList();
    if (!labels.isEmpty() || isNamed) {
      return labels;
    }
    // An export says that a node has no label. A node that keeps its id needs one for that key.
    return List.of(names != null && !keepsIds ? NodeTable.UNLABELLED : "Node");
  }

  private Map<String, Object> readData(XMLStreamReader in) throws XMLStreamException {
    Map<String, Object> properties = new LinkedHashMap<>(defaults);
    while (in.nextTag() == XMLStreamConstants.START_ELEMENT) {
      if (in.getLocalName().equals("graph")) {
        throw line(in)
            .error("a graph inside a node has no place in a property graph", "Ungroup its nodes");
      }
      String id = in.getLocalName().equals("data") ? required(in, "key") : null;
      if (id == null || drawings.contains(id)) {
        skip(in);
      } else {
        readValue(in, keys.getOrDefault(id, new GraphMlKey(id, "all", "string")), properties);
      }
    }
    return properties;
  }

  private void readValue(XMLStreamReader in, GraphMlKey key, Map<String, Object> into)
      throws XMLStreamException {
    String text = in.getElementText();
    try {
      Object value = key.parse(text);
      if (value != null) {
        into.put(key.name(), value);
      }
    } catch (IllegalArgumentException | ArithmeticException _) {
      throw line(in)
          .error(
              "%s is declared %s, but holds %s"
                  .formatted(Line.quote(key.name()), key.type(), Line.quote(text)),
              "Correct the value, or its key's attr.type");
    }
  }

  private String idName() {
    String name = "id";
    while (ownNames.contains(name)) {
      name = "_" + name;
    }
    return keepsIds ? name : "";
  }

  private boolean isOwn(GraphMlKey key) {
    return key.domain().equals("all") || key.domain().equals(ofEdges ? "edge" : "node");
  }

  private static void skip(XMLStreamReader in) throws XMLStreamException {
    for (int depth = 1; depth > 0; ) {
      in.next();
      depth += in.isStartElement() ? 1 : in.isEndElement() ? -1 : 0;
    }
  }

  private static String attribute(XMLStreamReader in, String name, String otherwise) {
    return Objects.requireNonNullElse(in.getAttributeValue(null, name), otherwise);
  }

  private String required(XMLStreamReader in, String attribute) {
    String value = in.getAttributeValue(null, attribute);
    if (value == null) {
      throw line(in)
          .error("this <%s> has no %s".formatted(in.getLocalName(), attribute), "Give it one");
    }
    return value;
  }

  private Line line(XMLStreamReader in) {
    return new Line(file, in.getLocation().getLineNumber());
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
