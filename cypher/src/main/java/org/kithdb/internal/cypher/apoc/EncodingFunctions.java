package org.kithdb.internal.cypher.apoc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.kithdb.internal.cypher.routine.Routine.strict;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.routine.Routine;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.Values;

/** The functions that encode, decode or digest the UTF-8 of a string. */
final class EncodingFunctions {
  /** A character takes up to three bytes, and each of those three characters in a URL. */
  private static final long MOST_GROWTH = 9;

  private EncodingFunctions() {}

  static List<Routine> all() {
    return List.of(
        coding("urlencode", text -> URLEncoder.encode(text, UTF_8)),
        coding("urldecode", text -> URLDecoder.decode(text, UTF_8)),
        coding("base64Encode", text -> Base64.getEncoder().encodeToString(text.getBytes(UTF_8))),
        coding("base64Decode", text -> new String(Base64.getDecoder().decode(text), UTF_8)),
        strict("apoc.util.md5(values LIST) STRING", it -> digest("MD5", it)),
        strict("apoc.util.sha1(values LIST) STRING", it -> digest("SHA-1", it)),
        strict("apoc.util.sha256(values LIST) STRING", it -> digest("SHA-256", it)));
  }

  private static Routine coding(String name, UnaryOperator<String> code) {
    return strict(
        "apoc.text." + name + "(text STRING) STRING",
        call -> {
          Values.requireText(MOST_GROWTH * call.string(0).length(), call.budget);
          try {
            return code.apply(call.string(0));
          } catch (IllegalArgumentException e) {
            throw call.invalid(
                "cannot decode %s: %s.".formatted(Errors.describe(call.get(0)), e.getMessage()));
          }
        });
  }

  /** Of the values' texts, one after another. Null adds nothing. */
  private static String digest(String algorithm, Invocation call) {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
    for (Object value : call.list(0)) {
      call.budget.tickFor(value);
      if (value != null && Values.text(value) == null) {
        throw call.unsupported(Errors.describe(value) + " among its values");
      }
      digest.update(Objects.toString(value, "").getBytes(UTF_8));
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
