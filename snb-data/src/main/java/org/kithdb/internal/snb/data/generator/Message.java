package org.kithdb.internal.snb.data.generator;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A post, or a comment if it has a parent.
 *
 * @param content empty for a photo
 */
record Message(
    long id,
    long created,
    Person author,
    int country,
    String content,
    List<Integer> tags,
    Forum forum,
    @Nullable Message parent) {

  boolean isPost() {
    return parent == null;
  }

  String imageFile() {
    return content.isEmpty() ? "photo" + id + ".jpg" : "";
  }

  String language() {
    return content.isEmpty() ? "" : author.language();
  }

  int length() {
    return content.codePointCount(0, content.length());
  }
}
