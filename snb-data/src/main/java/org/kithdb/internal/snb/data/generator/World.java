package org.kithdb.internal.snb.data.generator;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.kithdb.internal.snb.data.download.Workload;

/**
 * The static tables: places, organisations, tags and their classes. They have SNB's sizes from
 * scale 0.1 up. Cities and organisations are dealt round the countries, and a country's id is its
 * number, so every link is arithmetic.
 */
final class World {
  private static final List<String> CONTINENTS =
      List.of("Africa", "Asia", "Europe", "North_America", "Oceania", "South_America");
  private static final int CITIES_PER_COUNTRY = 12;
  private static final int COMPANIES_PER_COUNTRY = 14;
  private static final int CLASS_FAN_OUT = 3;

  private final int countries;
  private final int universitiesPerCountry;
  private final int tags;
  private final int classes;

  World(double scale) {
    double size = Math.min(1, 10 * scale);
    countries = Math.max(8, (int) (111 * size));
    universitiesPerCountry = Math.max(3, (int) (58 * size));
    tags = Math.max(160, (int) (16_080 * size));
    classes = Math.max(13, (int) (71 * size));
  }

  int countries() {
    return countries;
  }

  int tags() {
    return tags;
  }

  int classes() {
    return classes;
  }

  int countryOfCity(int city) {
    return city % countries;
  }

  int cityIn(int country, Dice dice) {
    return city(country, dice.popular(CITIES_PER_COUNTRY));
  }

  int companyIn(int country, Dice dice) {
    return dice.popular(COMPANIES_PER_COUNTRY) * countries + country;
  }

  int universityIn(int country, Dice dice) {
    return (COMPANIES_PER_COUNTRY + dice.popular(universitiesPerCountry)) * countries + country;
  }

  int countryOf(int organisation) {
    return organisation % countries;
  }

  /** A tag that is popular everywhere, or in this country. */
  int tagFor(int country, Dice dice) {
    return (dice.popular(tags) + (dice.chance(0.5) ? 0 : country * (tags / countries))) % tags;
  }

  int classOf(int tag) {
    return 1 + tag % (classes - 1);
  }

  static String countryName(int country) {
    return Words.name(country) + "land";
  }

  static String companyName(int company) {
    return Words.name(company) + "_Ltd";
  }

  static String tagName(int tag) {
    return Words.name(tag);
  }

  static String className(int tagClass) {
    return tagClass == 0 ? "Thing" : Words.name(tagClass) + "Kind";
  }

  void write(Path folder, Workload workload) {
    boolean bi = workload == Workload.BI;
    UnaryOperator<String> type = bi ? Words::capitalised : UnaryOperator.identity();
    Function<String, TextFile> open =
        table ->
            new TextFile(
                folder.resolve(
                    bi
                        ? table + "/" + BiWriter.PART
                        : table.toLowerCase(Locale.ROOT) + "_0_0.csv"));
    try (var out = open.apply("Place")) {
      out.row("id|name|url|type", bi ? "PartOfPlaceId" : "isPartOf");
      writePlaces(out, type);
    }
    try (var out = open.apply("Organisation")) {
      out.row("id|type|name|url", bi ? "LocationPlaceId" : "place");
      writeOrganisations(out, type);
    }
    try (var out = open.apply("TagClass")) {
      out.row("id|name|url", bi ? "SubclassOfTagClassId" : "isSubclassOf");
      for (int id = 0; id < classes; id++) {
        out.row(id, className(id), url(className(id)), id == 0 ? "" : (id - 1) / CLASS_FAN_OUT);
      }
    }
    try (var out = open.apply("Tag")) {
      out.row("id|name|url", bi ? "TypeTagClassId" : "hasType");
      for (int id = 0; id < tags; id++) {
        out.row(id, tagName(id), url(tagName(id)), classOf(id));
      }
    }
  }

  private void writePlaces(TextFile out, UnaryOperator<String> type) {
    int firstContinent = city(0, CITIES_PER_COUNTRY);
    for (int id = 0; id < countries; id++) {
      int continent = firstContinent + id % CONTINENTS.size();
      out.row(id, countryName(id), url(countryName(id)), type.apply("country"), continent);
    }
    for (int id = countries; id < firstContinent; id++) {
      // As in SNB, a name does not identify a place: the first city has its country's.
      String name = id == countries ? countryName(0) : Words.name(id) + "ton";
      out.row(id, name, url(name), type.apply("city"), countryOfCity(id));
    }
    for (int i = 0; i < CONTINENTS.size(); i++) {
      out.row(
          firstContinent + i,
          CONTINENTS.get(i),
          url(CONTINENTS.get(i)),
          type.apply("continent"),
          "");
    }
  }

  private void writeOrganisations(TextFile out, UnaryOperator<String> type) {
    for (int id = 0; id < (COMPANIES_PER_COUNTRY + universitiesPerCountry) * countries; id++) {
      int rank = id / countries;
      if (rank < COMPANIES_PER_COUNTRY) {
        String name = companyName(id);
        out.row(id, type.apply("company"), name, url(name), countryOf(id));
      } else {
        String name = "University_of_" + Words.name(id);
        out.row(
            id,
            type.apply("university"),
            name,
            url(name),
            city(countryOf(id), rank % CITIES_PER_COUNTRY));
      }
    }
  }

  private int city(int country, int rank) {
    return (1 + rank) * countries + country;
  }

  private static String url(String name) {
    return "http://example.org/resource/" + name;
  }
}
