package org.kithdb.internal.lucene;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.index.Documents;
import org.kithdb.internal.value.Encoder;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.SearchIndex;
import org.kithdb.schema.VectorIndex;

/**
 * How one index writes a node or an edge as a Lucene document. The field {@link #KEY} has its place
 * as a term, and as a value together with a hash of the other fields.
 */
final class Encoding {
  /** No property has the empty name, and no query can name it. */
  static final String KEY = "";

  /** The content of one document. */
  record Content(List<Field> fields, long hash) {}

  /** What {@link #KEY} holds. */
  record Key(long place, long hash) {
    static Key read(BinaryDocValues keys, int doc) throws IOException {
      if (!keys.advanceExact(doc)) {
        throw new CorruptIndexException("a document has no key", keys.toString());
      }
      BytesRef value = keys.binaryValue();
      var bytes = ByteBuffer.wrap(value.bytes, value.offset, value.length);
      return new Key(bytes.getLong(), bytes.getLong());
    }
  }

  private final SearchIndex index;

  Encoding(SearchIndex index) {
    this.index = index;
  }

  static BytesRef term(long place) {
    return new BytesRef(ByteBuffer.allocate(Long.BYTES).putLong(place).array());
  }

  /** Lucene wants one length in a field. */
  static String vectorField(int dimensions) {
    return "vector" + dimensions;
  }

  /** Differs between files whose documents were made in different ways. */
  String signature() {
    return "1 " + org.apache.lucene.util.Version.LATEST + " " + index;
  }

  IndexWriterConfig newConfig() {
    IndexWriterConfig config =
        switch (index) {
          case FullTextIndex text ->
              new IndexWriterConfig(Analyzers.named(text.analyzer()))
                  .setSimilarity(new ExactLengthBm25());
          case VectorIndex vectors -> new IndexWriterConfig().setCodec(new HnswCodec(vectors));
        };
    return config.setCommitOnClose(false);
  }

  /** Null if the index has nothing in that place. */
  @Nullable Content content(Documents seen, long place) {
    List<@Nullable Object> values = seen.values(place);
    if (values == null) {
      return null;
    }
    return index instanceof VectorIndex vectors ? vector(vectors, values.getFirst()) : text(values);
  }

  List<@Nullable Content> contents(Documents seen, long[] places) {
    List<@Nullable Content> contents = new ArrayList<>(places.length);
    for (long place : places) {
      contents.add(content(seen, place));
    }
    return contents;
  }

  /** Makes a writer hold this content in a place, and no other. */
  static void put(IndexWriter writer, long place, @Nullable Content content) throws IOException {
    var term = new Term(KEY, term(place));
    if (content == null) {
      writer.deleteDocuments(term);
      return;
    }
    byte[] key = ByteBuffer.allocate(2 * Long.BYTES).putLong(place).putLong(content.hash()).array();
    var document = new ArrayList<>(content.fields());
    document.add(new StringField(KEY, term.bytes(), Field.Store.NO));
    document.add(new BinaryDocValuesField(KEY, new BytesRef(key)));
    writer.updateDocument(term, document);
  }

  private @Nullable Content text(List<@Nullable Object> values) {
    var fields = new ArrayList<Field>();
    var bytes = new Encoder();
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      for (Object member : value instanceof List<?> list ? list : Collections.singleton(value)) {
        if (member instanceof String text) {
          fields.add(new TextField(index.properties().get(i), text, Field.Store.NO));
          bytes.putInt(i).putString(text);
        }
      }
    }
    return fields.isEmpty() ? null : new Content(fields, hash(bytes.array(), bytes.length()));
  }

  private static @Nullable Content vector(VectorIndex index, @Nullable Object value) {
    float[] vector = Vectors.indexed(index, value);
    if (vector == null) {
      return null;
    }
    var bytes = ByteBuffer.allocate(vector.length * Float.BYTES);
    bytes.asFloatBuffer().put(vector);
    return new Content(
        List.of(
            new KnnFloatVectorField(vectorField(vector.length), vector, Vectors.function(index))),
        hash(bytes.array(), bytes.capacity()));
  }

  private static long hash(byte[] bytes, int length) {
    return StringHelper.murmurhash3_x64_128(bytes, 0, length, 0)[0];
  }
}
