import org.kithdb.*;
import org.kithdb.schema.*;

static final int DIMENSIONS = 256;

/** Retrieves passages for a question by words, by vectors, and by vectors within the graph. */
void main() {
  try (Database db = Database.inMemory()) {
    db.declare(
        FullTextIndex.nodes("words", "Passage", "text").withAnalyzer("english"),
        VectorIndex.nodes("meaning", "Passage", "embedding", DIMENSIONS));
    db.update(
        tx -> {
          addGuide(tx, "Rail", "Night trains leave Paris at nine.", "A bicycle needs a ticket.");
          addGuide(tx, "Ferry", "The ferry sails at dawn.", "Bicycles travel free on deck.");
        });

    String question = "Does my bicycle need a ticket?";
    try (OpenReadTx tx = db.beginRead()) {
      print(tx.searchText("words", "train", 1)); // Rail: Night trains leave Paris at nine.
      print(tx.searchVectors("meaning", embed(question), 1)); // Rail: A bicycle needs a ticket.

      Node ferry = tx.findNode("Guide", "title", "Ferry").orElseThrow();
      List<Node> itsPassages = ferry.neighbours(Direction.OUT, "HAS");
      List<Hit> within = tx.searchVectors("meaning", embed(question), 1, itsPassages);
      print(within); // Ferry: Bicycles travel free on deck.
    }
  }
}

void addGuide(WriteTx tx, String title, String... passages) {
  Node guide = tx.createNode("Guide", Map.of("title", title));
  for (String text : passages) {
    Node passage = tx.createNode("Passage", Map.of("text", text, "embedding", embed(text)));
    tx.createEdge(guide, "HAS", passage);
  }
}

/** Counts runs of three letters. A real application would ask an embedding model. */
float[] embed(String text) {
  String letters = text.toLowerCase(Locale.ROOT);
  float[] vector = new float[DIMENSIONS];
  for (int i = 0; i + 3 <= letters.length(); i++) {
    vector[Math.floorMod(letters.substring(i, i + 3).hashCode(), DIMENSIONS)]++;
  }
  return vector;
}

/** Follows each passage back to its guide, for the context that a language model would get. */
void print(List<Hit> hits) {
  for (Hit hit : hits) {
    Node passage = (Node) hit.entity();
    Node guide = passage.neighbours(Direction.IN, "HAS").getFirst();
    IO.println(guide.get("title") + ": " + passage.get("text"));
  }
}
