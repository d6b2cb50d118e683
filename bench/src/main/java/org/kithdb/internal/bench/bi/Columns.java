package org.kithdb.internal.bench.bi;

import java.util.List;

/** What LDBC's {@code results.csv} calls each read's columns. */
final class Columns {
  private static final List<String> BY_QUERY =
      """
      year isComment lengthCategory messageCount averageMessageLength sumMessageLength \
      percentageOfMessages
      tag.name countWindow1 countWindow2 diff
      forum.id forum.title forum.creationDate person.id messageCount
      person.id person.firstName person.lastName person.creationDate messageCount
      person.id replyCount likeCount messageCount score
      person1.id authorityScore
      relatedTag.name count
      person.id score friendsScore
      person.id person.firstName person.lastName threadCount messageCount
      expertCandidatePerson.id tag.name messageCount
      count
      messageCount personCount
      zombie.id zombieLikeCount totalLikeCount zombieScore
      person1.id person2.id city1.name score
      weight
      person.id messageCountA messageCountB
      person1.id messageCount
      person1.id person2.id mutualFriendCount
      person1.id person2.id totalWeight
      person1.id totalWeight
      """
          .lines()
          .toList();

  private Columns() {}

  static List<String> of(int query) {
    return List.of(BY_QUERY.get(query - 1).split(" ", -1));
  }
}
