package org.kithdb.acid.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.kithdb.WriteTx;
import org.kithdb.schema.Declaration;

/**
 * One step, for both graphs.
 *
 * @param text what it is, for a failure's message
 * @param creates how many nodes or edges it creates
 * @param run makes it in the database, and returns the ids of what it has created
 * @param effect makes it in a model, given those ids, and says whether it may be made at all
 */
record Change(
    String text,
    int creates,
    Function<WriteTx, List<Long>> run,
    BiFunction<Model, List<Long>, Verdict> effect) {
  static Change ofJava(String text, Consumer<WriteTx> run, Function<Model, Verdict> effect) {
    return new Change(
        text,
        0,
        tx -> {
          run.accept(tx);
          return List.of();
        },
        (model, _) -> effect.apply(model));
  }

  static Change of(Declaration declaration, Function<Model, Verdict> effect) {
    return ofJava(declaration.toString(), tx -> tx.declare(declaration), effect);
  }

  static Change ofCypher(String query, Map<String, ?> parameters, Consumer<Model> effect) {
    return ofJava(query + " " + parameters, tx -> tx.query(query, parameters), accepted(effect));
  }

  /** The query returns the position {@code i} and the id of each thing that it creates. */
  static Change creating(String query, Map<String, ?> parameters, List<Item> made) {
    return new Change(
        query + " " + parameters,
        made.size(),
        tx ->
            tx.query(query + " ORDER BY i", parameters).rows().stream()
                .map(row -> (Long) row.get(1))
                .toList(),
        (model, ids) -> {
          assertThat(ids).hasSameSizeAs(made);
          IntStream.range(0, made.size()).forEach(i -> model.add(ids.get(i), made.get(i)));
          return Verdict.ACCEPT;
        });
  }

  static Function<Model, Verdict> accepted(Consumer<Model> effect) {
    return model -> {
      effect.accept(model);
      return Verdict.ACCEPT;
    };
  }

  /** As the model judges it, with ids that nothing has. */
  Verdict foresee(Model model) {
    return applyTo(
        model.copy(), LongStream.range(0, creates).map(i -> Long.MAX_VALUE - i).boxed().toList());
  }

  Verdict applyTo(Model model, List<Long> ids) {
    return effect.apply(model, ids).and(model.settle());
  }
}
