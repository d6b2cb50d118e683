package org.kithdb.internal.loader.transcode;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.reader.CellAddress;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.Line;

/**
 * Checks the column and the shared text that each cell of a workbook names, since the library makes
 * room for any index that it is given.
 */
final class CellIndexes {
  private static final int MOST_COLUMNS = 1 << 14;

  private final Path file;
  private long texts;
  private long highestText = -1;
  private int rowOfHighestText;

  private CellIndexes(Path file) {
    this.file = file;
  }

  static void check(Path file, ZipFile zip) throws IOException {
    // The library's own parser, so that both see the same cells.
    XMLInputFactory factory = new InputFactoryImpl();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    var indexes = new CellIndexes(file);
    for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
      try (InputStream in = zip.getInputStream(entry)) {
        indexes.scan(factory.createXMLStreamReader(in));
      } catch (XMLStreamException _) {
        // A picture, or else damage that the library reports if it reads this part.
      }
    }
    if (indexes.highestText >= indexes.texts) {
      throw indexes.damaged(
          indexes.rowOfHighestText, "the workbook has no text " + indexes.highestText);
    }
  }

  private void scan(XMLStreamReader in) throws XMLStreamException {
    int row = 0;
    boolean isSheet = false;
    boolean isSharedText = false;
    while (in.hasNext()) {
      if (in.next() != XMLStreamConstants.START_ELEMENT) {
        continue;
      }
      switch (in.getLocalName()) {
        case "si" -> texts++;
        case "sheetData" -> isSheet = true;
        case "row" -> row++;
        case "c" -> {
          String address = in.getAttributeValue(null, "r");
          if (isSheet && address != null) {
            row = checkedRow(address);
          }
          isSharedText = isSheet && "s".equals(in.getAttributeValue(null, "t"));
        }
        case "v" -> {
          if (isSharedText) {
            noteText(in.getElementText(), row);
          }
        }
        default -> {}
      }
    }
  }

  private int checkedRow(String address) {
    var cell = new CellAddress(address);
    if (cell.getColumn() >= MOST_COLUMNS) {
      throw damaged(cell.getRow() + 1, "no sheet has a cell " + Line.quote(address));
    }
    return cell.getRow() + 1;
  }

  private void noteText(String value, int row) {
    long index = value.isBlank() ? -1 : Long.parseLong(value.strip());
    if (index > highestText) {
      highestText = index;
      rowOfHighestText = row;
    }
  }

  private KithException damaged(int row, String reason) {
    return new Line(file, Math.max(1, row))
        .error(
            "a sheet is damaged in this row (%s)".formatted(reason),
            "Save it again from the program that made it");
  }
}
