package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.error.SchemaException;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

/** The example of docs/derived-data.md. */
class DerivedDataTest {
  private static final Pattern SALE =
      Pattern.node("buyer", "Customer")
          .and("item", "Product")
          .and("shop", "Shop")
          .edge("order", "buyer", "BOUGHT", "item")
          .edge("item", "SOLD_BY", "shop");

  private final Database db = Database.inMemory();

  @BeforeEach
  void sellThreeItemsFromTheFirstOfTwoShops() {
    db.update(
        tx -> {
          tx.declare(
              Nodes.of("Customer"),
              Nodes.of("Product"),
              Nodes.of("Shop"),
              Edges.of("Customer", "BOUGHT", "Product").property("time", Type.DATETIME),
              Edges.of("Product", "SOLD_BY", "Shop").single());
          Relation bought = tx.schema().relation("Customer", "BOUGHT", "Product");
          int buyer = tx.addNode(bought.source());
          int shop = tx.addNode(soldBy().target());
          tx.addNode(soldBy().target());
          for (long time : new long[] {20, 30, 10}) {
            int item = tx.addNode(bought.target());
            tx.addEdge(soldBy(), item, shop);
            tx.setLong(bought.property("time"), tx.addEdge(bought, buyer, item), time);
          }
        });
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void salesFollowAProductToAnotherShop() {
    db.update(
        tx ->
            tx.declare(
                DerivedList.of("sales", SALE, "buyer")
                    .per("shop")
                    .orderBy("order.time")
                    .inline("item"),
                DerivedCount.of("sold", SALE, "item")));
    assertThat(latestItems(0)).containsExactly(1, 0, 2);

    db.update(
        tx -> {
          tx.deleteEdge(soldBy(), 0);
          tx.addEdge(soldBy(), 0, 1);
        });

    assertThat(latestItems(0)).containsExactly(1, 2);
    assertThat(latestItems(1)).containsExactly(0);
    assertThat(db.<Integer>read(tx -> tx.getInt(soldBy().source().property("sold"), 0)))
        .isEqualTo(1);
  }

  @Test
  void aPatternInTwoPiecesIsRefusedByName() {
    DerivedList apart = DerivedList.of("apart", SALE.and("other", "Shop"), "other");
    assertThatThrownBy(() -> db.update(tx -> tx.declare(apart)))
        .isInstanceOf(SchemaException.class)
        .hasMessage("The pattern of apart cannot be used: its edges must connect all its nodes.");
  }

  private Relation soldBy() {
    return db.schema().relation("Product", "SOLD_BY", "Shop");
  }

  private List<Integer> latestItems(int shop) {
    Adjacency sales = db.schema().list("sales");
    int item = sales.field("item");
    return db.read(
        tx -> {
          var items = new ArrayList<Integer>();
          EdgeCursor cursor = tx.cursor(sales);
          for (cursor.seekEnd(shop); items.size() < 10 && cursor.previous(); ) {
            items.add(cursor.intField(item));
          }
          return items;
        });
  }
}
