package org.kithdb.internal.driver;

import java.util.List;
import org.kithdb.internal.snb.interactive.Ins1;
import org.kithdb.internal.snb.interactive.Ins2;
import org.kithdb.internal.snb.interactive.Ins3;
import org.kithdb.internal.snb.interactive.Ins4;
import org.kithdb.internal.snb.interactive.Ins5;
import org.kithdb.internal.snb.interactive.Ins6;
import org.kithdb.internal.snb.interactive.Ins7;
import org.kithdb.internal.snb.interactive.Ins8;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcUpdate1AddPerson;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcUpdate2AddPostLike;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcUpdate3AddCommentLike;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcUpdate4AddForum;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcUpdate5AddForumMembership;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcUpdate6AddPost;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcUpdate7AddComment;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcUpdate8AddFriendship;

/** The eight updates, from the driver's classes to Kith's records. */
@SuppressWarnings("JavaUtilDate") // The driver's operations hold these.
final class Updates {
  private Updates() {}

  static void addTo(Connection connection) {
    connection.addUpdate(
        LdbcUpdate1AddPerson.class,
        Ins1.PROCEDURE,
        op ->
            new Ins1.Parameters(
                op.getPersonId(),
                op.getPersonFirstName(),
                op.getPersonLastName(),
                op.getGender(),
                op.getBirthday().getTime(),
                op.getCreationDate().getTime(),
                op.getLocationIp(),
                op.getBrowserUsed(),
                op.getCityId(),
                op.getLanguages(),
                op.getEmails(),
                op.getTagIds(),
                organizations(op.getStudyAt()),
                organizations(op.getWorkAt())));
    connection.addUpdate(
        LdbcUpdate2AddPostLike.class,
        Ins2.PROCEDURE,
        op ->
            new Ins2.Parameters(op.getPersonId(), op.getPostId(), op.getCreationDate().getTime()));
    connection.addUpdate(
        LdbcUpdate3AddCommentLike.class,
        Ins3.PROCEDURE,
        op ->
            new Ins3.Parameters(
                op.getPersonId(), op.getCommentId(), op.getCreationDate().getTime()));
    connection.addUpdate(
        LdbcUpdate4AddForum.class,
        Ins4.PROCEDURE,
        op ->
            new Ins4.Parameters(
                op.getForumId(),
                op.getForumTitle(),
                op.getCreationDate().getTime(),
                op.getModeratorPersonId(),
                op.getTagIds()));
    connection.addUpdate(
        LdbcUpdate5AddForumMembership.class,
        Ins5.PROCEDURE,
        op -> new Ins5.Parameters(op.getForumId(), op.getPersonId(), op.getJoinDate().getTime()));
    connection.addUpdate(
        LdbcUpdate6AddPost.class,
        Ins6.PROCEDURE,
        op ->
            new Ins6.Parameters(
                op.getPostId(),
                op.getImageFile(),
                op.getCreationDate().getTime(),
                op.getLocationIp(),
                op.getBrowserUsed(),
                op.getLanguage(),
                op.getContent(),
                op.getLength(),
                op.getAuthorPersonId(),
                op.getForumId(),
                op.getCountryId(),
                op.getTagIds()));
    connection.addUpdate(
        LdbcUpdate7AddComment.class,
        Ins7.PROCEDURE,
        op ->
            new Ins7.Parameters(
                op.getCommentId(),
                op.getCreationDate().getTime(),
                op.getLocationIp(),
                op.getBrowserUsed(),
                op.getContent(),
                op.getLength(),
                op.getAuthorPersonId(),
                op.getCountryId(),
                op.getReplyToPostId(),
                op.getReplyToCommentId(),
                op.getTagIds()));
    connection.addUpdate(
        LdbcUpdate8AddFriendship.class,
        Ins8.PROCEDURE,
        op ->
            new Ins8.Parameters(
                op.getPerson1Id(), op.getPerson2Id(), op.getCreationDate().getTime()));
  }

  private static List<Ins1.Organization> organizations(
      List<LdbcUpdate1AddPerson.Organization> all) {
    return all.stream()
        .map(one -> new Ins1.Organization(one.getOrganizationId(), one.getYear()))
        .toList();
  }
}
