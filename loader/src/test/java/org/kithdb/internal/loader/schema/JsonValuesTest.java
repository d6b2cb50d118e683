package org.kithdb.internal.loader.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.kithdb.query.Point;

class JsonValuesTest {
  @Test
  void pointsAndArraysReadBack() {
    // The last float's shortest digits lie too near the midpoint to pass through a double.
    float[] floats = {
      0.1f, -0f, Float.NaN, Float.NEGATIVE_INFINITY, Float.MAX_VALUE, 7.038531E-26f
    };
    for (Object value :
        List.of(floats, new byte[] {-5, 0}, new byte[0], Point.wgs84(-1e-9, 2, 3e20))) {
      assertThat(JsonValues.fromText(JsonValues.toText(value))).isEqualTo(value);
    }
  }

  @Test
  void malformedOnesAreRefused() {
    for (String text :
        List.of(
            "{'vector': [[1]]}",
            "{'vector': 1}",
            "{'vector': [1",
            "{'bytes': '!'}",
            "{'point': 'x'}")) {
      assertThatThrownBy(() -> JsonValues.fromText(text.replace('\'', '"')))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }
}
