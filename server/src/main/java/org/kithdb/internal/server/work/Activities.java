package org.kithdb.internal.server.work;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.internal.cypher.show.TransactionMonitor;

/**
 * The open transactions, and the calls that have been handed to another thread. A read on an event
 * loop is not among them, and so pays nothing: within 10 ms it has ended, or moved to a worker.
 */
final class Activities {
  private static final Pattern ID = Pattern.compile(Activity.ID_PREFIX + "(\\d{1,18})");

  private final Map<Long, Activity> byNumber = new ConcurrentHashMap<>();
  private final AtomicLong numbers = new AtomicLong();

  /** Lists a transaction or a job until {@link #remove}. */
  Activity add(Caller caller) {
    var activity = new Activity(nextNumber(), caller);
    byNumber.put(activity.number, activity);
    return activity;
  }

  /** Lists a call that is a transaction of its own, and has yet to get a thread. */
  Activity add(Call<?> call) {
    var activity = new Activity(nextNumber(), call.caller());
    activity.startQuery(activity.number, call.work().text());
    activity.setBlocked(true);
    byNumber.put(activity.number, activity);
    return activity;
  }

  void remove(Activity activity) {
    byNumber.remove(activity.number);
  }

  /** For a transaction or a query. None is used twice. */
  long nextNumber() {
    return numbers.incrementAndGet();
  }

  /** To a user who is no admin, the transactions of others are not there. */
  TransactionMonitor seenBy(Caller viewer) {
    return new TransactionMonitor() {
      @Override
      public List<Entry> list() {
        return byNumber.values().stream()
            .filter(activity -> viewer.mayManage(activity.caller))
            .sorted(Comparator.comparingLong(activity -> activity.number))
            .map(Activity::describe)
            .toList();
      }

      @Override
      public Termination terminate(String transactionId) {
        Matcher id = ID.matcher(transactionId);
        Activity activity = id.matches() ? byNumber.get(Long.valueOf(id.group(1))) : null;
        if (activity == null || !viewer.mayManage(activity.caller)) {
          return new Termination("", "Transaction not found.");
        }
        return new Termination(
            activity.caller.login().user(),
            activity.terminate()
                ? "Transaction terminated."
                : "Transaction is committing, and cannot be terminated.");
      }
    };
  }
}
