package org.kithdb.internal.snb.data.generator;

import java.time.LocalDate;
import java.util.List;

/** What a person tells the network on joining. */
record Profile(
    String firstName,
    String lastName,
    String gender,
    LocalDate birthday,
    int city,
    List<String> languages,
    List<String> emails,
    List<Integer> interests,
    List<Stint> studies,
    List<Stint> jobs) {

  /** A time at a university or a company. */
  record Stint(int organisation, int year) {
    /** As an update stream spells it. */
    @Override
    public String toString() {
      return organisation + "," + year;
    }
  }

  static Profile of(Person person, World world, Dice dice) {
    String firstName = Words.firstName(dice);
    LocalDate birthday = LocalDate.of(1980, 1, 1).plusDays(dice.below(3653));
    int home = person.country();
    List<Integer> universities =
        Dice.distinct(dice.round(0.8), () -> world.universityIn(home, dice));
    List<Integer> companies =
        Dice.distinct(
            dice.below(6),
            () -> world.companyIn(dice.chance(0.9) ? home : dice.below(world.countries()), dice));
    return new Profile(
        firstName,
        Words.lastName(dice),
        dice.chance(0.5) ? "female" : "male",
        birthday,
        world.cityIn(home, dice),
        List.of(person.language(), "en").subList(0, dice.chance(0.03) ? 0 : 1 + dice.below(2)),
        List.of("org", "com", "net").subList(0, dice.chance(0.03) ? 0 : 1 + dice.below(3)).stream()
            .map(domain -> firstName + person.id() + "@example." + domain)
            .toList(),
        Dice.distinct(1 + Math.min(80, dice.count(24)), () -> world.tagFor(home, dice)),
        stints(universities, birthday.getYear() + 19, dice),
        stints(companies, birthday.getYear() + 20, dice));
  }

  String fullName() {
    return firstName + " " + lastName;
  }

  private static List<Stint> stints(List<Integer> organisations, int firstYear, Dice dice) {
    return organisations.stream().map(id -> new Stint(id, firstYear + dice.below(4))).toList();
  }
}
