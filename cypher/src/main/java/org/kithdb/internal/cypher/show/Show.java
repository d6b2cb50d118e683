package org.kithdb.internal.cypher.show;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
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
    return entries(tx, qualifiers)
        .map(entry -> columns.stream().<@Nullable Object>map(entry::get).toList())
        .toList();
  }

  private Stream<Map<String, Object>> entries(ReadTx tx, List<?> qualifiers) {
    return switch (listing) {
      case INDEXES ->
          having(
              qualifiers,
              SchemaListing.indexes(tx),
              (entry, word) -> word.equals(entry.get("type")));
      case CONSTRAINTS ->
          having(
              qualifiers,
              SchemaListing.constraints(tx),
              (entry, word) -> (entry.get("entityType") + " " + entry.get("type")).contains(word));
      case PROCEDURES -> RoutineListing.procedures(procedures);
      case FUNCTIONS ->
          having(
              qualifiers,
              RoutineListing.functions(),
              (entry, _) -> Boolean.FALSE.equals(entry.get("isBuiltIn")));
      case DATABASES ->
          having(
              qualifiers,
              SessionListing.databases(tx),
              (entry, word) -> word.equalsIgnoreCase(String.valueOf(entry.get("name"))));
      case USER -> SessionListing.user();
      case TRANSACTIONS -> TransactionListing.show(qualifiers);
      case TERMINATIONS -> TransactionListing.terminate(qualifiers);
    };
  }

  private static Stream<Map<String, Object>> having(
      List<?> words,
      Stream<Map<String, Object>> entries,
      BiPredicate<Map<String, Object>, String> has) {
    return entries.filter(
        entry -> words.stream().allMatch(word -> has.test(entry, String.valueOf(word))));
  }
}
