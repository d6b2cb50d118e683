package org.kithdb.internal.loader.transcode;

import dev.hardwood.InputFile;
import dev.hardwood.internal.metadata.DataPageHeaderV2;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.internal.reader.ColumnWorker;
import dev.hardwood.internal.thrift.PageHeaderReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.PageType;
import dev.hardwood.metadata.PhysicalType;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.xerial.snappy.Snappy;

/**
 * What the page headers of one leaf column declare. Hardwood allocates whatever they say, so they
 * are all read before any page is.
 */
final class ParquetPages {
  /** A decoded value with its levels, and the array around the bytes of a string. */
  private static final int VALUE_BYTES = 12;

  private static final int ARRAY_BYTES = 20;

  private long expandedBytes;
  private long pages;
  private long largestPage;
  private long largestDictionary;

  /** The size of its pages when expanded, with a byte for each value that they encode. */
  long expandedBytes() {
    return expandedBytes;
  }

  /** About how much of the heap its pages take while it is read. */
  long heapBytes() {
    return Math.min(pages, ColumnWorker.MAX_INFLIGHT_PAGES) * largestPage + 2 * largestDictionary;
  }

  /** Adds its pages in one row group. */
  void add(InputFile file, ColumnChunk chunk) throws IOException {
    chunk.requireSameFile();
    CompressionCodec codec = chunk.metaData().codec();
    if (codec == CompressionCodec.BROTLI || codec == CompressionCodec.LZO) {
      throw new UnsupportedOperationException("it is compressed with " + codec);
    }
    long length = chunk.metaData().totalCompressedSize();
    long values = 0;
    for (long at = 0; at < length && values < chunk.metaData().numValues(); ) {
      ByteBuffer rest =
          file.readRange(
              chunk.chunkStartOffset() + at, Math.clamp(length - at, 0, Integer.MAX_VALUE));
      var thrift = new ThriftCompactReader(rest, 0);
      PageHeader header = PageHeaderReader.read(thrift);
      if (header.compressedPageSize() > rest.limit() - thrift.getBytesRead()) {
        throw new IllegalArgumentException("a page is longer than its column");
      }
      if (codec == CompressionCodec.SNAPPY) {
        checkSnappy(header, rest.slice(thrift.getBytesRead(), header.compressedPageSize()));
      }
      values += add(header, chunk.metaData().type());
      at += (long) thrift.getBytesRead() + header.compressedPageSize();
    }
    if (values != chunk.metaData().numValues()) {
      throw new IllegalArgumentException(
          "its pages hold %s values, not %s".formatted(values, chunk.metaData().numValues()));
    }
  }

  /** Returns how many of the column's values the page holds. */
  private long add(PageHeader page, PhysicalType type) {
    long values =
        switch (page.type()) {
          case DATA_PAGE -> page.dataPageHeader().numValues();
          case DATA_PAGE_V2 -> page.dataPageHeaderV2().numValues();
          case DICTIONARY_PAGE -> page.dictionaryPageHeader().numValues();
          default -> 0;
        };
    expandedBytes += page.uncompressedPageSize() + values;
    long decoded =
        page.uncompressedPageSize()
            + values * (type == PhysicalType.BYTE_ARRAY ? VALUE_BYTES + ARRAY_BYTES : VALUE_BYTES);
    if (page.type() == PageType.DICTIONARY_PAGE) {
      largestDictionary = Math.max(largestDictionary, decoded);
      return 0;
    }
    pages++;
    largestPage = Math.max(largestPage, decoded);
    return values;
  }

  /** Snappy's native code writes as much as its own header says, past the end of any buffer. */
  private static void checkSnappy(PageHeader header, ByteBuffer page) throws IOException {
    DataPageHeaderV2 v2 = header.type() == PageType.DATA_PAGE_V2 ? header.dataPageHeaderV2() : null;
    int levels = v2 == null ? 0 : v2.definitionLevelsByteLength() + v2.repetitionLevelsByteLength();
    boolean isCompressed =
        (v2 == null || v2.isCompressed()) && page.position(levels).hasRemaining();
    if (isCompressed && Snappy.uncompressedLength(page) != header.uncompressedPageSize() - levels) {
      throw new IllegalArgumentException("a page does not expand to the size that it declares");
    }
  }
}
