package org.kithdb.internal.loader.schema;

import org.kithdb.schema.NodeTable;

/** Who chose the files of an import, which settles how much of their meaning is left to find. */
public enum Provenance {
  /** The caller named them. */
  ARGUMENT,

  /** A schema file lists them. */
  SCHEMA,

  /** An export wrote them. The empty name stands for no label, or for the loss of the file's. */
  EXPORT,

  /** An export of file format 1 wrote them, in which {@code _} stood for those. */
  FORMAT_1_EXPORT;

  /** Whether the files name tables exactly, and spell each undeclared value in JSON. */
  public boolean isExport() {
    return this == EXPORT || this == FORMAT_1_EXPORT;
  }

  /** The label that a name in the files stands for. */
  public String label(String written) {
    return this == FORMAT_1_EXPORT && written.equals("_") ? NodeTable.UNLABELLED : written;
  }
}
