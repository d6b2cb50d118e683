package org.kithdb.internal.snb.data.download;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apache.commons.compress.archivers.tar.TarConstants.LF_DIR;
import static org.apache.commons.compress.archivers.tar.TarConstants.LF_FIFO;
import static org.apache.commons.compress.archivers.tar.TarConstants.LF_LINK;
import static org.apache.commons.compress.archivers.tar.TarConstants.LF_SYMLINK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.snb.data.download.Packed.file;
import static org.kithdb.internal.snb.data.download.Packed.tar;
import static org.kithdb.internal.snb.data.download.Packed.zip;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.TestFiles;
import org.kithdb.internal.snb.data.download.Mirror.Ranges;
import org.kithdb.internal.snb.data.download.Mirror.Request;
import org.kithdb.loader.Progress;

class DownloadTest {
  private static final List<String> INTERACTIVE = paths(Workload.INTERACTIVE, "1");
  private static final List<String> BI = paths(Workload.BI, "1");
  private static final String GRAPH = INTERACTIVE.getFirst();
  private static final String PERSONS = "social_network-sf1/dynamic/person_0_0.csv";
  private static final int CUT = 1000;

  @TempDir Path parent;
  private Path folder;
  private Mirror mirror;

  @BeforeEach
  void publish() throws IOException {
    folder = parent.resolve("data");
    mirror = new Mirror();
    mirror.files.put(
        GRAPH,
        tar(
            new Packed("social_network-sf1/", LF_DIR, ""),
            file(PERSONS, noise(1)),
            file("social_network-sf1/.DS_Store", "unwanted")));
    mirror.files.put(INTERACTIVE.get(1), tar(file("./updateStream_0_0_forum.csv", "updates")));
    mirror.files.put(INTERACTIVE.get(2), tar(file("sf1/interactive_1_param.txt", "parameters")));
    mirror.files.put(
        INTERACTIVE.get(3),
        tar(file("validation_params-sf1.csv", "one"), file("validation_params-sf10.csv", "ten")));
    mirror.files.put(
        BI.get(0),
        tar(
            file("bi/graphs/initial_snapshot/dynamic/Post/part-0.csv.gz", "snapshot"),
            file("bi/graphs/inserts/dynamic/Post/batch_id=2012-11-29/part-0.csv.gz", "inserts"),
            file("bi/graphs/deletes/dynamic/Post/batch_id=2012-11-29/part-0.csv.gz", "deletes")));
  }

  @AfterEach
  void stop() {
    mirror.close();
  }

  @Test
  void keepsTheWantedFilesAndNoArchive() throws IOException {
    download();

    assertThat(TestFiles.contents(folder))
        .isEqualTo(
            Map.of(
                Path.of(".download/interactive-sf1"), "",
                Path.of("social_network/dynamic/person_0_0.csv"), noise(1),
                Path.of("update_streams/updateStream_0_0_forum.csv"), "updates",
                Path.of("substitution_parameters/interactive_1_param.txt"), "parameters",
                Path.of("validation_params.csv"), "one"));
  }

  @Test
  void takesOneScalesParametersFromTheZip() throws IOException {
    mirror.files.put(
        BI.get(1),
        zip(file("p/parameters-sf1/bi-2a.csv", "one"), file("p/parameters-sf10/bi-2a.csv", "ten")));

    download(Workload.BI, "1");

    assertThat(folder.resolve("parameters/bi-2a.csv")).hasContent("one");
    assertThat(folder.resolve("inserts/dynamic/Post/batch_id=2012-11-29/part-0.csv.gz"))
        .hasContent("inserts");
  }

  @Test
  void resumesWhereEachTruncatedBodyEnded() {
    interrupt();
    interrupt();
    download();

    assertThat(offsetsAsked()).containsExactly(0, CUT, 2 * CUT);
    assertThat(persons()).hasContent(noise(1));
  }

  @ParameterizedTest
  @EnumSource(names = {"IGNORED", "REFUSED"})
  void startsAgainIfTheServerSendsNoRange(Ranges ranges) {
    mirror.ranges = ranges;
    interrupt();
    download();

    assertThat(offsetsAsked()).startsWith(0, CUT);
    assertThat(persons()).hasContent(noise(1));
  }

  @ParameterizedTest
  @EnumSource
  void neverJoinsTwoVersionsOfAnArchive(Ranges ranges) throws IOException {
    mirror.ranges = ranges;
    interrupt();
    mirror.files.put(GRAPH, tar(file(PERSONS, noise(2))));
    download();

    assertThat(persons()).hasContent(noise(2));
  }

  @Test
  void asksForNoRangeOfAFileWithNoVersion() {
    mirror.namesVersions = false;
    interrupt();
    download();

    assertThat(offsetsAsked()).containsExactly(0, 0);
    assertThat(persons()).hasContent(noise(1));
  }

  @Test
  void missingArchiveIsNamedAndIsAllThatTheNextRunFetches() {
    String last = INTERACTIVE.getLast();
    byte[] withheld = mirror.files.remove(last);
    assertThatThrownBy(this::download)
        .isInstanceOf(KithException.class)
        .hasMessageContainingAll(mirror.address() + "/" + last, "404", "--from");

    mirror.files.put(last, withheld);
    mirror.requests.clear();
    download();

    assertThat(mirror.requests).containsExactly(new Request(last, 0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"../../../dynamic/x.csv", "dynamic/../../../../x.csv", "..\\x.csv"})
  void entryThatClimbsOutIsRefused(String name) throws IOException {
    assertDiscarded(tar(file(PERSONS, "1"), file(name, "x")), "leads out of the folder");
  }

  @Test
  void absoluteEntryIsRefused() throws IOException {
    assertDiscarded(tar(file(parent + "/dynamic/x.csv", "x")), "leads out of the folder");
  }

  @ParameterizedTest
  @ValueSource(bytes = {LF_SYMLINK, LF_LINK, LF_FIFO})
  void linkOrSpecialFileIsRefused(byte kind) throws IOException {
    assertDiscarded(
        tar(new Packed("dynamic", kind, "../../.."), file("dynamic/x.csv", "x")),
        "neither a plain file nor a folder");
  }

  @Test
  void zipEntryThatClimbsOutIsRefused() throws IOException {
    mirror.files.put(BI.get(1), zip(file("../../../parameters-sf1/bi-1.csv", "x")));

    assertThatThrownBy(() -> download(Workload.BI, "1")).hasMessageContaining("leads out");
    assertThat(TestFiles.contents(parent).values()).doesNotContain("x");
  }

  @Test
  void damagedZipIsNotTakenForAShorterOne() throws IOException {
    Packed first = file("parameters-sf1/bi-1.csv", "one");
    byte[] whole = zip(first, file("parameters-sf1/bi-2a.csv", "two"));
    String bytes = new String(whole, ISO_8859_1);
    byte[] wrongChecksum = whole.clone();
    wrongChecksum[bytes.lastIndexOf("PK\1\2") + 16]++;

    for (byte[] zip : List.of(Arrays.copyOf(whole, bytes.lastIndexOf("PK\3\4")), wrongChecksum)) {
      mirror.files.put(BI.get(1), zip);
      assertThatThrownBy(() -> download(Workload.BI, "1")).hasMessageContaining("discarded");
      assertThat(folder.resolve("parameters")).doesNotExist();
    }
  }

  @Test
  void repeatedEntryIsRefused() throws IOException {
    assertDiscarded(tar(file(PERSONS, "1"), file(PERSONS, "2")), "twice");
  }

  @Test
  void archiveThatExpandsTooFarIsRefused() throws IOException {
    assertDiscarded(tar(file(PERSONS, "0".repeat(17 << 20))), "over 100 times its size");
  }

  @Test
  void archiveOfSomethingElseIsRefused() throws IOException {
    assertDiscarded(tar(file("README", "x")), "holds nothing for social_network");
  }

  @Test
  void damagedArchiveIsDiscardedAndFetchedAgain() throws IOException {
    byte[] sound = mirror.files.get(GRAPH);
    byte[] wrongChecksum = sound.clone();
    wrongChecksum[sound.length - 1] ^= 1;
    assertDiscarded(wrongChecksum, "checksum");
    assertDiscarded(Arrays.copyOf(sound, sound.length / 2), "Truncated");

    mirror.files.put(GRAPH, sound);
    download();

    assertThat(persons()).hasContent(noise(1));
  }

  @Test
  void folderWithOtherFilesIsLeftAlone() throws IOException {
    TestFiles.write(folder.resolve("notes.txt"), "mine");

    assertThatThrownBy(this::download).hasMessageContaining("Choose a new folder");
    assertThat(TestFiles.contents(folder)).isEqualTo(Map.of(Path.of("notes.txt"), "mine"));
    assertThat(mirror.requests).isEmpty();
  }

  @Test
  void twoDataSetsNeverShareAFolder() throws IOException {
    Files.createDirectory(folder);
    download();

    assertThatThrownBy(() -> download(Workload.INTERACTIVE, "3"))
        .hasMessageContaining("Choose a new folder");
  }

  private void download() {
    download(Workload.INTERACTIVE, "1");
  }

  private void download(Workload workload, String scale) {
    new Download(mirror.address(), folder, Progress.NONE).run(workload, scale, _ -> {});
  }

  private void interrupt() {
    mirror.cutAfter = CUT;
    assertThatThrownBy(this::download)
        .isInstanceOf(KithException.class)
        .hasMessageContaining("run the same command to resume");
    assertThat(folder.resolve("social_network")).doesNotExist();
    mirror.cutAfter = Integer.MAX_VALUE;
  }

  private void assertDiscarded(byte[] archive, String why) throws IOException {
    mirror.files.put(GRAPH, archive);
    assertThatThrownBy(this::download)
        .isInstanceOf(KithException.class)
        .hasMessageContainingAll(GRAPH, "discarded", why);
    assertThat(TestFiles.contents(parent))
        .containsOnlyKeys(Path.of("data/.download/interactive-sf1"));
  }

  private List<Integer> offsetsAsked() {
    return mirror.requests.stream().filter(r -> r.path().equals(GRAPH)).map(Request::from).toList();
  }

  private Path persons() {
    return folder.resolve("social_network/dynamic/person_0_0.csv");
  }

  private static List<String> paths(Workload workload, String scale) {
    return workload.archives(scale).stream().map(Archive::path).toList();
  }

  /** Text that compresses to several times {@link #CUT}. */
  private static String noise(long seed) {
    return new Random(seed).longs(1000).mapToObj(Long::toHexString).collect(Collectors.joining());
  }
}
