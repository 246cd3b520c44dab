package org.splitpen.protocol.link;

import java.util.List;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;

/**
 * How a protocol gets what it needs beside the shares, such as a Paillier key. The coordinator and
 * each cosigner make it for every run, before that commits, and seal it with the share.
 */
public interface Material {
  int MAX_MESSAGE_BYTES = 1 << 20;

  /** How many slow parts a holder makes beforehand. They may serve several keys. */
  int parts(boolean atCoordinator);

  /** Makes a secret part, which can take a minute. */
  byte[] makePart(Curve curve, int index);

  /** The coordinator's side. It ends with its material, which the caller seals and wipes. */
  Turn<byte[]> offer(LinkContext context, List<byte[]> parts) throws OutOfStep;

  /** A cosigner's step. Its context has the material that its last step gave. */
  Answer answer(LinkContext context, List<byte[]> parts, byte[] message) throws ProtocolFailure;

  /** The caller seals and wipes {@code material} before {@code reply} leaves. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Answer(byte[] reply, byte[] material) {}
}
