package org.kithdb.internal.loader.importer;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.kithdb.error.KithException;
import org.kithdb.loader.LoaderProvider.Link;
import org.kithdb.schema.Schema;

/** Reads files of nodes a second time, as the edges that their foreign keys stand for. */
final class ForeignKeys {
  private ForeignKeys() {}

  static List<InputPart> parts(Link link, List<InputPart> nodeParts, Schema known) {
    List<InputPart> sources =
        nodeParts.stream()
            .filter(
                part ->
                    link.source().equals(part.input.name())
                        || part.input.labels().contains(link.source()))
            .toList();
    if (sources.isEmpty()) {
      throw new KithException(
          "--link names %s, and no file holds such nodes. Add --nodes %s=FILE."
              .formatted(link.source(), link.source()));
    }
    return sources.stream()
        .filter(part -> !part.layout().isEmpty())
        .map(part -> reread(part, link, known))
        .toList();
  }

  private static InputPart reread(InputPart nodes, Link link, Schema known) {
    HeaderLayout layout = nodes.layout();
    String label = requireNonNull(nodes.input.name());
    int key = layout.id(label, known.findTable(label));
    if (key == HeaderLayout.NONE) {
      throw nodes.headerLine.error(
          label + " has no key, so --link cannot tell where its edges start",
          "Name one with --key %s=COLUMN".formatted(label));
    }
    int foreignKey = layout.require(link.column(), "--link");
    return nodes.reread(
        nodes.input.link(
            link.type(),
            new Input.Anchor(label, layout.header.get(key)),
            new Input.Anchor(link.target(), layout.header.get(foreignKey))));
  }
}
