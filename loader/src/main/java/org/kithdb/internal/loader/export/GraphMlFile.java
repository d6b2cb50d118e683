package org.kithdb.internal.loader.export;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.agrona.collections.Long2LongHashMap;
import org.kithdb.error.KithException;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.internal.loader.transcode.GraphMlKey;
import org.kithdb.internal.value.JavaValues;
import org.kithdb.loader.Progress;

/** Writes a snapshot as one GraphML file. */
final class GraphMlFile {
  static final String NAME = "graph.graphml";

  /** What XML cannot hold, or reads back as something else. */
  private static final Pattern UNSAFE = Pattern.compile("[\\x00-\\x08\\x0b-\\x1f\\ufffe\\uffff]");

  private interface Visitor {
    void visit(long id) throws XMLStreamException;
  }

  private final GraphReader tx;
  private final XMLStreamWriter out;
  private final Progress progress;
  private final Map<GraphMlKey, String> keys = new LinkedHashMap<>();
  private final Long2LongHashMap numbers = new Long2LongHashMap(-1);

  private GraphMlFile(GraphReader tx, XMLStreamWriter out, Progress progress) {
    this.tx = tx;
    this.out = out;
    this.progress = progress;
  }

  static Path write(GraphReader tx, Path folder, Progress progress) throws IOException {
    Path file = folder.resolve(NAME);
    try (Writer text = Files.newBufferedWriter(file, StandardOpenOption.CREATE_NEW)) {
      new GraphMlFile(
              tx, XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text), progress)
          .writeGraph();
    } catch (XMLStreamException e) {
      throw new IOException(e.getMessage(), e);
    }
    return file;
  }

  private void writeGraph() throws XMLStreamException {
    List<StoredTable> nodes = tx.schema().tables().stream().map(StoredTable.class::cast).toList();
    List<StoredTable> edges =
        Stream.<StoredTable>concat(
                tx.schema().ownRelations().stream(), Stream.ofNullable(tx.schema().sharedEdges()))
            .toList();
    forEach(nodes, node -> data(node, "node").keySet().forEach(this::declare));
    forEach(edges, edge -> data(edge, "edge").keySet().forEach(this::declare));
    out.writeStartDocument("UTF-8", "1.0");
    start("graphml");
    out.writeDefaultNamespace(GraphMlKey.NAMESPACE);
    out.writeNamespace("kith", GraphMlKey.KITH_NAMESPACE);
    for (Map.Entry<GraphMlKey, String> key : keys.entrySet()) {
      writeKey(key.getKey(), key.getValue());
    }
    start("graph", "edgedefault", "directed", "parse.nodeids", "canonical");
    forEach(
        nodes,
        node -> {
          numbers.put(node, numbers.size());
          start("node", "id", idOf(node));
          finish(data(node, "node"));
        });
    forEach(
        edges,
        edge -> {
          start("edge", "source", idOf(tx.source(edge)), "target", idOf(tx.target(edge)));
          finish(data(edge, "edge"));
        });
    out.writeCharacters("\n");
    out.writeEndDocument();
    out.flush();
  }

  private void declare(GraphMlKey key) {
    if (key.name().chars().anyMatch(c -> c < ' ' || c >= 0xfffe)) {
      throw new KithException(
          "GraphML cannot hold the name %s. Rename that property, or export as jsonl."
              .formatted(Line.quote(key.name())));
    }
    keys.putIfAbsent(key, "d" + keys.size());
  }

  private void writeKey(GraphMlKey key, String id) throws XMLStreamException {
    String standard =
        switch (key.type()) {
          case GraphMlKey.JSON -> "string";
          case GraphMlKey.INT -> "int";
          default -> key.type();
        };
    start("key", "id", id, "for", key.domain(), "attr.name", key.name(), "attr.type", standard);
    if (!standard.equals(key.type())) {
      out.writeAttribute("kith", GraphMlKey.KITH_NAMESPACE, "spelling", key.type());
    }
    out.writeEndElement();
  }

  private Map<GraphMlKey, String> data(long id, String domain) {
    Map<GraphMlKey, String> data = new LinkedHashMap<>();
    String reserved = domain.equals("edge") ? GraphMlKey.TYPE : GraphMlKey.LABELS;
    put(data, reserved, domain, domain.equals("edge") ? tx.type(id) : labels(id));
    tx.properties(id)
        .forEach(
            (name, value) -> {
              if (name.equals(reserved)) {
                throw new KithException(
                    "GraphML keeps labels and types under %s. Rename that property, or export as jsonl."
                        .formatted(name));
              }
              put(data, name, domain, JavaValues.toStored(value));
            });
    return data;
  }

  private Object labels(long node) {
    List<String> labels = tx.labels(node);
    return labels.stream().anyMatch(label -> label.contains(":"))
        ? labels
        : String.join("::", labels);
  }

  private static void put(Map<GraphMlKey, String> data, String name, String domain, Object value) {
    String type =
        switch (value) {
          case Boolean _ -> "boolean";
          case Integer _ -> GraphMlKey.INT;
          case Long _ -> "long";
          case Double _ -> "double";
          case String text when !UNSAFE.matcher(text).find() -> "string";
          default -> GraphMlKey.JSON;
        };
    String text =
        type.equals(GraphMlKey.JSON)
            ? JsonValues.toText(value).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff")
            : value.toString();
    data.put(new GraphMlKey(name, domain, type), text);
  }

  private void start(String element, String... namesAndValues) throws XMLStreamException {
    out.writeCharacters("\n");
    out.writeStartElement(element);
    for (int i = 0; i < namesAndValues.length; i += 2) {
      out.writeAttribute(namesAndValues[i], namesAndValues[i + 1]);
    }
  }

  private void finish(Map<GraphMlKey, String> data) throws XMLStreamException {
    for (Map.Entry<GraphMlKey, String> datum : data.entrySet()) {
      out.writeStartElement("data");
      out.writeAttribute("key", keys.get(datum.getKey()));
      out.writeCharacters(datum.getValue());
      out.writeEndElement();
    }
    out.writeEndElement();
    progress.advance(1);
  }

  private String idOf(long node) {
    return "n" + numbers.get(node);
  }

  private void forEach(List<StoredTable> tables, Visitor visitor) throws XMLStreamException {
    for (StoredTable table : tables) {
      for (int row = 0, limit = tx.rowLimit(table); row < limit; row++) {
        if (tx.exists(table, row)) {
          visitor.visit(tx.idOf(table, row));
        }
      }
    }
  }
}
