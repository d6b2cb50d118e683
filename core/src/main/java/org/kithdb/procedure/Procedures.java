package org.kithdb.procedure;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.kithdb.error.KithException;

/** The procedures that a class loader provides, by name. */
public final class Procedures {
  private final Map<String, Procedure<?, ?>> byName = new LinkedHashMap<>();
  private final Map<String, String> origins = new HashMap<>();

  private Procedures() {}

  /** Asks every {@link ProcedureProvider} that {@code loader} can see. */
  public static Procedures load(ClassLoader loader) {
    var found = new Procedures();
    for (ProcedureProvider provider : ServiceLoader.load(ProcedureProvider.class, loader)) {
      for (Procedure<?, ?> procedure : provider.procedures()) {
        found.add(procedure, provider.getClass().getName());
      }
    }
    return found;
  }

  /** All of them, in their providers' order. */
  public List<Procedure<?, ?>> all() {
    return List.copyOf(byName.values());
  }

  /** The one with this name, if any. */
  public Optional<Procedure<?, ?>> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  void add(Procedure<?, ?> procedure, String origin) {
    String earlier = origins.putIfAbsent(procedure.name(), origin);
    if (earlier != null) {
      throw new KithException(
          "%s provides a second procedure named %s; the first is from %s. Rename one of them."
              .formatted(origin, procedure.name(), earlier));
    }
    byName.put(procedure.name(), procedure);
  }
}
