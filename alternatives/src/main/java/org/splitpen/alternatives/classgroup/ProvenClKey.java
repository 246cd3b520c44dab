package org.splitpen.alternatives.classgroup;

import java.math.BigInteger;
import org.splitpen.alternatives.integers.Checks;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** key: pk, and the proof that its owner knows sk. */
public record ProvenClKey(Form pk, Form a, BigInteger z) {
  public static final int BYTES = 2 * ClassGroup.FORM_BYTES + ClKey.MASKS.doubled().bytes();

  public static ProvenClKey of(Context context, ClassGroup group, SecretInteger sk, Coins coins) {
    SecretInteger r = ClKey.MASKS.draw(coins);
    Form pk = new Term(group).times(group.g, sk::magnitude).reveal();
    Form a = new Term(group).times(group.g, r::magnitude).reveal();
    return new ProvenClKey(pk, a, r.response(challenge(context, group, pk, a), sk));
  }

  public static ProvenClKey read(Reader in, ClassGroup group) throws PeerFault {
    return new ProvenClKey(
        group.read(in, "key pk"), group.read(in, "key A"), ClKey.MASKS.doubled().read(in, "key z"));
  }

  public void write(Writer out) {
    ClassGroup.write(out, pk, a);
    ClKey.MASKS.doubled().write(out, z);
  }

  public ClKey verify(Context context, ClassGroup group) throws PeerFault {
    var key = new ClKey(group, pk);
    Form right = key.expected(a, pk, challenge(context, group, pk, a));
    Checks.proves(
        context, new Term(group).times(group.g, z::toByteArray).reveal().equals(right), "key");
    return key;
  }

  static BigInteger challenge(Context context, ClassGroup group, Form pk, Form a) {
    return group.challenge(context, "cl-key", pk, a).ofBits(ClKey.CHALLENGE_BITS);
  }
}
