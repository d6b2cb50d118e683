package org.kithdb.internal.cypher.vector;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Generates a term's {@link Kernel} as a hidden class. For {@code coalesce(a, b) + c} it writes:
 *
 * <pre>
 * for (int row = 0; row < rows; row++) {
 *   long x;
 *   if (!aNulls[row]) x = a[row]; else if (!bNulls[row]) x = b[row]; else goto isNull;
 *   if (cNulls[row]) goto isNull;
 *   values[row] = Intrinsics.add(x, c[row]);
 *   continue;
 *   isNull: result.setNull(row);
 * }
 * </pre>
 *
 * Every value is a long in a local variable, and a null is a jump.
 */
final class KernelGenerator {
  private static final int MOST_KERNELS = 1000;
  private static final Cache<Term, Kernel> KERNELS =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MOST_KERNELS).build();

  private static final ClassDesc VECTOR = describe(Vector.class);
  private static final ClassDesc INTRINSICS = describe(Intrinsics.class);

  private final CodeBuilder code;
  private final int[] valueArrays;
  private final int[] nullArrays;
  private final int row;

  private KernelGenerator(CodeBuilder code, int arguments) {
    this.code = code;
    valueArrays = new int[arguments];
    nullArrays = new int[arguments];
    row = code.allocateLocal(TypeKind.INT);
  }

  /** The kernel of a term that uses each of a number of arguments. */
  static Kernel kernelOf(Term term, int arguments) {
    return KERNELS.get(term, _ -> define(generate(term, arguments)));
  }

  private static Kernel define(byte[] classFile) {
    try {
      Class<?> hidden = MethodHandles.lookup().defineHiddenClass(classFile, true).lookupClass();
      return (Kernel) hidden.getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("A generated kernel could not be loaded.", e);
    }
  }

  private static byte[] generate(Term term, int arguments) {
    return ClassFile.of()
        .build(
            ClassDesc.of(Kernel.class.getPackageName(), "GeneratedKernel"),
            type ->
                type.withFlags(ClassFile.ACC_FINAL)
                    .withInterfaceSymbols(describe(Kernel.class))
                    .withMethodBody(
                        INIT_NAME,
                        MTD_void,
                        ClassFile.ACC_PUBLIC,
                        code ->
                            code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_())
                    .withMethodBody(
                        "run",
                        MethodTypeDesc.of(CD_void, VECTOR.arrayType(), CD_int, VECTOR),
                        ClassFile.ACC_PUBLIC,
                        code -> new KernelGenerator(code, arguments).loop(term)));
  }

  private static ClassDesc describe(Class<?> type) {
    return ClassDesc.of(type.getName());
  }

  private void loop(Term term) {
    int arguments = code.parameterSlot(0);
    int rows = code.parameterSlot(1);
    int result = code.parameterSlot(2);
    for (int i = 0; i < valueArrays.length; i++) {
      code.aload(arguments).loadConstant(i).aaload().dup();
      valueArrays[i] = keepField("values", CD_long);
      nullArrays[i] = keepField("nulls", CD_boolean);
    }
    code.aload(result);
    int values = keepField("values", CD_long);
    int value = code.allocateLocal(TypeKind.LONG);
    Label isNull = code.newLabel();
    Label next = code.newLabel();
    Label end = code.newLabel();

    code.iconst_0().istore(row);
    Label start = code.newBoundLabel();
    code.iload(row).iload(rows).if_icmpge(end);
    emit(term, value, isNull);
    code.aload(values).iload(row).lload(value).lastore().goto_(next);
    code.labelBinding(isNull).aload(result).iload(row);
    code.invokevirtual(VECTOR, "setNull", MethodTypeDesc.of(CD_void, CD_int));
    code.labelBinding(next).iinc(row, 1).goto_(start);
    code.labelBinding(end).return_();
  }

  /** Moves an array of the vector on the stack to a new local. */
  private int keepField(String name, ClassDesc element) {
    int local = code.allocateLocal(TypeKind.REFERENCE);
    code.getfield(VECTOR, name, element.arrayType()).astore(local);
    return local;
  }

  /** Leaves a term's value in a local, or jumps if it is null. The stack is empty in both cases. */
  private void emit(Term term, int target, Label isNull) {
    switch (term) {
      case Term.Argument it -> {
        code.aload(nullArrays[it.index()]).iload(row).baload().ifne(isNull);
        code.aload(valueArrays[it.index()]).iload(row).laload().lstore(target);
      }
      case Term.Null _ -> code.goto_(isNull);
      case Term.Zero _ -> code.lconst_0().lstore(target);
      case Term.Call it -> emitCall(it, target, isNull);
      case Term.IsNull it -> emitIsNull(it, target);
      case Term.Junction it -> emitJunction(it, target, isNull);
      case Term.Choice it -> emitChoice(it, target, isNull);
      case Term.Coalesce it -> emitCoalesce(it, target, isNull);
    }
  }

  /** Computes every operand even after a null, since the closures would meet its error. */
  private void emitCall(Term.Call call, int target, Label isNull) {
    List<Term> operands = call.operands();
    int[] locals = new int[operands.size()];
    int anyNull = code.allocateLocal(TypeKind.INT);
    code.iconst_0().istore(anyNull);
    for (int i = 0; i < locals.length; i++) {
      locals[i] = code.allocateLocal(TypeKind.LONG);
      Label operandIsNull = code.newLabel();
      Label done = code.newLabel();
      emit(operands.get(i), locals[i], operandIsNull);
      code.goto_(done).labelBinding(operandIsNull);
      code.iconst_1().istore(anyNull).lconst_0().lstore(locals[i]).labelBinding(done);
    }
    code.iload(anyNull).ifne(isNull);
    Arrays.stream(locals).forEach(code::lload);
    code.invokestatic(
        INTRINSICS,
        call.intrinsic(),
        MethodTypeDesc.of(CD_long, Collections.nCopies(locals.length, CD_long)));
    code.lstore(target);
  }

  private void emitIsNull(Term.IsNull test, int target) {
    Label isNull = code.newLabel();
    Label done = code.newLabel();
    emit(test.operand(), target, isNull);
    code.lconst_0().lstore(target).goto_(done);
    code.labelBinding(isNull).lconst_1().lstore(target).labelBinding(done);
  }

  private void emitJunction(Term.Junction junction, int target, Label isNull) {
    int leftIsNull = code.allocateLocal(TypeKind.INT);
    Label right = code.newLabel();
    Label done = code.newLabel();
    code.iconst_1().istore(leftIsNull);
    emit(junction.left(), target, right);
    jumpIf(junction.decisive(), target, done);
    code.iconst_0().istore(leftIsNull).labelBinding(right);
    emit(junction.right(), target, isNull);
    jumpIf(junction.decisive(), target, done);
    code.iload(leftIsNull).ifne(isNull).labelBinding(done);
  }

  private void emitChoice(Term.Choice choice, int target, Label isNull) {
    Label otherwise = code.newLabel();
    Label done = code.newLabel();
    emit(choice.when(), target, otherwise);
    jumpIf(false, target, otherwise);
    emit(choice.then(), target, isNull);
    code.goto_(done).labelBinding(otherwise);
    emit(choice.otherwise(), target, isNull);
    code.labelBinding(done);
  }

  private void emitCoalesce(Term.Coalesce coalesce, int target, Label isNull) {
    Label second = code.newLabel();
    Label done = code.newLabel();
    emit(coalesce.first(), target, second);
    code.goto_(done).labelBinding(second);
    emit(coalesce.second(), target, isNull);
    code.labelBinding(done);
  }

  private void jumpIf(boolean truth, int local, Label label) {
    code.lload(local).l2i();
    if (truth) {
      code.ifne(label);
    } else {
      code.ifeq(label);
    }
  }
}
