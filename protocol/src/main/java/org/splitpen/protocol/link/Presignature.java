package org.splitpen.protocol.link;

import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.secret.Wipeable;

/** The coordinator's half of a presignature. It signs once, and only while its link is open. */
public interface Presignature extends Wipeable {
  /** The batch's id, in hexadecimal. */
  String bid();

  /** The place in its batch, from 0. */
  int index();

  /**
   * Whether the cosigner gets the signature first. The coordinator's record must then be durable
   * before the message that {@linkplain Turn.Send#releases releases} it, and cannot be taken back.
   */
  default boolean letsCosignerFinish() {
    return false;
  }

  /**
   * Spends this presignature, whatever comes of it. The result is verified and has a low s.
   *
   * @param digest 1 to {@link Protocol#MAX_DIGEST_BYTES} bytes
   * @param client who asked, in at most {@link Protocol#MAX_CLIENT_BYTES} bytes
   * @throws OutOfStep if it is spent already, or its link is closed
   */
  Turn<Signature> sign(byte[] digest, String client) throws OutOfStep;
}
