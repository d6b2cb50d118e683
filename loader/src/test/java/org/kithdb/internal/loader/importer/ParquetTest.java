package org.kithdb.internal.loader.importer;

import static dev.hardwood.metadata.PhysicalType.BYTE_ARRAY;
import static dev.hardwood.metadata.PhysicalType.DOUBLE;
import static dev.hardwood.metadata.PhysicalType.FIXED_LEN_BYTE_ARRAY;
import static dev.hardwood.metadata.PhysicalType.FLOAT;
import static dev.hardwood.metadata.PhysicalType.INT32;
import static dev.hardwood.metadata.PhysicalType.INT64;
import static dev.hardwood.metadata.RepetitionType.OPTIONAL;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.hardwood.OutputFile;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.LogicalType.TimeUnit;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ColumnEncoding;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.StructBuilder;
import dev.hardwood.writer.WriterConfig;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.kithdb.Database;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.loader.Import;
import org.kithdb.schema.Type;

class ParquetTest extends Imports {
  private static final LogicalType TEXT = LogicalType.string();

  private WriterConfig.Builder config = WriterConfig.builder();
  private Map<String, String> metadata = Map.of();

  private static FileSchema.Builder withId() {
    return FileSchema.builder("schema").addColumn("id", INT64, OPTIONAL);
  }

  private Path parquet(String name, FileSchema.Builder schema, List<Consumer<StructBuilder>> rows)
      throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    try (var out = ParquetFileWriter.create(OutputFile.of(file), schema.build(), config.build())) {
      out.keyValueMetadata(metadata);
      for (Consumer<StructBuilder> row : rows) {
        out.rowWriter().writeRow(row);
      }
    }
    return file;
  }

  private Path named(String name, long id, String text) throws IOException {
    return parquet(
        name,
        withId().addColumn("name", BYTE_ARRAY, OPTIONAL, TEXT),
        List.of(row -> row.setLong("id", id).setString("name", text)));
  }

  private static Import people(Path... files) {
    return new Import().nodes("P", files);
  }

  @ParameterizedTest
  @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4_RAW"})
  void textStaysTextUnderEveryCodec(CompressionCodec codec) throws IOException {
    config.codec(codec);
    for (String text : List.of("007", "42", "2020-01-31", "true", "NA", "[1]", " ", "")) {
      assertThat(graph(people(named(codec + text + ".parquet", 1, text))))
          .containsExactly("P{id=1, name='" + text + "'}");
    }
  }

  @Test
  void eachColumnKeepsItsType() throws IOException {
    FileSchema.Builder schema =
        withId()
            .addColumn("a", DOUBLE, OPTIONAL)
            .addColumn("b", INT32, OPTIONAL, LogicalType.date())
            .addColumn("c", INT64, OPTIONAL, LogicalType.timestamp(true, TimeUnit.NANOS))
            .addColumn("d", INT64, OPTIONAL, LogicalType.timestamp(false, TimeUnit.MILLIS))
            .addColumn("e", INT64, OPTIONAL, LogicalType.time(false, TimeUnit.MICROS))
            .addColumn("f", INT32, OPTIONAL, LogicalType.intType(32, false))
            .addColumn("g", FIXED_LEN_BYTE_ARRAY, OPTIONAL, 16, LogicalType.uuid())
            .addColumn("start.date", INT32, OPTIONAL);
    Path file =
        parquet(
            "p.parquet",
            schema,
            List.of(
                row ->
                    row.setLong(0, 1)
                        .setDouble(1, 2)
                        .setDate(2, LocalDate.EPOCH)
                        .setTimestamp(3, Instant.ofEpochSecond(0, 1))
                        .setLocalTimestamp(4, LocalDateTime.of(2020, 1, 31, 10, 0))
                        .setTime(5, LocalTime.NOON)
                        .setInt(6, -1)
                        .setUuid(7, new UUID(0, 5))
                        .setInt(8, 43861),
                row -> row.setLong(0, 2)));
    assertThat(graph(people(file)))
        .containsExactly(
            "P{a=2.0, b=1970-01-01, c=1970-01-01T00:00:00.000000001Z, d=2020-01-31T10:00, e=12:00,"
                + " f=4294967295, g='00000000-0000-0000-0000-000000000005', id=1, start.date=43861}",
            "P{id=2}");
    Import chosen = people(file).type("P.a", Type.LONG).type("P.d", Type.DATETIME).ignore("b");
    assertThat(graph(chosen.rename("e", "at")).getFirst())
        .startsWith("P{a=2, at=12:00, c=1970-01-01T00:00:00.000000001Z, d=2020-01-31T10:00:00Z");
  }

  @Test
  void aNumberThatWouldBeRoundedMakesItsColumnText() throws IOException {
    FileSchema.Builder schema =
        withId()
            .addColumn("cheap", INT64, OPTIONAL, LogicalType.decimal(18, 2))
            .addColumn("dear", INT64, OPTIONAL, LogicalType.decimal(18, 2))
            .addColumn("hash", INT64, OPTIONAL, LogicalType.intType(64, false));
    Import job =
        people(
            parquet(
                "p.parquet",
                schema,
                List.of(
                    row ->
                        row.setLong(0, 1)
                            .setDecimal(1, new BigDecimal("12.50"))
                            .setDecimal(2, new BigDecimal("1234567890123456.78"))
                            .setLong(3, -1),
                    row -> row.setLong(0, 2).setDecimal(2, BigDecimal.ONE).setLong(3, 1))));
    assertThat(graph(job))
        .containsExactly(
            "P{cheap=12.5, dear='1234567890123456.78', hash='18446744073709551615', id=1}",
            "P{dear='1.00', hash='1', id=2}");
    assertThat(remarks(job)).contains("P.dear is STRING", "P.hash is STRING");
  }

  @Test
  void listsAreListsAndStructsAreJsonText() throws IOException {
    FileSchema.Builder schema =
        withId()
            .addColumn("bytes", BYTE_ARRAY, OPTIONAL)
            .list("vector", OPTIONAL, it -> it.primitive(FLOAT, OPTIONAL))
            .list("lists", OPTIONAL, it -> it.list(OPTIONAL, in -> in.primitive(INT32, OPTIONAL)))
            .struct(
                "struct",
                OPTIONAL,
                it -> it.list("a", OPTIONAL, in -> in.primitive(INT32, OPTIONAL)))
            .map("map", OPTIONAL, INT32, it -> it.primitive(BYTE_ARRAY, OPTIONAL, TEXT));
    Path file =
        parquet(
            "p.parquet",
            schema,
            List.of(
                row -> row.setLong(0, 1),
                row ->
                    row.setLong(0, 2)
                        .setBinary(1, new byte[] {1, 2, 3})
                        .setList(2, it -> it.addFloat(0.5f))
                        .setList(
                            3,
                            it ->
                                it.addList(in -> in.addInt(7).addNull()).addNull().addList(_ -> {}))
                        .setStruct(4, it -> it.setList(0, in -> in.addInt(8)))
                        .setMap(
                            5, it -> it.addEntry(entry -> entry.setInt(0, 9).setString(1, "x")))));
    try (Database db = Database.inMemory()) {
      people(file).into(db);
      List<String> nodes =
          db.read(
              tx -> tx.nodes("P").map(node -> JsonValues.objectText(node.properties())).toList());
      assertThat(nodes.getFirst()).isEqualTo("{\"id\":1}");
      assertThat(nodes.getLast().replace('"', '\''))
          .contains(
              "'bytes':{'bytes':'AQID'}",
              "'vector':{'vector':[0.5]}",
              "'lists':[[7,null],null,[]]",
              "'struct':'{\\'a\\':[8]}'",
              "'map':'{\\'9\\':\\'x\\'}'");
    }
  }

  @Test
  void aFolderHasPartsAndPartitions() throws IOException {
    named("t/year=2024/city=New%2FYork/part-0.snappy.parquet", 1, "a");
    named("t/year=2025/city=__HIVE_DEFAULT_PARTITION__/000000_0", 2, "b");
    file("t/_SUCCESS", "");
    file("t/year=2024/.part-0.crc", "crc");
    assertThat(graph(people(folder.resolve("t"))))
        .containsExactly(
            "P{city='New/York', id=1, name='a', year=2024}", "P{id=2, name='b', year=2025}");
  }

  @Test
  void partsMayDisagreeOnAType() throws IOException {
    Path numbered =
        parquet(
            "n.parquet",
            withId().addColumn("name", INT64, OPTIONAL),
            List.of(row -> row.setLong(0, 1).setLong(1, 42)));
    Path text = named("t.parquet", 2, "42");
    assertThat(graph(people(numbered, text)))
        .containsExactly("P{id=1, name=42}", "P{id=2, name='42'}");
    try (Database db = Database.inMemory()) {
      people(numbered).into(db);
      people(text, named("m.parquet", 1, "7")).merge().into(db);
      assertThat(dump(db)).containsExactly("P{id=1, name='7'}", "P{id=2, name='42'}");
    }
  }

  @Test
  void aDataFramesIndexIsItsKeyIfItHasAName() throws IOException {
    FileSchema.Builder schema =
        FileSchema.builder("schema")
            .addColumn("name", BYTE_ARRAY, OPTIONAL, TEXT)
            .addColumn("__index_level_0__", INT64, OPTIONAL);
    metadata = Map.of("pandas", "{\"index_columns\": [\"__index_level_0__\"]}");
    Path unnamed =
        parquet("u.parquet", schema, List.of(row -> row.setString(0, "a").setLong(1, 7)));
    assertThat(graph(people(unnamed))).containsExactly("P{name='a'}");
    assertThat(remarks(people(unnamed))).contains("--rename __index_level_0__=NAME");
    assertThat(remarks(people(unnamed).rename("__index_level_0__", "n")))
        .contains("the key of P is column \"__index_level_0__\"");

    metadata =
        Map.of("pandas", "{\"index_columns\": [{\"name\": \"n\", \"start\": 10, \"step\": 2}]}");
    assertThat(graph(people(named("r.parquet", 1, "a"))))
        .containsExactly("P{id=1, n=10, name='a'}");
  }

  @Test
  void edgesComeFromFilesAndFromForeignKeys() throws IOException {
    Path nodes =
        parquet(
            "p.parquet",
            withId().addColumn("boss", DOUBLE, OPTIONAL),
            List.of(row -> row.setLong(0, 20_000_000), row -> row.setLong(0, 2).setDouble(1, 2e7)));
    Path edges =
        parquet(
            "e.parquet",
            withId().addColumn("b", INT32, OPTIONAL).addColumn("a", INT32, OPTIONAL),
            List.of(row -> row.setLong(0, 9).setInt(1, 2).setInt(2, 20_000_000)));
    Import job = people(nodes).edges("K", "P", "P", edges).ends("K", "a", "b");
    assertThat(graph(job.link("BOSS", "P", "boss", "P").ignore("boss")))
        .containsExactlyInAnyOrder(
            "P{id=20000000}", "P{id=2}", "P-K-P 0>1{id=9}", "P-BOSS-P 1>0{}");
  }

  @Test
  void theNodesOfAnEdgeListKeepIdsThatAreText() throws IOException {
    FileSchema.Builder schema =
        FileSchema.builder("schema")
            .addColumn("src", BYTE_ARRAY, OPTIONAL, TEXT)
            .addColumn("dst", BYTE_ARRAY, OPTIONAL, TEXT);
    Path edges =
        parquet("e.parquet", schema, List.of(row -> row.setString(0, "1").setString(1, "2")));
    assertThat(graph(new Import().edges("K", "P", "P", edges)))
        .containsExactly("P{id='1'}", "P{id='2'}", "P-K-P 0>1{}");
  }

  @Test
  void aFaultHasItsPlaceAndCause() throws IOException {
    Path twice =
        parquet("twice.parquet", withId(), Collections.nCopies(2, row -> row.setLong(0, 1)));
    assertThat(refusal(people(twice))).contains("twice.parquet:2", "already has id 1");

    config.codec(CompressionCodec.UNCOMPRESSED);
    byte[] sound = Files.readAllBytes(named("sound.parquet", 1, "Oslo"));
    String text = new String(sound, ISO_8859_1);
    assertThat(refusalOf(text.replace("Oslo", "Osl\377")))
        .containsAnyOf("row 1 of column \"name\" (a string is not UTF-8)", "CRC");
    assertThat(refusalOf(text.substring(0, 40))).contains("footer", "cut short");
    assertThat(refusalOf(text.replace("PAR1", "PARE"))).contains("Encrypted");
    assertThat(refusalOf("id\n1\n")).contains("footer");
    assertThat(refusal(people(Files.write(folder.resolve("p.parquet.zst"), Zstd.compress(sound)))))
        .contains("a Parquet file", "no compression around it");
  }

  @Test
  void nestingWithoutEndIsRefused() throws IOException {
    String footer = "\374".repeat(1 << 20);
    byte[] length =
        ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(footer.length()).array();
    assertThat(refusalOf("PAR1" + footer + new String(length, ISO_8859_1) + "PAR1"))
        .contains("nested too deeply");

    Consumer<FileSchema.ElementBuilder> element = it -> it.primitive(INT32, OPTIONAL);
    for (int depth = 0; depth < 64; depth++) {
      Consumer<FileSchema.ElementBuilder> inner = element;
      element = it -> it.list(OPTIONAL, inner);
    }
    Path deep = parquet("deep.parquet", withId().list("l", OPTIONAL, element), List.of());
    assertThat(refusal(people(deep))).contains("column \"l\"", "nested too deeply");
  }

  @Test
  void aFileThatExpandsWithoutEndIsRefused() throws IOException {
    FileSchema.Builder schema = withId().addColumn("s", BYTE_ARRAY, OPTIONAL);
    byte[] megabyte = new byte[1 << 20];
    List<Consumer<StructBuilder>> rows =
        Collections.nCopies(300, row -> row.setBinary(1, megabyte));
    config = WriterConfig.builder().encoding(ColumnEncoding.PLAIN);
    assertThat(refusal(people(parquet("pages.parquet", schema, rows))))
        .contains("pages.parquet: ", "expands more than");
    config = WriterConfig.builder();
    assertThat(refusal(people(parquet("dictionary.parquet", schema, rows))))
        .contains("dictionary.parquet", "expands more than");
  }

  @ParameterizedTest
  @EnumSource(names = {"SNAPPY", "ZSTD", "LZ4_RAW"})
  void aFlippedBitIsHarmlessOrRefusedByTheFilesName(CompressionCodec codec) throws IOException {
    config.codec(codec);
    String name = "Oslo".repeat(500);
    byte[] sound = Files.readAllBytes(named("sound.parquet", 1, name));
    var random = new Random(1);
    for (int i = 0; i < 100; i++) {
      byte[] bytes = Arrays.copyOf(sound, sound.length);
      bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
      Path file = Files.write(folder.resolve(i + ".parquet"), bytes);
      try (Database db = Database.inMemory()) {
        try {
          people(file).into(db);
          assertThat(dump(db)).hasSize(1);
        } catch (KithException refused) {
          assertThat(refused).hasMessageContaining(file.toString());
          assertThat(db.schema().tables()).isEmpty();
        }
      }
    }
  }

  private String refusalOf(String bytes) throws IOException {
    Path file = Files.createTempFile(folder, "bad", ".parquet");
    String message = refusal(people(Files.writeString(file, bytes, ISO_8859_1)));
    assertThat(message).startsWith(file.toString());
    return message;
  }
}
