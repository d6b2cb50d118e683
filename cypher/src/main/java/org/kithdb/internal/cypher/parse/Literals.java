package org.kithdb.internal.cypher.parse;

import java.util.HexFormat;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.parse.grammar.CypherLexer;
import org.kithdb.query.QueryException;

/** The values that literals stand for. */
final class Literals {
  private static final Pattern INTEGER =
      Pattern.compile("0|[1-9](?:_?[0-9])*+|0[xX](?:_?[0-9a-fA-F])++|0o(?:_?[0-7])++");

  private final Marks marks;

  Literals(Marks marks) {
    this.marks = marks;
  }

  @Nullable Object value(Token token) {
    return switch (token.getType()) {
      case CypherLexer.INTEGER -> integer(token, "");
      case CypherLexer.FLOAT -> real(token);
      case CypherLexer.STRING -> string(token);
      case CypherLexer.TRUE -> true;
      case CypherLexer.FALSE -> false;
      default -> null;
    };
  }

  /** The sign is read with the digits, because the least integer has no positive twin. */
  long integer(Token token, String sign) {
    String text = token.getText();
    if (!INTEGER.matcher(text).matches()) {
      throw marks.error(
          token,
          "InvalidNumberLiteral",
          "This is not a number. Write an integer as 26, 0x1A or 0o32.");
    }
    int radix = text.length() == 1 || text.charAt(0) != '0' ? 10 : text.charAt(1) == 'o' ? 8 : 16;
    try {
      return Long.parseLong(sign + text.substring(radix == 10 ? 0 : 2).replace("_", ""), radix);
    } catch (NumberFormatException _) {
      throw marks.error(token, "IntegerOverflow", "This integer does not fit in 64 bits.");
    }
  }

  private double real(Token token) {
    double value = Double.parseDouble(token.getText().replace("_", ""));
    if (Double.isInfinite(value)) {
      throw marks.error(
          token, "FloatingPointOverflow", "This number is too large for a 64-bit float.");
    }
    return value;
  }

  private String string(Token token) {
    String text = token.getText();
    var value = new StringBuilder(text.length());
    int at = 1;
    while (at < text.length() - 1) {
      char next = text.charAt(at++);
      if (next != '\\') {
        value.append(next);
        continue;
      }
      char escape = text.charAt(at++);
      switch (escape) {
        case '\\', '\'', '"', '`' -> value.append(escape);
        case 'b', 'B' -> value.append('\b');
        case 'f', 'F' -> value.append('\f');
        case 'n', 'N' -> value.append('\n');
        case 'r', 'R' -> value.append('\r');
        case 't', 'T' -> value.append('\t');
        case 'u', 'U' -> {
          int digits = escape == 'u' ? 4 : 8;
          value.appendCodePoint(codePoint(token, at, digits));
          at += digits;
        }
        // Regular expressions are full of these, such as \d and \.
        default -> value.append('\\').append(escape);
      }
    }
    return value.toString();
  }

  private int codePoint(Token token, int from, int digits) {
    String text = token.getText();
    // The closing quote is no digit, so digits that are cut short fail too.
    String hex = text.substring(from, Math.min(text.length(), from + digits));
    if (hex.chars().allMatch(HexFormat::isHexDigit)
        && Character.isValidCodePoint(HexFormat.fromHexDigits(hex))) {
      return HexFormat.fromHexDigits(hex);
    }
    throw marks
        .source()
        .errorAt(
            QueryException.Kind.SYNTAX,
            "InvalidUnicodeLiteral",
            token.getStartIndex() + from - 2,
            "This escape needs a character's code in %s hexadecimal digits. For a backslash, write two."
                .formatted(digits));
  }
}
