package org.kithdb.internal.cli.bolt;

import io.netty.handler.ssl.NotSslRecordException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.error.KithException;
import org.kithdb.query.QueryException;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.exceptions.ProtocolException;
import org.neo4j.driver.exceptions.ServiceUnavailableException;
import org.neo4j.driver.exceptions.SessionExpiredException;

/** Reads the driver's failures. */
public final class DriverFailures {
  /** Bolt has no field for the place of a mistake, so it comes back as Kith's message has it. */
  private static final Pattern PLACE = Pattern.compile("Line (\\d{1,9}), column (\\d{1,9}): ");

  private DriverFailures() {}

  /** Whether the connection failed, so that the server's answer is not known. */
  public static boolean isDisconnection(Neo4jException failure) {
    return failure instanceof ServiceUnavailableException
        || failure instanceof SessionExpiredException
        || failure instanceof ProtocolException;
  }

  /** What the server answered, with its place in the statement if it has one. */
  public static KithException answer(Neo4jException failure) {
    String message = String.valueOf(failure.getMessage());
    Matcher place = PLACE.matcher(message);
    return place.lookingAt()
        ? new QueryException(
            QueryException.Kind.SYNTAX,
            failure.code(),
            message,
            Integer.parseInt(place.group(1)),
            Integer.parseInt(place.group(2)))
        : new KithException(message, failure);
  }

  /** The innermost failure's first sentence, without the name of a system call. */
  static String rootCause(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof NotSslRecordException) {
      return "it does not use TLS";
    }
    return Objects.requireNonNullElse(root.getMessage(), "the connection was closed")
        .replaceFirst("^\\w+\\(\\.\\.\\) failed[^:]*: ", "")
        .split("\\.(\\s|$)", 2)[0];
  }
}
