package org.kithdb.internal.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A C function that returns an integer. It is linked when first called, as that is slow. */
public final class NativeFunction {
  private static final MemoryLayout STATE = Linker.Option.captureStateLayout();
  private static final long ERRNO = STATE.byteOffset(PathElement.groupElement("errno"));

  /** What a call returned. {@code errno} means something only if {@code value} tells of failure. */
  public record Result(long value, int errno) {}

  private final SymbolLookup library;
  private final String name;
  private final FunctionDescriptor signature;
  private final Linker.Option[] options;
  private volatile @Nullable MethodHandle handle;

  public NativeFunction(
      SymbolLookup library, String name, FunctionDescriptor signature, Linker.Option... options) {
    this.library = library;
    this.name = name;
    this.signature = signature;
    this.options =
        Stream.concat(Stream.of(options), Stream.of(Linker.Option.captureCallState("errno")))
            .toArray(Linker.Option[]::new);
  }

  /** A function of the C library. */
  public static NativeFunction libc(String name, MemoryLayout result, MemoryLayout... parameters) {
    return libc(name, FunctionDescriptor.of(result, parameters));
  }

  static NativeFunction libc(String name, FunctionDescriptor signature, Linker.Option... options) {
    return new NativeFunction(Linker.nativeLinker().defaultLookup(), name, signature, options);
  }

  public long call(Object... arguments) {
    return attempt(arguments).value();
  }

  public Result attempt(Object... arguments) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment state = arena.allocate(STATE);
      Object[] all = new Object[arguments.length + 1];
      all[0] = state;
      System.arraycopy(arguments, 0, all, 1, arguments.length);
      long value = ((Number) linked().invokeWithArguments(all)).longValue();
      return new Result(value, state.get(JAVA_INT, ERRNO));
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError("A native call cannot throw a checked exception", e);
    }
  }

  private MethodHandle linked() {
    MethodHandle linked = handle;
    if (linked == null) {
      linked = Linker.nativeLinker().downcallHandle(library.findOrThrow(name), signature, options);
      handle = linked;
    }
    return linked;
  }
}
