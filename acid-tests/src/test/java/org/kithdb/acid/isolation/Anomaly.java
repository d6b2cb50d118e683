package org.kithdb.acid.isolation;

import static org.kithdb.acid.isolation.WeakGraph.Flaw.NO_TRANSACTIONS;
import static org.kithdb.acid.isolation.WeakGraph.Flaw.READ_COMMITTED;
import static org.kithdb.acid.isolation.WeakGraph.Flaw.SNAPSHOT_ONLY;
import static org.kithdb.acid.isolation.WeakGraph.Flaw.TORN_COMMIT;

import java.util.List;
import org.kithdb.acid.isolation.WeakGraph.Flaw;

/**
 * What is looked for, and a flaw that causes it. The first twelve are those of LDBC's ACID suite.
 */
enum Anomaly {
  PARTIAL_COMMIT(TORN_COMMIT),
  PARTIAL_ROLLBACK(NO_TRANSACTIONS),
  G0_DIRTY_WRITE(NO_TRANSACTIONS),
  G1A_ABORTED_READ(NO_TRANSACTIONS),
  G1B_INTERMEDIATE_READ(NO_TRANSACTIONS),
  G1C_CIRCULAR_FLOW(NO_TRANSACTIONS),
  IMP_ITEM_CHANGES(READ_COMMITTED),
  PMP_PREDICATE_CHANGES(READ_COMMITTED),
  OTV_OBSERVED_TRANSACTION_VANISHES(NO_TRANSACTIONS),
  FR_FRACTURED_READ(READ_COMMITTED),
  LU_LOST_UPDATE(SNAPSHOT_ONLY),
  WS_WRITE_SKEW(SNAPSHOT_ONLY),
  PHANTOM_READ_BY_SCAN(READ_COMMITTED),
  PHANTOM_READ_BY_INDEX(READ_COMMITTED),
  PHANTOM_READ_BY_ADJACENCY(READ_COMMITTED),
  PHANTOM_WRITE_BY_SCAN(SNAPSHOT_ONLY),
  PHANTOM_WRITE_BY_INDEX(SNAPSHOT_ONLY),
  PHANTOM_WRITE_BY_ADJACENCY(SNAPSHOT_ONLY),
  RACING_MERGES(SNAPSHOT_ONLY),
  EDGE_ADDED_BEFORE_ITS_NODE_IS_DELETED(SNAPSHOT_ONLY),
  EDGE_ADDED_AFTER_ITS_NODE_IS_DELETED(SNAPSHOT_ONLY);

  final Flaw cause;

  Anomaly(Flaw cause) {
    this.cause = cause;
  }

  /**
   * Those that only the comparison of a replay's answers prevents. Nobody sees what is not
   * committed, and a replay checks the ends of an edge as any write does.
   */
  static List<Anomaly> ofUnvalidatedWriters() {
    return List.of(
        G0_DIRTY_WRITE,
        LU_LOST_UPDATE,
        WS_WRITE_SKEW,
        PHANTOM_WRITE_BY_SCAN,
        PHANTOM_WRITE_BY_INDEX,
        PHANTOM_WRITE_BY_ADJACENCY,
        RACING_MERGES);
  }

  /** Provokes it on an empty graph, and throws an {@link AssertionError} if it happens. */
  void requireAbsent(Graph graph, Pace pace) {
    var scenarios = new Scenarios(new Clients(graph, pace));
    Runnable scenario =
        switch (this) {
          case PARTIAL_COMMIT -> scenarios::commitKeepsEveryChange;
          case PARTIAL_ROLLBACK -> scenarios::rollbackKeepsNoChange;
          case G0_DIRTY_WRITE -> scenarios::writersAreInOneOrderEverywhere;
          case G1A_ABORTED_READ -> scenarios::abortedValueIsNeverSeen;
          case G1B_INTERMEDIATE_READ -> scenarios::overwrittenValueIsNeverSeen;
          case G1C_CIRCULAR_FLOW -> scenarios::noTwoWritersSeeEachOther;
          case IMP_ITEM_CHANGES -> scenarios::valueReadsTheSameTwice;
          case PMP_PREDICATE_CHANGES -> scenarios::edgesCountTheSameTwice;
          case OTV_OBSERVED_TRANSACTION_VANISHES -> scenarios::commitOnceSeenStaysSeen;
          case FR_FRACTURED_READ -> scenarios::commitIsSeenWholeOrNotAtAll;
          case LU_LOST_UPDATE -> scenarios::everyIncrementCounts;
          case WS_WRITE_SKEW -> scenarios::ruleOverTwoValuesHolds;
          case PHANTOM_READ_BY_SCAN -> () -> scenarios.searchRepeats(Scenarios::byScan);
          case PHANTOM_READ_BY_INDEX -> () -> scenarios.searchRepeats(Scenarios::byIndex);
          case PHANTOM_READ_BY_ADJACENCY -> () -> scenarios.searchRepeats(Scenarios::byAdjacency);
          case PHANTOM_WRITE_BY_SCAN -> () -> scenarios.quotaHolds(Scenarios::byScan);
          case PHANTOM_WRITE_BY_INDEX -> () -> scenarios.quotaHolds(Scenarios::byIndex);
          case PHANTOM_WRITE_BY_ADJACENCY -> () -> scenarios.quotaHolds(Scenarios::byAdjacency);
          case RACING_MERGES -> scenarios::oneOfManyMergesCreates;
          case EDGE_ADDED_BEFORE_ITS_NODE_IS_DELETED -> () -> scenarios.noEdgeOutlivesItsNode(1);
          case EDGE_ADDED_AFTER_ITS_NODE_IS_DELETED -> () -> scenarios.noEdgeOutlivesItsNode(2);
        };
    scenario.run();
  }
}
