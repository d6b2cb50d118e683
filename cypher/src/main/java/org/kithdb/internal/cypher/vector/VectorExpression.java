package org.kithdb.internal.cypher.vector;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.runtime.Frame;

/**
 * An expression over batches. It is computed unboxed where its types allow: straight from a column,
 * or by a generated {@link Kernel} once enough rows have come. Otherwise the caller falls back on
 * its closures, which also raise every error. Threads share it.
 */
public final class VectorExpression {
  /** Parameters or columns whose types keep changing are not worth chasing. */
  private static final int MOST_TYPINGS = 4;

  private static final class Typed {
    final Term term;
    final List<Input> inputs;
    final boolean isStable;
    volatile @Nullable Kernel kernel;

    Typed(Term term, List<Input> inputs) {
      this.term = term;
      this.inputs = inputs;
      isStable = inputs.stream().allMatch(Input::isStable);
    }
  }

  public final Operand closures;
  private final Templates.Template template;
  private volatile @Nullable Typed latest;

  /** Threads race on it harmlessly. */
  private long rowsSeen;

  public VectorExpression(Expr expression, Columns columns, BatchCompiler compiler) {
    this(expression, Operand.of(expression, columns, compiler), columns, compiler);
  }

  public VectorExpression(
      Expr expression, Operand closures, Columns columns, BatchCompiler compiler) {
    this(closures, new Templates(columns, compiler).of(expression));
  }

  private VectorExpression(Operand closures, Templates.Template template) {
    this.closures = closures;
    this.template = template;
  }

  /** One whose vectors tell only which values are equal. */
  public static VectorExpression ofKey(Expr key, Columns columns, BatchCompiler compiler) {
    return new VectorExpression(
        Operand.of(key, columns, compiler), new Templates(columns, compiler).ofKey(key));
  }

  public Run open(Frame frame) {
    return new Run(frame);
  }

  /** One thread's evaluations. Each vector that it gives is valid until the next. */
  public final class Run {
    private static final Input.Reader[] NO_READERS = {};
    private static final Vector[] NO_VECTORS = {};

    private final Frame frame;
    private @Nullable Typed typed;
    private Input.Reader[] readers = NO_READERS;
    private Vector[] arguments = NO_VECTORS;
    private @Nullable Vector result;
    private int typings;

    private Run(Frame frame) {
      this.frame = frame;
    }

    /** The values of a batch, or null if the closures must compute them. */
    public @Nullable Vector evaluate(Batch batch) {
      Typed current = typed != null ? typed : use(latest);
      if (current != null && isTooEarly(current, batch)) {
        return null;
      }
      if (current == null || !read(batch)) {
        current = ++typings > MOST_TYPINGS ? null : use(type(batch));
        if (current == null || isTooEarly(current, batch) || !read(batch)) {
          return null;
        }
      }
      return current.term instanceof Term.Argument ? arguments[0] : compute(current, batch.size);
    }

    /** The value of one row, by the closures. */
    public @Nullable Object eval(Batch batch, int row) {
      return closures.eval(batch, row, frame);
    }

    /**
     * The type of this batch's values, if all others have it too until the frame's variables
     * change. It does not depend on which batch is asked about, or on whether there is a kernel.
     */
    public @Nullable VectorType stableType(Batch batch) {
      Typed current = type(batch);
      Typed known = typed != null ? typed : latest;
      if (current != null && known != null && known.term.equals(current.term)) {
        current.kernel = known.kernel;
      }
      use(current);
      typings = 0;
      return current != null && current.isStable ? current.term.type() : null;
    }

    /** The values of a batch, in the type that {@link #stableType} has given. */
    public Vector evaluateAs(VectorType type, Batch batch) {
      Vector values = evaluate(batch);
      if (values != null) {
        assert values.type == type;
        return values;
      }
      Vector unboxed = result(type, batch.size);
      for (int row = 0; row < batch.size; row++) {
        Object value = eval(batch, row);
        if (value == null) {
          unboxed.setNull(row);
        } else {
          unboxed.values[row] = type.unbox(value);
        }
      }
      return unboxed;
    }

    private @Nullable Typed type(Batch batch) {
      var typing = new Typing(batch, frame);
      Term term = template.type(typing);
      if (term == null) {
        return null;
      }
      var fresh = new Typed(term, typing.inputs);
      latest = fresh;
      return fresh;
    }

    private @Nullable Typed use(@Nullable Typed chosen) {
      typed = chosen;
      readers = NO_READERS;
      return chosen;
    }

    private boolean isTooEarly(Typed current, Batch batch) {
      long threshold = frame.tuning.rowsBeforeGenerating();
      if (current.term instanceof Term.Argument || rowsSeen >= threshold) {
        return false;
      }
      rowsSeen += batch.size;
      return rowsSeen < threshold;
    }

    private boolean read(Batch batch) {
      if (readers.length == 0) {
        List<Input> inputs = requireNonNull(typed).inputs;
        readers = new Input.Reader[inputs.size()];
        arguments = arguments.length == inputs.size() ? arguments : new Vector[inputs.size()];
        for (int i = 0; i < readers.length; i++) {
          readers[i] = inputs.get(i).open(frame);
          arguments[i] = arguments[i] == null ? new Vector() : arguments[i];
        }
      }
      for (int i = 0; i < readers.length; i++) {
        if (!readers[i].read(batch, arguments[i])) {
          return false;
        }
      }
      return true;
    }

    private @Nullable Vector compute(Typed current, int rows) {
      Kernel kernel = current.kernel;
      if (kernel == null) {
        kernel = KernelGenerator.kernelOf(current.term, arguments.length);
        current.kernel = kernel;
      }
      Vector values = result(current.term.type(), rows);
      try {
        kernel.run(arguments, rows, values);
        return values;
      } catch (ArithmeticException _) {
        return null;
      }
    }

    private Vector result(VectorType type, int rows) {
      if (result == null) {
        result = new Vector();
      }
      result.reset(type, rows);
      return result;
    }
  }
}
