package org.kithdb.internal.cypher.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.query.Point;
import org.kithdb.query.QueryException;

class PointsTest extends OnADatabase {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [p.x, p.y, p.crs, p.srid]                                        | [3.0, 4.0, cartesian, 7203]
          [g.x, g.longitude, g.latitude, g.crs, g.srid]                    | [10.75, 10.75, 59.91, wgs-84, 4326]
          toString(point({x: 1, y: 2, z: 3, crs: 'WGS-84-3D'}))            | point({x: 1.0, y: 2.0, z: 3.0, crs: 'wgs-84-3d'})
          point({longitude: 190, latitude: 0, height: 5}).longitude        | -170.0
          point({x: 1, y: null})                                           | null
          point.distance(p, point({x: 0, y: 0}))                           | 5.0
          point.distance(point({x: 0, y: 0, z: 0}), point({x: 2, y: 3, z: 6})) | 7.0
          round(point.distance(g, point({latitude: 60.39, longitude: 5.32})))  | 305477.0
          [point.distance(p, g), point.distance(p, 1)]                     | [null, null]
          point.withinBBox(p, p, point({x: 9, y: 9}))                      | true
          point.withinBBox(p, point({x: 9, y: 0}), point({x: 5, y: 9}))    | false
          point.withinBBox(g, point({x: 170, y: 0, srid: 4326}), point({x: 11, y: 60, srid: 4326})) | true
          point.withinBBox(g, p, p)                                        | null
          [p = point({y: 4.0, x: 3}), p = g, p < point({x: 5, y: 5})]      | [true, false, null]
          """)
  void evaluates(String expression, String expected) {
    String with = "WITH point({x: 3, y: 4}) AS p, point({latitude: 59.91, longitude: 10.75}) AS g ";
    assertThat(String.valueOf(value(with + "RETURN " + expression))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          point({x: 1})                               | needs x and y
          point({x: 1, y: '2'})                       | y must be a number
          point({x: 1, y: 0.0 / 0.0})                 | must be finite
          point({latitude: 91, longitude: 0})         | from -90 to 90
          point({x: 1, y: 2, crs: 'mars'})            | the crs must be
          point({x: 1, y: 2, z: 3, crs: 'cartesian'}) | has 2 coordinates
          point({x: 1, y: 2}).latitude                | has no field latitude
          """)
  void refuses(String expression, String message) {
    assertThatThrownBy(() -> value("RETURN " + expression))
        .isInstanceOf(QueryException.class)
        .hasMessageContaining(message);
  }

  @Test
  void pointsAreStoredMergedGroupedAndSorted() {
    value("UNWIND [2, 1, 2.0] AS x MERGE (:A {at: point({x: x, y: 0})})");
    value("CREATE (n:A {longitude: 5, latitude: 6}) SET n.at = point(n)");
    assertThat(value("MATCH (n:A), (:A) WITH DISTINCT n.at AS at ORDER BY at RETURN collect(at)"))
        .isEqualTo(List.of(Point.wgs84(5, 6), Point.cartesian(1, 0), Point.cartesian(2, 0)));
    assertThat(value("MATCH (n:A {at: $at}) RETURN n.at.x", Map.of("at", Point.cartesian(2, 0))))
        .isEqualTo(2.0);
  }
}
