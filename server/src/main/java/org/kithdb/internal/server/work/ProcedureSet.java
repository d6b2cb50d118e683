package org.kithdb.internal.server.work;

import java.lang.ref.Cleaner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.cypher.Cypher;
import org.kithdb.error.KithException;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.binding.Signature;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.server.spi.ServerConfig;
import org.kithdb.procedure.Plugins;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.Procedures;

/** The procedures that are served: the class path's, the plugins' and the application's own. */
public final class ProcedureSet implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();

  private final Database database;
  private final ServerConfig config;
  private final List<Cleaner.Cleanable> loaders = new ArrayList<>();
  private volatile Map<String, ServedProcedure<?, ?>> byName = Map.of();
  private volatile ServedCypher cypher = new ServedCypher(Cypher::standard, new Object());

  /** Loads them. */
  public ProcedureSet(Database database, ServerConfig config) {
    this.database = database;
    this.config = config;
    reload();
  }

  /**
   * Reads the plugins again, which blocks. Calls in flight finish on the old code. If it throws,
   * nothing has changed.
   */
  public synchronized void reload() {
    ClassLoader parent = ProcedureSet.class.getClassLoader();
    Object origin = new Object();
    List<Procedure<?, ?>> all = new ArrayList<>(config.procedures());
    Path pluginFolder = config.plugins();
    if (pluginFolder == null) {
      all.addAll(Procedures.load(parent).all());
    } else {
      Plugins plugins = Plugins.load(pluginFolder, parent);
      loaders.add(CLEANER.register(origin, plugins::close));
      all.addAll(plugins.procedures().all());
    }
    Map<String, ServedProcedure<?, ?>> loaded = new LinkedHashMap<>();
    for (Procedure<?, ?> procedure : all) {
      if (loaded.put(procedure.name(), new ServedProcedure<>(database, procedure, origin))
          != null) {
        throw new KithException(
            "Two procedures are named %s. Rename one.".formatted(procedure.name()));
      }
    }
    byName = loaded;
    cypher =
        new ServedCypher(
            () -> Cypher.of(all).withImports(config.imports(), config.importHosts()), origin);
  }

  /** Cypher that can call these procedures. */
  public ServedCypher cypher() {
    return cypher;
  }

  /** The names of all procedures, whether or not the schema has what they need. */
  public Set<String> names() {
    return byName.keySet();
  }

  /** Those that can run on this database's schema. */
  public List<Signature> signatures() {
    return byName.values().stream()
        .filter(ServedProcedure::fitsSchema)
        .map(ServedProcedure::signature)
        .toList();
  }

  /** The work of a call, whose parameters are plain values. Throws if they do not fit. */
  public Work<Rows> work(String name, Map<String, ? extends @Nullable Object> parameters) {
    Map<String, ServedProcedure<?, ?>> known = byName;
    ServedProcedure<?, ?> procedure = known.get(name);
    if (procedure == null) {
      throw new CallException(
          ErrorCode.NOT_FOUND,
          "There is no procedure \"%.200s\".%s"
              .formatted(name, Suggestion.of(name, known.keySet())));
    }
    return procedure.work(parameters);
  }

  @Override
  public synchronized void close() {
    loaders.forEach(Cleaner.Cleanable::clean);
  }
}
