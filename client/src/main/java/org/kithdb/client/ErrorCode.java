package org.kithdb.client;

/** Why a call failed. It changed nothing, unless the code is {@link #OUTCOME_UNKNOWN}. */
public enum ErrorCode {
  /** The request is malformed, or its parameters do not fit the procedure. */
  BAD_REQUEST,
  /** The user or the password is wrong or missing. */
  UNAUTHENTICATED,
  /** The user's role does not allow it. */
  FORBIDDEN,
  /** There is no such procedure or route. */
  NOT_FOUND,
  /** The graph does not allow the change, such as a duplicate key. */
  CONSTRAINT,
  /** The schema lacks a name, or a value has the wrong type for it. */
  SCHEMA,
  /** The procedure gave up, and says why. */
  FAILED,
  /** The request is larger than the server takes. */
  REQUEST_TOO_LARGE,
  /** The result, or the transaction, would pass a limit of size or memory. */
  LIMIT,
  /** It ran or waited past its time limit. */
  TIMEOUT,
  /** Too many logins have failed. Try again later. */
  RATE_LIMITED,
  /** There is too much work in flight. Try again later. */
  OVERLOADED,
  /**
   * The server is out of reach or shutting down, has a failed disk, or is cut off from its cluster.
   */
  UNAVAILABLE,
  /** A write may or may not have been committed. Read the graph to find out. */
  OUTCOME_UNKNOWN,
  /** A bug, which the server has logged. */
  INTERNAL,
  /** Another transaction changed what this open one had read. Run it again from its start. */
  CONFLICT,
  /** A write reached a cluster's member that does not lead. See {@link CallException#leader}. */
  NOT_LEADER
}
