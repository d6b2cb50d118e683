package org.kithdb.internal.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.kithdb.error.KithException;
import org.kithdb.error.UnsupportedFormatException;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.server.Role;

/**
 * The users of a server, in a file that only its owner can read.
 *
 * <pre>
 * kith-users 1
 * NAME ROLE pbkdf2-sha256:ITERATIONS:SALT:HASH
 * </pre>
 *
 * A change replaces the whole file by a rename, under a lock, so a reader needs none.
 */
public final class UsersFile {
  static final int LONGEST_PASSWORD = 128;

  private static final int LONGEST_NAME = 64;
  private static final String HEADER = "kith-users 1";
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_.@-]{1," + LONGEST_NAME + "}");

  private final Path path;
  private final int iterations;

  /** The users in a file. If it is absent, there are none. */
  public UsersFile(Path path) {
    this(path, PasswordHash.ITERATIONS);
  }

  UsersFile(Path path, int iterations) {
    this.path = path;
    this.iterations = iterations;
  }

  /** The users that are kept in a database's folder. */
  public static UsersFile of(Path database) {
    return new UsersFile(database.resolve("users"));
  }

  /** Where they are kept. */
  public Path path() {
    return path;
  }

  /** Each user's role, by name. */
  public SortedMap<String, Role> roles() {
    var roles = new TreeMap<String, Role>();
    read().forEach((name, account) -> roles.put(name, account.role()));
    return roles;
  }

  /** Adds a user whose name is not taken. */
  public void add(String name, Role role, String password) {
    if (!NAME.matcher(name).matches()) {
      throw new KithException(
          "A user's name is 1 to %s letters, digits and _ . @ -".formatted(LONGEST_NAME));
    }
    var account = new Account(name, role, hash(password));
    change(
        accounts -> {
          if (accounts.putIfAbsent(name, account) != null) {
            throw new KithException(
                "There is already a user %s. Choose another name, or remove that user first."
                    .formatted(name));
          }
        });
  }

  /** Gives a user another password. */
  public void setPassword(String name, String password) {
    PasswordHash hash = hash(password);
    change(accounts -> accounts.put(name, new Account(name, find(accounts, name).role(), hash)));
  }

  /** Removes a user. */
  public void remove(String name) {
    change(accounts -> accounts.remove(find(accounts, name).name()));
  }

  /** Puts these users, if there are any, in the place of another file's. */
  public void copyTo(UsersFile target) {
    SortedMap<String, Account> mine = read();
    if (!mine.isEmpty()) {
      target.change(
          accounts -> {
            accounts.clear();
            accounts.putAll(mine);
          });
    }
  }

  /** Each user's line, by name. */
  public SortedMap<String, String> lines() {
    var lines = new TreeMap<String, String>();
    read().forEach((name, account) -> lines.put(name, account.encode()));
    return lines;
  }

  /**
   * Makes the changes that lead from one set of {@link #lines} to another, and keeps all others.
   */
  public void merge(Map<String, String> before, Map<String, String> after) {
    change(
        accounts -> {
          before.keySet().stream()
              .filter(name -> !after.containsKey(name))
              .forEach(name -> accounts.remove(name));
          after.forEach(
              (name, line) -> {
                if (!line.equals(before.get(name))) {
                  accounts.put(name, Account.decode(line));
                }
              });
        });
  }

  SortedMap<String, Account> read() {
    var accounts = new TreeMap<String, Account>();
    List<String> lines;
    try {
      lines = Files.readAllLines(path, UTF_8);
    } catch (NoSuchFileException _) {
      return accounts;
    } catch (IOException e) {
      throw new KithException(
          "%s: cannot read the users (%s). Check the file and its owner.".formatted(path, e), e);
    }
    requireHeader(lines.isEmpty() ? "" : lines.getFirst());
    for (int i = 1; i < lines.size(); i++) {
      try {
        Account account = Account.decode(lines.get(i));
        if (accounts.put(account.name(), account) != null) {
          throw damaged(i + 1, "a name that no earlier line has");
        }
      } catch (IllegalArgumentException _) {
        throw damaged(i + 1, "a name, a role and a password hash");
      }
    }
    return accounts;
  }

  private void requireHeader(String line) {
    if (line.equals(HEADER)) {
      return;
    }
    throw line.matches("kith-users \\d{1,9}")
        ? new UnsupportedFormatException(
            "%s has the format \"%s\", but this release reads \"%s\". Open it with a newer Kith."
                .formatted(path, line, HEADER))
        : damaged(1, "\"" + HEADER + "\"");
  }

  private KithException damaged(int line, String expected) {
    return new KithException(
        "%s:%s: expected %s. Restore the file, or delete it and add the users again."
            .formatted(path, line, expected));
  }

  private PasswordHash hash(String password) {
    if (password.isEmpty() || password.length() > LONGEST_PASSWORD) {
      throw new KithException("A password has 1 to %s characters.".formatted(LONGEST_PASSWORD));
    }
    return PasswordHash.of(password, iterations);
  }

  private static Account find(SortedMap<String, Account> accounts, String name) {
    Account account = accounts.get(name);
    if (account == null) {
      throw new KithException(
          "There is no user \"%s\".%s".formatted(name, Suggestion.of(name, accounts.keySet())));
    }
    return account;
  }

  private void change(Consumer<SortedMap<String, Account>> edit) {
    // A file lock keeps out other processes, but not other threads.
    synchronized (UsersFile.class) {
      try (FileChannel lock = FileChannel.open(sibling(".lock"), CREATE, WRITE);
          FileLock _ = lock.lock()) {
        SortedMap<String, Account> accounts = read();
        edit.accept(accounts);
        var lines = new ArrayList<>(List.of(HEADER));
        accounts.values().forEach(account -> lines.add(account.encode()));
        replaceWith(lines);
      } catch (IOException e) {
        throw new KithException(
            "%s: cannot write the users (%s). Check the permissions and the free space."
                .formatted(path, e),
            e);
      }
    }
  }

  private void replaceWith(List<String> lines) throws IOException {
    boolean posix = path.getFileSystem().supportedFileAttributeViews().contains("posix");
    Path draft = sibling(".tmp");
    Files.deleteIfExists(draft);
    if (posix) {
      Files.createFile(
          draft,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }
    Files.write(draft, lines, UTF_8, CREATE, WRITE, SYNC);
    Files.move(draft, path, ATOMIC_MOVE);
    if (posix) {
      try (FileChannel folder = FileChannel.open(path.toAbsolutePath().resolveSibling(""))) {
        folder.force(true);
      }
    }
  }

  private Path sibling(String suffix) {
    return path.resolveSibling(path.getFileName() + suffix);
  }
}
