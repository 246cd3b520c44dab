package org.splitpen.protocol.multiplier;

import java.util.List;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.ot.CosignerRows;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Region;

/** The cosigner's work on rows: Z_j = pad(j, U_j) + w_j Y_j, into check M and the gadget sums. */
final class Collector implements Wipeable {
  private final Secrets secrets = new Secrets();
  private final Batch batch;
  private final byte[] padContext;
  private final CosignerRows rows;
  private final Region corrections;
  private final List<Scalar> g;
  private final RowKernel.Gadget gadget;
  private final long[] u;
  private final long[] w;
  private final long[] z;

  Collector(Batch batch, byte[] padContext, CosignerRows rows, Region corrections, List<Scalar> g) {
    this.batch = batch;
    this.padContext = padContext;
    this.rows = rows;
    this.corrections = corrections;
    this.g = g;
    gadget = batch.kernel.gadget(g);
    u = secrets.own(batch.newRows());
    w = secrets.own(new long[batch.xi]);
    z = secrets.own(batch.kernel.newPairs());
  }

  /** Returns multiplication i's (k2, tB), and adds theta Z_j[0] + Z_j[1] - w_j v to {@code mu}. */
  Product collect(int i, Scalar v, CheckValues mu) {
    int first = i * batch.xi;
    SecretScalar k2 = SecretScalar.zero(batch.curve);
    for (int l = 0; l < batch.xi; l++) {
      w[l] = rows.choiceMask(first + l);
      k2.addIf(w[l], g.get(l));
    }
    rows.rows(first, u);
    batch.kernel.pad(padContext, first, u, z);
    batch.kernel.collect(w, corrections.part(i, batch.count), v, z);
    mu.add(z);
    return new Product(k2, batch.sum(gadget, z));
  }

  @Override
  public void close() {
    secrets.close();
  }
}
