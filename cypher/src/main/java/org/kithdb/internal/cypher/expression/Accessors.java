package org.kithdb.internal.cypher.expression;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.graph.Name;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.temporal.Temporals;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.ListBuilder;
import org.kithdb.internal.cypher.value.PointFields;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.query.Point;
import org.kithdb.query.QueryException;

/** Compiles what takes a part of a value: {@code a.key}, {@code a[i]} and {@code a[i..j]}. */
final class Accessors {
  private Accessors() {}

  static Evaluator lookup(Expr.Lookup lookup, Expressions expressions) {
    String key = lookup.key();
    ExpressionLocation location = expressions.location(lookup);
    int slot = Expressions.idSlot(lookup.owner());
    if (slot >= 0) {
      return new PropertyLookup(slot, key, location);
    }
    Evaluator owner = expressions.of(lookup.owner());
    Name<StoredProperty> name = Name.key(key);
    Evaluator general =
        frame -> {
          Object value = owner.eval(frame);
          long id = Values.idOf(value);
          try {
            return id != Ids.NULL ? frame.graph.property(id, name) : field(value, key);
          } catch (QueryException e) {
            throw location.locate(e);
          }
        };
    if (!key.equalsIgnoreCase("epochMillis")) {
      return general;
    }
    return frame -> {
      long millis = PropertyLookup.millis(owner, frame);
      return millis == PropertyLookup.NO_MILLIS ? general.eval(frame) : (Object) millis;
    };
  }

  static @Nullable Object field(@Nullable Object owner, String key) {
    if (owner == null) {
      return null;
    }
    if (owner instanceof Map<?, ?> map) {
      return map.get(key);
    }
    if (Temporals.isTemporal(owner)) {
      return Temporals.field(owner, key);
    }
    if (owner instanceof Point point) {
      return PointFields.read(point, key);
    }
    throw Errors.wrongType(
        "." + key + " needs a map, a node, a relationship, a temporal value or a point", owner);
  }

  static Evaluator subscript(Expr.Subscript subscript, Expressions expressions) {
    PartialRead owner = PartialRead.of(subscript.owner(), expressions);
    Evaluator index = expressions.of(subscript.index());
    ExpressionLocation location = expressions.location(subscript);
    return frame -> {
      Object which = index.eval(frame);
      return owner.read(
          frame,
          whole -> {
            try {
              return whole == null || which == null ? null : element(whole, which, frame);
            } catch (QueryException e) {
              throw location.locate(e);
            }
          });
    };
  }

  private static @Nullable Object element(Object owner, Object index, Frame frame) {
    if (owner instanceof List<?> list) {
      long position = position(index, list);
      return position < 0 || position >= list.size() ? null : list.get((int) position);
    }
    long id = Values.idOf(owner);
    if (id == Ids.NULL && !(owner instanceof Map)) {
      throw Errors.wrongType("[] needs a list, a map, a node or a relationship", owner);
    }
    if (!(index instanceof String key)) {
      throw Errors.wrongType(
          QueryException.Kind.TYPE,
          "MapElementAccessByNonString",
          "A key needs to be a string",
          index);
    }
    return id == Ids.NULL ? field(owner, key) : frame.graph.property(id, key);
  }

  /** A negative index counts from the end. */
  private static long position(Object index, List<?> list) {
    if (index instanceof Long number) {
      return number < 0 ? number + list.size() : number;
    }
    throw Errors.wrongType("An index into a list needs to be an integer", index);
  }

  static Evaluator slice(Expr.Slice slice, Expressions expressions) {
    PartialRead owner = PartialRead.of(slice.list(), expressions);
    Evaluator from = slice.from() == null ? _ -> 0L : expressions.of(slice.from());
    Evaluator to = slice.to() == null ? _ -> Long.MAX_VALUE : expressions.of(slice.to());
    ExpressionLocation location = expressions.location(slice);
    return frame -> {
      Object start = from.eval(frame);
      Object end = to.eval(frame);
      return owner.read(
          frame,
          whole -> {
            if (whole == null || start == null || end == null) {
              return null;
            }
            List<?> list = Values.asList(whole);
            try {
              return ListBuilder.slice(
                  list,
                  Math.clamp(position(Values.truncated(start), list), 0, list.size()),
                  Math.clamp(position(Values.truncated(end), list), 0, list.size()),
                  frame.budget);
            } catch (QueryException e) {
              throw location.locate(e);
            }
          });
    };
  }
}
