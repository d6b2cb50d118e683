package org.kithdb.internal.snb.data.rows;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kithdb.BulkLoad;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.graph.GraphLoad;
import org.kithdb.internal.heap.WorkingMemory;
import org.kithdb.internal.loader.bulk.DelimitedFile;
import org.kithdb.internal.loader.bulk.Format;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.bulk.RowBatch;
import org.kithdb.internal.loader.bulk.Workers;
import org.kithdb.loader.Progress;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/**
 * Fills a {@link BulkLoad} from delimited files: UTF-8, a header, a row to a line of at most 64
 * MiB, and no trimming. Blank rows are skipped.
 *
 * <p>Each call reads its files on all cores, in chunks, and returns when they are stored. Rows keep
 * the order of the files. Load nodes before anything that refers to them, except that a node may
 * link to a later one of the same call. A fault in the input is a {@link KithException} that names
 * the file, line and column; after it, close this and then the load.
 */
public final class FileLoad implements AutoCloseable {
  private final BulkLoad load;
  private final Format format;
  private final Progress progress;
  private final Workers workers = new Workers();
  private final List<NodeRows> nodeRows = new ArrayList<>();

  @SuppressWarnings("ThreadLocalUsage") // The threads that use it end with this object.
  private final ThreadLocal<GraphAccess> perThread;

  /** Prepares to read files, counting their bytes on disk as {@code progress}. */
  public FileLoad(BulkLoad load, Format format, Progress progress) {
    this.load = load;
    this.format = format;
    this.progress = progress;
    this.perThread = ThreadLocal.withInitial(() -> new GraphAccess(load.reader(), load.writer()));
  }

  /** The names in a file's header: none if the file is empty. */
  public static List<String> header(Path file, Format format) {
    return new DelimitedFile(file, format)
        .preview(1).stream().flatMap(row -> row.cells().stream()).toList();
  }

  /** Loads a node from each row. One of the fields is the key. */
  public void nodes(List<Path> files, NodeKind kind, List<Field> fields) {
    int known = nodeRows.size();
    WorkingMemory heldLinks = GraphLoad.of(load).workingMemory();
    read(
        files,
        fields,
        batch -> {
          var rows = new NodeRows(kind, fields, batch, load.addRows(kind.table(), batch.size()));
          nodeRows.add(rows);
          return () -> rows.store(batch, perThread.get(), heldLinks);
        });
    int duplicate = load.indexKeys(kind.table());
    if (duplicate != ReadTx.NONE) {
      throw duplicateKey(kind.table(), duplicate);
    }
    for (NodeRows rows : nodeRows.subList(known, nodeRows.size())) {
      workers.submit(() -> rows.storeHeldLinks(perThread.get()));
    }
    workers.awaitAll();
    // After a failure workers may still be using it, so its cleaner frees it.
    heldLinks.close();
  }

  /** Loads an edge from each row. The two ends are among the fields. */
  public void edges(
      List<Path> files, Relation relation, Field.End source, Field.End target, List<Field> fields) {
    if (relation.isSingle() && fields.stream().anyMatch(Field.Value.class::isInstance)) {
      throw new IllegalArgumentException("Cannot read properties of single-valued edges.");
    }
    read(
        files,
        fields,
        batch -> {
          int first = relation.isSingle() ? 0 : load.addRows(relation, batch.size());
          return () -> {
            GraphAccess access = perThread.get();
            int[] sources = find(source, batch, access);
            int[] targets = find(target, batch, access);
            for (int row = 0; row < batch.size(); row++) {
              if (!relation.isSingle()) {
                access.writer().setEnds(relation, first + row, sources[row], targets[row]);
              } else if (!access.writer().link(relation, sources[row], targets[row])) {
                String cause = access.secondLink(relation, sources[row]);
                throw batch.error(row, source.column(), cause, GraphAccess.SECOND_LINK_REMEDY);
              }
            }
            for (int i = 0; i < fields.size(); i++) {
              if (fields.get(i) instanceof Field.Value value) {
                Cells.store(value, batch, i, access.writer(), first);
              }
            }
          };
        });
  }

  /** Gives every node of a kind a list, from rows of a node's key and then one item. */
  public void lists(List<Path> files, Field.End owner, Field.Value item) {
    Map<Integer, List<String>> lists = new HashMap<>();
    read(
        files,
        List.of(owner, item),
        batch -> {
          int[] nodes = find(owner, batch, perThread.get());
          for (int row = 0; row < batch.size(); row++) {
            if (!batch.isEmpty(row, 1)) {
              lists.computeIfAbsent(nodes[row], _ -> new ArrayList<>()).add(batch.text(row, 1));
            }
          }
          return () -> {};
        });
    forEachNode(
        owner.kind(),
        (access, _, node) ->
            access.writer().set(item.property(), node, lists.getOrDefault(node, List.of())));
  }

  /** Checks that every node of a kind has its edge of a single-valued relation. */
  public void requireLinks(NodeKind kind, Relation relation, String remedy) {
    forEachNode(
        kind,
        (access, rows, node) -> {
          if (access.graph().target(relation, node) == ReadTx.NONE) {
            throw rows.keyError(node, "this node has no " + relation.type() + " edge", remedy);
          }
        });
  }

  @Override
  public void close() {
    workers.close();
  }

  private void read(List<Path> files, List<Field> fields, DelimitedFile.Sink sink) {
    List<String> header = fields.stream().map(Field::header).toList();
    for (Path file : files) {
      new DelimitedFile(file, format).read(header, sink, workers, progress);
    }
  }

  private static int[] find(Field.End end, RowBatch batch, GraphAccess access) {
    long[] keys = new long[batch.size()];
    Arrays.setAll(keys, row -> batch.integer(row, end.column()));
    int[] nodes = end.kind().findAll(access.graph(), keys);
    for (int row = 0; row < nodes.length; row++) {
      if (nodes[row] == ReadTx.NONE) {
        throw batch.error(
            row, end.column(), end.kind().missing(keys[row]), NodeKind.MISSING_REMEDY);
      }
    }
    return nodes;
  }

  private interface NodeAction {
    void apply(GraphAccess access, NodeRows rows, int node);
  }

  private void forEachNode(NodeKind kind, NodeAction action) {
    for (NodeRows rows : nodeRows) {
      if (rows.kind().equals(kind)) {
        workers.submit(
            () -> {
              GraphAccess access = perThread.get();
              for (int node = rows.first(); node < rows.end(); node++) {
                action.apply(access, rows, node);
              }
            });
      }
    }
    workers.awaitAll();
  }

  private KithException duplicateKey(NodeTable table, int duplicate) {
    ReadTx graph = load.reader();
    Property key = table.key().orElseThrow();
    long id = graph.getLong(key, duplicate);
    int original = 0;
    while (graph.getLong(key, original) != id) {
      original++;
    }
    Line earlier = rowsOf(table, original).line(original);
    return rowsOf(table, duplicate)
        .keyError(
            duplicate,
            "the %s at %s:%s already has id %s"
                .formatted(table.name(), earlier.file().getFileName(), earlier.number(), id),
            "Remove one of the rows or give it another id");
  }

  private NodeRows rowsOf(NodeTable table, int node) {
    return nodeRows.stream()
        .filter(rows -> rows.kind().table().equals(table) && node < rows.end())
        .findFirst()
        .orElseThrow();
  }
}
