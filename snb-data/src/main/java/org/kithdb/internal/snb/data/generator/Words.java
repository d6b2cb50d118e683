package org.kithdb.internal.snb.data.generator;

import java.util.List;

/** Invented names and text, with the characters that trip up careless readers and sorts. */
final class Words {
  static final List<String> BROWSERS = split("Firefox,Chrome,Internet Explorer,Safari,Opera");
  static final List<String> LANGUAGES = split("zh,es,hi,ar,pt,ru,ja,de,fr,tr,sw,uk,vi");

  private static final List<String> SYLLABLES =
      split("ka,lo,mi,ra,te,su,no,vi,da,pe,zé,bu,ño,ha,gü,ri,fa,jo,wa,ły");

  /** The last two sort one way by code point and the other way by UTF-16 unit. */
  private static final List<String> RARE_LAST_NAMES =
      split("O'Kara,de Lomi,Åsuno,Žavi,Ραμί,Карало,吉田,𠮷田,﨑田");

  private static final List<String> SHORT_REPLIES =
      split("yes,ok,thanks,no,agreed,why?,so true ,\"wow\",ha; ha,très bien,👍");

  private static final List<String> PROSE =
      split(
          "the,of,and,in,was,a,first,known,city,music,river,people,early,later,world,history,"
              + "\"famous\",said;,café,naïve,großen,東京,it's,5\",(born,1921),north\\south");

  private Words() {}

  /** A name that no other number has. */
  static String name(int number) {
    var name = new StringBuilder();
    for (int rest = number + SYLLABLES.size(); rest > 0; rest /= SYLLABLES.size()) {
      name.append(SYLLABLES.get(rest % SYLLABLES.size()));
    }
    return capitalised(name.toString());
  }

  static String capitalised(String word) {
    return Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }

  static String firstName(Dice dice) {
    return name(dice.popular(2000));
  }

  static String lastName(Dice dice) {
    return dice.chance(0.1) ? dice.oneOf(RARE_LAST_NAMES) : name(dice.popular(4000)) + "son";
  }

  static String shortReply(Dice dice) {
    return dice.oneOf(SHORT_REPLIES);
  }

  /** Text about a topic, mostly a line long and now and then up to 2,000 characters. */
  static String text(String topic, Dice dice) {
    int length = dice.chance(0.005) ? 1000 + dice.below(980) : 60 + dice.below(80);
    var text = new StringBuilder(length + 20).append("About ").append(topic).append(',');
    while (text.length() < length) {
      text.append(' ').append(dice.oneOf(PROSE));
    }
    return text.append(dice.chance(0.2) ? " " : ".").toString();
  }

  private static List<String> split(String words) {
    return List.of(words.split(",", -1));
  }
}
