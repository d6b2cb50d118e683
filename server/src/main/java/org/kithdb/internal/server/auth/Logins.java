package org.kithdb.internal.server.auth;

import java.net.InetAddress;
import java.net.SocketAddress;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.error.KithException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides who a client is. With no users, whoever can reach the loopback address is an admin. */
public final class Logins {
  private static final Logger LOG = LoggerFactory.getLogger(Logins.class);
  private static final int MOST_WAITING = 64;

  private final CurrentUsers users;
  private final Executor hasher;
  private final LoginRateLimiter rateLimiter;
  private final SessionTokens tokens = new SessionTokens(System::nanoTime);

  /** Follows the users in a file, if there is one. */
  public Logins(@Nullable UsersFile file) {
    this(file, hasher(), new LoginRateLimiter(System::nanoTime));
  }

  Logins(@Nullable UsersFile file, Executor hasher, LoginRateLimiter rateLimiter) {
    this.users = new CurrentUsers(file);
    this.hasher = hasher;
    this.rateLimiter = rateLimiter;
  }

  /** Whether there are no users, and have been none since the server started. */
  public boolean isOpen() {
    return users.snapshot() == null;
  }

  /** Returns an address to listen on, or refuses it. */
  public InetAddress requireFitFor(InetAddress host) {
    if (isOpen() && !host.isLoopbackAddress()) {
      throw new KithException(
          "With no users, a server listens only on loopback. Add one with 'kith user add'.");
    }
    return host;
  }

  /** Checks a password without blocking. The future fails with a {@link CallException}. */
  public CompletableFuture<Login> logIn(String user, String password, SocketAddress from) {
    UsersSnapshot snapshot = users.snapshot();
    if (snapshot == null) {
      return CompletableFuture.completedFuture(new Login(users, null));
    }
    if (user.isEmpty()) {
      return refuse(ErrorCode.UNAUTHENTICATED, "This server needs a user and a password.");
    }
    if (snapshot.isEmpty() || password.length() > UsersFile.LONGEST_PASSWORD) {
      return CompletableFuture.failedFuture(wrongPassword());
    }
    String fingerprint = snapshot.fingerprint(user, password);
    var check = new CompletableFuture<Login>();
    synchronized (rateLimiter) {
      // Even a remembered password is refused, or the answer would tell a right guess from a wrong.
      if (!rateLimiter.allows(from)) {
        return refuse(
            ErrorCode.RATE_LIMITED,
            "Too many logins from this address have failed. Try again in %s seconds."
                .formatted(LoginRateLimiter.INTERVAL.toSeconds()));
      }
      CompletableFuture<Login> known = snapshot.checks.putIfAbsent(fingerprint, check);
      if (known != null) {
        return known;
      }
      rateLimiter.count(from);
    }
    try {
      hasher.execute(
          () -> {
            Account account = snapshot.verify(user, password);
            if (account == null) {
              // Not even the name is logged: it may be a password in the wrong field.
              LOG.warn("A login from {} failed.", from);
              snapshot.checks.remove(fingerprint);
              check.completeExceptionally(wrongPassword());
            } else {
              rateLimiter.forgive(from);
              check.complete(new Login(users, account));
            }
          });
    } catch (RejectedExecutionException _) {
      snapshot.checks.remove(fingerprint);
      check.completeExceptionally(
          new CallException(ErrorCode.OVERLOADED, "Too many logins are waiting. Try again later."));
    }
    return check;
  }

  /** Starts a session for a user who has given its password, and returns the session's token. */
  public String startSession(Login login) {
    Account account = login.account();
    if (account == null) {
      throw new CallException(
          ErrorCode.BAD_REQUEST,
          "This server has no users, so it needs no login. Add one with 'kith user add'.");
    }
    return tokens.issue(account);
  }

  /**
   * The login that a token stands for, or a {@link CallException}. A token cannot be guessed, so a
   * bad one is no failed login, and a good one works from an address that is rate-limited.
   */
  public Login resumeSession(String token) {
    UsersSnapshot snapshot = users.snapshot();
    if (snapshot == null) {
      return new Login(users, null);
    }
    Account account = tokens.find(token, snapshot);
    if (account == null) {
      throw new CallException(
          ErrorCode.UNAUTHENTICATED, "This session has ended, or never began. Log in again.");
    }
    return new Login(users, account);
  }

  /** Ends a token, if it has not ended. */
  public void endSession(String token) {
    tokens.revoke(token);
  }

  /** One thread, so that logins leave the other cores to queries. It ends when idle. */
  private static Executor hasher() {
    return new ThreadPoolExecutor(
        0,
        1,
        1,
        TimeUnit.SECONDS,
        new ArrayBlockingQueue<>(MOST_WAITING),
        Thread.ofPlatform().name("kith-login").daemon().factory());
  }

  private static CallException wrongPassword() {
    return new CallException(ErrorCode.UNAUTHENTICATED, "The user or the password is wrong.");
  }

  private static CompletableFuture<Login> refuse(ErrorCode code, String message) {
    return CompletableFuture.failedFuture(new CallException(code, message));
  }
}
