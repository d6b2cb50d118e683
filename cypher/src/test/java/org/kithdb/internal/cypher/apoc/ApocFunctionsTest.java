package org.kithdb.internal.cypher.apoc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.OpenReadTx;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.error.CancelledException;
import org.kithdb.error.LimitException;
import org.kithdb.query.QueryException;

class ApocFunctionsTest {
  private static final Database DB = Database.inMemory();

  @AfterAll
  static void close() {
    DB.close();
  }

  private static List<?> row(String query) {
    return DB.write(tx -> tx.query(query)).rows().getFirst();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          coll.sum([1, 2]) => 3.0
          coll.sum([]) => null
          coll.avg([1, 2]) => 1.5
          coll.min([2, null, 1]) => 1
          coll.max([2, 'a', 1]) => 2
          coll.sort([3, 1.5, 2]) => [1.5, 2, 3]
          coll.sort(null) => []
          coll.sortMaps([{a: 1}, {b: 1}, {a: 2}], 'a') => [{a: 2}, {a: 1}, {b: 1}]
          coll.sortMaps([{a: 2}, {b: 1}, {a: 1}], '^a') => [{b: 1}, {a: 1}, {a: 2}]
          coll.flatten([[1, [2]], 3]) => [1, [2], 3]
          coll.flatten([[1, [2]], 3], true) => [1, 2, 3]
          coll.pairs([1, 2]) => [[1, 2], [2, null]]
          coll.pairsMin([1, 2, 3]) => [[1, 2], [2, 3]]
          coll.pairsMin([]) => []
          coll.zip([1, 2], [3]) => [[1, 3], [2, null]]
          coll.partition([1, 2, 3], 2) => [[1, 2], [3]]
          coll.partition([1], 9223372036854775807) => [[1]]
          coll.insert([1, 2], 2, 9) => [1, 2, 9]
          coll.set([1, 2], 1, 9) => [1, 9]
          coll.set([1, 2], 2, 9) => [1, 2]
          coll.remove([1, 2, 3], 1, 5) => [1]
          coll.toSet([3, 1, 3, 1.0, null, null]) => [3, 1, null]
          coll.indexOf([1, 2], 2.0) => 1
          coll.contains([null], null) => false
          coll.containsAll([1, 2], [2]) => true
          coll.occurrences([1, 2, 1], 1) => 2
          coll.containsDuplicates([[1], [1]]) => true
          coll.duplicates([1, 2, 2, 1, 1]) => [2, 1]
          coll.frequencies([2, 1, 2]) => [{item: 2, count: 2}, {item: 1, count: 1}]
          coll.frequenciesAsMap(['a', 'a']) => {a: 2}
          coll.isEqualCollection([1, 2, 2], [2, 1, 1]) => false
          coll.union([3, 1], [2, 1]) => [3, 1, 2]
          coll.unionAll([1], null) => [1]
          coll.intersection([3, 1, 1], [1, 4]) => [1]
          coll.subtract([1, 1, 2], [2]) => [1]
          coll.removeAll([1, 1, 2], [2]) => [1, 1]
          coll.disjunction([1, 2], [2, 3]) => [1, 3]
          map.clean({a: 1, b: null, c: '', e: 2, f: 'x'}, ['e'], ['x']) => {a: 1, c: ''}
          map.merge(null, {a: 1}) => {a: 1}
          map.mergeList([{a: 1}, {a: 2, b: 1}]) => {a: 2, b: 1}
          map.fromPairs([['a', 1], ['b'], []]) => {a: 1, b: null}
          map.fromLists(['a'], [1]) => {a: 1}
          map.fromValues([1, 2]) => {`1`: 2}
          map.setKey({a: 1}, 'b', 2) => {a: 1, b: 2}
          map.removeKeys({a: 1, b: {a: 1}}, ['a']) => {b: {a: 1}}
          map.removeKey({b: {a: 1, c: 2}, l: [{a: 2}, 3]}, 'a', {recursive: true}) => {b: {c: 2}, l: [3]}
          map.get({a: 1}, 'b', 2) => 2
          map.submap({a: 1, b: 2}, ['a', 'z'], [0, 5]) => {a: 1, z: 5}
          map.values({a: 1, b: 2}, ['b', 'z'], true) => [2, null]
          map.flatten({a: {b: 1, c: {d: 2}}}, '_') => {a_b: 1, a_c_d: 2}
          map.groupBy([{a: 'x', b: 1}, {a: 'x', b: 2}, {b: 3}], 'a') => {x: {a: 'x', b: 2}}
          map.groupByMulti([{a: 'x'}, {a: 'x'}], 'a') => {x: [{a: 'x'}, {a: 'x'}]}
          map.sortedProperties({B: 1, a: 2}) => [['a', 2], ['B', 1]]
          text.join(['a', null], '-') => 'a-null'
          text.split('a,b,,', ',') => ['a', 'b']
          text.split('a,b,c', ',', 2) => ['a', 'b,c']
          text.split('ab', '') => ['a', 'b']
          text.split('', ',') => ['']
          text.replace('a1b22', '([0-9])+', '<$1>') => 'a<1>b<2>'
          text.regexGroups('a1 b', '([a-z])([0-9])?') => [['a1', 'a', '1'], ['b', 'b', null]]
          text.capitalizeAll('ab  cD $e') => 'Ab  CD $e'
          text.decapitalize('AB CD') => 'aB CD'
          text.camelCase('FOO_bar baz-é') => 'fooBarBazÉ'
          text.clean(' Héllo, Wörld_1!') => 'hellowoerld1'
          text.compareCleaned('A b', 'ab') => true
          text.slug(' a,  b_c! d') => 'a-b_c-d'
          text.indexOf('abcabc', 'c', 3) => 5
          text.indexOf('abcabc', 'c', 3, 5) => -1
          text.lpad('a', 3, '0') => '00a'
          text.rpad('abc', -9223372036854775808) => 'abc'
          text.format('%s-%03d-%.2f', ['a', 3, 1.5]) => 'a-003-1.50'
          text.distance('kitten', 'sitting') => 3
          text.levenshteinSimilarity('abcd', 'abxy') => 0.5
          text.fuzzyMatch('abc', 'abd') => true
          text.urlencode('a b&é') => 'a+b%26%C3%A9'
          text.base64Decode(apoc.text.base64Encode('é?')) => 'é?'
          util.md5(['a', 1, null]) => '8a8bb7cd343aa2ad99b7d762030857a2'
          convert.toJson({a: [1.0, null, date('2020-01-01')]}) => '{"a":[1.0,null,"2020-01-01"]}'
          convert.fromJsonMap('{"a": [1, 1.5, null], b: true}') => {a: [1, 1.5, null], b: true}
          convert.fromJsonList('') => null
          convert.toList(1) => [1]
          meta.cypher.types({a: [1], b: [1, 'x'], c: datetime()}) => {a: 'LIST OF INTEGER', b: 'LIST OF ANY', c: 'DATE_TIME'}
          """)
  void aFunctionGivesItsValue(String call, String expected) {
    List<?> row = row("RETURN apoc.%s AS actual, %s AS expected".formatted(call, expected));
    assertThat(row.get(0)).isEqualTo(row.get(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          coll.sum([1, 'a']) => needs a number as each item of coll, but was given the string 'a'
          coll.sum([[1], 2][1]) => needs a list
          coll.partition([1], 0) => a batch size of at least 1
          map.get({a: 1}, 'b') => Give a default
          map.fromLists(['a'], []) => a value for each key
          map.fromPairs([[null, 1]]) => cannot make a key of null
          text.replace('a', '(', '') => apoc.text.replace() needs a regular expression
          text.replace('a', 'a', '$7') => cannot use its replacement
          text.format('%d', ['a']) => cannot apply its format
          text.format('%999999999s', ['a']) => at most 9,999
          text.base64Decode('*') => cannot decode
          convert.fromJsonMap('{"a": }') => at line 1, column 7
          convert.fromJsonMap('[]') => needs a map
          convert.fromJsonMap('{}', '$.a') => does not support a JSON path
          convert.fromJsonList(apoc.text.repeat('[', 300)) => nesting depth
          create.uuid() => Write randomUUID()
          """)
  void badInputIsExplainedAtItsPlace(String call, String message) {
    assertThatThrownBy(() -> row("RETURN apoc." + call))
        .isInstanceOf(QueryException.class)
        .hasMessageContainingAll("Line 1, column", message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "text.repeat('ab', 9223372036854775807)",
        "text.lpad('a', 100000000)",
        "coll.toSet(range(1, 2000000000))",
        "coll.flatten([range(1, 2000000000)])",
        "text.replace(apoc.text.repeat('a', 9000), '', apoc.text.repeat('b', 9000))"
      })
  void aHugeResultMeetsTheLimitOfMemory(String call) {
    var statement = Cypher.standard().prepare("RETURN apoc." + call);
    var small = QueryOptions.defaults().withMemoryLimit(1 << 20);
    assertThatThrownBy(() -> DB.read(tx -> statement.run(tx, Map.of(), small)))
        .isInstanceOf(LimitException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "text.split('a', apoc.text.repeat('(|)', 60) + '(?!)')",
        "text.distance(apoc.text.repeat('a', 1000000), apoc.text.repeat('b', 1000000))"
      })
  void aLongCallCanBeCancelled(String call) {
    try (OpenReadTx tx = DB.beginRead()) {
      CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(tx::cancel);
      assertThatThrownBy(() -> tx.query("RETURN apoc." + call))
          .isInstanceOf(CancelledException.class);
    }
  }

  @Test
  void nodesAndPathsAreRead() {
    assertThat(
            row("""
                CREATE p = (a:A {x: 1})-[r:R]->(b)<-[s:S]-(c)
                RETURN apoc.node.degree(b, 'R<|S>'), apoc.node.degree.in(b), apoc.any.property(a, 'x'),
                  apoc.map.merge(a, {y: 2}), apoc.path.elements(p) = [a, r, b, s, c],
                  apoc.path.create(a, [r, s]) = p,
                  apoc.path.combine(apoc.path.slice(p, 0, 1), apoc.path.slice(p, 1)) = p,
                  apoc.convert.fromJsonMap(apoc.convert.toJson(r)).start.labels
                """)
                .toString())
        .isEqualTo("[1, 2, 1, {x=1, y=2}, true, true, true, [A]]");
  }
}
