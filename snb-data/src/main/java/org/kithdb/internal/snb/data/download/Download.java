package org.kithdb.internal.snb.data.download;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.kithdb.error.KithException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.loader.EmptyFolder;
import org.kithdb.loader.Progress;

/**
 * Fills a folder with one of LDBC's data sets. It can be stopped at any time and run again: work in
 * hand is in {@code .download}, and a part of the data set appears only when it is complete.
 */
public final class Download {
  /** Where LDBC publishes its data sets. */
  public static final URI LDBC = URI.create("https://datasets.ldbcouncil.org/");

  private final URI server;
  private final Path folder;
  private final Path work;
  private final Progress progress;

  /**
   * Prepares a download.
   *
   * @param server the HTTP or HTTPS address of {@link #LDBC} or of a mirror with the same paths
   * @param folder absent, empty, or left by an earlier download of the same data set
   */
  public Download(URI server, Path folder, Progress progress) {
    this.server = server.toString().endsWith("/") ? server : URI.create(server + "/");
    this.folder = folder;
    this.progress = progress;
    work = folder.resolve(".download");
  }

  /**
   * Fetches whatever the folder lacks.
   *
   * @param scale one of the workload's {@linkplain Workload#scales scales}
   * @param starting hears each archive's address before work on it starts
   */
  public void run(Workload workload, String scale, Consumer<URI> starting) {
    if (!workload.scales().contains(scale)) {
      throw new IllegalArgumentException(workload + " has no scale " + scale);
    }
    try (FileChannel lock = FileChannel.open(claim(workload, scale), CREATE, WRITE)) {
      if (lock.tryLock() == null) {
        throw new KithException(folder + " is in use by another download. Wait for it to end.");
      }
      for (Archive archive : workload.archives(scale)) {
        if (!archive.parts().stream().map(folder::resolve).allMatch(Files::exists)) {
          URI address = server.resolve(archive.path());
          starting.accept(address);
          install(archive, address);
        }
      }
    } catch (IOException e) {
      throw cannotWrite(e);
    } catch (UncheckedIOException e) {
      throw cannotWrite(Objects.requireNonNull(e.getCause()));
    }
  }

  /** The file whose name says which data set the folder is for. */
  private Path claim(Workload workload, String scale) throws IOException {
    Path mark = work.resolve(workload.name().toLowerCase(Locale.ROOT) + "-sf" + scale);
    if (!Files.exists(mark) && Files.exists(folder) && !EmptyFolder.isAt(folder)) {
      throw new KithException(
          folder + " is neither empty nor a download of this data set. Choose a new folder.");
    }
    Files.createDirectories(work);
    return mark;
  }

  private void install(Archive archive, URI address) throws IOException {
    Path file = work.resolve(archive.name());
    if (!Files.exists(file)) {
      new Transfer(address, file, progress).run("Downloading");
    }
    Path unpacked = work.resolve("unpacked");
    if (Files.exists(unpacked)) {
      PathUtils.deleteDirectory(unpacked);
    }
    Files.createDirectory(unpacked);
    try {
      unpack(archive, address, file, unpacked);
      for (String part : archive.parts()) {
        if (!Files.exists(folder.resolve(part))) {
          Files.move(unpacked.resolve(part), folder.resolve(part));
        }
      }
      Files.delete(file);
    } finally {
      PathUtils.deleteDirectory(unpacked);
    }
  }

  private void unpack(Archive archive, URI address, Path file, Path unpacked) throws IOException {
    progress.start("Unpacking", Math.max(1, Files.size(file)));
    try {
      new Unpacker(archive, file, unpacked, progress).run();
    } catch (IOException unsound) {
      Files.delete(file);
      throw new KithException(
          "%s: the archive was discarded: %s. Try again, or name a mirror with --from."
              .formatted(address, unsound.getMessage()),
          unsound);
    } finally {
      progress.finish();
    }
  }

  private StorageException cannotWrite(IOException cause) {
    return new StorageException(
        "%s: cannot download here (%s). Check the permissions and the free space, and run it again."
            .formatted(folder, cause.getMessage()),
        cause);
  }
}
