package org.kithdb.internal.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.Unpooled;
import org.junit.jupiter.api.Test;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.server.http.KeyedWrites.Claim;
import org.kithdb.internal.server.http.KeyedWrites.Digest;

class KeyedWritesTest {
  private static final Digest REQUEST = new Digest(0, 0);

  private long now;
  private int woken;
  private final KeyedWrites writes = new KeyedWrites(3, 20, 1, () -> now);

  @Test
  void fullTableRefusesNewWritesAndForgetsNoKeyEarly() {
    for (int key = 1; key <= 3; key++) {
      write(key);
    }
    now += KeyedWrites.RETENTION.toNanos();
    assertThatThrownBy(writes::requireRoom)
        .hasFieldOrPropertyWithValue("code", ErrorCode.OVERLOADED);
    assertThat(claim(1)).isEqualTo(new Claim.Replay(200, null));
    assertThat(claim(2)).isEqualTo(new Claim.Replay(200, Unpooled.wrappedBuffer(new byte[10])));

    now++;
    write(1);
    write(2);
    assertThat(claim(1)).isEqualTo(new Claim.Replay(200, Unpooled.wrappedBuffer(new byte[10])));
  }

  @Test
  void onlySoManyRepeatsWaitAndEachIsWokenOnce() {
    for (int round = 1; round <= 2; round++) {
      assertThat(claim(1)).isEqualTo(new Claim.Run());
      assertThat(claim(1)).isEqualTo(new Claim.WriteLockWaiter());
      assertThatThrownBy(() -> claim(1)).hasFieldOrPropertyWithValue("code", ErrorCode.OVERLOADED);
      writes.release(new Digest(0, 1));
      assertThat(woken).isEqualTo(round);
    }
  }

  private void write(int key) {
    assertThat(claim(key)).isEqualTo(new Claim.Run());
    writes.requireRoom();
    writes.keep(new Digest(0, key), 200, Unpooled.wrappedBuffer(new byte[10]));
  }

  private Claim claim(int key) {
    return writes.claim(new Digest(0, key), REQUEST, () -> woken++);
  }
}
