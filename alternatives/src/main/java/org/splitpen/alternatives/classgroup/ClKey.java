package org.splitpen.alternatives.classgroup;

import java.math.BigInteger;
import java.util.stream.Stream;
import org.splitpen.alternatives.integers.Challenge;
import org.splitpen.alternatives.integers.Range;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.AnyScalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.proof.Context;

/** A public key pk = g^sk of the encryption of Castagnos and Laguillaumie. */
public record ClKey(ClassGroup group, Form pk) {
  /** Of sk and each rho: 80 bits above the class number. */
  public static final Range SECRETS = Range.ofBits(1003);

  /** Of their masks: 80 bits above a challenge times a secret. */
  static final Range MASKS = Range.ofBits(1211);

  static final int CHALLENGE_BITS = 128;

  Ciphertext encrypt(AnyScalar m, Term.Exponent rho) {
    return new Ciphertext(
        new Term(group).times(group.g, rho).reveal(),
        new Term(group).times(pk, rho).timesF(m).reveal());
  }

  /** k^x Enc(y; rho). */
  Ciphertext affine(Ciphertext k, Term.Exponent x, AnyScalar y, Term.Exponent rho) {
    return new Ciphertext(
        new Term(group).times(k.c1(), x).times(group.g, rho).reveal(),
        new Term(group).times(k.c2(), x).times(pk, rho).timesF(y).reveal());
  }

  /** The right side of a proof's equation: its first message, times its claim to the e. */
  Form expected(Form first, Form claim, BigInteger e) {
    return new Term(group).times(first).times(claim, e::toByteArray).reveal();
  }

  Ciphertext expected(Ciphertext first, Ciphertext claim, BigInteger e) {
    return new Ciphertext(expected(first.c1(), claim.c1(), e), expected(first.c2(), claim.c2(), e));
  }

  /** Decrypts a ciphertext whose proof has been verified. */
  public SecretScalar decrypt(Ciphertext ciphertext, SecretInteger sk, int sender)
      throws PeerFault {
    var inverse = new Form(ciphertext.c1().a(), ciphertext.c1().b().negate());
    return new Term(group)
        .times(ciphertext.c2())
        .times(inverse, sk::magnitude)
        .logarithm()
        .orElseThrow(() -> new PeerFault(sender, Check.DECRYPTION));
  }

  Challenge challenge(Context context, String proof, Ciphertext... ciphertexts) {
    Stream<Form> forms = Stream.of(ciphertexts).flatMap(it -> Stream.of(it.c1(), it.c2()));
    return group.challenge(
        context, proof, Stream.concat(Stream.of(pk), forms).toArray(Form[]::new));
  }
}
