package org.kithdb.internal.server.auth;

import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.server.Role;

/** What a right password grants, for as long as its user stays as it was. */
public final class Login {
  private final CurrentUsers users;

  /** Null on a server with no users. */
  private final @Nullable Account account;

  Login(CurrentUsers users, @Nullable Account account) {
    this.users = users;
    this.account = account;
  }

  @Nullable Account account() {
    return account;
  }

  /** Its user's name, which is empty on a server with no users. */
  public String user() {
    return account == null ? "" : account.name();
  }

  /** What it may do. */
  public Role role() {
    return account == null ? Role.ADMIN : account.role();
  }

  /** Refuses, with {@link ErrorCode#UNAUTHENTICATED}, once it has ended. Cheap for each call. */
  public void requireCurrent() {
    UsersSnapshot snapshot = users.recentSnapshot();
    if (snapshot != null && (account == null || !snapshot.has(account))) {
      throw new CallException(
          ErrorCode.UNAUTHENTICATED,
          "This login has ended, because the server's users have changed. Log in again.");
    }
  }
}
