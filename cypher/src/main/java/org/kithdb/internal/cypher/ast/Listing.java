package org.kithdb.internal.cypher.ast;

import java.util.List;

/** What SHOW can list, with the columns that Neo4j's clients read. */
public enum Listing {
  INDEXES(
      "id name state populationPercent type entityType labelsOrTypes properties indexProvider"
          + " owningConstraint lastRead readCount",
      "trackedSince options failureMessage createStatement"),
  CONSTRAINTS(
      "id name type entityType labelsOrTypes properties ownedIndex propertyType",
      "options createStatement"),
  PROCEDURES(
      "name description mode worksOnSystem",
      "signature argumentDescription returnDescription admin isDeprecated deprecatedBy"),
  FUNCTIONS(
      "name category description",
      "signature isBuiltIn argumentDescription returnDescription aggregating isDeprecated"
          + " deprecatedBy"),
  DATABASES(
      "name type aliases access address role writer requestedStatus currentStatus statusMessage"
          + " default home constituents",
      "lastCommittedTxn options"),
  USER("user roles passwordChangeRequired suspended home", ""),
  TRANSACTIONS(
      "database transactionId currentQueryId connectionId clientAddress username currentQuery"
          + " startTime status elapsedTime",
      "protocol"),
  /** The rows of TERMINATE TRANSACTIONS, which are filtered and projected as those of a SHOW. */
  TERMINATIONS("transactionId username message", "");

  private final String brief;
  private final String further;

  Listing(String brief, String further) {
    this.brief = brief;
    this.further = further;
  }

  /** The name of the procedure that gives its rows. */
  public String procedure() {
    return this == TERMINATIONS ? "TERMINATE TRANSACTIONS" : "SHOW " + name();
  }

  /** The columns that are given if there is no YIELD. */
  public List<String> briefColumns() {
    return List.of(brief.split(" ", -1));
  }

  public List<String> columns() {
    return List.of((brief + " " + further).strip().split(" ", -1));
  }
}
