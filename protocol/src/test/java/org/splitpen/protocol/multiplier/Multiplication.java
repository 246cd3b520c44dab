package org.splitpen.protocol.multiplier;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.Memory;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.ot.CoordinatorRows;
import org.splitpen.protocol.ot.Seeds;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** One batch of the multiplier, stopped just after M2 is written. */
final class Multiplication {
  static final int COUNT = 8;
  static final int COSIGNER = 3;
  static final byte[] HEDGE_KEY = Links.digest(1);

  final Batch batch;
  final CosignerMultiplier cosigner;
  final CoordinatorMultiplier coordinator;
  final byte[] m1;
  final byte[] m2;
  final Writer m3 = new Writer();

  /** W_j and W_j xor Delta, for each j. */
  final List<long[][]> rows = new ArrayList<>();

  byte[] m1Hash;

  /** The coordinator's generator, hedge key and bid are the same every time. */
  Multiplication(Curve curve, long cosignerSeed, UnaryOperator<byte[]> editM1)
      throws ProtocolFailure {
    this(curve, RowKernel.fastest(curve), cosignerSeed, editM1);
  }

  Multiplication(Curve curve, RowKernel kernel, long cosignerSeed, UnaryOperator<byte[]> editM1)
      throws ProtocolFailure {
    var seeds = Seeds.dealt(curve);
    batch = new Batch(curve, Links.digest(2), COUNT, COSIGNER, kernel);
    var first = new Writer(Batch.extensionBytes(curve, COUNT));
    cosigner = new CosignerMultiplier(batch, seeds.cosigner(), Seeded.random(cosignerSeed), first);
    m1 = first.finish();

    var second = new Writer(Batch.correctionBytes(curve, COUNT));
    var in = new Reader(editM1.apply(m1), COSIGNER);
    coordinator =
        CoordinatorMultiplier.answer(
            batch,
            seeds.coordinator(),
            unchecked -> note(unchecked.check()),
            HEDGE_KEY,
            Seeded.random(0),
            in,
            second);
    m2 = second.finish();
  }

  Multiplication(Curve curve, long cosignerSeed) throws ProtocolFailure {
    this(curve, cosignerSeed, UnaryOperator.identity());
  }

  private CoordinatorRows note(CoordinatorRows checked) {
    m1Hash = checked.messageHash();
    for (int j = 0; j < COUNT * batch.xi; j++) {
      rows.add(new long[2][batch.parameters.rowWords()]);
      checked.rows(j, rows.get(j)[0], rows.get(j)[1]);
    }
    return checked;
  }

  List<Product> deliverM2(byte[] message) throws PeerFault {
    return cosigner.finish(new Reader(message, COORDINATOR), m3, new Secrets());
  }

  List<Product> deliverM3(byte[] message) throws PeerFault {
    return coordinator.finish(new Reader(message, COSIGNER));
  }

  /** Every w_j. Ask before M2 is delivered. */
  BitSet choices() {
    return BitSet.valueOf(Memory.read(cosigner, "rows.choices", byte[].class));
  }
}
