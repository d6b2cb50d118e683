package org.kithdb.internal.engine;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.kithdb.EdgeCursor;
import org.kithdb.OpenWriteTx;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tx.WriteTransaction;

/**
 * An {@link OpenWriteTx}. Every call to the transaction or its cursors holds one lock, so that
 * another thread can roll it back between two calls, and never under one. A proxy, because no
 * method may be left out.
 */
final class GuardedWrite {
  private static final long NOT_ENDED = -1;

  private final Writer writer;
  private final WriteTransaction tx;
  private final ReentrantLock lock = new ReentrantLock();
  private @Nullable Deadline deadline;
  private boolean ended;

  /** The last commit that it saw, once it has been rolled back. */
  private volatile long seen = NOT_ENDED;

  GuardedWrite(Writer writer, WriteTransaction tx) {
    this.writer = writer;
    this.tx = tx;
  }

  OpenWriteTx open(Duration limit) {
    lock.lock();
    try {
      if (!ended) {
        deadline = new Deadline(limit, () -> abort(Version.TIMED_OUT));
      }
    } finally {
      lock.unlock();
    }
    return proxy(OpenWriteTx.class, this::callTransaction);
  }

  /** Stops the transaction, and rolls it back as soon as any call has returned. From any thread. */
  void abort(long reason) {
    tx.stop(reason);
    Thread.startVirtualThread(this::undo);
  }

  /** As {@link #abort}, but returns only when the writer's turn is free. */
  void abortAndWait(long reason) {
    tx.stop(reason);
    undo();
  }

  private @Nullable Object callTransaction(
      Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
    if (method.isDefault()) {
      // Through the proxy, so that the nodes and edges that it returns are guarded too.
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    switch (method.getName()) {
      case "commit" -> writer.awaitDurable(commit());
      case "rollback", "close" -> rollBack();
      case "cancel" -> cancel();
      default -> {
        Object result = guarded(tx, method, arguments);
        return result instanceof EdgeCursor cursor
            ? proxy(EdgeCursor.class, (_, step, values) -> guarded(cursor, step, values))
            : result;
      }
    }
    return null;
  }

  private @Nullable Object guarded(Object target, Method method, @Nullable Object[] arguments)
      throws Throwable {
    lock.lock();
    try {
      if (!ended) {
        writer.moveTurnHere();
      }
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (tx.version < 0) {
        // An owner who is told that it has stopped must be free to begin another.
        undo();
      }
      throw e.getCause();
    } finally {
      lock.unlock();
    }
  }

  private void cancel() {
    if (writer.holdsTurn() && !lock.isHeldByCurrentThread()) {
      abortAndWait(Version.CANCELLED);
    } else {
      abort(Version.CANCELLED);
    }
  }

  private long commit() {
    writer.requireNotLogThread();
    lock.lock();
    try {
      if (!end()) {
        throw Version.refusal(tx.version);
      }
      return writer.commit(tx, null);
    } finally {
      lock.unlock();
    }
  }

  private void rollBack() {
    undo();
    long commit = seen;
    seen = NOT_ENDED;
    if (commit != NOT_ENDED && tx.version == Version.ENDED && !writer.isLogThread()) {
      writer.awaitDurable(commit);
    }
  }

  private void undo() {
    lock.lock();
    try {
      if (end()) {
        seen = writer.rollBack(tx);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Returns whether this call is the one that ends it. */
  private boolean end() {
    boolean first = !ended;
    ended = true;
    if (deadline != null) {
      deadline.close();
    }
    return first;
  }

  @SuppressWarnings("ReferenceEquality") // It is the proxy's own equals.
  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    InvocationHandler withIdentity =
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "equals" -> proxy == arguments[0];
              case "hashCode" -> System.identityHashCode(proxy);
              case "toString" -> type.getSimpleName();
              default -> handler.invoke(proxy, method, arguments);
            };
    return type.cast(
        Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, withIdentity));
  }
}
