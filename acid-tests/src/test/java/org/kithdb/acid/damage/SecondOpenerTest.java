package org.kithdb.acid.damage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.acid.crash.ChildJvm;
import org.kithdb.acid.fault.Script;
import org.kithdb.error.DatabaseInUseException;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SecondOpenerTest {
  /** Prints what came of opening a database. */
  static final class Opener {
    private Opener() {}

    static void main(String[] arguments) {
      try (Database database = Database.open(Path.of(arguments[0]))) {
        System.out.print("Opened at commit " + database.read(ReadTx::commitNumber));
      } catch (DatabaseInUseException e) {
        System.out.print(e.getMessage());
      }
    }
  }

  @Test
  void secondOpenerIsToldTheOwnerAndDoesNotDisturbIt(@TempDir Path parent) throws Exception {
    Path folder = parent.resolve("db");
    String owner = Long.toString(ProcessHandle.current().pid());
    try (Database database = Database.open(folder)) {
      Script.advance(database, 2);
      for (Path path : List.of(folder, Files.createSymbolicLink(parent.resolve("link"), folder))) {
        assertThatThrownBy(() -> Database.open(path))
            .isInstanceOf(DatabaseInUseException.class)
            .hasMessageContaining(path + " is in use by this process (" + owner + ")");
      }
      // Last, to show that the refusals in this process have not released its lock.
      assertThat(openInAnotherProcess(folder))
          .contains(folder + " is in use by process " + owner + ".");
      Script.advance(database, 4);
    }

    assertThat(openInAnotherProcess(folder)).isEqualTo("Opened at commit 4");
    try (Database reopened = Database.open(folder)) {
      Script.assertPrefix(reopened, 4, 4);
    }
  }

  private static String openInAnotherProcess(Path folder) throws Exception {
    Process child = ChildJvm.start(Opener.class, folder);
    try (BufferedReader output = child.inputReader()) {
      String line = output.readLine();
      assertThat(child.waitFor()).isZero();
      return line;
    } finally {
      child.destroyForcibly();
    }
  }
}
