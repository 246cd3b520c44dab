package org.splitpen.protocol.xue;

import java.util.List;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.multiplier.Multiplier;
import org.splitpen.protocol.multiplier.Product;
import org.splitpen.protocol.rounds.CosignerEnd;
import org.splitpen.protocol.rounds.Header;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** The cosigner's rounds of a batch (section 4). */
record Cosigner(CosignerEnd end, Multiplier.Cosigner multiplier) implements CosignerEnd.Beginner {
  /** M0 to M3. */
  @Override
  public void begin(byte[] bid, int count, Writer m1, Secrets kept) throws OutOfStep {
    var last = Header.of(Header.Kind.PRESIGN, bid, 0);
    multiplier.begin(
        bid,
        count,
        m1,
        kept,
        (products, secrets) ->
            end.await(
                last,
                count * Offer.bytes(end.pair.curve),
                secrets,
                (m4, _) -> commit(last, products, m4)));
  }

  /** M4 to M5. */
  private Writer commit(Header header, List<Product> products, Reader m4) throws ProtocolFailure {
    List<CosignerPresignature> presignatures =
        Presigning.accept(end.pair, header.idBytes(), products, m4);
    Writer m5 = header.reply(products.size() * end.pair.curve.hashBytes());
    try {
      for (CosignerPresignature presignature : presignatures) {
        m5.bytes(presignature.commitment());
        end.pool(presignature);
      }
    } catch (OutOfStep closed) {
      presignatures.forEach(Wipeable::close);
      throw closed;
    }
    return m5;
  }
}
