package org.kithdb.internal.server.auth;

import java.util.Locale;
import org.kithdb.server.Role;

/** A user, and its line in the {@link UsersFile}. */
record Account(String name, Role role, PasswordHash password) {
  static Account decode(String line) {
    String[] fields = line.split(" ", -1);
    if (fields.length != 3) {
      throw new IllegalArgumentException("Not three fields.");
    }
    Role role = Role.valueOf(fields[1].toUpperCase(Locale.ROOT));
    return new Account(fields[0], role, PasswordHash.decode(fields[2]));
  }

  String encode() {
    return name + " " + role + " " + password.encode();
  }
}
