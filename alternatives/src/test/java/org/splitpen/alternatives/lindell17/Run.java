package org.splitpen.alternatives.lindell17;

import static org.splitpen.protocol.Holder.COORDINATOR;
import static org.splitpen.protocol.Links.COSIGNER;
import static org.splitpen.protocol.Links.send;

import java.math.BigInteger;
import java.util.function.UnaryOperator;
import org.splitpen.alternatives.TestKeys;
import org.splitpen.alternatives.paillier.KeptMaterial;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.Durable;
import org.splitpen.protocol.link.KeyState;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.link.MemoryState;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.memory.LocalLink;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** A signature up to the cosigner's ciphertext, which the test may replace. */
final class Run {
  static final Curve CURVE = Curve.P256;
  static final byte[] DIGEST = Links.digest(1);

  final LocalKey key = TestKeys.of(Lindell17.NAME, CURVE);
  final EncryptedShare share =
      EncryptedShare.decode(KeptMaterial.shared(key.material(COSIGNER, COSIGNER)), CURVE);
  final LocalLink link;
  final Turn.Send<Signature> first;

  Run(KeyState state) throws ProtocolFailure {
    LinkContext ours =
        TestKeys.context(key, COORDINATOR)
            .with(new Durable(key.material(COORDINATOR, COSIGNER), state));
    link = new LocalLink(key.protocol(), ours, TestKeys.context(key, COSIGNER));
    first = send(TestKeys.presign(key, link).sign(DIGEST, "ana"));
  }

  static KeyState fresh() {
    return new MemoryState(new Guard().initial());
  }

  Turn.Send<Signature> opening() throws ProtocolFailure {
    return send(first.receive(link.consent(first.message())));
  }

  Signature finish(UnaryOperator<BigInteger> ciphertext) throws ProtocolFailure {
    return finish(opening(), ciphertext);
  }

  Signature finish(Turn.Send<Signature> last, UnaryOperator<BigInteger> ciphertext)
      throws ProtocolFailure {
    var honest = new Reader(link.consent(last.message()), COSIGNER);
    var reply = new Writer().bytes(honest.bytes(Links.BODY));
    share.key().writeCiphertext(reply, ciphertext.apply(share.key().readCiphertext(honest, "c")));
    return ((Turn.Done<Signature>) last.receive(reply.finish())).value();
  }
}
