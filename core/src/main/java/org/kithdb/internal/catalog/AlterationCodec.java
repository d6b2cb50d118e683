package org.kithdb.internal.catalog;

import java.nio.ByteBuffer;
import org.kithdb.internal.value.Encoder;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Alteration.DeleteEdges;
import org.kithdb.schema.Alteration.DeleteNodes;
import org.kithdb.schema.Alteration.DeleteProperty;
import org.kithdb.schema.Alteration.DropDerivedList;
import org.kithdb.schema.Alteration.DropDerivedProperty;
import org.kithdb.schema.Alteration.DropKey;
import org.kithdb.schema.Alteration.RenameDerivedList;
import org.kithdb.schema.Alteration.RenameLabel;
import org.kithdb.schema.Alteration.RenameProperty;
import org.kithdb.schema.Alteration.RenameType;
import org.kithdb.schema.Alteration.Retype;
import org.kithdb.schema.Column;
import org.kithdb.schema.Owner;

/**
 * An alteration as bytes, for the log: a word that says which, then its components in order. An
 * owner is its name, and a byte that is 1 for a label.
 */
final class AlterationCodec {
  private AlterationCodec() {}

  static void write(Encoder out, Alteration alteration) {
    switch (alteration) {
      case DeleteNodes(String label) -> out.putString("delete nodes").putString(label);
      case DeleteEdges(String type) -> out.putString("delete edges").putString(type);
      case DeleteProperty(Owner owner, String property) ->
          putOwner(out.putString("delete property"), owner).putString(property);
      case DropKey(String label) -> out.putString("drop key").putString(label);
      case DropDerivedList(String name) -> out.putString("drop list").putString(name);
      case DropDerivedProperty(Owner owner, String property) ->
          putOwner(out.putString("drop property"), owner).putString(property);
      case RenameLabel(String label, String to) ->
          out.putString("rename label").putString(label).putString(to);
      case RenameType(String type, String to) ->
          out.putString("rename type").putString(type).putString(to);
      case RenameProperty(Owner owner, String property, String to) ->
          putOwner(out.putString("rename property"), owner).putString(property).putString(to);
      case RenameDerivedList(String name, String to) ->
          out.putString("rename list").putString(name).putString(to);
      case Retype(Owner owner, Column column) ->
          DeclarationCodec.putColumn(putOwner(out.putString("retype"), owner), column);
    }
  }

  static Alteration read(ByteBuffer in) {
    String kind = text(in);
    return switch (kind) {
      case "delete nodes" -> new DeleteNodes(text(in));
      case "delete edges" -> new DeleteEdges(text(in));
      case "delete property" -> new DeleteProperty(owner(in), text(in));
      case "drop key" -> new DropKey(text(in));
      case "drop list" -> new DropDerivedList(text(in));
      case "drop property" -> new DropDerivedProperty(owner(in), text(in));
      case "rename label" -> new RenameLabel(text(in), text(in));
      case "rename type" -> new RenameType(text(in), text(in));
      case "rename property" -> new RenameProperty(owner(in), text(in), text(in));
      case "rename list" -> new RenameDerivedList(text(in), text(in));
      case "retype" -> new Retype(owner(in), DeclarationCodec.column(in));
      default -> throw new IllegalStateException("No alteration is of the kind " + kind);
    };
  }

  private static Encoder putOwner(Encoder out, Owner owner) {
    return out.putString(owner.name()).putByte(owner.isLabel() ? 1 : 0);
  }

  private static Owner owner(ByteBuffer in) {
    return new Owner(text(in), in.get() != 0);
  }

  private static String text(ByteBuffer in) {
    return Encoder.getString(in);
  }
}
