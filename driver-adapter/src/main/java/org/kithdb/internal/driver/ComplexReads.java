package org.kithdb.internal.driver;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.internal.snb.interactive.Ic1;
import org.kithdb.internal.snb.interactive.Ic10;
import org.kithdb.internal.snb.interactive.Ic11;
import org.kithdb.internal.snb.interactive.Ic12;
import org.kithdb.internal.snb.interactive.Ic13;
import org.kithdb.internal.snb.interactive.Ic14;
import org.kithdb.internal.snb.interactive.Ic2;
import org.kithdb.internal.snb.interactive.Ic3;
import org.kithdb.internal.snb.interactive.Ic4;
import org.kithdb.internal.snb.interactive.Ic5;
import org.kithdb.internal.snb.interactive.Ic6;
import org.kithdb.internal.snb.interactive.Ic7;
import org.kithdb.internal.snb.interactive.Ic8;
import org.kithdb.internal.snb.interactive.Ic9;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery1;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery10;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery10Result;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery11;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery11Result;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery12;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery12Result;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery13;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery13Result;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery14;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery14Result;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery1Result;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery2;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery2Result;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery3;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery3Result;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery4;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery4Result;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery5;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery5Result;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery6;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery6Result;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery7;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery7Result;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery8;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery8Result;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery9;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcQuery9Result;

/** IC1 to IC14, between the driver's classes and Kith's records. */
@SuppressWarnings("JavaUtilDate") // The driver's operations hold these.
final class ComplexReads {
  private ComplexReads() {}

  static void addTo(Connection connection) {
    connection.addRows(
        LdbcQuery1.class,
        Ic1.PROCEDURE,
        op -> new Ic1.Parameters(op.getPersonIdQ1(), op.getFirstName()),
        row ->
            new LdbcQuery1Result(
                row.friendId(),
                row.friendLastName(),
                row.distanceFromPerson(),
                row.friendBirthday(),
                row.friendCreationDate(),
                row.friendGender(),
                row.friendBrowserUsed(),
                row.friendLocationIp(),
                row.friendEmails(),
                row.friendLanguages(),
                row.friendCityName(),
                organizations(row.friendUniversities()),
                organizations(row.friendCompanies())));
    connection.addRows(
        LdbcQuery2.class,
        Ic2.PROCEDURE,
        op -> new Ic2.Parameters(op.getPersonIdQ2(), op.getMaxDate().getTime()),
        row ->
            new LdbcQuery2Result(
                row.personId(),
                row.personFirstName(),
                row.personLastName(),
                row.messageId(),
                row.messageContent(),
                row.messageCreationDate()));
    connection.addRows(
        LdbcQuery3.class,
        Ic3.PROCEDURE,
        op ->
            new Ic3.Parameters(
                op.getPersonIdQ3(),
                op.getStartDate().getTime(),
                op.getDurationDays(),
                op.getCountryXName(),
                op.getCountryYName()),
        row ->
            new LdbcQuery3Result(
                row.personId(),
                row.personFirstName(),
                row.personLastName(),
                row.xCount(),
                row.yCount(),
                row.count()));
    connection.addRows(
        LdbcQuery4.class,
        Ic4.PROCEDURE,
        op ->
            new Ic4.Parameters(
                op.getPersonIdQ4(), op.getStartDate().getTime(), op.getDurationDays()),
        row -> new LdbcQuery4Result(row.tagName(), row.postCount()));
    connection.addRows(
        LdbcQuery5.class,
        Ic5.PROCEDURE,
        op -> new Ic5.Parameters(op.getPersonIdQ5(), op.getMinDate().getTime()),
        row -> new LdbcQuery5Result(row.forumTitle(), row.postCount()));
    connection.addRows(
        LdbcQuery6.class,
        Ic6.PROCEDURE,
        op -> new Ic6.Parameters(op.getPersonIdQ6(), op.getTagName()),
        row -> new LdbcQuery6Result(row.tagName(), row.postCount()));
    connection.addRows(
        LdbcQuery7.class,
        Ic7.PROCEDURE,
        op -> new Ic7.Parameters(op.getPersonIdQ7()),
        row ->
            new LdbcQuery7Result(
                row.personId(),
                row.personFirstName(),
                row.personLastName(),
                row.likeCreationDate(),
                row.messageId(),
                row.messageContent(),
                row.minutesLatency(),
                row.isNew()));
    connection.addRows(
        LdbcQuery8.class,
        Ic8.PROCEDURE,
        op -> new Ic8.Parameters(op.getPersonIdQ8()),
        row ->
            new LdbcQuery8Result(
                row.personId(),
                row.personFirstName(),
                row.personLastName(),
                row.commentCreationDate(),
                row.commentId(),
                row.commentContent()));
    connection.addRows(
        LdbcQuery9.class,
        Ic9.PROCEDURE,
        op -> new Ic9.Parameters(op.getPersonIdQ9(), op.getMaxDate().getTime()),
        row ->
            new LdbcQuery9Result(
                row.personId(),
                row.personFirstName(),
                row.personLastName(),
                row.messageId(),
                row.messageContent(),
                row.messageCreationDate()));
    connection.addRows(
        LdbcQuery10.class,
        Ic10.PROCEDURE,
        op -> new Ic10.Parameters(op.getPersonIdQ10(), op.getMonth()),
        row ->
            new LdbcQuery10Result(
                row.personId(),
                row.personFirstName(),
                row.personLastName(),
                row.commonInterestScore(),
                row.personGender(),
                row.personCityName()));
    connection.addRows(
        LdbcQuery11.class,
        Ic11.PROCEDURE,
        op -> new Ic11.Parameters(op.getPersonIdQ11(), op.getCountryName(), op.getWorkFromYear()),
        row ->
            new LdbcQuery11Result(
                row.personId(),
                row.personFirstName(),
                row.personLastName(),
                row.organizationName(),
                row.organizationWorkFromYear()));
    connection.addRows(
        LdbcQuery12.class,
        Ic12.PROCEDURE,
        op -> new Ic12.Parameters(op.getPersonIdQ12(), op.getTagClassName()),
        row ->
            new LdbcQuery12Result(
                row.personId(),
                row.personFirstName(),
                row.personLastName(),
                row.tagNames(),
                row.replyCount()));
    connection.addSingleRow(
        LdbcQuery13.class,
        Ic13.PROCEDURE,
        op -> new Ic13.Parameters(op.getPerson1IdQ13StartNode(), op.getPerson2IdQ13EndNode()),
        row -> new LdbcQuery13Result(row.shortestPathLength()));
    connection.addRows(
        LdbcQuery14.class,
        Ic14.PROCEDURE,
        op -> new Ic14.Parameters(op.getPerson1IdQ14StartNode(), op.getPerson2IdQ14EndNode()),
        row -> new LdbcQuery14Result(row.personIdsInPath(), row.pathWeight()));
  }

  private static List<LdbcQuery1Result.Organization> organizations(List<Ic1.Affiliation> all) {
    List<LdbcQuery1Result.Organization> converted = new ArrayList<>(all.size());
    for (Ic1.Affiliation one : all) {
      converted.add(
          new LdbcQuery1Result.Organization(one.organizationName(), one.year(), one.placeName()));
    }
    return converted;
  }
}
