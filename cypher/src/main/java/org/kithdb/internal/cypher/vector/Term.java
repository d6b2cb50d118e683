package org.kithdb.internal.cypher.vector;

import java.util.List;

/**
 * An expression whose types are known. It holds no value of the statement's, so statements that
 * differ only in their columns and constants have equal terms, and share one {@link Kernel}.
 */
sealed interface Term {
  VectorType type();

  /** One of the kernel's vectors. */
  record Argument(int index, VectorType type) implements Term {}

  record Null(VectorType type) implements Term {}

  record Zero(VectorType type) implements Term {}

  /** One of the {@link Intrinsics}. It is null if any operand is. */
  record Call(String intrinsic, VectorType type, List<Term> operands) implements Term {
    Call(String intrinsic, VectorType type, Term... operands) {
      this(intrinsic, type, List.of(operands));
    }
  }

  record IsNull(Term operand) implements Term {
    @Override
    public VectorType type() {
      return VectorType.BOOLEAN;
    }
  }

  /** AND, which false decides, or OR, which true decides. */
  record Junction(boolean decisive, Term left, Term right) implements Term {
    @Override
    public VectorType type() {
      return VectorType.BOOLEAN;
    }
  }

  record Choice(Term when, Term then, Term otherwise) implements Term {
    @Override
    public VectorType type() {
      return then.type();
    }
  }

  record Coalesce(Term first, Term second) implements Term {
    @Override
    public VectorType type() {
      return first.type();
    }
  }
}
