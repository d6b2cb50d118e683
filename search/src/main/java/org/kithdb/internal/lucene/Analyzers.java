package org.kithdb.internal.lucene;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.AnalyzerWrapper;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.StopwordAnalyzerBase;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.bg.BulgarianAnalyzer;
import org.apache.lucene.analysis.br.BrazilianAnalyzer;
import org.apache.lucene.analysis.ca.CatalanAnalyzer;
import org.apache.lucene.analysis.cjk.CJKAnalyzer;
import org.apache.lucene.analysis.ckb.SoraniAnalyzer;
import org.apache.lucene.analysis.classic.ClassicAnalyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.core.SimpleAnalyzer;
import org.apache.lucene.analysis.core.StopAnalyzer;
import org.apache.lucene.analysis.core.UnicodeWhitespaceAnalyzer;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.cz.CzechAnalyzer;
import org.apache.lucene.analysis.da.DanishAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.el.GreekAnalyzer;
import org.apache.lucene.analysis.email.UAX29URLEmailAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.eu.BasqueAnalyzer;
import org.apache.lucene.analysis.fa.PersianAnalyzer;
import org.apache.lucene.analysis.fi.FinnishAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.ga.IrishAnalyzer;
import org.apache.lucene.analysis.gl.GalicianAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.hu.HungarianAnalyzer;
import org.apache.lucene.analysis.hy.ArmenianAnalyzer;
import org.apache.lucene.analysis.id.IndonesianAnalyzer;
import org.apache.lucene.analysis.it.ItalianAnalyzer;
import org.apache.lucene.analysis.lt.LithuanianAnalyzer;
import org.apache.lucene.analysis.lv.LatvianAnalyzer;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.LengthFilter;
import org.apache.lucene.analysis.nl.DutchAnalyzer;
import org.apache.lucene.analysis.no.NorwegianAnalyzer;
import org.apache.lucene.analysis.pt.PortugueseAnalyzer;
import org.apache.lucene.analysis.ro.RomanianAnalyzer;
import org.apache.lucene.analysis.ru.RussianAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.sv.SwedishAnalyzer;
import org.apache.lucene.analysis.th.ThaiAnalyzer;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;
import org.apache.lucene.index.IndexWriter;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.index.SearchProvider.AnalyzerInfo;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.FullTextIndex;

/**
 * Lucene's analyzers, under the names that Neo4j's users know. Each is made once, when first used.
 */
final class Analyzers {
  /** Lucene refuses a document with a longer term. A character takes up to three bytes. */
  private static final int LONGEST_TERM = IndexWriter.MAX_TERM_LENGTH / 3;

  private record Kind(String description, Supplier<Analyzer> maker) {}

  private static final SortedMap<String, Kind> KINDS = new TreeMap<>();
  private static final Map<String, Analyzer> MADE = new ConcurrentHashMap<>();

  static {
    CharArraySet english = EnglishAnalyzer.ENGLISH_STOP_WORDS_SET;
    add(
        FullTextIndex.DEFAULT_ANALYZER,
        "Words by Unicode's rules, in lower case.",
        StandardAnalyzer::new);
    add(
        "standard",
        "Words by Unicode's rules, in lower case, but for English stop words.",
        () -> new StandardAnalyzer(english));
    add("standard-folding", "As standard, with accents removed.", () -> new Folding(english));
    add("simple", "Runs of letters, in lower case.", SimpleAnalyzer::new);
    add("stop", "As simple, but for English stop words.", () -> new StopAnalyzer(english));
    add("keyword", "The whole text as one term.", KeywordAnalyzer::new);
    add("whitespace", "What lies between spaces, as it is written.", WhitespaceAnalyzer::new);
    add(
        "unicode_whitespace",
        "As whitespace, with all of Unicode's spaces.",
        UnicodeWhitespaceAnalyzer::new);
    add(
        "classic",
        "Words by Lucene's older rules, which keep acronyms and host names.",
        ClassicAnalyzer::new);
    for (String name : List.of("email", "url", "url_or_email")) {
      add(
          name,
          "As standard, but a URL or an email address is one term.",
          UAX29URLEmailAnalyzer::new);
    }
    add("cjk", "Pairs of Chinese, Japanese or Korean characters.", CJKAnalyzer::new);
    language("Arabic", ArabicAnalyzer::new);
    language("Armenian", ArmenianAnalyzer::new);
    language("Basque", BasqueAnalyzer::new);
    language("Brazilian", BrazilianAnalyzer::new);
    language("Bulgarian", BulgarianAnalyzer::new);
    language("Catalan", CatalanAnalyzer::new);
    language("Czech", CzechAnalyzer::new);
    language("Danish", DanishAnalyzer::new);
    language("Dutch", DutchAnalyzer::new);
    language("English", EnglishAnalyzer::new);
    language("Finnish", FinnishAnalyzer::new);
    language("French", FrenchAnalyzer::new);
    language("Galician", GalicianAnalyzer::new);
    language("German", GermanAnalyzer::new);
    language("Greek", GreekAnalyzer::new);
    language("Hindi", HindiAnalyzer::new);
    language("Hungarian", HungarianAnalyzer::new);
    language("Indonesian", IndonesianAnalyzer::new);
    language("Irish", IrishAnalyzer::new);
    language("Italian", ItalianAnalyzer::new);
    language("Latvian", LatvianAnalyzer::new);
    language("Lithuanian", LithuanianAnalyzer::new);
    language("Norwegian", NorwegianAnalyzer::new);
    language("Persian", PersianAnalyzer::new);
    language("Portuguese", PortugueseAnalyzer::new);
    language("Romanian", RomanianAnalyzer::new);
    language("Russian", RussianAnalyzer::new);
    language("Sorani", SoraniAnalyzer::new);
    language("Spanish", SpanishAnalyzer::new);
    language("Swedish", SwedishAnalyzer::new);
    language("Thai", ThaiAnalyzer::new);
    language("Turkish", TurkishAnalyzer::new);
  }

  private Analyzers() {}

  private static void add(String name, String description, Supplier<Analyzer> maker) {
    KINDS.put(name, new Kind(description, maker));
  }

  private static void language(String language, Supplier<Analyzer> maker) {
    add(
        language.toLowerCase(Locale.ROOT),
        "Lucene's rules for %s text.".formatted(language),
        maker);
  }

  static Analyzer named(String name) {
    Kind kind = KINDS.get(name);
    if (kind == null) {
      throw new SchemaException(
          "There is no analyzer called %s. Use one of %s."
              .formatted(Values.quote(name), String.join(", ", KINDS.keySet())));
    }
    return MADE.computeIfAbsent(name, _ -> new WithoutHugeTerms(kind.maker().get()));
  }

  static List<AnalyzerInfo> describe() {
    return KINDS.entrySet().stream()
        .map(
            it ->
                new AnalyzerInfo(
                    it.getKey(), it.getValue().description(), stopWords(it.getValue())))
        .toList();
  }

  private static List<String> stopWords(Kind kind) {
    try (Analyzer analyzer = kind.maker().get()) {
      return analyzer instanceof StopwordAnalyzerBase stopping
          ? stopping.getStopwordSet().stream()
              .map(word -> new String((char[]) word))
              .sorted()
              .toList()
          : List.of();
    }
  }

  private static final class Folding extends StopwordAnalyzerBase {
    Folding(CharArraySet stopWords) {
      super(stopWords);
    }

    @Override
    protected TokenStreamComponents createComponents(String field) {
      var words = new StandardTokenizer();
      return new TokenStreamComponents(
          words, new ASCIIFoldingFilter(new StopFilter(new LowerCaseFilter(words), stopwords)));
    }

    @Override
    protected TokenStream normalize(String field, TokenStream in) {
      return new ASCIIFoldingFilter(new LowerCaseFilter(in));
    }
  }

  private static final class WithoutHugeTerms extends AnalyzerWrapper {
    private final Analyzer analyzer;

    WithoutHugeTerms(Analyzer analyzer) {
      super(GLOBAL_REUSE_STRATEGY);
      this.analyzer = analyzer;
    }

    @Override
    protected Analyzer getWrappedAnalyzer(String field) {
      return analyzer;
    }

    @Override
    protected TokenStreamComponents wrapComponents(String field, TokenStreamComponents parts) {
      return new TokenStreamComponents(
          parts.getSource(), new LengthFilter(parts.getTokenStream(), 0, LONGEST_TERM));
    }
  }
}
