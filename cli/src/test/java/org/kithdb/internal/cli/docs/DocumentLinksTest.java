package org.kithdb.internal.cli.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocumentLinksTest {
  private static final Path ROOT = Path.of(System.getProperty("kith.root"));
  private static final Pattern FENCED = Pattern.compile("(?s)```.*?```");
  private static final Pattern CODE = Pattern.compile("`[^`]*`");

  /** The target of a link in the text, or of a link's definition. */
  private static final Pattern RELATIVE_LINK =
      Pattern.compile("](?:\\(|: )(?!\\w+:)([^)#\\s]*)#?([^)\\s]*)");

  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      Stream<Path> readmes =
          Stream.of("examples", "bench/jmh", "bench/peers")
              .map(folder -> ROOT.resolve(folder).resolve("README.md"));
      return Stream.concat(Stream.concat(top, docs), readmes)
          .filter(file -> file.toString().endsWith(".md"))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyRelativeLinkLeadsToAFileAndItsHeading(Path page) throws IOException {
    String prose = CODE.matcher(outsideBlocks(page)).replaceAll("");
    for (MatchResult link : RELATIVE_LINK.matcher(prose).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).as("a link in %s", page).exists();
      if (!link.group(2).isEmpty()) {
        assertThat(anchors(target)).as("%s, linked from %s", target, page).contains(link.group(2));
      }
    }
  }

  /** The names that GitHub gives to a page's headings. */
  private static List<String> anchors(Path page) throws IOException {
    return HEADING
        .matcher(outsideBlocks(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String outsideBlocks(Path page) throws IOException {
    return FENCED.matcher(Files.readString(page)).replaceAll("");
  }
}
