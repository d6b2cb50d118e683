package org.kithdb.internal.snb.data.generator;

import static org.kithdb.internal.snb.data.generator.Timeline.DAY;
import static org.kithdb.internal.snb.data.generator.Timeline.FIRST_BATCH;
import static org.kithdb.internal.snb.data.generator.Timeline.START;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.snb.data.generator.Dice.Purpose;

/**
 * Counts what is in the BI workload's initial snapshot, for choosing parameters. Its size follows
 * the static tables', and not the scale.
 */
final class Census implements Events {
  static final long FORTNIGHT = 14 * DAY;
  static final int FORTNIGHTS = (int) Math.ceilDiv(FIRST_BATCH - START, FORTNIGHT);

  private static final int SAMPLE = 1000;

  /** Two posts that one person wrote on different days, with different first tags. */
  record Pair(Message one, Message other) {}

  /** By tag, then by fortnight. */
  final int[][] messages;

  /** By the lower-numbered country, then by the other. */
  final int[][] friendships;

  /** By tag. */
  final int[] interested;

  /** By city, for those that have any. */
  final Map<Integer, Integer> residents = new TreeMap<>();

  /** By company, for those that have any. */
  final Map<Integer, Integer> staff = new TreeMap<>();

  /** An even sample. */
  final List<Pair> pairs = new ArrayList<>();

  private final Map<Integer, BitSet> employersByUniversity = new HashMap<>();
  private final Dice dice;
  private @Nullable Message lastPost;
  private long pairsSeen;

  Census(World world, Population population) {
    messages = new int[world.tags()][FORTNIGHTS];
    friendships = new int[world.countries()][world.countries()];
    interested = new int[world.tags()];
    dice = population.dice(Purpose.CENSUS, 0);
  }

  /** Whether anyone who ever joins has both studied at the one and worked at the other. */
  boolean hasGraduate(int university, int company) {
    BitSet employers = employersByUniversity.get(university);
    return employers != null && employers.get(company);
  }

  @Override
  public void person(Person person, Profile profile) {
    for (Profile.Stint study : profile.studies()) {
      BitSet hiring =
          employersByUniversity.computeIfAbsent(study.organisation(), _ -> new BitSet());
      profile.jobs().forEach(job -> hiring.set(job.organisation()));
    }
    if (person.created() < FIRST_BATCH) {
      residents.merge(profile.city(), 1, Integer::sum);
      profile.jobs().forEach(job -> staff.merge(job.organisation(), 1, Integer::sum));
      profile.interests().forEach(tag -> interested[tag]++);
    }
  }

  @Override
  public void friendship(Person person, Tie friend) {
    if (friend.since() < FIRST_BATCH) {
      int one = person.country();
      int other = friend.person().country();
      friendships[Math.min(one, other)][Math.max(one, other)]++;
    }
  }

  @Override
  public void message(Message message) {
    if (message.created() >= FIRST_BATCH) {
      return;
    }
    int fortnight = (int) ((message.created() - START) / FORTNIGHT);
    message.tags().forEach(tag -> messages[tag][fortnight]++);
    if (message.isPost() && !message.tags().isEmpty()) {
      if (lastPost != null
          && lastPost.author().equals(message.author())
          && !lastPost.tags().getFirst().equals(message.tags().getFirst())
          && lastPost.created() / DAY != message.created() / DAY) {
        sample(new Pair(lastPost, message));
      }
      lastPost = message;
    }
  }

  @Override
  public void forum(Forum forum) {}

  @Override
  public void membership(Forum forum, Tie member) {}

  @Override
  public void like(Person person, Message message, long time) {}

  private void sample(Pair pair) {
    long slot = dice.between(0, ++pairsSeen);
    if (pairs.size() < SAMPLE) {
      pairs.add(pair);
    } else if (slot < SAMPLE) {
      pairs.set((int) slot, pair);
    }
  }
}
