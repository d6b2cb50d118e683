package org.kithdb.internal.loader.transcode;

import static java.util.Objects.requireNonNull;

import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.schema.SchemaNode;
import dev.hardwood.schema.SchemaNode.GroupNode;
import dev.hardwood.schema.SchemaNode.PrimitiveNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Assembles the values of nested fields from batches of their leaf columns. Hardwood's own row
 * reader takes up to 131,066 rows at a time, however long their strings are.
 *
 * <p>Each list, map and optional struct above a leaf is one of its <em>layers</em>. A layer says
 * which of its items are null and, for a list or a map, where they start in the next one.
 *
 * @param readers by the index of their leaf in the file
 * @param meter is told the size of each value before it is made
 */
record ParquetRecords(ParquetTypes types, IntFunction<ColumnReader> readers, LongConsumer meter) {
  /** Gives a field's value at a place in the current batch. A struct or a map is a {@link Map}. */
  interface Assembler {
    @Nullable Object at(int item);
  }

  static Stream<PrimitiveNode> leaves(SchemaNode field) {
    return switch (field) {
      case PrimitiveNode leaf -> Stream.of(leaf);
      case GroupNode group -> group.children().stream().flatMap(ParquetRecords::leaves);
    };
  }

  Assembler of(SchemaNode field) {
    return field(field, 0);
  }

  /** A repeated field with no annotation is a list of itself. */
  private Assembler field(SchemaNode field, int layer) {
    return field.repetitionType() == RepetitionType.REPEATED
        ? list(field, field, layer, single(field, layer + 1))
        : single(field, layer);
  }

  private Assembler single(SchemaNode field, int layer) {
    return switch (field) {
      case PrimitiveNode leaf -> leaf(leaf, layer);
      case GroupNode group when group.isList() -> {
        SchemaNode element = requireNonNull(group.getListElement(), "a list has no element");
        yield list(group, element, layer, single(element, layer + 1));
      }
      case GroupNode group when group.isMap() -> map(group, layer);
      case GroupNode group -> struct(group, layer);
    };
  }

  private Assembler leaf(PrimitiveNode leaf, int layer) {
    ColumnReader reader = reader(leaf);
    if (layer != reader.getLayerCount()) {
      throw new IllegalArgumentException("its lists are not nested as Parquet prescribes");
    }
    return item ->
        reader.getLeafValidity().isNull(item)
            ? null
            : types.convert(stored(leaf, reader, item), leaf);
  }

  private Object stored(PrimitiveNode leaf, ColumnReader reader, int item) {
    return switch (leaf.type()) {
      case BOOLEAN -> Boolean.valueOf(reader.getBooleans()[item]);
      case INT32 -> Integer.valueOf(reader.getInts()[item]);
      case INT64 -> Long.valueOf(reader.getLongs()[item]);
      case FLOAT -> Float.valueOf(reader.getFloats()[item]);
      case DOUBLE -> Double.valueOf(reader.getDoubles()[item]);
      case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
        int start = reader.getBinaryStarts()[item];
        int end = reader.getBinaryEnds()[item];
        meter.accept(end - start);
        yield Arrays.copyOfRange(reader.getBinaryValues(), start, end);
      }
    };
  }

  /** A list of 32-bit floats is a vector, as it is under a {@code float[]} header. */
  private Assembler list(SchemaNode list, SchemaNode element, int layer, Assembler elements) {
    ColumnReader reader = reader(list);
    boolean ofFloats = element instanceof PrimitiveNode leaf && leaf.type() == PhysicalType.FLOAT;
    return item -> {
      if (reader.getLayerValidity(layer).isNull(item)) {
        return null;
      }
      List<@Nullable Object> members = members(reader, layer, item, elements);
      return ofFloats && !members.contains(null) ? vector(members) : members;
    };
  }

  private static float[] vector(List<@Nullable Object> members) {
    float[] vector = new float[members.size()];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = ((Double) requireNonNull(members.get(i))).floatValue();
    }
    return vector;
  }

  private Assembler map(GroupNode map, int layer) {
    ColumnReader reader = reader(map);
    Assembler keys = field(requireNonNull(map.getMapKey(), "a map has no key"), layer + 1);
    Assembler values = map.getMapValue() == null ? _ -> null : field(map.getMapValue(), layer + 1);
    return item -> {
      if (reader.getLayerValidity(layer).isNull(item)) {
        return null;
      }
      List<@Nullable Object> names = members(reader, layer, item, keys);
      List<@Nullable Object> members = members(reader, layer, item, values);
      Map<String, @Nullable Object> entries = new LinkedHashMap<>();
      for (int i = 0; i < names.size(); i++) {
        entries.put(ParquetJson.text(names.get(i)), members.get(i));
      }
      return entries;
    };
  }

  private Assembler struct(GroupNode struct, int layer) {
    if (struct.isVariant()) {
      throw new IllegalArgumentException("a VARIANT cannot be imported");
    }
    ColumnReader reader = reader(struct);
    boolean isLayer = struct.repetitionType() == RepetitionType.OPTIONAL;
    Map<String, Assembler> fields = new LinkedHashMap<>();
    struct.children().forEach(it -> fields.put(it.name(), field(it, isLayer ? layer + 1 : layer)));
    long names = fields.keySet().stream().mapToLong(name -> name.length() + Long.BYTES).sum();
    return item -> {
      if (isLayer && reader.getLayerValidity(layer).isNull(item)) {
        return null;
      }
      meter.accept(names);
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      fields.forEach((name, field) -> members.put(name, field.at(item)));
      return members;
    };
  }

  private List<@Nullable Object> members(
      ColumnReader reader, int layer, int item, Assembler elements) {
    int[] offsets = reader.getLayerOffsets(layer);
    meter.accept((long) Long.BYTES * (offsets[item + 1] - offsets[item]));
    List<@Nullable Object> members = new ArrayList<>();
    for (int i = offsets[item]; i < offsets[item + 1]; i++) {
      members.add(elements.at(i));
    }
    return members;
  }

  /** All leaves of a field have its layers, so the first one stands for it. */
  private ColumnReader reader(SchemaNode field) {
    return readers.apply(
        leaves(field)
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("a group has no fields"))
            .columnIndex());
  }
}
