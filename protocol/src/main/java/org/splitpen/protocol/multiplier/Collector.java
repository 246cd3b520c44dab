package org.splitpen.protocol.multiplier;

import java.util.List;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.field.Limbs;
import org.splitpen.protocol.field.WideIntegers;
import org.splitpen.protocol.field.WideSum;
import org.splitpen.protocol.ot.CosignerRows;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Region;

/** The cosigner's loop over rows: Z_j = pad(j, U_j) + w_j Y_j, into check M and the gadget sums. */
final class Collector implements Wipeable {
  private final Secrets secrets = new Secrets();
  private final Batch batch;
  private final CosignerRows rows;
  private final Region corrections;
  private final List<Scalar> gadget;
  private final List<WideIntegers.Factor> gadgetFactors;
  private final Pads pads;
  private final WideSum share;
  private final long[] row;
  private final long[] first;
  private final long[] second;
  private final long[] correction;

  Collector(
      Batch batch, byte[] padContext, CosignerRows rows, Region corrections, List<Scalar> gadget) {
    this.batch = batch;
    this.rows = rows;
    this.corrections = corrections;
    this.gadget = gadget;
    gadgetFactors = gadget.stream().map(batch::factor).toList();
    pads = secrets.own(new Pads(batch.parameters, padContext));
    share = secrets.own(new WideSum(batch.wide));
    row = secrets.own(new long[batch.parameters.rowWords()]);
    first = secrets.own(new long[batch.wide.limbs()]);
    second = secrets.own(new long[batch.wide.limbs()]);
    correction = new long[batch.wide.limbs()];
  }

  /** Returns multiplication i's (k2, tB), and adds theta Z_j[0] + Z_j[1] - w_j v to {@code mu}. */
  Product collect(int i, Scalar v, CheckValues mu) {
    long[] wideV = batch.widen(v.encode());
    SecretScalar k2 = SecretScalar.zero(batch.curve);
    for (int l = 0; l < batch.xi; l++) {
      int j = i * batch.xi + l;
      long w = rows.choiceMask(j);
      if (l % Pads.RUN == 0) {
        hashPadsFrom(j);
      }
      pads.read(l % Pads.RUN, first, second, 0);
      loadCorrection(2 * j);
      for (int k = 0; k < first.length; k++) {
        first[k] += correction[k] & w;
      }
      loadCorrection(2 * j + 1);
      for (int k = 0; k < second.length; k++) {
        second[k] += (correction[k] - wideV[k]) & w;
      }
      mu.addRow(first, second, 0);
      share.addProduct(gadgetFactors.get(l), first, 0);
      k2.addIf(w, gadget.get(l));
    }
    return new Product(k2, batch.drain(share));
  }

  private void hashPadsFrom(int j) {
    for (int place = 0; place < Pads.RUN; place++) {
      rows.row(j + place, row);
      pads.ask(place, j + place, row);
    }
    pads.run();
  }

  private void loadCorrection(int place) {
    int width = batch.curve.scalarBytes();
    Limbs.load(corrections.array(), corrections.offset() + place * width, width, correction, 0);
  }

  @Override
  public void close() {
    secrets.close();
  }
}
