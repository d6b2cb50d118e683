package org.kithdb.internal.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.fasterxml.jackson.core.JsonGenerator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.kithdb.client.CallException;
import org.kithdb.internal.binding.BindingException;

/** Replays its seeds, or fuzzes if {@code JAZZER_FUZZ=1} is in the environment. */
class QueryApiFuzzTest {
  static Stream<Arguments> seeds() {
    return Stream.of(
            "'Null', '_value': null",
            "'Integer', '_value': '-7'",
            "'Float', '_value': '1.5E300'",
            "'Base64', '_value': 'AQID'",
            "'List', '_value': [{'$type': 'Boolean', '_value': true}]",
            "'Map', '_value': {'a': {'$type': 'String', '_value': 'b'}}",
            "'Date', '_value': '+12020-01-02'",
            "'Time', '_value': '12:00:00.5+01:00'",
            "'LocalDateTime', '_value': '2020-01-02T12:00'",
            "'ZonedDateTime', '_value': '2024-10-27T02:30:00+01:00[Europe/Paris]'",
            "'Duration', '_value': 'P1Y2M-2DT3.5S'",
            "'Point', '_value': 'SRID=4979;POINT Z (1.0 2.0 3.0)'")
        .map(
            value ->
                "{'statement': 'RETURN $v', 'accessMode': 'READ', 'maxExecutionTime': 1, 'parameters': {'v': {'$type': "
                    + value
                    + "}}}")
        .map(body -> Arguments.of((Object) body.replace('\'', '"').getBytes(UTF_8)));
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "40s")
  void anyBodyIsRefusedOrItsValuesSurviveARoundTrip(byte[] body) throws IOException {
    if (body == null) {
      return;
    }
    QueryBody query;
    try {
      query = QueryBody.of(JsonReader.object(Unpooled.wrappedBuffer(body)), true);
    } catch (BindingException | CallException _) {
      return;
    }
    for (Object value : query.parameters().values()) {
      ByteBuf json = typed(value);
      assertThat(
              typed(TypedJson.parameter("v", JsonReader.object(json.duplicate()))).toString(UTF_8))
          .isEqualTo(json.toString(UTF_8));
    }
  }

  private static ByteBuf typed(Object value) throws IOException {
    ByteBuf bytes = Unpooled.buffer();
    try (JsonGenerator out = JsonWriter.deepGenerator(bytes)) {
      new QueryValueWriter(out, new UUID(0, 0), true).value(value);
    }
    return bytes;
  }
}
