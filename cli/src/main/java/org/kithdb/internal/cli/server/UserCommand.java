package org.kithdb.internal.cli.server;

import java.io.IOException;
import java.util.List;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.output.RowFormat;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.server.Role;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Keeps a database's users. It never opens the database, so it works beside a server. */
@Command(
    name = "user",
    description = "Add, list, change and remove the users of a served database.",
    footer = {"", "Example: kith user add db app --role writer"},
    subcommands = {
      UserCommand.Add.class,
      UserCommand.Listing.class,
      UserCommand.Passwd.class,
      UserCommand.Remove.class
    })
public final class UserCommand {
  private UserCommand() {}

  abstract static class OnUsers extends KithCommand {
    @Mixin private ExistingDatabase existing;

    @Override
    protected final void run() throws IOException {
      run(UsersFile.of(ExistingDatabase.require(existing.folder())));
    }

    abstract void run(UsersFile users) throws IOException;
  }

  @Command(
      name = "add",
      description = "Add a user. The password comes from a prompt or standard input.",
      footer = {"", "Example: kith user add db app --role writer < password.txt"})
  static final class Add extends OnUsers {
    @Parameters(index = "1", paramLabel = "NAME", description = "The user's name.")
    private String name;

    @Option(
        names = "--role",
        required = true,
        paramLabel = "ROLE",
        description = "reader, writer or admin.")
    private Role role;

    @Override
    void run(UsersFile users) throws IOException {
      users.add(name, role, PasswordInput.read(name));
      out().printf("Added %s, with the role %s.%n", name, role);
    }
  }

  @Command(
      name = "list",
      description = "List the users and their roles.",
      footer = {"", "Example: kith user list db"})
  static final class Listing extends OnUsers {
    record Row(String user, String role) {}

    @Override
    void run(UsersFile users) throws IOException {
      List<Row> rows =
          users.roles().entrySet().stream()
              .map(user -> new Row(user.getKey(), user.getValue().toString()))
              .toList();
      RowFormat.TABLE.print(Rows.of(Row.class, rows), out());
    }
  }

  @Command(
      name = "passwd",
      description = "Change a user's password, from a prompt or standard input.",
      footer = {"", "Example: kith user passwd db app"})
  static final class Passwd extends OnUsers {
    @Parameters(index = "1", paramLabel = "NAME", description = "The user's name.")
    private String name;

    @Override
    void run(UsersFile users) throws IOException {
      users.setPassword(name, PasswordInput.read(name));
      out().printf("Changed the password of %s.%n", name);
    }
  }

  @Command(
      name = "remove",
      description = "Remove a user.",
      footer = {"", "Example: kith user remove db app"})
  static final class Remove extends OnUsers {
    @Parameters(index = "1", paramLabel = "NAME", description = "The user's name.")
    private String name;

    @Override
    void run(UsersFile users) {
      users.remove(name);
      out().printf("Removed %s.%n", name);
      if (users.roles().isEmpty()) {
        out()
            .println(
                "No users are left. A running server lets nobody in until you add one or restart it.");
      }
    }
  }
}
