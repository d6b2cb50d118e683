package org.kithdb.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.junit.jupiter.api.Test;

class GroupAssemblyTest {
  private final GroupAssembly assembly = new GroupAssembly();

  @Test
  void copiesOfEarlierPiecesChangeNothing() {
    assertThat(add(1, 1, "abcdef", 0, 2)).isNull();
    assertThat(add(1, 1, "abcdef", 2, 4)).isNull();
    assertThat(add(1, 1, "abcdef", 0, 2)).isNull();
    assertThat(add(1, 1, "abcdef", 2, 4)).isNull();
    assertThat(assembly.isBetweenGroups(1)).isFalse();
    assertThat(add(1, 1, "abcdef", 4, 6)).isEqualTo("abcdef");
    assertThat(add(1, 1, "abcdef", 4, 6)).isNull();

    assertThat(add(1, 2, "wxyz", 0, 2)).isNull();
    assertThat(add(1, 1, "abcdef", 0, 2)).isNull();
    assertThat(add(1, 1, "abcdef", 2, 4)).isNull();
    assertThat(add(1, 2, "wxyz", 2, 4)).isEqualTo("wxyz");
    assertThat(assembly.isBetweenGroups(1)).isTrue();
  }

  @Test
  void aGroupThatItsLeaderLeftUnfinishedGivesWayToTheNextLeaders() {
    assertThat(add(1, 5, "abcd", 0, 2)).isNull();

    assertThat(assembly.isBetweenGroups(2)).isTrue();
    assertThat(add(2, 5, "wxyz", 0, 2)).isNull();
    assertThat(add(2, 5, "wxyz", 2, 4)).isEqualTo("wxyz");
  }

  private String add(long term, long commit, String records, int from, int to) {
    ByteBuffer whole =
        assembly.add(
            new Entry.Piece(
                term,
                commit,
                1,
                records.length(),
                from,
                ByteString.copyFromUtf8(records.substring(from, to))));
    return whole == null ? null : UTF_8.decode(whole).toString();
  }
}
