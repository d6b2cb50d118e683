package org.kithdb.internal.engine;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.DeclarationCodec;
import org.kithdb.internal.catalog.Declared;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.derived.Derivations;
import org.kithdb.internal.value.Encoder;
import org.kithdb.schema.Column;

/**
 * A catalog's latest state as bytes, for a checkpoint. Each element has its id, since that names
 * its arrays in the store.
 *
 * <pre>
 * graph's id | next ids | [table] | [edge type] | [property or label] | [index or derived data]
 * </pre>
 */
final class CatalogCodec {
  private static final int NODES = 0;
  private static final int RELATION = 1;
  private static final int SHARED_EDGES = 2;

  private static final int PLAIN = 0;
  private static final int KEY = 1;
  private static final int LABEL = 2;

  private static final int NO_COLUMN = -1;
  private static final long NOW = Long.MAX_VALUE;

  private CatalogCodec() {}

  static void write(Encoder out, Catalog catalog) {
    UUID graph = catalog.graphId();
    out.putLong(graph.getMostSignificantBits()).putLong(graph.getLeastSignificantBits());
    out.putInt(catalog.nextTableId()).putInt(catalog.nextElementId());
    List<Element> all = catalog.everyElement(Element.class, NOW);
    writeEach(out, all, StoredTable.class::isInstance, it -> writeTable(out, (StoredTable) it));
    writeEach(out, all, EdgeType.class::isInstance, it -> out.putString(it.nameAt(NOW)));
    writeEach(
        out,
        all,
        it -> it instanceof StoredProperty property && !property.isDerived(),
        it -> writeProperty(out, (StoredProperty) it));
    writeEach(
        out,
        all,
        Declared.class::isInstance,
        it -> DeclarationCodec.write(out, ((Declared) it).declaration()));
  }

  /** Fills an empty catalog, whose store has been restored. */
  static void read(ByteBuffer in, Catalog catalog) {
    catalog.setGraphId(new UUID(in.getLong(), in.getLong()));
    int nextTableId = in.getInt();
    int nextElementId = in.getInt();
    var schema = new SchemaView(catalog, () -> NOW);
    readEach(in, catalog, () -> readTable(in, catalog));
    readEach(in, catalog, () -> EdgeType.create(catalog, Encoder.getString(in)));
    readEach(in, catalog, () -> readProperty(in, catalog));
    readEach(in, catalog, () -> Derivations.create(catalog, schema, DeclarationCodec.read(in)));
    catalog.resumeAt(nextTableId, nextElementId);
    catalog.commit();
  }

  private static void writeEach(
      Encoder out, List<Element> all, Predicate<Element> wanted, Consumer<Element> writer) {
    List<Element> chosen = all.stream().filter(wanted).toList();
    out.putInt(chosen.size());
    for (Element element : chosen) {
      out.putInt(element.id);
      writer.accept(element);
    }
  }

  private static void readEach(ByteBuffer in, Catalog catalog, Runnable reader) {
    for (int count = in.getInt(); count > 0; count--) {
      int id = in.getInt();
      catalog.resumeAt(id, id);
      reader.run();
      catalog.commit();
    }
  }

  private static void writeTable(Encoder out, StoredTable table) {
    switch (table) {
      case StoredNodes nodes -> out.putByte(NODES).putString(nodes.nameAt(NOW));
      case StoredRelation relation -> {
        out.putByte(RELATION).putInt(relation.source().id).putString(relation.nameAt(NOW));
        DeclarationCodec.putShape(out.putInt(relation.target().id), relation.shape());
      }
      case SharedEdges _ -> out.putByte(SHARED_EDGES);
    }
  }

  private static StoredTable readTable(ByteBuffer in, Catalog catalog) {
    int kind = in.get();
    return switch (kind) {
      case NODES -> new StoredNodes(catalog, Encoder.getString(in));
      case RELATION ->
          StoredRelation.create(
              catalog,
              (StoredNodes) catalog.element(in.getInt()),
              Encoder.getString(in),
              (StoredNodes) catalog.element(in.getInt()),
              DeclarationCodec.shape(in));
      case SHARED_EDGES -> SharedEdges.create(catalog);
      default -> throw new IllegalStateException("No table is of the kind " + kind);
    };
  }

  private static void writeProperty(Encoder out, StoredProperty property) {
    out.putInt(property.table().id);
    out.putByte(
        switch (property.role) {
          case PLAIN, DERIVED -> PLAIN;
          case KEY -> KEY;
          case LABEL -> LABEL;
        });
    DeclarationCodec.putColumn(out, property.declaration(NOW));
    Packing packing = property.storage.packing();
    out.putByte(packing == null ? NO_COLUMN : packing.code());
  }

  private static void readProperty(ByteBuffer in, Catalog catalog) {
    var table = (StoredTable) catalog.element(in.getInt());
    int role = in.get();
    Column column = DeclarationCodec.column(in);
    StoredProperty property =
        switch (role) {
          case PLAIN -> table.addProperty(column, StoredProperty.Role.PLAIN);
          case KEY ->
              ((StoredNodes) table)
                  .addKey(table.addProperty(column, StoredProperty.Role.KEY))
                  .property;
          case LABEL -> ((StoredNodes) table).addLabel(column.name(), !column.inferred()).marks();
          default -> throw new IllegalStateException("No property has the role " + role);
        };
    int packing = in.get();
    if (packing != NO_COLUMN && property.storage.packing() == null) {
      property.storage.openColumn(Packing.ofCode(packing));
    }
  }
}
