package org.kithdb.internal.bench;

import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.snb.interactive.Ic7;
import org.kithdb.internal.snb.interactive.Ins2;
import org.kithdb.internal.snb.interactive.Ins3;
import org.kithdb.internal.snb.interactive.Is5;
import org.kithdb.internal.snb.interactive.Operation;

/**
 * Finds out whether an insert whose answer was lost has been committed. Most are refused if they
 * are sent again. A person may like a message twice, so a like has to be looked up.
 */
final class LostInserts {
  private LostInserts() {}

  static boolean isRefusedAsRepeat(CallException failure) {
    return failure.code() == ErrorCode.CONSTRAINT
        && String.valueOf(failure.getMessage()).contains("already exists");
  }

  static boolean isStoredLike(Target target, Record parameters) {
    return switch (parameters) {
      case Ins2.Parameters p -> isStored(target, p.personId(), p.postId(), p.creationDate());
      case Ins3.Parameters p -> isStored(target, p.personId(), p.commentId(), p.creationDate());
      default -> false;
    };
  }

  /** Updates come in the order of time, so the like would be among its author's newest. */
  private static boolean isStored(Target target, long liker, long message, long date) {
    return target.call(Operation.IS5, new Is5.Parameters(message)).stream()
        .map(author -> new Ic7.Parameters(((Is5.Row) author).personId()))
        .flatMap(author -> target.call(Operation.IC7, author).stream())
        .map(Ic7.Row.class::cast)
        .anyMatch(like -> like.personId() == liker && like.likeCreationDate() == date);
  }
}
