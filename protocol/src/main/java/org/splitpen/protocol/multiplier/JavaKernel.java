package org.splitpen.protocol.multiplier;

import java.util.List;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.field.Limbs;
import org.splitpen.protocol.field.WideIntegers;
import org.splitpen.protocol.field.WideSum;
import org.splitpen.protocol.ot.Parameters;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Region;

/**
 * A row at a time, on any processor. Pairs are {@link WideIntegers}, reduced only as they leave.
 */
final class JavaKernel implements RowKernel {
  private final Parameters parameters;
  private final WideIntegers wide;
  private final int xi;
  private final int limbs;
  private final int width;

  JavaKernel(Curve curve) {
    parameters = new Parameters(curve);
    wide = new WideIntegers(curve.order(), curve.wideBytes());
    xi = parameters.xi();
    limbs = wide.limbs();
    width = curve.scalarBytes();
  }

  @Override
  public long[] newPairs() {
    return new long[2 * xi * limbs];
  }

  @Override
  public void pad(byte[] padContext, int first, long[] rows, long[] pairs) {
    try (var pads = new Pads(parameters, padContext)) {
      for (int l = 0; l < xi; l += Pads.RUN) {
        pads.hash(first + l, rows, l * parameters.rowWords(), pairs, 2 * l * limbs);
      }
    }
  }

  @Override
  public void correct(long[] p0, long[] p1, byte[] inputs, Region y) {
    try (var secrets = new Secrets()) {
      var sum = secrets.own(new WideSum(wide));
      long[] input = secrets.own(new long[2 * limbs]);
      long[] term = secrets.own(new long[2 * limbs]);
      loadPair(inputs, 0, input);
      for (int l = 0; l < xi; l++) {
        for (int k = 0; k < term.length; k++) {
          term[k] = p0[l * term.length + k] - p1[l * term.length + k] + input[k];
        }
        for (int half = 0; half < 2; half++) {
          sum.add(term, half * limbs);
          sum.drain(y.array(), y.offset() + (2 * l + half) * width);
        }
      }
    }
  }

  @Override
  public void collect(long[] choices, Region y, Scalar v, long[] pairs) {
    long[] less = new long[2 * limbs];
    long[] term = new long[2 * limbs];
    Limbs.load(v.encode(), 0, width, less, limbs);
    for (int l = 0; l < xi; l++) {
      loadPair(y.array(), y.offset() + 2 * l * width, term);
      for (int k = 0; k < term.length; k++) {
        pairs[l * term.length + k] += (term[k] - less[k]) & choices[l];
      }
    }
  }

  private void loadPair(byte[] source, int offset, long[] pair) {
    Limbs.load(source, offset, width, pair, 0);
    Limbs.load(source, offset + width, width, pair, limbs);
  }

  @Override
  public void checkValues(Scalar theta, long[] pairs, byte[] values) {
    WideIntegers.Factor factor = wide.factor(theta.encode());
    try (var sum = new WideSum(wide)) {
      for (int l = 0; l < xi; l++) {
        sum.addProduct(factor, pairs, 2 * l * limbs);
        sum.add(pairs, (2 * l + 1) * limbs);
        sum.drain(values, l * width);
      }
    }
  }

  @Override
  public Gadget gadget(List<Scalar> g) {
    List<WideIntegers.Factor> factors = g.stream().map(it -> wide.factor(it.encode())).toList();
    return (pairs, result) -> {
      try (var sum = new WideSum(wide)) {
        for (int l = 0; l < xi; l++) {
          sum.addProduct(factors.get(l), pairs, 2 * l * limbs);
        }
        sum.drain(result, 0);
      }
    };
  }
}
