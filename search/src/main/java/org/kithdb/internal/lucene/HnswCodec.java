package org.kithdb.internal.lucene;

import java.io.IOException;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.lucene104.Lucene104Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;
import org.kithdb.schema.VectorIndex;

/** Lucene's usual formats, with an index's own HNSW settings and room for longer vectors. */
final class HnswCodec extends Lucene104Codec {
  private final KnnVectorsFormat format;

  HnswCodec(VectorIndex index) {
    var hnsw = new Lucene99HnswVectorsFormat(index.connections(), index.beamWidth());
    // Under the same name, so that Lucene's own class reads the files.
    format =
        new KnnVectorsFormat(hnsw.getName()) {
          @Override
          public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
            return hnsw.fieldsWriter(state);
          }

          @Override
          public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
            return hnsw.fieldsReader(state);
          }

          @Override
          public int getMaxDimensions(String field) {
            return VectorIndex.MAX_DIMENSIONS;
          }
        };
  }

  @Override
  public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
    return format;
  }
}
