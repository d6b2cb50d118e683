package org.kithdb.procedure;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.kithdb.error.KithException;

/**
 * The procedures in a folder of jars, beside those that the application already has.
 *
 * {@snippet :
 * try (Plugins plugins = Plugins.load(folder, getClass().getClassLoader())) {
 *   plugins.procedures().find("nearby").orElseThrow();
 * }
 * }
 *
 * <p>The jars share one class loader, so a plugin's libraries can lie beside it. It reads private
 * copies: to reload, replace the jars, load them again, and close this object once its procedures
 * have returned. Whatever a plugin's procedure throws reaches the caller as a {@link
 * KithException}. A plugin runs with all the rights of the process.
 */
public final class Plugins implements AutoCloseable {
  private final Path folder;
  private final JarCopies jars;
  private final URLClassLoader loader;
  private final Procedures procedures;

  private Plugins(Path folder, ClassLoader parent) {
    this.folder = folder;
    procedures = Procedures.load(parent);
    jars = JarCopies.of(folder);
    loader = jars.open(parent);
  }

  /**
   * Loads every {@code *.jar} directly in {@code folder}, which may hold none.
   *
   * @param parent sees Kith's classes, and the providers that are not plugins
   * @throws KithException if a jar cannot be used, or two procedures have one name
   */
  public static Plugins load(Path folder, ClassLoader parent) {
    var plugins = new Plugins(folder, parent);
    try {
      plugins.addProviders();
      return plugins;
    } catch (Throwable failure) {
      plugins.close();
      throw failure;
    }
  }

  /** The parent's procedures, then the plugins' in the order of their jars' names. */
  public Procedures procedures() {
    return procedures;
  }

  /** Deletes the private copies. The plugins' procedures must not be called afterwards. */
  @Override
  public void close() {
    try (jars) {
      loader.close();
    } catch (IOException e) {
      throw new KithException(
          "The plugins from %s could not be closed: %s".formatted(folder, e), e);
    }
  }

  private void addProviders() {
    List<ServiceLoader.Provider<ProcedureProvider>> providers;
    try {
      providers =
          ServiceLoader.load(ProcedureProvider.class, loader).stream()
              .filter(provider -> loader.equals(provider.type().getClassLoader()))
              .toList();
    } catch (ServiceConfigurationError | LinkageError e) {
      throw PluginFailure.of("A plugin in %s could not be loaded".formatted(folder), e);
    }
    if (providers.isEmpty() && !jars.isEmpty()) {
      throw new KithException(
          "No jar in %s provides procedures. Name your provider's class in META-INF/services/%s."
              .formatted(folder, ProcedureProvider.class.getName()));
    }
    providers.forEach(this::add);
  }

  private void add(ServiceLoader.Provider<ProcedureProvider> provider) {
    String origin = "%s in %s".formatted(provider.type().getName(), jarOf(provider.type()));
    List<Procedure<?, ?>> provided;
    try {
      provided =
          provider.get().procedures().stream()
              .<Procedure<?, ?>>map(PluginProcedure::guard)
              .toList();
    } catch (Throwable failure) {
      throw PluginFailure.of(origin + " could not be loaded", failure);
    }
    provided.forEach(procedure -> procedures.add(procedure, origin));
  }

  /** Of two versions of a plugin, the class loader would silently take the first. */
  private Path jarOf(Class<?> provider) {
    List<Path> holders = jars.holding(provider.getName().replace('.', '/') + ".class");
    if (holders.size() > 1) {
      throw new KithException(
          "%s and %s both hold %s. Remove one of them."
              .formatted(holders.get(0), holders.get(1), provider.getName()));
    }
    return holders.isEmpty() ? folder : holders.getFirst();
  }
}
