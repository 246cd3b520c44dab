package org.splitpen.protocol.xue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.multiplier.Multiplier;
import org.splitpen.protocol.multiplier.Product;
import org.splitpen.protocol.rounds.CoordinatorEnd;
import org.splitpen.protocol.rounds.Header;
import org.splitpen.protocol.rounds.Place;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The coordinator's rounds of a batch (section 4). */
record Coordinator(Protocol protocol, CoordinatorEnd end, Multiplier.Coordinator multiplier)
    implements CoordinatorEnd.Presigner {
  /** M0 to M3. */
  @Override
  public Turn<List<Presignature>> presign(int count) throws OutOfStep {
    return end.beginBatch(
        count,
        protocol.batchBytes(end.pair.curve, count),
        multiplier.firstBytes(count),
        (bid, m1, kept) ->
            multiplier.multiply(
                bid,
                count,
                m1,
                kept,
                (products, offsets, secrets) -> offer(bid, products, offsets, secrets)));
  }

  /** M4. r1 leaves only now that k2 is fixed: with k2 = -r1, the cosigner's y would be -x1. */
  private Turn<List<Presignature>> offer(
      byte[] bid, List<Product> products, IntFunction<SecretScalar> offsets, Secrets kept)
      throws OutOfStep {
    Curve curve = end.pair.curve;
    var header = Header.of(Header.Kind.PRESIGN, bid, 0);
    Writer m4 = header.request(products.size() * Offer.bytes(curve));
    var factors = new ArrayList<SecretScalar>();
    try (SecretScalar x1 = end.pair.unsealX1()) {
      for (int i = 0; i < products.size(); i++) {
        Offer.of(products.get(i), offsets.apply(i).reveal(), x1).write(m4);
        factors.add(kept.own(products.get(i).factor().secretCopy()));
      }
    }
    return end.ask(
        header,
        m4,
        factors.size() * curve.hashBytes(),
        kept,
        (m5, _) -> new Turn.Done<>(presignatures(bid, factors, m5)));
  }

  /** M5. */
  private List<Presignature> presignatures(byte[] bid, List<SecretScalar> factors, Reader m5)
      throws ProtocolFailure {
    List<byte[]> commitments = m5.list(factors.size(), () -> m5.bytes(end.pair.curve.hashBytes()));
    m5.end();
    var presignatures = new ArrayList<Presignature>();
    for (int i = 0; i < factors.size(); i++) {
      presignatures.add(
          new CoordinatorPresignature(
              end, new Place(end.pair, bid, i), factors.get(i).secretCopy(), commitments.get(i)));
    }
    return List.copyOf(presignatures);
  }
}
