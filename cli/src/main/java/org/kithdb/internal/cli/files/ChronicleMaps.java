package org.kithdb.internal.cli.files;

import java.util.function.ObjIntConsumer;
import net.openhft.chronicle.map.ChronicleMap;
import org.kithdb.internal.loader.importer.OffHeapMap;

/**
 * Holds a large import's ids in Chronicle Map. It lives with the command, whose launcher gives the
 * JVM the options that Chronicle needs. Chronicle takes seconds to start, so nothing of it is
 * loaded before the first map is made.
 */
public final class ChronicleMaps implements OffHeapMap.Provider {
  @Override
  public OffHeapMap create(int keyBytes, long capacity) {
    return new Adapter(keyBytes, capacity);
  }

  private static final class Adapter implements OffHeapMap {
    static {
      System.setProperty("chronicle.analytics.disable", "true");
      System.setProperty("chronicle.announcer.disable", "true");
      // Or Chronicle would fill the JVM's properties from ./system.properties or its parent's.
      System.getProperties()
          .putIfAbsent("system.properties", "org/kithdb/internal/cli/files/chronicle.properties");
    }

    private final ChronicleMap<byte[], Integer> map;

    Adapter(int keyBytes, long capacity) {
      map =
          ChronicleMap.of(byte[].class, Integer.class)
              .constantKeySizeBySample(new byte[keyBytes])
              .entries(capacity)
              // The workers may still be reading when Ctrl-C runs the shutdown hooks.
              .skipCloseOnExitHook(true)
              .create();
    }

    @Override
    public int get(byte[] key, int absent) {
      Integer value = map.get(key);
      return value == null ? absent : value;
    }

    @Override
    public boolean put(byte[] key, int value) {
      return map.put(key, value) == null;
    }

    @Override
    public void forEach(ObjIntConsumer<byte[]> action) {
      map.forEachEntry(entry -> action.accept(entry.key().get(), entry.value().get()));
    }

    @Override
    public void close() {
      map.close();
    }
  }
}
