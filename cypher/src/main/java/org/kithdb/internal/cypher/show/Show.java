package org.kithdb.internal.cypher.show;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Listing;
import org.kithdb.internal.cypher.ast.ValueType;

/** Gives the rows of a listing. A column that an entry lacks is null. */
public final class Show implements Callable {
  private final Listing listing;
  private final Collection<? extends Callable> procedures;

  private Show(Listing listing, Collection<? extends Callable> procedures) {
    this.listing = listing;
    this.procedures = procedures;
  }

  /** One for each listing, where these are the procedures to list. */
  public static Stream<Callable> all(Collection<? extends Callable> procedures) {
    return Stream.of(Listing.values()).map(listing -> new Show(listing, procedures));
  }

  @Override
  public String name() {
    return listing.procedure();
  }

  @Override
  public List<Field> parameters() {
    return List.of(new Field("qualifiers", ValueType.LIST, false));
  }

  @Override
  public List<Field> columns() {
    return listing.columns().stream().map(name -> new Field(name, ValueType.ANY, false)).toList();
  }

  @Override
  public boolean writes() {
    return false;
  }

  @Override
  public List<List<@Nullable Object>> call(ReadTx tx, List<@Nullable Object> arguments) {
    List<?> qualifiers = (List<?>) Objects.requireNonNull(arguments.getFirst());
    List<String> columns = listing.columns();
    return entries(tx)
        .filter(entry -> qualifiers.stream().allMatch(word -> has(entry, String.valueOf(word))))
        .map(entry -> columns.stream().<@Nullable Object>map(entry::get).toList())
        .toList();
  }

  private Stream<Map<String, Object>> entries(ReadTx tx) {
    return switch (listing) {
      case INDEXES -> SchemaListing.indexes(tx);
      case CONSTRAINTS -> SchemaListing.constraints(tx);
      case PROCEDURES -> RoutineListing.procedures(procedures);
      case FUNCTIONS -> RoutineListing.functions();
      case DATABASES -> SessionListing.databases(tx);
      case USER -> SessionListing.user();
    };
  }

  private boolean has(Map<String, Object> entry, String word) {
    return switch (listing) {
      case INDEXES -> word.equals(entry.get("type"));
      case CONSTRAINTS -> (entry.get("entityType") + " " + entry.get("type")).contains(word);
      case DATABASES -> word.equalsIgnoreCase(String.valueOf(entry.get("name")));
      case PROCEDURES, FUNCTIONS, USER -> Boolean.FALSE.equals(entry.get("isBuiltIn"));
    };
  }
}
