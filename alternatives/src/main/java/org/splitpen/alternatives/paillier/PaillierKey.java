package org.splitpen.alternatives.paillier;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import org.splitpen.alternatives.integers.Bignum;
import org.splitpen.alternatives.integers.Bignums;
import org.splitpen.alternatives.integers.Coins;
import org.splitpen.alternatives.integers.SecretInteger;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** A Paillier modulus N, where Enc(m; r) = (1 + m N) r^N mod N^2. */
public final class PaillierKey {
  final Ring plain;
  final Ring ciphertexts;

  public PaillierKey(BigInteger modulus) {
    plain = new Ring(modulus);
    ciphertexts = new Ring(modulus.pow(2), modulus);
  }

  public static PaillierKey read(Reader in, Sizes sizes) throws PeerFault {
    return new PaillierKey(sizes.readModulus(in, "N"));
  }

  public void write(Writer out) {
    plain.writeModulus(out);
  }

  public BigInteger modulus() {
    return plain.modulus();
  }

  public int ciphertextBytes() {
    return ciphertexts.bytes();
  }

  public BigInteger readCiphertext(Reader in, String name) throws PeerFault {
    return ciphertexts.readUnit(in, name);
  }

  public void writeCiphertext(Writer out, BigInteger ciphertext) {
    ciphertexts.write(out, ciphertext);
  }

  /** The r of an encryption. */
  public SecretInteger drawUnit(Coins coins) {
    return plain.draw(coins);
  }

  public BigInteger encrypt(SecretInteger m, SecretInteger r) {
    try (var work = new Bignums()) {
      return encrypt(work, m, r).reveal();
    }
  }

  /** c^x Enc(y; r). */
  public BigInteger affine(BigInteger c, SecretInteger x, SecretInteger y, SecretInteger r) {
    try (var work = new Bignums()) {
      return ciphertexts.reveal(new Powers(ciphertexts, c).to(work, x), encrypt(work, y, r));
    }
  }

  private Bignum encrypt(Bignums work, SecretInteger m, SecretInteger r) {
    Bignum square = work.of(ciphertexts.modulus());
    Bignum message = m.shifted(work).plus(m.shift().negate().mod(modulus())).times(modulus());
    return r.value(work).power(work.of(modulus()), square).times(message.plus(ONE)).mod(square);
  }

  /** For public values. */
  BigInteger encrypt(BigInteger m, BigInteger r) {
    return ciphertexts.times(m.multiply(modulus()).add(ONE), ciphertexts.power(r, modulus()));
  }

  /** A proof's response r rho^e mod N. */
  BigInteger response(SecretInteger r, SecretInteger rho, BigInteger e) {
    try (var work = new Bignums()) {
      return plain.reveal(r.value(work), rho.value(work).power(work.of(e), work.of(modulus())));
    }
  }
}
