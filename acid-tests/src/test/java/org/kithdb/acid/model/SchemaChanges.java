package org.kithdb.acid.model;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kithdb.ReadTx;
import org.kithdb.acid.model.Model.Condition;
import org.kithdb.acid.model.Model.Kind;
import org.kithdb.acid.model.Model.Slot;
import org.kithdb.schema.Alteration.DeleteEdges;
import org.kithdb.schema.Alteration.DeleteNodes;
import org.kithdb.schema.Alteration.DeleteProperty;
import org.kithdb.schema.Alteration.DropDerivedList;
import org.kithdb.schema.Alteration.DropKey;
import org.kithdb.schema.Alteration.RenameLabel;
import org.kithdb.schema.Alteration.RenameProperty;
import org.kithdb.schema.Alteration.RenameType;
import org.kithdb.schema.Alteration.Retype;
import org.kithdb.schema.Column;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Owner;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

/** Makes up declarations and alterations, each with its meaning for the model. */
final class SchemaChanges {
  private static final List<Type> TYPES =
      List.of(
          Type.BOOLEAN,
          Type.INT,
          Type.LONG,
          Type.DOUBLE,
          Type.DATE,
          Type.DATETIME,
          Type.STRING,
          Type.LIST,
          Type.ANY);
  private static final int MOST_CONDITIONS = 8;

  private final Samples samples;

  SchemaChanges(Samples samples) {
    this.samples = samples;
  }

  /** Empty if the one that was drawn does not apply. */
  Optional<Change> next(Model model, ReadTx tx) {
    Owner owner = samples.owner();
    List<String> held =
        model.of(owner).stream()
            .flatMap(item -> item.values().keySet().stream())
            .distinct()
            .toList();
    String key = held.isEmpty() || samples.chance(10) ? samples.keys.pick() : samples.oneOf(held);
    return switch (samples.below(16)) {
      case 0 -> Optional.of(deleteAll(owner));
      case 1 -> Optional.of(deleteProperty(owner, key));
      case 2, 3 -> rename(model, owner);
      case 4, 5 -> renameProperty(model, owner, key);
      case 6, 7, 8 -> retype(model, owner, key);
      case 9 -> toggleKey(model, owner);
      case 10, 11 -> declareTriple(model, tx);
      default -> toggleCondition(model, owner, key);
    };
  }

  private static Change deleteAll(Owner owner) {
    return Change.of(
        owner.isLabel() ? new DeleteNodes(owner.name()) : new DeleteEdges(owner.name()),
        model -> {
          model.delete(model.ids(item -> item.belongsTo(owner)));
          model.known.remove(owner);
          model.types.keySet().removeIf(slot -> slot.owner().equals(owner));
          model.primaryKeys.remove(owner);
          model.conditions.values().removeIf(condition -> condition.owner().equals(owner));
          return Verdict.refuseIf(model.isDerivedFrom(owner));
        });
  }

  private static Change deleteProperty(Owner owner, String key) {
    return Change.of(
        new DeleteProperty(owner, key),
        model -> {
          model.change(item -> item.belongsTo(owner), item -> item.with(key, null));
          model.types.remove(new Slot(owner, key));
          model
              .conditions
              .values()
              .removeIf(it -> it.owner().equals(owner) && it.keys().contains(key));
          return Verdict.refuseIf(key.equals(model.primaryKeys.get(owner)));
        });
  }

  private Optional<Change> rename(Model before, Owner owner) {
    var to =
        new Owner(
            (owner.isLabel() ? samples.labels : samples.types).successor(owner.name()),
            owner.isLabel());
    if (to.equals(owner) || before.hasConditionOn(to) || before.of(owner).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        Change.of(
            owner.isLabel()
                ? new RenameLabel(owner.name(), to.name())
                : new RenameType(owner.name(), to.name()),
            model -> {
              Verdict verdict =
                  Verdict.refuseIf(!model.of(to).isEmpty() || model.isDerivedFrom(owner))
                      .and(Verdict.eitherIf(model.known.contains(to)));
              model.change(
                  item -> item.belongsTo(owner),
                  item -> item.named(owner.name(), false).named(to.name(), true));
              model.known.remove(owner);
              model.types.keySet().removeIf(slot -> slot.owner().equals(to));
              for (Slot slot : List.copyOf(model.types.keySet())) {
                if (slot.owner().equals(owner)) {
                  move(model.types, slot, new Slot(to, slot.key()));
                }
              }
              move(model.primaryKeys, owner, to);
              model.conditions.replaceAll(
                  (_, it) ->
                      it.owner().equals(owner) ? new Condition(it.kind(), to, it.keys()) : it);
              return verdict;
            }));
  }

  private Optional<Change> renameProperty(Model before, Owner owner, String key) {
    String to = samples.keys.successor(key);
    if (to.equals(key)
        || before.of(owner).stream().noneMatch(item -> item.values().containsKey(key))
        || before.conditions.values().stream()
            .anyMatch(it -> it.owner().equals(owner) && it.keys().contains(to))) {
      return Optional.empty();
    }
    return Optional.of(
        Change.of(
            new RenameProperty(owner, key, to),
            model -> {
              boolean isDeclared = model.types.containsKey(new Slot(owner, to));
              Verdict verdict =
                  Verdict.refuseIf(
                          model.of(owner).stream().anyMatch(item -> item.values().containsKey(to))
                              || (isDeclared && owner.isLabel()))
                      .and(Verdict.eitherIf(isDeclared));
              model.change(
                  item -> item.belongsTo(owner),
                  item -> item.with(to, item.values().get(key)).with(key, null));
              move(model.types, new Slot(owner, key), new Slot(owner, to));
              model.primaryKeys.replace(owner, key, to);
              model.conditions.replaceAll(
                  (_, it) ->
                      it.owner().equals(owner)
                          ? new Condition(
                              it.kind(),
                              owner,
                              it.keys().stream().map(name -> name.equals(key) ? to : name).toList())
                          : it);
              return verdict;
            }));
  }

  private static <K, V> void move(Map<K, V> map, K from, K to) {
    V value = map.remove(from);
    if (value != null) {
      map.put(to, value);
    }
  }

  private Optional<Change> retype(Model before, Owner owner, String key) {
    List<Object> values =
        before.of(owner).stream()
            .map(item -> item.values().get(key))
            .filter(Objects::nonNull)
            .toList();
    if (values.isEmpty()) {
      return Optional.empty();
    }
    List<Type> fitting =
        TYPES.stream()
            .filter(it -> values.stream().allMatch(value -> Samples.fits(it, converted(it, value))))
            .toList();
    Type type = samples.oneOf(samples.chance(85) ? fitting : TYPES);
    return Optional.of(
        Change.of(
            new Retype(owner, new Column(key, type, type == Type.STRING && samples.chance(50))),
            model -> {
              model.change(
                  item -> item.belongsTo(owner) && item.values().containsKey(key),
                  item -> item.with(key, converted(type, item.values().get(key))));
              model.types.compute(new Slot(owner, key), (_, _) -> type == Type.ANY ? null : type);
              return Verdict.refuseIf(
                      !fitting.contains(type)
                          || (key.equals(model.primaryKeys.get(owner)) && type != Type.LONG))
                  // A label of the same nodes may want the other kind of number.
                  .and(
                      Verdict.eitherIf(
                          model.of(owner).stream()
                              .anyMatch(item -> item.mayBeFloats() && item.names().size() > 1)));
            }));
  }

  private static Object converted(Type type, Object value) {
    return type == Type.INT || type == Type.LONG ? Samples.canonical(value) : value;
  }

  private static Optional<Change> toggleKey(Model before, Owner owner) {
    if (before.primaryKeys.containsKey(owner)) {
      return Optional.of(
          Change.of(
              new DropKey(owner.name()),
              Change.accepted(model -> model.primaryKeys.remove(owner))));
    }
    Change declaration =
        Change.of(
            Nodes.of(owner.name()).key(Samples.SERIAL, Type.LONG),
            model -> {
              model.known.add(owner);
              model.primaryKeys.put(owner, Samples.SERIAL);
              Type earlier = model.types.put(new Slot(owner, Samples.SERIAL), Type.LONG);
              return Verdict.refuseIf(earlier != null && earlier != Type.LONG);
            });
    return Optional.of(declaration).filter(_ -> owner.isLabel());
  }

  /** Declares the triple of some edge, or a list over it, either of which moves shared edges. */
  private Optional<Change> declareTriple(Model before, ReadTx tx) {
    if (!before.lists.isEmpty() && samples.chance(60)) {
      String name = samples.oneOf(List.copyOf(before.lists.keySet()));
      return Optional.of(
          Change.of(new DropDerivedList(name), Change.accepted(model -> model.lists.remove(name))));
    }
    List<Long> edges = before.ids(item -> !item.isNode());
    if (edges.isEmpty()) {
      return Optional.empty();
    }
    Relation triple = tx.edge(samples.oneOf(edges)).orElseThrow().table();
    String source = triple.source().name();
    String target = triple.target().name();
    if (samples.chance(60)) {
      return Optional.of(Change.of(Edges.of(source, triple.type(), target), _ -> Verdict.ACCEPT));
    }
    String name = "list" + samples.serial();
    Pattern pattern = Pattern.node("a", source).and("b", target).edge("a", triple.type(), "b");
    List<Owner> named =
        List.of(Owner.label(source), Owner.type(triple.type()), Owner.label(target));
    return Optional.of(
        Change.of(
            DerivedList.of(name, pattern, "b").per("a"),
            Change.accepted(model -> model.lists.put(name, named))));
  }

  private Optional<Change> toggleCondition(Model before, Owner owner, String key) {
    if (samples.below(MOST_CONDITIONS) < before.conditions.size()) {
      String name = samples.oneOf(List.copyOf(before.conditions.keySet()));
      String what = before.conditions.get(name).kind() == Kind.INDEX ? "INDEX " : "CONSTRAINT ";
      return Optional.of(
          Change.ofCypher("DROP " + what + name, Map.of(), model -> model.conditions.remove(name)));
    }
    Kind kind = samples.chance(40) ? Kind.INDEX : samples.oneOf(List.of(Kind.values()));
    boolean isComposite = kind != Kind.REQUIRED && kind != Kind.INTEGER && samples.chance(35);
    List<String> keys = Stream.of(key, isComposite ? Samples.SERIAL : key).distinct().toList();
    if (keys.equals(Collections.singletonList(before.primaryKeys.get(owner)))
        || before.conditions.values().stream()
            .anyMatch(it -> it.owner().equals(owner) && it.keys().equals(keys))) {
      return Optional.empty();
    }
    String name = "rule" + samples.serial();
    String fields = keys.stream().map(it -> "x." + it).collect(Collectors.joining(", ", "(", ")"));
    String subject = name + " FOR " + Writes.pattern(owner).replace("->", "-");
    String constraint = "CREATE CONSTRAINT " + subject + " REQUIRE ";
    String query =
        switch (kind) {
          case INDEX -> "CREATE INDEX " + subject + " ON " + fields;
          case UNIQUE -> constraint + fields + " IS UNIQUE";
          case KEY ->
              constraint + fields + (owner.isLabel() ? " IS NODE KEY" : " IS RELATIONSHIP KEY");
          case REQUIRED -> constraint + "x." + key + " IS NOT NULL";
          case INTEGER -> constraint + "x." + key + " IS :: INTEGER";
        };
    return Optional.of(
        Change.ofCypher(
            query,
            Map.of(),
            model -> model.conditions.put(name, new Condition(kind, owner, keys))));
  }
}
