package org.splitpen.protocol.multiplier;

import static java.lang.foreign.MemorySegment.ofArray;

import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.ffi.NativeFunction;
import org.splitpen.protocol.ffi.NativeLibrary;
import org.splitpen.protocol.field.Limbs;
import org.splitpen.protocol.ot.Parameters;
import org.splitpen.protocol.wire.Region;
import org.splitpen.protocol.wire.Writer;

/**
 * Eight rows at a time, by the Rust in {@code kernel/}, where the processor has AVX-512 IFMA. Its
 * twin is {@link JavaKernel}.
 */
public final class NativeKernel implements RowKernel {
  /** The library's file. */
  private static final String PROPERTY = "splitpen.kernel";

  private static final Optional<Functions> FUNCTIONS =
      Optional.ofNullable(System.getProperty(PROPERTY))
          .flatMap(NativeLibrary::ifThere)
          .filter(
              it -> it.find("splitpen_is_usable", "i()").map(f -> f.integer() == 1).orElse(false))
          .map(Functions::new);

  private final Functions functions = FUNCTIONS.orElseThrow();
  private final Parameters parameters;
  private final long[] constants;
  private final int xi;
  private final int width;

  NativeKernel(Curve curve) {
    parameters = new Parameters(curve);
    constants = curve.order().constants();
    xi = parameters.xi();
    width = curve.scalarBytes();
  }

  public static boolean isUsable() {
    return FUNCTIONS.isPresent();
  }

  @Override
  public long[] newPairs() {
    return new long[2 * xi * Limbs.count(width)];
  }

  @Override
  public void pad(byte[] padContext, int first, long[] rows, long[] pairs) {
    MemorySegment context = ofArray(padContext).asSlice(0, parameters.curve().hashBytes());
    call(functions.pad, context, (long) first, words(rows, parameters.rowWords()), pairs(pairs));
  }

  @Override
  public void correct(long[] p0, long[] p1, byte[] inputs, Region y) {
    call(functions.correct, pairs(p0), pairs(p1), scalars(inputs, 2), corrections(y));
  }

  @Override
  public void collect(long[] choices, Region y, Scalar v, long[] pairs) {
    call(
        functions.collect, words(choices, 1), corrections(y), scalars(v.encode(), 1), pairs(pairs));
  }

  @Override
  public void checkValues(Scalar theta, long[] pairs, byte[] values) {
    call(functions.checkValues, scalars(theta.encode(), 1), pairs(pairs), scalars(values, xi));
  }

  @Override
  public Gadget gadget(List<Scalar> g) {
    var all = new Writer(xi * width);
    g.forEach(all::scalar);
    MemorySegment gadget = scalars(all.finish(), xi);
    return (pairs, sum) -> call(functions.gadgetSum, gadget, pairs(pairs), scalars(sum, 1));
  }

  private void call(NativeFunction function, Object... arguments) {
    Stream<Object> common = Stream.of(width, ofArray(constants), (long) xi);
    function.run(Stream.concat(common, Stream.of(arguments)).toArray());
  }

  // The library trusts these lengths, and a slice fails if its array is too short.

  private MemorySegment pairs(long[] pairs) {
    return words(pairs, 2 * Limbs.count(width));
  }

  private MemorySegment words(long[] words, int forEachRow) {
    return ofArray(words).asSlice(0, (long) Long.BYTES * xi * forEachRow);
  }

  private MemorySegment scalars(byte[] bytes, int count) {
    return ofArray(bytes).asSlice(0, (long) count * width);
  }

  private MemorySegment corrections(Region y) {
    return ofArray(y.array()).asSlice(y.offset(), y.length()).asSlice(0, 2L * xi * width);
  }

  private record Functions(
      NativeFunction pad,
      NativeFunction correct,
      NativeFunction collect,
      NativeFunction checkValues,
      NativeFunction gadgetSum) {
    Functions(NativeLibrary library) {
      this(
          onTheHeap(library, "pad", "plpp"),
          onTheHeap(library, "correct", "pppp"),
          onTheHeap(library, "collect", "pppp"),
          onTheHeap(library, "check_values", "ppp"),
          onTheHeap(library, "gadget_sum", "ppp"));
    }

    /** A call is short enough to hold up the collector, so no secret is copied out for it. */
    private static NativeFunction onTheHeap(NativeLibrary library, String name, String more) {
      return library.function(
          "splitpen_" + name, "v(ipl" + more + ")", Linker.Option.critical(true));
    }
  }
}
