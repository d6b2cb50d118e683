package org.kithdb.internal.engine;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.heap.Spill;
import org.kithdb.internal.index.Rules;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.StoreCopy;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.value.Encoder;

/**
 * The logical copy of a graph into new files, for a backup, a compaction or a migration.
 *
 * <p>Every element, node and edge keeps its id. Only what the snapshot can reach is read, so the
 * copy holds nothing that was deleted. Its pages go to the file as they fill, so its memory does
 * not grow with the data.
 */
final class GraphCopy {
  private static final long NOW = Long.MAX_VALUE;
  private static final int STEPS_BETWEEN_REPORTS = 1024;

  private final Store source;
  private final long version;
  private final byte[] encodedCatalog;
  private final List<Cells> arrays;

  /** The properties whose values are placed afresh, and not copied with their arrays. */
  private final List<StoredProperty> boxed;

  private final BitSet copiedElements = new BitSet();
  private boolean buildsIndexes;
  private long steps;

  /** Notes the latest state, between transactions. A reader must keep it until it is written. */
  static GraphCopy of(Catalog catalog) {
    return new GraphCopy(catalog);
  }

  private GraphCopy(Catalog catalog) {
    source = catalog.store();
    version = source.now();
    var out = new Encoder();
    CatalogCodec.write(out, catalog);
    encodedCatalog = out.toByteArray();
    arrays = source.arrays("");
    List<Element> elements = catalog.everyElement(Element.class, NOW);
    boxed =
        elements.stream()
            .filter(it -> it instanceof StoredProperty property && property.storage.isBoxed())
            .map(StoredProperty.class::cast)
            .toList();
    elements.forEach(element -> copiedElements.set(element.id));
    boxed.forEach(property -> copiedElements.clear(property.id));
  }

  /** For a source whose indexes are declared and empty. */
  GraphCopy buildingIndexes() {
    buildsIndexes = true;
    return this;
  }

  /**
   * Writes and publishes the first checkpoint of {@code target}.
   *
   * @param commit the last commit that the noted state holds
   * @param progress hears the part that is done, from 0 to 1
   */
  void writeTo(Checkpoints target, long commit, DoubleConsumer progress) {
    writeTo(target, commit, progress, new Version(version));
  }

  /** As above, but gives up once {@code reader} is stopped. */
  void writeTo(Checkpoints target, long commit, DoubleConsumer progress, Version reader) {
    try (var store = new Store(source.heap().limit(), true)) {
      var spill = new Spill(store.heap(), target);
      List<Cells> live = arrays.stream().filter(this::isCopied).toList();
      long cells = live.stream().mapToLong(Cells::limit).sum();
      LongConsumer advance =
          cellsDone -> {
            Version.requireLive(reader.version);
            spill.ifDue();
            if (steps++ % STEPS_BETWEEN_REPORTS == 0) {
              progress.accept(Math.min(1, cellsDone / (cells + 1.0)));
            }
          };
      var copy = new StoreCopy(version, commit, store, advance);
      progress.accept(0);
      live.forEach(copy::copy);
      var catalog = new Catalog(store);
      CatalogCodec.read(Encoder.decode(encodedCatalog), catalog);
      for (StoredProperty property : boxed) {
        ((StoredProperty) catalog.element(property.id)).storage.refill(property.storage, copy);
      }
      if (buildsIndexes) {
        Rules.build(catalog, copy::advance);
      }
      catalog.everyElement(Element.class, NOW).stream()
          .filter(GraphCopy::isUnusedName)
          .forEach(Element::end);
      try (var image = new Image(catalog)) {
        image.write(target, commit, target.logPosition());
      }
    }
    progress.accept(1);
  }

  /** The catalog's own arrays have no element's id before their names. */
  private boolean isCopied(Cells cells) {
    int slash = cells.name().indexOf('/');
    return slash < 0 || copiedElements.get(Integer.parseInt(cells.name(), 0, slash, 10));
  }

  private static boolean isUnusedName(Element element) {
    return switch (element) {
      case EdgeType type -> type.count(LATEST) == 0;
      case StoredProperty property -> property.isUnused();
      default -> false;
    };
  }
}
