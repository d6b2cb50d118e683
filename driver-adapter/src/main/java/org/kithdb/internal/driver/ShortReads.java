package org.kithdb.internal.driver;

import org.kithdb.internal.snb.interactive.Is1;
import org.kithdb.internal.snb.interactive.Is2;
import org.kithdb.internal.snb.interactive.Is3;
import org.kithdb.internal.snb.interactive.Is4;
import org.kithdb.internal.snb.interactive.Is5;
import org.kithdb.internal.snb.interactive.Is6;
import org.kithdb.internal.snb.interactive.Is7;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery1PersonProfile;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery1PersonProfileResult;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery2PersonPosts;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery2PersonPostsResult;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery3PersonFriends;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery3PersonFriendsResult;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery4MessageContent;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery4MessageContentResult;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery5MessageCreator;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery5MessageCreatorResult;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery6MessageForum;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery6MessageForumResult;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery7MessageReplies;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcShortQuery7MessageRepliesResult;

/** IS1 to IS7, between the driver's classes and Kith's records. */
final class ShortReads {
  private ShortReads() {}

  static void addTo(Connection connection) {
    connection.addSingleRow(
        LdbcShortQuery1PersonProfile.class,
        Is1.PROCEDURE,
        op -> new Is1.Parameters(op.getPersonIdSQ1()),
        row ->
            new LdbcShortQuery1PersonProfileResult(
                row.firstName(),
                row.lastName(),
                row.birthday(),
                row.locationIp(),
                row.browserUsed(),
                row.cityId(),
                row.gender(),
                row.creationDate()));
    connection.addRows(
        LdbcShortQuery2PersonPosts.class,
        Is2.PROCEDURE,
        op -> new Is2.Parameters(op.getPersonIdSQ2()),
        row ->
            new LdbcShortQuery2PersonPostsResult(
                row.messageId(),
                row.messageContent(),
                row.messageCreationDate(),
                row.originalPostId(),
                row.originalPostAuthorId(),
                row.originalPostAuthorFirstName(),
                row.originalPostAuthorLastName()));
    connection.addRows(
        LdbcShortQuery3PersonFriends.class,
        Is3.PROCEDURE,
        op -> new Is3.Parameters(op.getPersonIdSQ3()),
        row ->
            new LdbcShortQuery3PersonFriendsResult(
                row.personId(), row.firstName(), row.lastName(), row.friendshipCreationDate()));
    connection.addSingleRow(
        LdbcShortQuery4MessageContent.class,
        Is4.PROCEDURE,
        op -> new Is4.Parameters(op.getMessageIdContent()),
        row ->
            new LdbcShortQuery4MessageContentResult(
                row.messageContent(), row.messageCreationDate()));
    connection.addSingleRow(
        LdbcShortQuery5MessageCreator.class,
        Is5.PROCEDURE,
        op -> new Is5.Parameters(op.getMessageIdCreator()),
        row ->
            new LdbcShortQuery5MessageCreatorResult(
                row.personId(), row.firstName(), row.lastName()));
    connection.addSingleRow(
        LdbcShortQuery6MessageForum.class,
        Is6.PROCEDURE,
        op -> new Is6.Parameters(op.getMessageForumId()),
        row ->
            new LdbcShortQuery6MessageForumResult(
                row.forumId(),
                row.forumTitle(),
                row.moderatorId(),
                row.moderatorFirstName(),
                row.moderatorLastName()));
    connection.addRows(
        LdbcShortQuery7MessageReplies.class,
        Is7.PROCEDURE,
        op -> new Is7.Parameters(op.getMessageRepliesId()),
        row ->
            new LdbcShortQuery7MessageRepliesResult(
                row.commentId(),
                row.commentContent(),
                row.commentCreationDate(),
                row.replyAuthorId(),
                row.replyAuthorFirstName(),
                row.replyAuthorLastName(),
                row.isReplyAuthorKnowsOriginalMessageAuthor()));
  }
}
